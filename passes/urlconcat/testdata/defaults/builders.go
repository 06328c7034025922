package defaults

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"sort"
	"strings"
)

const base = "https://api.example.com"

func Plus(term string) string {
	return base + "/search?q=" + term // want `term is not escaped in query value "q": "a&b" arrives as "a"`
}

func Verbs(a, b string, n int, f float64) string {
	return fmt.Sprintf(base+"/?b=%[2]s&a=%[1]v&n=%05[3]d&f=%.2[4]f", a, b, n, f) // want `a is not escaped in query value "a"` `b is not escaped in query value "b"`
}

func Padded(n int) string {
	return fmt.Sprintf("https://h/?n=%5d", n) // want `n is not escaped in query value "n": "  7" is rejected`
}

func Builder(term string) string {
	var b strings.Builder
	b.WriteString(base)
	b.WriteByte('?')
	fmt.Fprintf(&b, "page=%d&q=", 1)
	b.WriteString(term) // want `term is not escaped in query value "q"`
	return b.String()
}

func addPair(b *bytes.Buffer, value string) {
	b.WriteString("&v=")
	b.WriteString(value) // want `value is not escaped in query value "v"`
}

func BuilderParameter(term string) string {
	b := bytes.NewBufferString(base + "?a=1")
	addPair(b, term)
	return b.String()
}

func Loop(params map[string]string) string {
	var pairs []string
	for key, value := range params {
		pairs = append(pairs, url.QueryEscape(key)+"="+value) // want `value is not escaped in a query value`
	}
	sort.Strings(pairs)
	return base + "/?" + strings.Join(pairs, "&")
}

func Separator(terms []string) string {
	address, separator := base, "?"
	for _, term := range terms {
		address += separator + "q=" + term // want `term is not escaped in query value "q"`
		separator = "&"
	}
	return address
}

func Placeholder(term string) string {
	return strings.NewReplacer("{page}", "1", "{q}", term).Replace(base + "/?page={page}&q={q}") // want `term is not escaped in query value "q"`
}

func Closure(term string) string {
	address := base + "/?a=1"
	add := func(value string) { address += "&q=" + value } // want `value is not escaped in query value "q"`
	add(term)
	return address
}

type Topic string

func Types(topic Topic, raw []byte, err error) string {
	return fmt.Sprintf(base+"/?t=%s&r=%s&e=%v", topic, raw, err) // want `topic is not` `raw is not` `err is not`
}

func JSON(filter any) string {
	text, _ := json.Marshal(filter)
	return base + "/?where=" + string(text) // want `string\(text\) is not escaped in query value "where"`
}

func Nested(state string) string {
	back := "https://app.example.com/done?state=" + url.QueryEscape(state)
	return base + "/login?next=" + back // want `back is not escaped in query value "next": "https://h/\?a=1&b=2" arrives as "https://h/\?a=1"`
}

func OneValue(first, last string) string {
	full := first + " " + last
	log.Print(full)
	return base + "/?n=" + full // want `full is not escaped in query value "n"`
}

func Form(secret string) (*http.Response, error) {
	return http.Post(base, "application/x-www-form-urlencoded", strings.NewReader("secret="+secret)) // want `secret is not escaped in form value "secret"`
}

func Markup(w io.Writer, term string) {
	fmt.Fprintf(w, `<a href="/find?q=%s">%s</a>`, term, term) // want `term is not escaped in query value "q"`
}

func Constant() string {
	const team = "R&D"
	return base + "/?team=" + team // want `team is not escaped in query value "team": "a&b" arrives as "a"`
}

func Quoted(term string) string {
	return fmt.Sprintf("https://h/?q=%q", term) // want `term is not escaped in query value "q"`
}
