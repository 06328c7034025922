package strict

import (
	"net/url"
)

func Twice(term string) string {
	return "https://h/?q=" + url.QueryEscape(url.QueryEscape(term)) // want `term is escaped twice in query value "q"`
}

func InPath(name string, from *url.URL) []url.URL {
	return []url.URL{
		{Path: "/items/" + url.PathEscape(name)}, // want `name is encoded, and is encoded again by url.URL.Path`
		{Path: from.EscapedPath()},               // want `from.EscapedPath\(\) is encoded, and is encoded again by url.URL.Path: "a b" arrives as "a%20b"`
		{Path: "/old%20items"},                   // want `this constant is encoded, and is encoded again by url.URL.Path: "%20" is sent as "%2520"`
	}
}

func InUserinfo(password string) *url.Userinfo {
	return url.UserPassword("app", url.QueryEscape(password)) // want `password is encoded, and is encoded again by url.UserPassword`
}

func search(term string) string { return "https://h/?q=" + url.QueryEscape(term) }

func ByCallerAndCallee(term string) string {
	return search(url.QueryEscape(term)) // want `term is escaped twice in query value "q"`
}
