package strict

import (
	"database/sql"
	"html"
	"net/http"
	"net/url"
	"strings"
)

func SpacesFirst(term string) string {
	term = strings.ReplaceAll(term, " ", "+")
	return "https://h/?q=" + url.PathEscape(term) // want `term is path-escaped in query value "q"`
}

func Password(password string) string {
	return "postgres://app:" + url.QueryEscape(password) + "@db" // want `password is query-escaped in a password`
}

func Mail(subject string) string {
	return "mailto:a@example.com?subject=" + url.QueryEscape(subject) // want `subject is query-escaped in query value "subject": "a b" arrives as "a\+b"`
}

func HTML(term string) string {
	return "https://h/?q=" + html.EscapeString(term) // want `term is HTML-escaped in query value "q"`
}

func Whole(address string, values url.Values) {
	http.Get(url.QueryEscape("https://h/a"))                   // want `is query-escaped as a whole`
	http.Get(address + "?" + url.QueryEscape(values.Encode())) // want `values.Encode\(\) is query-escaped as a whole`
}

func MySQL(password string) (*sql.DB, error) {
	return sql.Open("mysql", "app:"+url.QueryEscape(password)+"@tcp(db)/shop") // want `password is query-escaped in the credentials of a MySQL DSN`
}

func escape(text string) string { return url.QueryEscape(text) }

func SharedHelper(name string) string {
	return "https://h/" + escape(name) + "?q=" + escape(name) // want `name is query-escaped in a path segment`
}

func SharedVariable(name string) string {
	both := url.QueryEscape(name) // want `name is query-escaped in a path segment`
	return "https://h/" + both + "?q=" + both
}

func Unfixable(name string) (string, string) {
	key := url.QueryEscape(name) // want `name is query-escaped in a path segment`
	return "https://h/" + key, key
}
