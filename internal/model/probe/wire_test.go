package probe

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

const (
	// route comes before the path segment that holds the value.
	route = "/p/"
	// headerPrefix tells the copy of a value in a header from those in the URL.
	headerPrefix = "header "
	formType     = "application/x-www-form-urlencoded"
)

// A reading is what the other end made of a call.
type reading struct {
	values []string // every piece of data, decoded
	header string   // the header named key
}

func readQuery(query string) []string {
	pairs, _ := url.ParseQuery(query) // a server drops the pairs that it cannot read
	var read []string
	for name, values := range pairs {
		read = append(append(read, name), values...)
	}
	return read
}

// readURL returns the last path segment and the query's keys and values.
func readURL(text string) []string {
	u, err := url.Parse(text)
	if err != nil {
		return nil
	}
	return append(readQuery(u.RawQuery), u.Path[strings.LastIndex(u.Path, "/")+1:])
}

func readRequest(r *http.Request) reading {
	read := readURL(r.RequestURI)
	if body, err := io.ReadAll(r.Body); err == nil {
		read = append(read, readQuery(string(body))...)
	}
	return reading{read, r.Header.Get(key)}
}

func readResponse(header http.Header) reading {
	return reading{readURL(header.Get("Location")), header.Get(key)}
}

// A server listens on loopback and keeps its reading of the last request.
type server struct {
	host string
	last atomic.Pointer[reading]
}

func newServer(t *testing.T) *server {
	t.Helper()
	s := new(server)
	listener := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		s.last.Store(new(readRequest(r)))
	}))
	t.Cleanup(listener.Close)
	s.host = listener.Listener.Addr().String()
	return s
}

func (s *server) url() string { return "http://" + s.host + route }

// received returns the reading of the last request, and forgets it.
func (s *server) received() reading {
	if last := s.last.Swap(nil); last != nil {
		return *last
	}
	return reading{}
}

// target returns a request target with the call's value in its path and its query.
// The key k[k] is for the accessors that return a map.
func (c *call) target() string {
	return route + url.PathEscape(cmp.Or(c.value, key)) + "?" + c.form()
}

func (c *call) form() string {
	value := []string{c.value}
	return url.Values{key: value, key + "[" + key + "]": value}.Encode()
}

// request returns a request that holds the call's value wherever a server might look.
func (c *call) request() *http.Request {
	r := httptest.NewRequest(http.MethodPost, c.target(), strings.NewReader(c.form()))
	r.Header.Set("Content-Type", formType)
	r.Header.Set(key, headerPrefix+c.value)
	return r
}

// serve passes the call's request to a router.
func (c *call) serve(router http.Handler) reading {
	response := httptest.NewRecorder()
	router.ServeHTTP(response, c.request())
	return readResponse(response.Header())
}
