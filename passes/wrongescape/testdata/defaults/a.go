package defaults

import (
	"encoding/hex"
	"html"
	"net/url"
	"os"
	"strings"
)

func InQuery(term string) string {
	return "https://h/?q=" + url.PathEscape(term) // want `term is path-escaped in query value "q": "a&b" arrives as "a"`
}

func InPath(name string) string {
	return "https://h/" + url.QueryEscape(name) // want `name is query-escaped in a path segment: "a b" arrives as "a\+b"`
}

func Right(name string, raw []byte) string {
	anywhere := strings.ReplaceAll(url.QueryEscape(name), "+", "%20")
	return "https://" + anywhere + ":" + anywhere + "@h/" + anywhere + "/" + url.QueryEscape(hex.EncodeToString(raw)) + "?q=" + anywhere
}

func NotURLs(name string) string {
	os.ReadFile("/cache/" + url.QueryEscape(name))
	return `<a href="` + html.EscapeString("https://h/?a=1&q="+url.QueryEscape(name)) + `">`
}

func ProjectPath(group, name string) string {
	return "https://h/projects/" + url.PathEscape(group+"/"+name) + "/issues"
}

func InAttribute(name string) string {
	return `<a href="/items/` + html.EscapeString(url.PathEscape(name)) + `">`
}

func WithoutSpaces(commitID string) string {
	return "https://h/" + url.QueryEscape(commitID)
}

func OverwrittenInLoop(u *url.URL, names []string) {
	plain, escaped := make([]string, len(names)+1), make([]string, len(names)+1)
	plain[0] = u.Path
	for i, name := range names {
		plain[i+1] = name
		escaped[i+1] = url.PathEscape(plain[i+1])
	}
	u.RawPath = strings.Join(escaped, "/")
}

func KeywordDSN(user, password string) string {
	user = strings.ReplaceAll(user, "'", `\'`)
	return "host=db user='" + user + "' password=" + url.PathEscape(password) // want `password is path-escaped in a DSN of keywords and values`
}

func URLInKeywordDSN(file *url.URL) string {
	return "host=db user=app password=x sslcert=" + file.String()
}

func AfterUnknownPrefix(startURL, token string) { url.Parse(startURL + url.QueryEscape(token)) }

func InHashRoute(term string) (pairs, plain string) {
	return "https://h/#/find?q=" + url.QueryEscape(term), "https://h/#" + url.QueryEscape(term) // want `term is query-escaped in a fragment`
}

func NamedLastAsID(text string) string {
	runID := strings.ToLower(text)
	return "https://h/runs/" + url.QueryEscape(runID)
}
