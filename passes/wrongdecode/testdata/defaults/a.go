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

type Listing struct{ NextMarker string }

func FieldOfReply(l Listing, given string) (marker, other string) {
	marker, _ = url.QueryUnescape(l.NextMarker)
	other, _ = url.QueryUnescape(given) // want `the error of url.QueryUnescape is discarded`
	return marker, other
}
