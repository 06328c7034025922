package defaults

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"example.com/urlconcat/defaults/client"
)

// Each function here has something that only -strict reports, or nothing does, beside its twin that is reported.

type Account struct{ Username, VerificationKey, PageToken string }

func OwnLinks(w http.ResponseWriter, r *http.Request, exists func(string) bool, a Account) {
	repo, title := r.PathValue("repo"), r.PathValue("title")
	if exists(repo) && exists(title) {
		http.Redirect(w, r, "/repos/"+repo, http.StatusFound)
		http.Redirect(w, r, "/pages/"+title, http.StatusFound) // want `title is not escaped`
	}
	http.Redirect(w, r, "/users/"+a.Username, http.StatusFound)
	http.Get("https://h/users/" + a.Username) // want `a.Username is not escaped`
}

func IssuedValues(a Account, token string) string {
	return "https://h/?k=" + a.VerificationKey + "&p=" + a.PageToken + "&t=" + token // want `a.PageToken is not escaped` `token is not escaped`
}

type Repository struct{ Name string }

type Label struct{ Name string }

func NamedByType(r Repository, l Label) {
	http.Get("https://h/" + r.Name + "/labels/" + l.Name) // want `l.Name is not escaped`
}

type Page struct{ Name, Title string }

func RecordLinks(p Page) (first, second string) {
	return "https://h/" + p.Name, "https://h/" + p.Title // want `p.Title is not escaped`
}

type Option struct{ Value string }

func VagueNames(o Option, value string) {
	project := o.Value
	http.Get("https://h/" + project + "/" + value) // want `value is not escaped`
}

func Pieces(version, title string) {
	filename := "tool-" + version + ".zip"
	http.Get("https://h/" + filename)
	filename = title + ".pdf"
	http.Get("https://h/" + filename) // want `filename is not escaped`
}

func Glued(alias, baseURL, dir string) (first, second string) {
	file := filepath.Join(dir, "a")
	localURL := alias + file
	remoteURL := baseURL + file // want `file is not escaped`
	return localURL, remoteURL
}

func WithoutScheme(name string) (imageURL, cloneURL, pageURL string) {
	imageURL = "registry.example/" + name
	cloneURL = "git@example.com:" + "code/" + name
	pageURL = "https://example.com/" + name // want `name is not escaped`
	return
}

func tidy(url string) string { return filepath.FromSlash(url) }

func OnlyCompared(name, other string) bool { return tidy("/files/"+name) == other }

func canonicalURL(term string) string { return "https://h/?q=" + term }

func Digest(term string) [32]byte { return sha256.Sum256([]byte(canonicalURL(term))) }

type Place struct{ Latitude float64 }

func MapLink(p Place) string { return fmt.Sprintf("https://h/?at=%v", p.Latitude) }

func EncodedByCallee(c *client.Client, name string) { c.Lookup(name) }

func ExpandedElsewhere(settingURL string) { http.Get(client.Expand(settingURL)) }

func redirect(w http.ResponseWriter, r *http.Request, to string) {
	if r.URL.RawQuery != "" {
		to += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, to, http.StatusFound) // want `to is not escaped`
}

func ReportedOnce(w http.ResponseWriter, r *http.Request) {
	redirect(w, r, r.URL.Path)
}

func FastPath(name string) { http.Get("https://h/" + client.EscapeQuickly(name)) }

var themes = map[string]bool{}

type Build struct{ TargetName, OutputName string }

func (b Build) IsDefault() bool { return b.TargetName == "web" || b.OutputName == "" }

func TestedParameter(branch string) bool {
	http.Get("https://h/" + branch) // want `branch is not escaped`
	return branch == "main"
}

func OneOfKnown(b Build, p Page, seen map[string]bool) bool {
	name, title := p.Name, p.Title
	http.Get("https://h/" + b.TargetName + "/" + b.OutputName) // want `b.OutputName is not escaped`
	http.Get("https://h/" + name + "/" + title)                // want `title is not escaped`
	http.Get("https://h/?theme=" + name)                       // want `name is not escaped in query value "theme"`
	seen[title] = true
	return themes[name]
}

type Word string

func CheckedByType(checked client.Level, word Word) {
	http.Get("https://h/?a=" + string(checked) + "&b=" + string(word)) // want `word.* is not escaped in query value "b"`
}

func CheckedByTag(o client.Options) {
	http.Get("https://h/?a=" + o.Order + "&b=" + o.Format + "&c=" + o.Term) // want `o.Term is not escaped`
}

func archive(text string) string { return "tool-" + text + ".zip" }

func PiecesOfHelper(version, title string) {
	filename := archive(version)
	http.Get("https://h/" + filename)
	filename = archive(title)
	http.Get("https://h/" + filename) // want `filename is not escaped`
}

func Digests(md5sum, fileMD5, summary string) {
	http.Get("https://h/?a=" + md5sum + "&b=" + fileMD5 + "&c=" + summary) // want `summary is not escaped`
}

func oldThemeURL(title string) string { return "https://h/themes/" + title }

func ResultOnlyCompared(title, current string) bool { return oldThemeURL(title) == current }

func PairsFromElsewhere(s *client.Signature) { http.Get("https://h/?a=1&" + s.Pairs()) }

func EncodedAfterSetter(call *client.Call, name string) {
	call.SetURI("/users/" + name)
	client.Fetch(name)
}

func Masked(user string) (shownURL, realURL string) {
	return "https://" + user + ":***@h/", "https://" + user + ":x@h/" // want `user is not escaped`
}

func PieceOfName(r *http.Request) {
	stem, _, _ := strings.Cut(r.FormValue("file"), ".")
	http.Get("https://h/tiles/" + stem) // want `stem is not escaped in a path segment: "a#b"`
}

func helpURL(topic string) string { return "https://h/help?on=" + topic } // want `topic is not escaped`

func ResultShown(topic string) { fmt.Printf("See %s\n", helpURL(topic)) }

type Login struct{ User, Password string }

func (l *Login) Hide() { l.Password = "***" }

func (l *Login) URL() string { return "https://" + l.User + ":" + l.Password + "@h/" } // want `l.User is not escaped` `l.Password is not escaped`
