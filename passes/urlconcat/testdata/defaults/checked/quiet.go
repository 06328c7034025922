package checked

import (
	"net/http"
	"os"
	"regexp"
	"strings"

	"example.com/urlconcat/defaults/checked/rules"
)

var lower = regexp.MustCompile(`^[a-z]+$`)

func isHash(s string) bool { return len(s) == 40 && strings.Trim(s, "0123456789abcdef") == "" }

func known(s string) bool { return s == "a" || s == "b" }

func ByBody(a, b, c, d string) {
	if rules.Word(a) && !rules.Odd(b) && rules.CheckName(c) == nil && known(d) {
		http.Get("https://h/?a=" + a + "&b=" + b + "&c=" + c + "&d=" + d)
	}
}

func ByPattern(a, b, c string) {
	if ok, _ := regexp.MatchString(`^\w+$`, a); ok && lower.Match([]byte(b)) && lower.FindStringSubmatch(c) != nil {
		http.Get("https://h/?a=" + a + "&b=" + b + "&c=" + c)
	}
}

func ByComparison(a, b string) {
	switch strings.ToLower(a) {
	case "x", "y":
		if strings.EqualFold(b, "x") || "y" == b {
			http.Get("https://h/?a=" + a + "&b=" + b)
		}
	}
}

func ByLoop(term string) {
	for i := range len(term) {
		if term[i] < '0' || term[i] > '9' {
			return
		}
	}
	http.Get("https://h/?q=" + term)
}

func Places(r *http.Request, m map[string]string) {
	segments := strings.Split(r.URL.Path, "/")
	if isHash(segments[1]) && rules.Word(r.FormValue("a")) && rules.Word(m["b"]) && known(os.Getenv("C")) {
		http.Get("https://h/" + segments[1] + "?a=" + r.FormValue("a") + "&b=" + m["b"] + "&c=" + os.Getenv("C"))
	}
}

func InPieces(name, version string) {
	if both := name + "-" + version; !rules.Odd(both) {
		http.Get("https://h/?q=" + both)
	}
}
