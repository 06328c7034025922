package codec

import (
	"fmt"
	"math"
)

// https://www.rfc-editor.org/rfc/rfc3986#section-2
var (
	alphanumeric = SetOf("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
	unreserved   = alphanumeric.Union(SetOf("-._~"))
	genDelims    = SetOf(":/?#[]@")
	subDelims    = SetOf("!$&'()*+,;=")
)

// AllBytes returns the set of all 256 bytes.
func AllBytes() Set { return Set{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64} }

// Alphanumeric returns the ASCII letters and digits.
func Alphanumeric() Set { return alphanumeric }

// Unreserved returns the bytes that are data everywhere in a URL: letters, digits and "-._~".
func Unreserved() Set { return unreserved }

// GenDelims returns the bytes that separate a URL's components: ":/?#[]@".
func GenDelims() Set { return genDelims }

// SubDelims returns the bytes that may be syntax within a component: "!$&'()*+,;=".
func SubDelims() Set { return subDelims }

// A Class is the part that RFC 3986 gives to a byte.
type Class uint8

// The byte classes. Every byte is in exactly one.
const (
	ClassOther      Class = iota // not allowed in a URL, except for the % that starts an escape
	ClassUnreserved              // see [Unreserved]
	ClassGenDelim                // see [GenDelims]
	ClassSubDelim                // see [SubDelims]
)

// ClassOf returns the class of b.
func ClassOf(b byte) Class {
	switch {
	case unreserved.Has(b):
		return ClassUnreserved
	case genDelims.Has(b):
		return ClassGenDelim
	case subDelims.Has(b):
		return ClassSubDelim
	default:
		return ClassOther
	}
}

// String returns "unreserved", "gen-delims", "sub-delims" or "other".
func (c Class) String() string {
	switch c {
	case ClassOther:
		return "other"
	case ClassUnreserved:
		return "unreserved"
	case ClassGenDelim:
		return "gen-delims"
	case ClassSubDelim:
		return "sub-delims"
	default:
		return fmt.Sprintf("Class(%d)", uint8(c))
	}
}
