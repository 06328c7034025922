package inspect

import (
	"regexp"
	"strings"
)

const passwordName = `(?i:pass(word|wd|phrase)\w*|pwd|secret|(^|[^a-z])pass)\]?`

var (
	passwordKey = regexp.MustCompile(passwordName + `$`)

	// A password inside a value: in JSON, a connection string or a nested URL.
	passwordField    = regexp.MustCompile(passwordName + `(\\?"\s*:|\s*=)`)
	passwordUserinfo = regexp.MustCompile(`/\\?/[^/?#:]*:[^/?#]*@`)
)

// holdsPassword reports whether showing text would reveal a password.
func holdsPassword(text string) bool {
	if passwordField.MatchString(text) || passwordUserinfo.MatchString(text) {
		return true
	}
	// Without a scheme this would match search terms such as from:ali@example.com.
	nested := split(text)
	return nested.scheme != "" && strings.Contains(nested.userinfo, ":")
}

// looksLikeLogin reports whether text has the shape user:password@host.
func looksLikeLogin(text string) bool {
	_, afterColon, _ := strings.Cut(text, ":")
	return strings.Contains(afterColon, "@") && !strings.HasPrefix(afterColon, "//")
}
