// Each line that ends in a comment has one finding, of the check that it names.
package language

import (
	"fmt"
	"iter"
	"maps"
	web "net/http"
	. "net/url"
	"slices"
	"strings"
)

func identity[T any](value T) T { return value }

func escape[S ~string](text S) string { return QueryEscape(string(text)) }

type box[T any] struct{ held T }

func (b box[T]) get() T { return b.held }

func Generics[S ~string, N ~int | ~uint](term string, name S, n N) {
	web.Get("https://h/?q=" + identity(term)) // urlconcat
	web.Get("https://h/?q=" + identity[string](QueryEscape(term)))
	web.Get("https://h/?q=" + escape(name))
	web.Get("https://h/?q=" + box[string]{QueryEscape(term)}.get())
	web.Get(fmt.Sprintf("https://h/?n=%v", n))
	web.Get(fmt.Sprintf("https://h/?q=%s", name)) // urlconcat
}

type (
	Text    = string
	Builder = strings.Builder
)

func Aliases(term Text) string {
	var b Builder
	b.WriteString("https://h/?q=")
	b.WriteString(term) // urlconcat
	return b.String()
}

func RangeOverFunc(terms iter.Seq[string], params map[string]string, list string) {
	for term := range terms {
		web.Get("https://h/?q=" + term) // urlconcat
	}
	for _, key := range slices.Sorted(maps.Keys(params)) {
		web.Get("https://h/?" + QueryEscape(key) + "=" + params[key]) // urlconcat
	}
	for term := range strings.SplitSeq(list, ",") {
		web.Get("https://h/?q=" + QueryEscape(term))
	}
}

func Labels(rows [][]string, term string, skip bool) {
	address := "https://h/?a=1"
rows:
	for _, row := range rows {
		for _, cell := range row {
			if cell == "" {
				address += "&empty=" + term // urlconcat
				continue rows
			}
			break rows
		}
	}
	if skip {
		address += "&skipped=" + term // urlconcat
		goto send
	}
	address += "&q=" + QueryEscape(term)
send:
	web.Get(address)
}

type transport struct{ *web.Client }

type service struct {
	transport
	URL
}

func (s service) get(route string) { s.Get("https://h" + route) }

func MethodValuesAndEmbedding(s service, term string) {
	get := s.Get
	get("/find/" + QueryEscape(term))                   // wrongescape
	(*web.Client).Get(s.Client, "a/"+QueryEscape(term)) // wrongescape
	own := s.get
	own("/find/" + QueryEscape(term)) // wrongescape
	s.Path = PathEscape(term)         // doubleescape
}

func FunctionValues(term string, with func(string) string) {
	pathEscape := PathEscape
	web.Get("https://h/?q=" + pathEscape(term)) // wrongescape
	web.Get("https://h/?q=" + with(term))
}

func Statements(terms chan string, value any) {
	select {
	case term := <-terms:
		defer web.Get("https://h/?q=" + PathEscape(term)) // wrongescape
	default:
	}
	switch value := value.(type) {
	case int, bool:
		go web.Get(fmt.Sprint("https://h/?q=", value))
	case string:
		go func() { web.Get("https://h/?q=" + value) }() // urlconcat
	}
}

type list struct{ next *list }

func Last(head **list) **list {
	for *head != nil {
		head = &(*head).next
	}
	return head
}

//line elsewhere.tmpl:1
func LineDirective(term string) (address string) {
	address = "https://h/?q=" + term // urlconcat
	return
}
