package inspect

import (
	"regexp"
	"slices"
	"strings"
)

// components are the parts of a URL, still encoded.
// url.Parse cannot supply them, as it rejects the very URLs that need explaining.
type components struct {
	scheme, userinfo, host, port, path, query, fragment string

	schemeless     bool // starts with an authority that lacks its //
	brokenUserinfo bool // holds a raw / ? or #, where a receiver would end the authority
}

var (
	// JDBC and others stack schemes: jdbc:postgresql://host.
	schemePattern    = regexp.MustCompile(`^((?i:[a-z][a-z0-9+.-]*:)+)/|^((?i:[a-z][a-z0-9+.-]*:))`)
	bareAuthority    = regexp.MustCompile(`(?s)^[^/?#:]*:(\d+($|[/?#])|[^/].*@)`)
	hostAndPort      = regexp.MustCompile(`^(\[[^\]]*\]|[^:]*):(\d+)$`)
	wellFormedHosts  = regexp.MustCompile(`^((\[[^\]]*\]|[^:,]*)(:\d+)?(,|$))+$`) // databases take a list
	userinfoOverflow = regexp.MustCompile(`^[^=]*[^/=]@`)

	// These are followed by text that looks like user:password@host or host:port, but is not.
	opaqueSchemes = []string{"acct", "data", "mailto", "sip", "sips", "sms", "tel", "urn", "xmpp"}
	webSchemes    = []string{"http", "https", "ws", "wss"}
)

func split(rawURL string) components {
	var c components
	rest := rawURL
	if match := schemePattern.FindStringSubmatch(rest); match != nil {
		prefix := match[1] + match[2]
		c.scheme, rest = strings.ToLower(strings.TrimSuffix(prefix, ":")), rest[len(prefix):]
	}
	switch {
	case strings.HasPrefix(rest, "//"):
		rest = c.cutAuthority(rest[len("//"):])
	case !slices.Contains(opaqueSchemes, c.scheme) && bareAuthority.MatchString(rawURL):
		c.scheme, c.schemeless = "", true
		rest = c.cutAuthority(rawURL)
	}
	rest, c.fragment, _ = strings.Cut(rest, "#")
	c.path, c.query, _ = strings.Cut(rest, "?")
	return c
}

// cutAuthority takes the userinfo, host and port from the start of s, and returns what follows.
func (c *components) cutAuthority(s string) string {
	end := authorityEnd(s)
	if c.userinfoRunsOn(s[:end], s[end:]) {
		c.brokenUserinfo = true
		at := strings.LastIndex(s, "@")
		end = at + authorityEnd(s[at:])
	}
	c.userinfo, c.host, c.port = splitAuthority(s[:end])
	return s[end:]
}

// userinfoRunsOn reports whether the authority seems to have been cut short by a delimiter in
// a password. Reading such a URL as a receiver does would print the password as a port and a path.
func (c *components) userinfoRunsOn(authority, rest string) bool {
	if !strings.Contains(rest, "@") {
		return false
	}
	userinfo, host, port := splitAuthority(authority)
	if !wellFormedHosts.MatchString(host) {
		return true
	}
	// user:12/34@host and user:p@ss/word@host are well formed. On the web a later @ is common,
	// but elsewhere it is rare, unless it is in a query value or starts a segment.
	mayHoldPassword := port != "" || strings.Contains(userinfo, ":")
	return mayHoldPassword && !slices.Contains(webSchemes, c.scheme) && userinfoOverflow.MatchString(rest)
}

func authorityEnd(s string) int {
	if end := strings.IndexAny(s, "/?#"); end >= 0 {
		return end
	}
	return len(s)
}

func splitAuthority(authority string) (userinfo, host, port string) {
	if at := strings.LastIndex(authority, "@"); at >= 0 {
		userinfo, authority = authority[:at], authority[at+1:]
	}
	if match := hostAndPort.FindStringSubmatch(authority); match != nil {
		return userinfo, match[1], match[2]
	}
	return userinfo, authority, ""
}
