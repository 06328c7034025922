package flow

import (
	"regexp"
	"strings"

	"github.com/urllint/urllint/internal/model"
)

// A state is a place in a URL. The zero value is the start of one.
type state struct {
	part      part
	dialect   dialect
	last      byte   // of the literal text before, or zero after a hole
	quote     byte   // that ends a URL within markup
	routed    bool   // the path has a literal segment that is more than a prefix
	bracketed bool   // within the parentheses around a MySQL address
	anchored  bool   // the base is a URL, or is called one
	search    bool   // the value has a + between its words
	key       string // of the query value, if it is constant; in a base, its scheme
}

type part uint8

// The parts. In the samples, | marks the place.
const (
	atStart    part = iota // |
	inBase                 // base|, before anything shows what base is
	inUser                 // https://user|:password@host
	inPassword             // https://user:password|@host
	inHost                 // https://host|
	inPath                 // https://host/path|
	inKey                  // https://host?key|=value
	inValue                // https://host?key=value|
	inPairs                // https://host?pairs|, after a hole that holds whole pairs
	inFragment             // https://host#fragment|
	inProse                // <a |href="...">
	inArgument             // in an argument that has no syntax
	nowhere                // branches disagree
)

// A dialect is a kind of URL whose receiver has rules of its own.
type dialect uint8

const (
	web       dialect = iota
	form              // a request body
	keepsPlus         // mailto:
	postgres          // some drivers read + in the query as a plus, and others as a space
	mysql             // user:password@tcp(host)/name?key=value, with raw credentials
	keywords          // host=h password=p, with raw values
	joined            // the elements of JoinPath
)

// A lookahead is what matters of the text that follows.
type lookahead struct {
	next        byte // zero at the end of the text, and unknownNext before a hole
	credentials bool // an @ comes before the authority ends
}

const unknownNext = 1

// before returns the lookahead for a place that is followed by outline, and then by what l describes.
func (l lookahead) before(outline string) lookahead {
	if outline == "" {
		return l
	}
	l.next = max(outline[0], unknownNext)
	if i := strings.IndexAny(outline, "@/?# "); i >= 0 {
		l.credentials = outline[i] == '@'
	}
	return l
}

// join returns the state after branches that end in s and other.
func (s state) join(other state) state {
	if s == other {
		return s
	}
	if s.part > other.part {
		s, other = other, s
	}
	switch {
	case s.part == other.part:
	case s.part == atStart:
		return other // the empty string of an error path, or of a variable that is yet to be set
	case s.part == inUser && other.part == inPassword, s.part == inUser && other.part == inHost: // optional credentials
	case (s.part == inBase || s.part == inHost) && (other.part == inHost || other.part == inPath):
	case s.part == inKey && (other.part == inValue || other.part == inPairs), s.part == inValue && other.part == inPairs:
		// Code that appends pairs in a loop or on conditions gets its separators right.
		other.part, other.last = inPairs, 0
		if s.part == inKey {
			other.part, other.last = inKey, s.last
		}
		other.key = ""
		return other
	default:
		return state{part: nowhere, dialect: s.dialect, quote: s.quote}
	}
	if s.key != other.key {
		other.key = ""
	}
	if other.part == inArgument {
		other.last = max(s.last, other.last)
	} else if s.last != other.last && (other.part != inKey || s.last == 0) {
		other.last = 0
	}
	other.anchored = s.anchored || other.anchored
	other.routed, other.search = s.routed && other.routed, s.search || other.search
	return other
}

var (
	startsPair    = regexp.MustCompile(`^(?:` + key + `|[\w.-]*$)`)
	prefixSegment = regexp.MustCompile(`^(?:api|rest|v[0-9][0-9a-z.]*|[0-9.]*)$`)
	opaqueScheme  = regexp.MustCompile(`^(?:data|javascript|urn|blob):`)
	attribute     = regexp.MustCompile(`\b(?:href|src|action)=["']`)
)

// advance reads literal text up to the first change of part. It returns the
// state after that change, the length of the text before it, and the length read.
func (s state) advance(text string, ahead lookahead) (next state, run, read int) {
	switch s.part {
	case inArgument:
		s.last = text[len(text)-1]
		return s, len(text), len(text)
	case inProse:
		if found := attribute.FindStringIndex(text); found != nil {
			return state{quote: text[found[1]-1]}, 0, found[1]
		}
		return s, 0, len(text)
	case atStart, inBase:
		if scheme, length := schemeOf(text, s.part == inBase); length > 0 {
			scheme, s.key = s.key+scheme, ""
			return s.afterScheme(scheme, text[:length], ahead.before(text[length:])), 0, length
		}
		if s.part == atStart && opaqueScheme.MatchString(text) {
			return state{part: inProse}, 0, len(text)
		}
		if s.key = ""; s.part == atStart && ahead.next == ':' {
			s.key = text // a scheme
		}
		s.part = inBase
	}
	segment := 0
	for i := range len(text) {
		c := text[i]
		if c == s.quote && c != 0 {
			return state{part: inProse}, i, i + 1
		}
		if c == '/' && (s.part == inPath || s.part == inBase && i > 0) {
			s.routed = s.routed || !prefixSegment.MatchString(text[segment:i])
			segment = i + 1
		}
		if to := s.partAfter(text, i, ahead); to != s.part || c == '&' && to == inKey {
			if s.key = ""; to == inValue && s.part == inKey && (s.last == '?' || s.last == '&') {
				s.key = text[:i]
			}
			s.part, s.last, s.search = to, c, false
			return s, i, i + 1
		}
		s.bracketed = s.dialect == mysql && (c == '(' || s.bracketed && c != ')')
		s.search = s.search || c == '+' && s.part == inValue
	}
	s.last = text[len(text)-1]
	return s, len(text), len(text)
}

// schemeOf returns the scheme that text starts with, and its length with the punctuation after it.
func schemeOf(text string, afterHole bool) (string, int) {
	if afterHole {
		if i := strings.Index(text, "://"); i >= 0 && !strings.ContainsAny(text[:i], "/?") {
			return text[:i], i + len("://")
		}
		return "", 0
	}
	if found := schemeShape.FindStringSubmatch(text); found != nil {
		return found[1] + found[2], len(found[0])
	}
	if strings.HasPrefix(text, "//") {
		return "", len("//")
	}
	return "", 0
}

func (s state) afterScheme(scheme, prefix string, ahead lookahead) state {
	s.part, s.last = inHost, '/'
	switch {
	case scheme == "file":
		s.part, s.last = inPath, 0
	case !strings.HasSuffix(prefix, "//"):
		s.part = inBase
	case ahead.credentials:
		s.part = inUser
	}
	if model.KeepsPlus(scheme) {
		s.dialect = keepsPlus
	} else if strings.HasPrefix(scheme, "postgres") {
		s.dialect = postgres
	}
	return s
}

// partAfter returns the part that follows the byte text[i].
func (s state) partAfter(text string, i int, ahead lookahead) part {
	c := text[i]
	inQuery := s.part == inKey || s.part == inValue || s.part == inPairs
	switch {
	case s.dialect == joined, s.part == inFragment:
	case s.part == inUser, s.part == inPassword:
		if c == ':' {
			return inPassword
		} else if c == '@' && (s.dialect == mysql || !ahead.before(text[i+1:]).credentials) {
			return inHost
		}
	case c == '#' && s.dialect != form && s.dialect != mysql:
		return inFragment
	case c == '?' && s.dialect != form && (!inQuery || i == len(text)-1 && s.part != inValue):
		return inKey
	case c == '&' && (inQuery || startsPair.MatchString(text[i+1:])):
		// Outside a query, &key= shows that a hole before it began one.
		return inKey
	case c == '=' && (s.part == inKey || s.part == inPairs):
		return inValue
	case c == '/' && s.part == inHost && s.dialect == mysql:
		if !s.bracketed {
			return inPath
		}
	case c == '/' && (s.part == inBase || s.part == inHost):
		return inPath
	}
	return s.part
}
