package strict

import (
	"net"
	"net/http"
	"net/url"
)

func Copy(u *url.URL) {
	u.Query().Set("a", "1") // want `u.Query\(\) is a copy`
}

func Port(host, port string) {
	http.Get("http://" + host + ":" + port) // want `host is joined to a port by hand`
	http.Get("http://" + net.JoinHostPort(host, port))
}

func Dots(r *http.Request) {
	http.Get("https://h/files/" + url.PathEscape(r.FormValue("name"))) // want `is request input in a path segment`
	http.Get("https://h/files/" + url.PathEscape(r.FormValue("name")) + ".json")
}
