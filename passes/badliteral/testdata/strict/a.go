package strict

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

func Constants() {
	http.Get("https://h/?q=a b")       // want `this space is not escaped in query value "q": "a b" is rejected`
	http.Get("https://h/?off=50%")     // want `this percent sign starts no escape in query value "off"`
	http.Get("https://h/a%2")          // want `this percent sign starts no escape in a path segment`
	http.Get("https://h/a%2520b")      // want `this constant is escaped twice in a path segment: "%2520" arrives as "%20"`
	http.Get("https://h/?q=caf%E9")    // want `the escape %E9 in query value "q" is not UTF-8`
	url.Parse("redis://app:hunter#@h") // want `^this URL is rejected by url.Parse: its user name or password has a byte that must be escaped, or its host or port is malformed$`
}

func Formats(term string, n int) {
	http.Get(fmt.Sprintf("https://h/a%2Fb?n=%d", n))                      // want `the escape %2F is in a format`
	http.Get(fmt.Sprintf("https://h/?q=a b&n=%d", n))                     // want `this space is not escaped`
	http.Get(fmt.Sprintf("https://h/?q="+url.QueryEscape(term)+"&%d", n)) // want `encoded text is part of the format`
}

func Cut(term string) {
	http.Get("https://h/?q=" + url.QueryEscape(term)[:20]) // want `is cut at a fixed length after it is encoded`
}

func Fine(n int) string {
	http.Get("https://h/a b/caf%C3%A9?next=https%3A%2F%2Fapp%2Fa%2520b")
	http.Get(fmt.Sprintf("https://h/a%%20b/%02d", n))
	http.Get(strings.ReplaceAll("https://h/?n=%N%", "%N%", "1"))
	url.ParseQuery("q=a b")
	return "https://h/?a=1 has the details"
}
