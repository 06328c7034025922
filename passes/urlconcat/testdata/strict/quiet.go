package strict

import (
	"crypto/sha256"
	"database/sql"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
)

type Order string

const (
	Ascending  Order = "asc"
	Descending Order = "desc"
)

var word = regexp.MustCompile(`^[a-z0-9]+$`)

func SafeValues(n int, ok bool, order Order, d time.Duration, t time.Time, raw []byte, ip net.IP) string {
	return fmt.Sprintf("https://h/%d/%x?ok=%v&order=%s&d=%s&t=%s&h=%s&b=%s&ip=%s", n, raw, ok, order, d,
		t.UTC().Format(time.RFC3339), hex.EncodeToString(raw), base64.RawURLEncoding.EncodeToString(raw), ip)
}

func byState(state string) string { return "https://h/?state=" + state }

func ConstantCallers() []string { return []string{byState("open"), byState("closed")} }

func Validated(a, b, c, d string, allowed map[string]bool) string {
	if _, err := strconv.Atoi(a); err != nil || !word.MatchString(b) || !allowed[c] {
		return ""
	}
	if d != "x" && d != "y" {
		return ""
	}
	return "https://h/" + a + "/" + b + "?c=" + c + "&d=" + d
}

func EscapedUnlessEmpty(term string) string {
	if term != "" {
		term = url.QueryEscape(term)
	}
	return "https://h/?q=" + term
}

func Syntax(base, route, query string, values url.Values, r *http.Request) {
	http.Get(base + route + "?" + query)
	http.Get(base + "/" + route)
	http.Get(base + "/status" + query)
	http.Get(base + r.URL.EscapedPath() + "?" + r.URL.RawQuery + "&" + values.Encode())
}

func EachSegment(key string) string {
	segments := strings.Split(key, "/")
	for i := range segments {
		segments[i] = url.PathEscape(segments[i])
	}
	return "https://h/objects/" + strings.Join(segments, "/")
}

func InPath(name string) string {
	u := url.URL{Scheme: "https", Host: "h", Path: "/api/v1/" + name}
	return u.String()
}

func OtherText(name, dir string) (string, error) {
	os.ReadFile(dir + "/" + name)
	log.Printf("cannot reach https://h/?q=%s", name)
	sha256.Sum256([]byte("a=" + name + "&b=" + dir))
	http.Post("https://h/", "text/plain", strings.NewReader("name="+name))
	return "cache/" + name + "/s3://" + dir, errors.New("https://h/?q=" + name)
}

func MySQL(user, password string) (*sql.DB, error) {
	return sql.Open("mysql", fmt.Sprintf("%s:%s@tcp(db:3306)/shop", user, password))
}

func route(format string, args ...any) string {
	if len(args) == 0 {
		return "https://h" + format
	}
	return "https://h" + fmt.Sprintf(format, args...)
}

func OptionalOperands(n int) { http.Get(route("/items/%d", n)) }

func Disagreement(term string, inQuery bool) {
	prefix := "https://h/items/"
	if inQuery {
		prefix = "https://h/items?q="
	}
	http.Get(prefix + term)
}

func escapeAll(format string, args ...any) string {
	escaped := make([]any, len(args))
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			arg = url.PathEscape(text)
		}
		escaped[i] = arg
	}
	return fmt.Sprintf(format, escaped...)
}

func EscapedIfText(name string, n int) { http.Get(escapeAll("https://h/%s/%d", name, n)) }

func LeadingSlash(w http.ResponseWriter, r *http.Request) {
	to := r.FormValue("to")
	if !strings.HasPrefix(to, "/") {
		to = "/" + to
	}
	http.Redirect(w, r, to, http.StatusFound)
}

func InlineImage(kind, data string) string {
	return fmt.Sprintf(`<img src="data:image/%s;base64,%s">`, kind, data)
}

func post(body string) { http.NewRequest(http.MethodPost, "https://h/", strings.NewReader(body)) }

func FormAndXML(name string) {
	post("kind=plugin&version=1&source=registry&n=" + url.QueryEscape(name))
	post(`<p name="` + name + `"/>`)
}

func Overwritten(term string) {
	byName := map[string]string{"q": term}
	byName["q"] = url.QueryEscape(term)
	http.Get("https://h/?q=" + byName["q"])

	aliased := term
	p := &aliased
	*p = url.QueryEscape(*p)
	http.Get("https://h/?q=" + aliased)

	looped := term
	for range 2 {
		looped = url.QueryEscape(term)
	}
	http.Get("https://h/?q=" + looped)

	const always = true
	defer func() { http.Get("https://h/?q=" + term) }()
	if always {
		term = url.QueryEscape(term)
	}
}

func twoPass(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' }) {
		return text
	}
	out, at := make([]byte, 3*len(text)), 0
	for i := range len(text) {
		out[at], out[at+1], out[at+2] = '%', "0123456789ABCDEF"[text[i]>>4], "0123456789ABCDEF"[text[i]&15]
		at += 3
	}
	return string(out)
}

func UnreadableEscaper(term string) { http.Get("https://h/?q=" + twoPass(term)) }

func addTestCase(method, route string) {}

func location(base, name string) string { return path.Join(base, "images", name) }

func MocksAndFiles(name string) string {
	addTestCase(http.MethodGet, "/zones/"+name)
	return location("/srv", name)
}

func IgnoredRawPath(from *url.URL) url.URL { return url.URL{Path: from.Path, RawPath: from.Path} }

func Signature(method, data string, key []byte) (string, [32]byte) {
	text := method + "&data=" + data
	return digest(text) + fmt.Sprintf("https://h/?key=%16x", key), sha256.Sum256([]byte(text))
}

func digest(string) string { return "" }

type repository interface{ SymbolicRef(name, target string) }

func GitHead(r repository, branch string) { r.SymbolicRef("HEAD", "refs/heads/"+branch) }
