package defaults

import (
	"net/http"
	"net/url"
	"strings"
)

func AllButSlashesAndControls(name string) string {
	return "https://h/files/" + strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(name)
}

func MissesPercent(name string) string {
	return "https://h/files/" + strings.NewReplacer("?", "%3F", "#", "%23").Replace(name) // want `name is escaped by hand`
}

// The replacement belongs to the outer URL, so term is right as it is.
func Nested(term string) {
	next := "https://h/back?to=" + url.QueryEscape(term)
	held := strings.ReplaceAll(next, "+", "%2B") // want `next is escaped by hand`
	http.Get(strings.Join([]string{"https://h/?q=", "tag:", held}, ""))
}
