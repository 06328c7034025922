package harness

import (
	"bufio"
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"strings"
)

// wire carries every request of the process.
var wire memoryTransport

// A memoryTransport writes each request as a client would, and parses the
// bytes as a server would.
type memoryTransport struct {
	last *arrival
}

// An arrival is a request that reached the server.
type arrival struct {
	*http.Request
	// link is the client's URL, which alone holds the userinfo and fragment.
	link *url.URL
}

func (t *memoryTransport) RoundTrip(sent *http.Request) (*http.Response, error) {
	var written bytes.Buffer
	if err := sent.Write(&written); err != nil {
		return nil, err
	}
	received, err := http.ReadRequest(bufio.NewReaderSize(&written, written.Len()))
	if err != nil {
		return nil, err
	}
	t.last = &arrival{received, sent.URL}
	return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody, Request: sent}, nil
}

// capture returns the request that send makes.
func capture(send func() error) (*arrival, error) {
	wire.last = nil
	if err := send(); err != nil {
		return nil, err
	}
	if wire.last == nil {
		return nil, errors.New("no request was sent")
	}
	return wire.last, nil
}

// sendSpec sends the request of a spec, with encoded in its hole.
func sendSpec(spec Spec, encoded string) (*arrival, error) {
	fill := strings.NewReplacer(Hole, encoded).Replace
	return capture(func() error {
		resp, err := http.Post(fill(spec.URL), "application/x-www-form-urlencoded", strings.NewReader(fill(spec.Form)))
		if err != nil {
			return err
		}
		return resp.Body.Close()
	})
}
