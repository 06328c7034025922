package inspect

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllint/urllint/codec"
)

// Without these bounds, time would be quadratic in the rounds and output in the nesting.
const (
	maxRounds    = 16
	maxJSONDepth = 32
)

var (
	escapePattern    = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
	nestedURLPattern = regexp.MustCompile(`^(?i:[a-z][a-z0-9+.-]*:)*/`)
)

// A field is one part of a URL, before it is read.
type field struct {
	where  string
	raw    string
	mode   codec.Mode
	secret bool
}

// read decodes f and notes what is odd about it.
func (in *inspector) read(f field) Part {
	texts := decodings(f.raw, f.mode)
	f.secret = f.secret || slices.ContainsFunc(texts, holdsPassword)

	decoded, err := codec.Decode(f.raw, f.mode)
	if err != nil {
		in.noteDecodeError(f, err)
	} else {
		in.noteRounds(f, texts[1:])
		in.notePlus(f)
	}
	if strings.ContainsFunc(f.raw, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }) {
		in.note(RawCharacter, f.where, "holds a raw space or control character, which a client may escape, drop or refuse")
	}

	switch {
	case f.secret:
		in.hidPassword = true
		return Part{Hidden: true}
	case err != nil:
		return Part{Raw: f.raw}
	case isJSONDocument(decoded):
		return Part{Raw: f.raw, Decoded: &decoded, JSON: json.RawMessage(decoded)}
	default:
		return Part{Raw: f.raw, Decoded: &decoded}
	}
}

// decodings returns raw and then the result of each round of decoding, until no escape is left.
// It passes over malformed escapes, so that they cannot mask a password.
func decodings(raw string, mode codec.Mode) []string {
	texts := []string{raw}
	for text := raw; len(texts) <= maxRounds && (len(texts) == 1 || escapePattern.MatchString(text)); {
		if mode == codec.Form {
			text = strings.ReplaceAll(text, "+", " ")
		}
		text = escapePattern.ReplaceAllStringFunc(text, func(escape string) string {
			decoded, _ := codec.Unescape(escape, mode) // the pattern matches only what decodes
			return decoded
		})
		texts = append(texts, text)
	}
	return texts
}

// detail formats the end of a message, which quotes the field unless that is secret.
func (f field) detail(format string, args ...any) string {
	if f.secret {
		return ""
	}
	return ": " + fmt.Sprintf(format, args...)
}

func (in *inspector) noteDecodeError(f field, err error) {
	if !errors.Is(err, codec.ErrInvalidUTF8) {
		in.note(MalformedEscape, f.where, "cannot be decoded"+f.detail("%v", err))
		return
	}
	decoded, _ := codec.Unescape(f.raw, f.mode) // Decode reports malformed escapes first
	in.note(Latin1, f.where, "the escapes are not UTF-8"+f.detail("as Latin-1 they read %q", repairLatin1(decoded)))
}

// repairLatin1 reads each byte of s that is not UTF-8 as a Latin-1 character.
func repairLatin1(s string) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if size == 1 {
			r = rune(s[0])
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String()
}

// noteRounds counts how often f was encoded, given the text after each round of decoding.
func (in *inspector) noteRounds(f field, rounds []string) {
	depth := 1
	for ; depth < len(rounds); depth++ {
		text := rounds[depth-1]
		if _, err := codec.Decode(text, f.mode); err != nil {
			break // "100% %41" and "5%de" are plain text, not the output of an encoder
		}
		if nestedURLPattern.MatchString(text) || isJSONDocument(text) {
			in.note(NestedEncoding, f.where, "holds a URL or JSON with escapes of its own, which is right if the receiver reads it as one")
			break
		}
	}
	if depth == 1 {
		return
	}
	message := fmt.Sprintf("encoded %d times", depth) + f.detail("it started as %q", rounds[depth-1])
	if depth == maxRounds {
		message = fmt.Sprintf("encoded %d times or more", depth)
	}
	in.report.Notes = append(in.report.Notes, Note{Kind: DoubleEncoding, Where: f.where, Message: message, Depth: depth})
}

func (in *inspector) notePlus(f field) {
	if !strings.Contains(f.raw, "+") {
		return
	}
	// Whether text decodes does not depend on the mode, and the caller has decoded it.
	asForm, _ := codec.Decode(f.raw, codec.Form)
	asPercent, _ := codec.Decode(f.raw, codec.Percent)
	in.note(AmbiguousPlus, f.where, "+ depends on the decoder"+f.detail("%q to a form decoder, %q to a percent decoder", asForm, asPercent))
}

// isJSONDocument reports whether text is a JSON object or array shallow enough to indent.
func isJSONDocument(text string) bool {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") || !json.Valid([]byte(text)) {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for depth := 0; depth <= maxJSONDepth; {
		token, err := decoder.Token()
		if err != nil {
			return true // the end, as text is valid
		}
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
	}
	return false
}
