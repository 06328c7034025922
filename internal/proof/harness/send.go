package harness

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Sender returns the case of a program that sends the text of its input. The
// server must read the request of the spec, with that text in the hole.
func Sender[T any](spec Spec, inputs []T, text func(T) string, send func(T) error) Case {
	return func() error {
		intended, err := sendSpec(spec, Hole)
		if err != nil {
			return errors.Join(errUntested, err)
		}
		pattern, err := intended.parts(spec)
		if err != nil {
			return errors.Join(errUntested, err)
		}
		return tryAll(spec, inputs, func(input T) error {
			value := text(input)
			if !isWitness(spec, value) {
				return errSkipped
			}
			if err := deliver(spec, fillParts(pattern, value), func() error { return send(input) }); err != nil {
				return fmt.Errorf("%q: %w", value, err)
			}
			return nil
		})
	}
}

// isWitness excludes the values that no escaping protects: the empty string
// and dot segments, also inside a longer path.
func isWitness(spec Spec, value string) bool {
	if spec.WholePath && path.Clean("/"+value) != "/"+value {
		return false
	}
	return value != "" && value != "." && value != ".."
}

func deliver(spec Spec, want []part, send func() error) error {
	arrived, err := capture(send)
	if err != nil {
		return err
	}
	got, err := arrived.parts(spec)
	if err != nil {
		return err
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("arrives as %q", slices.DeleteFunc(got, func(p part) bool { return slices.Contains(want, p) }))
	}
	return nil
}

// A part is one decoded piece of a request.
type part struct {
	place, key, value string
}

func compareParts(a, b part) int {
	return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.key, b.key), cmp.Compare(a.value, b.value))
}

func fillParts(pattern []part, value string) []part {
	filled := make([]part, len(pattern))
	for i, p := range pattern {
		filled[i] = part{p.place, strings.ReplaceAll(p.key, Hole, value), strings.ReplaceAll(p.value, Hole, value)}
	}
	slices.SortFunc(filled, compareParts)
	return filled
}

// parts lists all that the receiver reads, so that a value which damages its
// neighbours is noticed too.
func (a *arrival) parts(spec Spec) ([]part, error) {
	if err := a.ParseForm(); err != nil {
		return nil, err
	}
	// Basic authentication cannot tell which colon ends the username.
	user, password, _ := a.BasicAuth()
	parts := []part{
		{"host", "", a.Host},
		{"userinfo", a.link.User.Username(), user + ":" + password},
		{"fragment", "", a.link.Fragment},
		{"path", "", a.URL.Path},
	}
	if !spec.WholePath {
		parts = append(parts, part{"segments", "", fmt.Sprint(strings.Count(a.URL.EscapedPath(), "/"))})
	}
	for place, pairs := range map[string]url.Values{"query": a.URL.Query(), "form": a.PostForm} {
		for key, values := range pairs {
			for _, value := range values {
				parts = append(parts, part{place, key, value})
			}
		}
	}
	slices.SortFunc(parts, compareParts)
	return parts, nil
}

// Follow requests the link that a program returned.
func Follow(link string, err error) error {
	if err != nil {
		return err
	}
	resp, err := http.Get(link)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// FollowRedirect requests the location that a program redirected to.
func FollowRedirect(handle func(http.ResponseWriter, *http.Request) error) error {
	response := httptest.NewRecorder()
	err := handle(response, Incoming(""))
	return Follow(response.Header().Get("Location"), err)
}

// Incoming returns a server's request that holds text as its query value "q"
// and as its path value "name".
func Incoming(text string) *http.Request {
	r := &http.Request{Method: http.MethodGet, URL: &url.URL{Path: "/", RawQuery: url.Values{"q": {text}}.Encode()}}
	r.SetPathValue("name", text)
	return r
}
