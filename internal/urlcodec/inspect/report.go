package inspect

import "encoding/json"

// A Report is a URL as a receiver reads it. Components that the URL lacks are nil or empty.
// It holds no password, so it is safe to print in any form.
type Report struct {
	Scheme   string `json:"scheme,omitempty"`
	User     *Part  `json:"user,omitempty"`
	Password *Part  `json:"password,omitempty"`
	Host     *Part  `json:"host,omitempty"`
	Port     string `json:"port,omitempty"`
	Segments []Part `json:"segments"`
	Query    []Pair `json:"query"`
	Fragment *Part  `json:"fragment,omitempty"`
	Notes    []Note `json:"notes"`
}

// A Part is a piece of a URL that is decoded as a unit.
type Part struct {
	Raw     string          `json:"raw,omitempty"`
	Decoded *string         `json:"decoded,omitempty"` // after one round; nil if that fails
	JSON    json.RawMessage `json:"json,omitempty"`    // Decoded, if it is a JSON object or array
	Hidden  bool            `json:"hidden,omitempty"`  // it holds a password, and the other fields are empty
}

// A Pair is one key of a query, with its value unless it has no equals sign.
type Pair struct {
	Key   Part  `json:"key"`
	Value *Part `json:"value,omitempty"`
}

// A Note points out something that may have gone wrong.
type Note struct {
	Kind    Kind   `json:"kind"`
	Where   string `json:"where"`
	Message string `json:"message"`
	Depth   int    `json:"depth,omitempty"` // the rounds of encoding, for DoubleEncoding
}

// A Kind is the stable name of a sort of note.
type Kind string

// The kinds of note. docs/urlcodec.md describes each.
const (
	DoubleEncoding  Kind = "double-encoding"
	NestedEncoding  Kind = "nested-encoding"
	AmbiguousPlus   Kind = "ambiguous-plus"
	MalformedEscape Kind = "malformed-escape"
	Latin1          Kind = "latin-1"
	DotSegment      Kind = "dot-segment"
	EncodedSlash    Kind = "encoded-slash"
	Semicolon       Kind = "semicolon"
	RawCharacter    Kind = "raw-character"
	BrokenUserinfo  Kind = "broken-userinfo"
	NoScheme        Kind = "no-scheme"
	Unparsable      Kind = "unparsable"
	TooLong         Kind = "too-long"
)
