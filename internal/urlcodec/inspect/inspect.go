// Package inspect explains how a receiver reads a URL, however mangled. It fetches nothing.
package inspect

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
)

// Servers commonly refuse a longer request line.
const longURLBytes = 8 << 10

const wholeURL = "URL"

type inspector struct {
	report      Report
	hidPassword bool
}

// URL inspects rawURL, which is valid UTF-8 and may be relative.
func URL(rawURL string) Report {
	rawURL = strings.TrimSpace(rawURL)
	c := split(rawURL)
	in := inspector{report: Report{Scheme: c.scheme, Port: c.port, Segments: []Part{}, Query: []Pair{}, Notes: []Note{}}}
	in.readAuthority(c)
	in.readPath(c)
	in.readQuery(c)
	if c.fragment != "" {
		in.report.Fragment = new(in.read(field{where: "fragment", raw: c.fragment}))
	}
	in.noteWholeURL(rawURL, c)
	return in.report
}

func (in *inspector) note(kind Kind, where, message string) {
	in.report.Notes = append(in.report.Notes, Note{Kind: kind, Where: where, Message: message})
}

func (in *inspector) readAuthority(c components) {
	if c.userinfo != "" {
		user, password, hasPassword := strings.Cut(c.userinfo, ":")
		// Escaping the whole of user:password leaves it all in the name.
		secret := slices.ContainsFunc(decodings(user, codec.Percent), func(text string) bool { return strings.Contains(text, ":") })
		in.report.User = new(in.read(field{where: "user", raw: user, secret: secret}))
		if hasPassword {
			in.report.Password = new(in.read(field{where: "password", raw: password, secret: true}))
		}
	}
	if c.host != "" {
		// A colon that starts no port may start a password whose @ was lost or escaped.
		secret := c.userinfo == "" && !wellFormedHosts.MatchString(strings.TrimSuffix(c.host, ":"))
		in.report.Host = new(in.read(field{where: "host", raw: c.host, secret: secret}))
	}
}

func (in *inspector) readPath(c components) {
	if c.path == "" {
		return
	}
	segments := strings.Split(strings.TrimPrefix(c.path, "/"), "/")
	for i, raw := range segments {
		where := fmt.Sprintf("segment %d", i+1)
		// A login can start an opaque URL, or one that was pasted into the path.
		mayBeAuthority := i == 0 && c.host == "" || i > 0 && (segments[i-1] == "" || strings.HasSuffix(segments[i-1], ":"))
		secret := mayBeAuthority && slices.ContainsFunc(decodings(raw, codec.Percent), looksLikeLogin)
		part := in.read(field{where: where, raw: raw, secret: secret})
		in.report.Segments = append(in.report.Segments, part)

		switch {
		case part.Decoded == nil:
		case *part.Decoded == "." || *part.Decoded == "..":
			in.note(DotSegment, where, fmt.Sprintf("browsers and many servers resolve %q, escaped or not, and so reach another path", *part.Decoded))
		case strings.Contains(*part.Decoded, "/"):
			in.note(EncodedSlash, where, "%2F is a separator to a receiver that decodes the path before splitting it")
		}
	}
}

func (in *inspector) readQuery(c components) {
	mode := codec.Form
	if c.scheme == "mailto" {
		mode = codec.Percent // https://www.rfc-editor.org/rfc/rfc6068#section-5
	}
	for raw := range strings.SplitSeq(c.query, "&") {
		if raw == "" {
			continue
		}
		where := fmt.Sprintf("query %d", len(in.report.Query)+1)
		key, value, hasValue := strings.Cut(raw, "=")
		pair := Pair{Key: in.read(field{where: where + " key", raw: key, mode: mode})}
		if hasValue {
			secret := pair.Key.Hidden || slices.ContainsFunc(decodings(key, mode), passwordKey.MatchString)
			pair.Value = new(in.read(field{where: where + " value", raw: value, mode: mode, secret: secret}))
		}
		in.report.Query = append(in.report.Query, pair)
		if strings.Contains(raw, ";") {
			in.note(Semicolon, where, "Go drops a pair that holds a raw semicolon, and some receivers split it there")
		}
	}
}

func (in *inspector) noteWholeURL(rawURL string, c components) {
	if c.brokenUserinfo {
		in.note(BrokenUserinfo, wholeURL, "the password seems to hold a raw /, ? or #, where a receiver ends the host; it is read here as running to the last @")
	}
	if c.schemeless {
		in.note(NoScheme, wholeURL, "read here as if it began with //; a receiver may take the text before the first colon for a scheme")
	}
	if _, err := url.Parse(rawURL); err != nil {
		message := "Go's url.Parse rejects it"
		if !in.hidPassword { // the error quotes the URL
			message += ": " + errors.Unwrap(err).Error()
		}
		in.note(Unparsable, wholeURL, message)
	}
	if len(rawURL) > longURLBytes {
		in.note(TooLong, wholeURL, fmt.Sprintf("%d bytes long; many servers refuse more than %d", len(rawURL), longURLBytes))
	}
}
