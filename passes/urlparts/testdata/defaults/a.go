package defaults

import (
	"net/http"
	"net/url"
	"path"
	"strings"
)

func QueryInPath() url.URL {
	return url.URL{Path: "/items?page=1"} // want `this \? is taken for part of the path by url.URL.Path: "/a\?b" is sent as "/a%3Fb"`
}

func LosesRawPath(u *url.URL) {
	u.Path = path.Join(u.Path, "index") // want `u.Path is changed without RawPath`
}

func KeepsRawPath(u *url.URL) {
	u.RawPath = u.EscapedPath() + "/index"
	u.Path += "/index"
}

func ConstantBase(name string) *url.URL {
	u, _ := url.Parse("https://h/items")
	u.Path = path.Join(u.Path, name)
	return u
}

func JoinsURL(u *url.URL) {
	http.Get(path.Join("https://h", "items")) // want `path.Join is given a whole URL`
	http.Get(path.Join(u.String(), "items"))  // want `path.Join is given a whole URL`
}

func Copies(u *url.URL) {
	lost := u.Query() // want `u.Query\(\) is a copy`
	lost.Set("a", "1")

	kept := u.Query()
	kept.Set("a", "1")
	u.RawQuery = kept.Encode()
}

func OnlyWhenStrict(host string, r *http.Request) {
	http.Get("http://" + host + ":80/" + url.PathEscape(r.FormValue("name")))
}

func withLogin(address string) *url.URL {
	u, _ := url.Parse(address)
	u.Path += "/login"
	return u
}

func ConstantCaller() *url.URL { return withLogin("https://h/auth") }

func OnlyRouted(next http.Handler, w http.ResponseWriter, r *http.Request) {
	r.URL.Path = strings.TrimSuffix(r.URL.Path, ".json")
	next.ServeHTTP(w, r)
}

func LostOnce(u *url.URL) {
	u.Path += "/a" // want `u.Path is changed without RawPath`
	u.Path += "/b"
}

type Client struct{ Base string }

func (c *Client) OwnBase() *url.URL {
	u, _ := url.Parse(c.Base)
	u.Path += "/items"
	return u
}

func (c *Client) OwnBaseAgain() *url.URL {
	u, _ := url.Parse(c.Base)
	u.Path += "/users"
	return u
}

type Service interface{ BaseURL() string }

func BaseOfService(s Service) *url.URL {
	u, _ := url.Parse(s.BaseURL())
	u.Path += "/groups"
	return u
}

func OnlyPickedApart(link string) string {
	u, _ := url.Parse(link)
	u.Path = strings.TrimSuffix(u.Path, ".rss")
	return u.Path
}

func ResolvedAndPickedApart(base, link *url.URL) string {
	u := base.ResolveReference(link)
	u.Path = strings.TrimSuffix(u.Path, ".rss")
	return u.Path
}

func (c *Client) GivenBase(base string) *url.URL {
	u, _ := url.Parse(base)
	u.Path += "/items" // want `u.Path is changed without RawPath`
	return u
}

type Store struct{ Bucket string }

func (s *Store) Read(u *url.URL) { s.Bucket = u.Path }

func (s *Store) PathOfAnotherURL() url.URL {
	u := url.URL{}
	u.Path = "/" + s.Bucket
	return u
}

func ImportPath(repoURL *url.URL) (importPath, broken string) {
	return path.Join(strings.TrimPrefix(repoURL.String(), "https://"), "a"),
		path.Join(strings.TrimSuffix("https://h/"+repoURL.Host, "/"), "a") // want `path.Join is given a whole URL`
}

func resolve(route string) *url.URL {
	if u, err := url.Parse(route); err == nil {
		return u
	}
	return &url.URL{Path: route}
}

func ParsedFirst() *url.URL { return resolve("batch?filter=1") }
