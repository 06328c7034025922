package codec

import "strings"

// A Position is a place that text can be put in: a part of a URL or form, or an
// argument of an API. Each is read as net/url and net/http read it.
type Position uint8

// The positions. In the samples, X marks the place.
const (
	Verbatim       Position = iota // never decoded, or encoded for you: Values.Set(k, X)
	Username                       // scheme://X:password@host
	Password                       // scheme://user:X@host
	Segment                        // /a/X/b
	Path                           // /a/X, where X may hold slashes
	JoinedSegment                  // JoinPath(base, X)
	JoinedPath                     // JoinPath(base, X), where X may hold slashes
	QueryKey                       // ?X=value
	QueryValue                     // ?key=X
	HeaderValue                    // mailto:a@b?subject=X, and other queries in which + is a plus
	Fragment                       // #X
	FormKey                        // X=value in a request body
	FormValue                      // key=X in a request body
	PercentDecoder                 // PathUnescape(X)
	FormDecoder                    // QueryUnescape(X)
)

// A reader describes how the receiver treats the text in one position.
type reader struct {
	name    string
	ends    Set // bytes at which the text stops
	rejects Set // bytes that lose the text altogether
	mode    Mode
	remedy  Chain
}

var (
	control = bytesFrom(0, 0x1f).Union(SetOf("\x7f"))
	// One of these in a path makes net/url encode the path afresh, so that %2F becomes a slash.
	reencoded   = bytesFrom(0x80, 0xff).Union(SetOf(" \"<>\\^`{|}"))
	notUserinfo = control.Union(reencoded).Union(SetOf("/?#[]"))
	notQuery    = control.Union(SetOf("; "))

	queryEscape   = Chain{Escape(GoQuery)}
	segmentEscape = Chain{Escape(GoSegment)}
	pathEscape    = Chain{Escape(GoPath)}
)

var readers = [...]reader{
	Verbatim:       {name: "text"},
	Username:       {"user name", SetOf(":"), notUserinfo, Percent, Anywhere()},
	Password:       {"password", Set{}, notUserinfo, Percent, Anywhere()},
	Segment:        {"path segment", SetOf("/?#"), control, Percent, segmentEscape},
	Path:           {"path", SetOf("?#"), control, Percent, pathEscape},
	JoinedSegment:  {"JoinPath element", SetOf("/"), Set{}, Percent, segmentEscape},
	JoinedPath:     {"JoinPath element", Set{}, Set{}, Percent, pathEscape},
	QueryKey:       {"query key", SetOf("=&#"), notQuery, Form, queryEscape},
	QueryValue:     {"query value", SetOf("&#"), notQuery, Form, queryEscape},
	HeaderValue:    {"query value", SetOf("&#"), control, Percent, Anywhere()},
	Fragment:       {"fragment", Set{}, Set{}, Percent, segmentEscape},
	FormKey:        {"form key", SetOf("=&"), SetOf(";"), Form, queryEscape},
	FormValue:      {"form value", SetOf("&"), SetOf(";"), Form, queryEscape},
	PercentDecoder: {"percent decoder", Set{}, Set{}, Percent, segmentEscape},
	FormDecoder:    {"form decoder", Set{}, Set{}, Form, queryEscape},
}

func bytesFrom(first, last int) Set {
	var all []byte
	for b := first; b <= last; b++ {
		all = append(all, byte(b))
	}
	return SetOf(string(all))
}

// String names the position as a message would, such as "query value".
func (p Position) String() string { return readers[p].name }

// Mode returns the mode in which the receiver decodes the position.
func (p Position) Mode() Mode { return readers[p].mode }

// Delimiters returns the bytes that end the text in the position.
func (p Position) Delimiters() Set { return readers[p].ends }

// Remedy returns the simplest chain of Go calls that is right in the position.
// It is empty for [Verbatim].
func (p Position) Remedy() Chain { return append(Chain(nil), readers[p].remedy...) }

// Read returns what the receiver reads when wire is written in the position.
// It reports false if the receiver rejects or drops the text.
func (p Position) Read(wire string) (string, bool) {
	if p == Verbatim {
		return wire, true
	}
	r := &readers[p]
	for i := range len(wire) {
		if r.ends.Has(wire[i]) {
			wire = wire[:i]
			break
		}
	}
	held := SetOf(wire)
	text, err := Unescape(wire, r.mode)
	if err != nil || !held.Intersect(r.rejects).IsEmpty() {
		return "", false
	}
	if r.ends.Has('/') && !held.Intersect(reencoded).IsEmpty() {
		text, _, _ = strings.Cut(text, "/")
	}
	return text, true
}
