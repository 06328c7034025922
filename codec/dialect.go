package codec

import (
	"fmt"
	"strings"
)

// A Dialect is one percent-encoder: the bytes it keeps, and how it writes a space.
// Only the constants below are dialects; any other value has a String and nothing else.
type Dialect uint8

// The dialects.
const (
	RFC3986            Dialect = iota // keeps only unreserved bytes, so it is right in every position
	GoQuery                           // url.QueryEscape and url.Values.Encode
	GoSegment                         // url.PathEscape
	GoPath                            // url.URL.EscapedPath, for any Path but the lone "*"
	GoUserinfo                        // url.Userinfo.String, for a name or a password
	GoFragment                        // url.URL.EscapedFragment
	WHATWGForm                        // the application/x-www-form-urlencoded serialiser
	WHATWGPath                        // the URL parser's path percent-encode set
	WHATWGQuery                       // the URL parser's query percent-encode set
	WHATWGSpecialQuery                // its special-query set, used for http, https, ws, wss, ftp and file
	WHATWGFragment                    // the URL parser's fragment percent-encode set
	JSComponent                       // JavaScript's encodeURIComponent
	JSURI                             // JavaScript's encodeURI
	PythonQuote                       // Python's urllib.parse.quote
	PythonQuoteAll                    // Python's urllib.parse.quote with safe=""
	PythonQuotePlus                   // Python's urllib.parse.quote_plus
)

type dialectRow struct {
	name   string
	origin string
	keeps  Set
	mode   Mode
}

// The WHATWG sets list what they escape, so their rows subtract from visibleASCII.
// https://url.spec.whatwg.org/#percent-encoded-bytes
var (
	visibleASCII     = unreserved.Union(genDelims).Union(subDelims).Union(SetOf("\"%<>\\^`{|}"))
	whatwgQueryKeeps = visibleASCII.Without(SetOf(`"#<>`))
)

var dialectTable = [...]dialectRow{
	RFC3986:            {"rfc3986", "RFC 3986, unreserved bytes only", unreserved, Percent},
	GoQuery:            {"go-query", "Go url.QueryEscape", unreserved, Form},
	GoSegment:          {"go-segment", "Go url.PathEscape", unreservedAnd("$&+:=@"), Percent},
	GoPath:             {"go-path", "Go URL.EscapedPath", unreservedAnd("$&+,/:;=@"), Percent},
	GoUserinfo:         {"go-userinfo", "Go Userinfo.String", unreservedAnd("$&+,;="), Percent},
	GoFragment:         {"go-fragment", "Go URL.EscapedFragment", unreservedAnd("!$&()*+,/:;=?@"), Percent},
	WHATWGForm:         {"form", "WHATWG form serialiser (URLSearchParams)", alphanumeric.Union(SetOf("*-._")), Form},
	WHATWGPath:         {"whatwg-path", "WHATWG path set", whatwgQueryKeeps.Without(SetOf("?^`{}")), Percent},
	WHATWGQuery:        {"whatwg-query", "WHATWG query set", whatwgQueryKeeps, Percent},
	WHATWGSpecialQuery: {"whatwg-special-query", "WHATWG query set for http and https", whatwgQueryKeeps.Without(SetOf("'")), Percent},
	WHATWGFragment:     {"whatwg-fragment", "WHATWG fragment set", visibleASCII.Without(SetOf("\"<>`")), Percent},
	JSComponent:        {"encodeURIComponent", "JavaScript encodeURIComponent", unreservedAnd("!'()*"), Percent},
	JSURI:              {"encodeURI", "JavaScript encodeURI", unreservedAnd("!#$&'()*+,/:;=?@"), Percent},
	PythonQuote:        {"quote", "Python quote", unreservedAnd("/"), Percent},
	PythonQuoteAll:     {"quote_all", `Python quote(safe="")`, unreserved, Percent},
	PythonQuotePlus:    {"quote_plus", "Python quote_plus", unreserved, Form},
}

func unreservedAnd(extra string) Set { return unreserved.Union(SetOf(extra)) }

// Dialects returns every dialect, in the order of the constants.
func Dialects() []Dialect {
	all := make([]Dialect, len(dialectTable))
	for i := range all {
		all[i] = Dialect(i)
	}
	return all
}

// ParseDialect returns the dialect whose [Dialect.String] is name, ignoring case.
func ParseDialect(name string) (Dialect, error) {
	var names []string
	for _, d := range Dialects() {
		if strings.EqualFold(name, d.String()) {
			return d, nil
		}
		names = append(names, d.String())
	}
	return 0, fmt.Errorf("unknown dialect %q: choose from %s", name, strings.Join(names, ", "))
}

// String returns the dialect's short name, such as "go-query".
func (d Dialect) String() string {
	if int(d) >= len(dialectTable) {
		return fmt.Sprintf("Dialect(%d)", uint8(d))
	}
	return dialectTable[d].name
}

// Origin names the function or specification that d reproduces, such as "Go url.QueryEscape".
func (d Dialect) Origin() string { return dialectTable[d].origin }

// Keeps returns the bytes that d writes unchanged. A space is never among them.
//
// The WHATWG URL parser's sets keep %, because they tidy text that is already a URL.
// Theirs is the only output that may not decode to the input.
func (d Dialect) Keeps() Set { return dialectTable[d].keeps }

// Mode returns the mode that decodes d's output: [Form] if d writes a space as +.
func (d Dialect) Mode() Mode { return dialectTable[d].mode }
