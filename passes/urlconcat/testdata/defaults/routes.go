package defaults

import (
	"net/http"
	"net/url"
	"strings"

	"example.com/urlconcat/defaults/client"
)

func Wrapped(c *client.Client, owner, id, branch string) {
	c.Do("/repos/" + owner + "/" + id + "/branches/" + branch) // want `branch is not escaped in a path segment: "a#b" arrives as "a"`
	c.Dof("/find?q=%s", id)                                    // want `id is not escaped in query value "q"`
	c.Do("/find?" + client.Pair("q", id))                      // want `id is not escaped in a query value`
	c.Do("/find?q=" + client.Escape(id))
	c.Send(client.Request{Route: "/find?q=" + id}) // want `id is not escaped in query value "q"`
	c.Find(id)                                     // reported in its own package
}

func AfterPrefix(term string) string {
	return client.SearchPrefix() + term // want `term is not escaped in query value "q"`
}

type transport interface {
	Call(verb, route string) error
}

func AfterMethod(t transport, tag string) error {
	return t.Call(http.MethodDelete, "tags/"+tag) // want `tag is not escaped in a path segment`
}

func RequestInput(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/items/"+r.FormValue("id"), http.StatusFound) // want `r.FormValue\("id"\) is not escaped in a path segment`
	http.Redirect(w, r, "https://h"+r.URL.Path, http.StatusFound)      // want `r.URL.Path is not escaped in a path: "a#b" arrives as "a"`
}

func Sibling(c *client.Client, widget string, read bool) {
	if read {
		c.Do("/widgets/" + url.PathEscape(widget))
	} else {
		c.Do("/widgets/" + widget + "/x") // want `widget is not escaped in a path segment`
	}
}

func fetch(term string) { http.Get("https://h/?q=" + term) }

func MixedCallers(a, b string) {
	fetch(url.QueryEscape(a))
	fetch(b) // want `b is not escaped in query value "q"`
}

// Documented takes a term that is already URL-encoded.
func Documented(term string) string {
	return "https://h/?q=" + term // want `term is not escaped`
}

func Credentials(password string) string {
	return "postgres://app:" + password + "@db/shop" // want `password is not escaped in a password`
}

func deref(value *string) string { return *value }

func RestrictedNames(c *client.Client, u *url.URL, id *string) {
	owner := strings.Split(u.Path, "/")[1]
	c.Do("/repos/" + owner + "/items/" + deref(id))
}

type pair struct{ key, value string }

func withPairs(pairs []pair) string {
	address := "https://h/?"
	for _, p := range pairs {
		address += p.key + "=" + p.value + "&" // want `p.value is not escaped in a query value`
	}
	return address
}

// The fix is unsafe, as withPairs serves both.
func TwoPairs(a, b string) string { return withPairs([]pair{{"a", a}, {"b", b}}) }

type record struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// The caller may well put this in URL.Path.
func (r record) ResourcePath() string { return "/v2/records/" + r.Name }

func (r record) Link() string { return "https://h/?id=" + r.ID }

func ImportedValues(c *client.Client, term string) {
	c.Do("/find?q=" + client.Hold(url.QueryEscape(term)).Text())
	c.Do("/find?q=" + client.Hold(term).Text())    // want `is not escaped in query value "q"`
	c.Do("/find?q=" + client.Spaces.Replace(term)) // want `term is not fully escaped in query value "q"`
}
