package strict

import (
	"net/http"
	"net/url"
	"strings"
)

func Constants() {
	http.Get("https://h/?q=C++&page=1") // want `this plus sign is not escaped in query value "q": "a\+b" arrives as "a b"`
	http.Get("https://h/?tz=+02:00")    // want `this plus sign is not escaped in query value "tz"`
}

func MeantAsSpace(values url.Values, a, b string) {
	values.Set("q", a+"+"+b)                         // want `this plus sign stands for a space, and is encoded again by url.Values.Set`
	values.Add("q", "is:open+is:pr")                 // want `this plus sign stands for a space`
	values.Add("q", strings.ReplaceAll(a, " ", "+")) // want `a has \+ for its spaces, and is encoded again by url.Values.Add`
}

func Signs(values url.Values, granted []string) {
	list := ""
	for _, name := range granted {
		list += "+" + name + ","
	}
	values.Set("permissions", list)
}
