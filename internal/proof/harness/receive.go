package harness

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
)

// Receiver returns the case of a program that reads a value from the request
// of the spec. It must return the value whichever valid way it was encoded.
func Receiver(spec Spec, receive func(*http.Request) (string, error)) Case {
	return func() error {
		err := tryAll(spec, Strings, func(value string) error {
			if spec.WholePath && strings.Contains(value, "/") {
				return errSkipped
			}
			for _, encoded := range encodings(spec, value) {
				if got, err := serve(spec, encoded, receive); err != nil {
					return fmt.Errorf("%q sent as %q: %w", value, encoded, err)
				} else if got != value {
					return fmt.Errorf("%q sent as %q is read as %q", value, encoded, got)
				}
			}
			return nil
		})
		if err != nil || !spec.Malformed {
			return err
		}
		const malformed = "100%"
		if got, err := serve(spec, malformed, receive); err == nil && got != malformed {
			return fmt.Errorf("malformed %q is read as %q, without an error", malformed, got)
		}
		return nil
	}
}

// encodings returns the ways in which correct clients write value in the hole.
func encodings(spec Spec, value string) []string {
	everywhere := strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
	if _, query, _ := strings.Cut(spec.URL, "?"); strings.Contains(query+spec.Form, Hole) {
		return []string{url.QueryEscape(value), everywhere}
	}
	return []string{url.PathEscape(value), everywhere}
}

// serve routes the request to the program. The Referer header carries the
// whole link, for programs that read its userinfo or fragment.
func serve(spec Spec, encoded string, receive func(*http.Request) (string, error)) (got string, err error) {
	arrived, err := sendSpec(spec, encoded)
	if err != nil {
		return "", errors.Join(errUntested, err)
	}
	arrived.Header.Set("Referer", strings.ReplaceAll(spec.URL, Hole, encoded))
	err = errUntested
	mux := http.NewServeMux()
	mux.HandleFunc("/items/{name}", func(_ http.ResponseWriter, r *http.Request) { got, err = receive(r) })
	mux.ServeHTTP(httptest.NewRecorder(), arrived.Request)
	return got, err
}
