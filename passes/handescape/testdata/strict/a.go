package strict

import (
	"encoding/base64"
	"fmt"
	"strings"
)

func Chain(term string) string {
	term = strings.ReplaceAll(term, "&", "%26")
	return "https://h/?q=" + strings.ReplaceAll(term, " ", "+") // want `term is escaped by hand, and not well enough for query value "q": "a\+b" arrives as "a b"`
}

func Replacer(name string) string {
	replacer := strings.NewReplacer(" ", "%20", "/", "%2F")
	return "https://h/items/" + replacer.Replace(name) // want `name is escaped by hand, and not well enough for a path segment`
}

func isPlain(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }

func complete(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if c := text[i]; isPlain(c) {
			out.WriteByte(c)
		} else {
			out.WriteByte('%')
			out.WriteByte("0123456789ABCDEF"[c>>4])
			out.WriteByte("0123456789ABCDEF"[c&15])
		}
	}
	return out.String()
}

func partial(text string) string {
	out := ""
	for _, r := range text {
		switch r {
		case ' ', '&', '#':
			out += fmt.Sprintf("%%%02X", r)
		default:
			out += string(r)
		}
	}
	return out
}

func Loops(term string) string {
	return "https://h/?a=" + complete(term) + "&b=" + partial(term) // want `term is escaped by hand, and not well enough for query value "b"`
}

func Enough(raw []byte) string {
	return "https://h/?b=" + strings.ReplaceAll(base64.StdEncoding.EncodeToString(raw), "+", "%2B")
}

func NoURL(name string) string { return "log-" + strings.ReplaceAll(name, " ", "%20") }
