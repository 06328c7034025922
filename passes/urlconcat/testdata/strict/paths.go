package strict

import (
	"fmt"
	"log"
	"net/http"
	"net/url"
	"path"
	"strings"
)

func Segment(id string) string {
	return "https://h/items/" + id // want `id is not escaped in a path segment`
}

func File(filePath string) string {
	return "https://h/files" + filePath // want `filePath is not escaped in a path: "a#b" arrives as "a"`
}

func Decoded(u *url.URL) string {
	return "https://h" + u.Path // want `u.Path is not escaped in a path`
}

func Fragment(id string) string {
	return "https://h/#" + id // want `id is not escaped in a fragment`
}

func Joined(id string) (string, error) {
	return url.JoinPath("https://h", "items", id) // want `id is not escaped in a JoinPath element`
}

func PathJoin(id string) {
	http.Get("https://h" + path.Join("/items", id)) // want `id is not escaped in a path segment`
}

func Userinfo(user, password string) string {
	return fmt.Sprintf("redis://%s:%s@cache", user, password) // want `user is not escaped in a user name` `password is not escaped in a password`
}

func OneBranch(term string, careful bool) string {
	if careful {
		log.Print("escaping")
		term = url.QueryEscape(term)
	}
	return "https://h/?q=" + term // want `term is not escaped in query value "q"`
}

func Incomplete(term string) string {
	return "https://h/?q=" + strings.ReplaceAll(term, " ", "%20") // want `term is not fully escaped in query value "q"`
}

func AlsoInRawPath(u *url.URL, id string) {
	route := "/items/" + id // want `id is not escaped in a path segment`
	u.RawPath = route
	http.Get("https://h" + route)
}
