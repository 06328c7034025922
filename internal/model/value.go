package model

import "github.com/urllint/urllint/codec"

// A Value is what is known of a text that is not constant.
type Value struct {
	codec.Value
	Role   Role
	Coding Coding
	Origin Origin
	// Doubtful means that the alphabet is a guess, too weak to report by default.
	Doubtful bool
	// Absolute means that it is a whole URL with its scheme.
	Absolute bool
	// WellFormed means that an encoder made it, so that decoding it cannot fail.
	WellFormed bool
}

// A Role tells data from URL syntax.
type Role uint8

// The roles.
const (
	Data       Role = iota
	Unknown         // nothing is known, so nothing is reported
	WholeURL        // a URL or a reference
	WholePath       // segments with the slashes between them
	WholeQuery      // pairs with the & and = between them
	Userinfo        // a name and a password with the colon between them
	Float           // a number, whose text depends on the verb
	UTC             // a time or location without an offset
)

// A Coding is the state of encoding in which a value is handed over.
type Coding uint8

// The codings.
const (
	Plain        Coding = iota // never encoded, for all that is known
	Decoded                    // taken from a URL and decoded
	PathEncoded                // still encoded as in a path or userinfo
	QueryEncoded               // still encoded as in a query
	URLEncoded                 // still encoded, as some part of a URL
	Varies                     // encoded or decoded, depending on the input or on settings
)

// An Origin is a reason to expect free text.
type Origin uint8

// The origins.
const (
	Unstated Origin = iota
	Request         // sent by a client
	URLPath         // the decoded path of a URL
	Constant        // written in the source
	File            // the name of a file
)

// IsEncoded reports whether the value is known to be still encoded.
func (c Coding) IsEncoded() bool { return c == PathEncoded || c == QueryEncoded || c == URLEncoded }

var anything = codec.Value{Alphabet: codec.AllBytes()}

// Values that several rows, or the flow engine, share.
var (
	FreeText    = &Value{Value: anything}
	Opaque      = &Value{Value: anything, Role: Unknown}
	Digits      = &Value{Value: codec.Value{Alphabet: codec.SetOf("0123456789-")}}
	Token       = alphanumericAnd("-")
	FloatNumber = &Value{Value: codec.Value{Samples: []string{"1e+06"}}, Role: Float}
	FileName    = &Value{Value: anything, Origin: File, Role: WholePath}
	DecodedText = &Value{Value: anything, Coding: Decoded}

	HostAndPort = alphanumericAnd("-.:[]")

	requestText  = &Value{Value: anything, Origin: Request}
	requestParam = &Value{Value: anything, Origin: Request, Coding: Decoded}
	varyingParam = &Value{Value: anything, Origin: Request, Coding: Varies}
	decodedPath  = &Value{Value: anything, Origin: URLPath, Coding: Decoded, Role: WholePath}
	encodedURL   = &Value{Value: samples("https://h/?a=1&b=2"), Coding: URLEncoded, Role: WholeURL, Absolute: true}
	encodedRoute = &Value{Value: samples("/p?a=1&b=2"), Coding: URLEncoded, Role: WholeURL}
	encodedPath  = &Value{Value: samples("/a+b%20c"), Coding: PathEncoded, Role: WholePath}
	encodedQuery = &Value{Value: samples("a=1&b=2"), Coding: QueryEncoded, Role: WholeQuery}
	builtQuery   = &Value{Value: encodedQuery.Value, Coding: QueryEncoded, Role: WholeQuery, WellFormed: true}
	hostName     = alphanumericAnd("-.:")
	utc          = &Value{Role: UTC}
)

func alphanumericAnd(bytes string) *Value {
	return &Value{Value: codec.Value{Alphabet: codec.Alphanumeric().Union(codec.SetOf(bytes))}}
}

func samples(texts ...string) codec.Value { return codec.Value{Samples: texts} }

// like returns a value that holds free text such as the samples.
func like(texts ...string) *Value {
	return &Value{Value: codec.Value{Alphabet: codec.AllBytes(), Samples: texts}}
}
