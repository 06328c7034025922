package codec

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Mode is a way of decoding. The modes differ only in what + means.
type Mode uint8

// The decoding modes.
const (
	Percent Mode = iota // + is a plus sign, as in url.PathUnescape
	Form                // + is a space, as in url.QueryUnescape
)

// String returns "percent" or "form".
func (m Mode) String() string {
	switch m {
	case Percent:
		return "percent"
	case Form:
		return "form"
	default:
		return fmt.Sprintf("Mode(%d)", uint8(m))
	}
}

// The causes of a [DecodeError], for use with [errors.Is].
var (
	ErrStrayPercent    = errors.New("stray percent sign") // a % that no hex digit follows: "100%", "%G0"
	ErrTruncatedEscape = errors.New("truncated escape")   // a % that only one hex digit follows: "%2", "%2G"
	ErrInvalidUTF8     = errors.New("invalid UTF-8")      // from [Decode] only: "caf%E9"
)

// A DecodeError says where and why text could not be decoded.
type DecodeError struct {
	Offset int    // of the fault in the encoded text, in bytes from zero
	Text   string // the offending encoded text, at most three bytes
	Err    error  // the cause
}

// Error returns the cause, the offending text and its offset.
func (e *DecodeError) Error() string {
	return fmt.Sprintf("%v %q at offset %d", e.Err, e.Text, e.Offset)
}

// Unwrap returns the cause.
func (e *DecodeError) Unwrap() error { return e.Err }

const notHexDigit = 0xFF

var hexDigitValues = func() (values [256]byte) {
	for b := range values {
		values[b] = notHexDigit
	}
	for value := range byte(16) {
		values[upperHexDigits[value]] = value
		values[strings.ToLower(upperHexDigits)[value]] = value
	}
	return values
}()

// Unescape does one round of decoding, with hex digits in either case. Like net/url's
// decoders it returns whatever bytes the escapes spell. Any error is a [*DecodeError].
func Unescape(s string, mode Mode) (string, error) {
	plus := byte('+')
	if mode == Form {
		plus = ' '
	}
	if !strings.Contains(s, "%") {
		if mode == Form {
			return strings.ReplaceAll(s, "+", " "), nil
		}
		return s, nil
	}

	var out strings.Builder
	out.Grow(len(s))
	var buf [128]byte
	for i := 0; i < len(s); {
		n := 0
		for ; n < len(buf) && i < len(s); n, i = n+1, i+1 {
			b := s[i]
			switch b {
			case '%':
				if i+2 >= len(s) {
					return "", malformedEscapeAt(s, i)
				}
				high, low := hexDigitValues[s[i+1]], hexDigitValues[s[i+2]]
				if high|low == notHexDigit {
					return "", malformedEscapeAt(s, i)
				}
				b = high<<4 | low
				i += 2
			case '+':
				b = plus
			}
			buf[n] = b
		}
		out.Write(buf[:n])
	}
	return out.String(), nil
}

func malformedEscapeAt(s string, offset int) *DecodeError {
	text := s[offset:min(offset+3, len(s))]
	cause := ErrStrayPercent
	if len(text) > 1 && hexDigitValues[text[1]] != notHexDigit {
		cause = ErrTruncatedEscape
	}
	return &DecodeError{Offset: offset, Text: text, Err: cause}
}

// Decode is [Unescape] for text: it also rejects a result that is not valid UTF-8.
// A malformed escape anywhere in s is reported before invalid UTF-8.
func Decode(s string, mode Mode) (string, error) {
	decoded, err := Unescape(s, mode)
	if err != nil {
		return "", err
	}
	if !utf8.ValidString(decoded) {
		return "", firstInvalidUTF8(s, decoded)
	}
	return decoded, nil
}

// firstInvalidUTF8 walks both strings in step, to give the offset in the encoded one.
func firstInvalidUTF8(encoded, decoded string) *DecodeError {
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(decoded)
		if r == utf8.RuneError && size == 1 {
			text := encoded[offset : offset+encodedWidth(encoded[offset])]
			return &DecodeError{Offset: offset, Text: text, Err: ErrInvalidUTF8}
		}
		for range size {
			offset += encodedWidth(encoded[offset])
		}
		decoded = decoded[size:]
	}
}

func encodedWidth(first byte) int {
	if first == '%' {
		return len("%XX")
	}
	return 1
}
