package checked

import (
	"net/http"
	"os"

	"example.com/urlconcat/defaults/checked/rules"
)

func TooLax(a, b, c, d string, trusted bool) {
	if rules.Sentence(a) && rules.CheckLength(b) == nil && rules.CheckUnlessTrusted(c, trusted) == nil && !rules.Remote(d) {
		http.Get("https://h/?q=" + a) // want `a is not escaped in query value "q": "a b" is rejected`
		http.Get("https://h/?q=" + b) // want `b is not escaped`
		http.Get("https://h/?q=" + c) // want `c is not escaped`
		http.Get("https://h/?q=" + d) // want `d is not escaped in query value "q": "a&b"`
	}
}

func Failed(a, b string) {
	if !rules.Word(a) && rules.CheckName(b) != nil {
		http.Get("https://h/?q=" + a) // want `a is not escaped`
		http.Get("https://h/?q=" + b) // want `b is not escaped`
	}
}

func OneField(s rules.Search) {
	if err := s.Validate(); err != nil {
		return
	}
	http.Get("https://h/?topic=" + s.Topic + "&q=" + s.Term) // want `s.Term is not escaped`
}

func OtherPlace(r, other *http.Request) {
	if rules.Word(r.FormValue("a")) {
		http.Get("https://h/?q=" + r.FormValue("b")) // want `is not escaped`
		r = other
		http.Get("https://h/?q=" + r.FormValue("a")) // want `is not escaped`
	}
}

func OneBranch(r *http.Request, careful bool) {
	if careful && !rules.Word(r.FormValue("a")) {
		return
	}
	http.Get("https://h/?q=" + r.FormValue("a")) // want `is not escaped`
}

var Topic string

func Reassigned() {
	if Topic == "" {
		Topic = os.Getenv("TOPIC")
		http.Get("https://h/?q=" + Topic) // want `Topic is not escaped`
	}
}

func LeftEarly(term string) {
	for _, c := range term {
		if c == '-' {
			break
		} else if c < 'a' || c > 'z' {
			return
		}
	}
	http.Get("https://h/?q=" + term) // want `term is not escaped`
}

func OftenAsked(term string) (kinds int) {
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	if rules.Word(term) || term == "*" {
		kinds++
	}
	http.Get("https://h/?q=" + term) // want `term is not escaped`
	return kinds
}
