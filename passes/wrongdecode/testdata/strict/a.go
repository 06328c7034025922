package strict

import (
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
)

func OnPath(r *http.Request) (string, error) {
	return url.QueryUnescape(path.Base(r.URL.EscapedPath())) // want `is encoded as in a path, which url.QueryUnescape misreads: "a\+b" arrives as "a b"`
}

func OnQuery(r *http.Request) (string, error) {
	_, value, _ := strings.Cut(r.URL.RawQuery, "=")
	return url.PathUnescape(value) // want `value is encoded as in a query, which url.PathUnescape misreads: "a b" arrives as "a\+b"`
}

func NotDecoded(r *http.Request) map[string]string {
	all := map[string]string{}
	for _, pair := range strings.Split(r.URL.RawQuery, "&") {
		parts := strings.SplitN(pair, "=", 2)
		all[parts[0]] = parts[1] // want `parts\[1\] is cut out of a query by hand and never decoded`
	}
	return all
}

func Discarded(text string) string {
	plain, _ := url.QueryUnescape(text) // want `the error of url.QueryUnescape is discarded, so malformed text becomes empty: "100%" is rejected`
	return plain
}

func ByHand(text string) string {
	return strings.NewReplacer("%20", " ", "%2B", "+", "%40", "@", "%3D", "=", "%3A", ":").Replace(text) // want `these replacements decode only the escapes that they list`
}

func Right(r *http.Request) (string, error) {
	segment, _ := url.PathUnescape(r.URL.EscapedPath())
	for pair := range strings.SplitSeq(r.URL.RawQuery, "&") {
		if key, value, _ := strings.Cut(pair, "="); key == segment {
			return url.PathUnescape(strings.ReplaceAll(value, "+", " "))
		}
	}
	_, setting, _ := strings.Cut(os.Args[1], "=")
	return setting, nil
}
