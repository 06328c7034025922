package client

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
)

type Client struct{ Base string }

type Request struct{ Route string }

func (c *Client) Do(route string) { http.Get(c.Base + route) }

func (c *Client) Dof(format string, args ...any) { c.Do(fmt.Sprintf(format, args...)) }

func (c *Client) Send(r Request) { c.Do(r.Route) }

func (c *Client) Find(term string) {
	c.Do("/find?q=" + term) // want `term is not escaped in query value "q"`
}

func Pair(key, value string) string { return key + "=" + value }

func Escape(text string) string { return url.QueryEscape(text) }

func SearchPrefix() string { return "https://h/find?q=" }

var Spaces = strings.NewReplacer(" ", "%20")

type Holder struct{ text string }

func Hold(text string) *Holder { return &Holder{text} }

func (h *Holder) Text() string { return h.text }

func (c *Client) call(method, route string) {
	u := url.URL{Host: "h", Path: route}
	http.NewRequest(method, u.String(), nil)
}

func (c *Client) Lookup(name string) { c.call("GET", "/items/"+name) }

func Expand(text string) string {
	dir, _ := os.Getwd()
	return text[:strings.IndexByte(text, '$')] + dir
}

// EscapeQuickly has a fast path, and copies the clean start of its input.
func EscapeQuickly(text string) string {
	first := strings.IndexFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
	if first < 0 {
		return text
	}
	out := append([]byte(nil), text[:first]...)
	for i := first; i < len(text); i++ {
		if b := text[i]; 'a' <= b && b <= 'z' {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, "%%%02X", b)
		}
	}
	return string(out)
}

type Level string

func (l Level) Valid() bool { return len(l) == 1 }

type Options struct {
	Order  string `validate:"required,oneof=up down"`
	Format string `choice:"json" choice:"text"`
	Term   string `validate:"required,max=80"`
}

type Signature struct{ Random string }

func (s *Signature) Pairs() string { return "v=2&r=" + s.Random }

type Call struct{ uri string }

func (c *Call) SetURI(uri string) { c.uri = uri }

func (c *Call) Send() { http.Get((&url.URL{Host: "h", Path: c.uri}).String()) }

func objectURI(name string) string { return "/objects/" + name }

func Fetch(name string) {
	var call Call
	call.SetURI(objectURI(name))
	call.Send()
}
