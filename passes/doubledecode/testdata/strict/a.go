package strict

import (
	"net/http"
	"net/url"
	"strings"
)

func Blank(r *http.Request) string {
	name, _ := url.QueryUnescape(r.FormValue("name")) // want `r.FormValue\("name"\) is already decoded when url.QueryUnescape decodes it: "a\+b" arrives as "a b"`
	return name
}

func Returned(r *http.Request) (string, error) {
	return url.PathUnescape(r.URL.Path) // want `r.URL.Path is already decoded when url.PathUnescape decodes it: "a%20b" arrives as "a b"`
}

func Checked(r *http.Request) string {
	id, err := url.PathUnescape(r.PathValue("id")) // want `is already decoded`
	if err != nil {
		return ""
	}
	return id
}

func decode(text string) (string, error) {
	return url.QueryUnescape(text) // want `text is already decoded`
}

func MixedCallers(r *http.Request) {
	decode(r.URL.Query().Get("q"))
	decode(r.URL.RawQuery)
}

func StillEncoded(r *http.Request, text string) {
	url.PathUnescape(r.URL.EscapedPath())
	url.QueryUnescape(r.Header.Get("X-Name"))
	for strings.Contains(text, "%") {
		var err error
		if text, err = url.QueryUnescape(text); err != nil {
			return
		}
	}
}
