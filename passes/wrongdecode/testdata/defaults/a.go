package defaults

import (
	"net/http"
	"net/url"
)

func FromClient(r *http.Request) string {
	plain, _ := url.QueryUnescape(r.URL.RawQuery) // want `the error of url.QueryUnescape is discarded`
	return plain
}

func WellFormed(values url.Values) string {
	plain, _ := url.QueryUnescape(values.Encode())
	return plain
}
