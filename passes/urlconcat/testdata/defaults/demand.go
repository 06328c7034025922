package defaults

import (
	"net/http"
	"net/url"
	"strings"
)

// The functions that supply the values here have no sign of a URL, and are read only on demand.

type search struct {
	term, order string
	rest        strings.Builder
	words       []string
}

var careful = search{}

func (s *search) run() {
	http.Get("https://h/?q=" + s.term)  // want `s.term is not escaped`
	http.Get("https://h/?o=" + s.order) // only constants are stored
	http.Get("https://h/?r=" + s.rest.String())
	http.Get("https://h/?w=" + s.words[0])
}

func Unkeyed(text string) any { return search{text, "asc", strings.Builder{}, nil} }

func Descending() { careful.order = "desc" }

func Appended(text string) { careful.rest.WriteString(text) } // want `text is not escaped in query value "r"`

func Element(text string) { careful.words[0] = text } // want `text is not escaped in query value "w"`

type finder interface{ find(term string) }

type web struct{}

func (web) find(term string) { http.Get("https://h/?q=" + term) }

func Direct(text string) { web{}.find(url.QueryEscape(text)) }

func ThroughInterface(f finder, text string) { f.find(text) } // want `text is not escaped`

var searchPage = "https://h/find?q="

func OnlyMentionsTheBase(term string) string { return searchPage + term } // want `term is not escaped`
