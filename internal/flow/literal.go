package flow

import (
	"go/ast"
	"regexp"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A Literal is a run of constant text within one part of a URL.
type Literal struct {
	Text   string
	Source *ast.BasicLit // nil if it is not written in the package as it stands
	Offset int           // of Text in the value of Source
	// InFormat means that Source is a format, in which a percent sign is written twice.
	InFormat bool
	// Opens and Closes report whether it is known to be at each end of its part.
	Opens, Closes bool
	// Complete means that Text is the whole of a URL.
	Complete bool
}

// Literal text without one of these bytes is right wherever it is.
var notable = codec.SetOf(" %+?#")

// text places constant text, and returns the state after it.
func (w *walker) text(t *term, r route, s state, ahead lookahead) state {
	if t.text == "" {
		return s
	}
	chain := r.chain()
	isAlone := r.operand != nil && !r.joined
	if escapes(chain) || len(chain) > 0 && (s.part == inArgument || isAlone && s.part == inPath && chain.Encode(t.text) != t.text && !strings.Contains(t.text, "/")) || isAlone && isData(t.text, s, ahead) || r.joined && s.part == inValue && strings.Contains(t.text, " ") {
		return w.constant(t.text, r, s, ahead)
	}
	literal := Literal{Text: t.text, Source: t.literal, Offset: t.index, InFormat: t.inFormat}
	if encoded := chain.Encode(t.text); encoded != t.text {
		literal = Literal{Text: encoded}
	}
	if s.part == atStart && s.quote == 0 && ahead.next == 0 && w.use.Evidence == Sunk {
		whole := literal
		whole.Complete = true
		w.add(&Placement{Literal: &whole, Syntax: true}, r, s)
	} else if isAlone && !codec.SetOf(literal.Text).Intersect(codec.GenDelims().Union(codec.SetOf("%+&="))).IsEmpty() {
		w.add(&Placement{Syntax: true}, r, s) // so that the operand is not wrapped
	}
	for literal.Text != "" {
		next, run, read := s.advance(literal.Text, ahead)
		if position, ok := w.position(s); ok && (s.part == inArgument || !codec.SetOf(literal.Text[:run]).Intersect(notable).IsEmpty()) {
			part := literal
			part.Text = literal.Text[:run]
			part.Opens = s.last == '=' || s.part == inArgument && s.last != 0
			part.Closes = run < read || ahead.next == 0 || ahead.next == '&' || ahead.next == '#'
			w.add(&Placement{Position: position, Literal: &part}, r, s)
		}
		s, literal.Text, literal.Offset = next, literal.Text[read:], literal.Offset+read
	}
	return s
}

var (
	furtherPair = regexp.MustCompile(`&(?:` + key + `|$)`)
	// A plus that no word touches on one side, or that starts a time's offset, is a plus.
	meantPlus = regexp.MustCompile(`^\+|\+$|\+\+|[0-9]:[0-9.]+\+[0-9]|\+[\w.]+@\w`)
)

// isData reports whether a constant that is an operand by itself is a value, and neither syntax nor already encoded.
func isData(text string, s state, ahead lookahead) bool {
	isSpaced := strings.Contains(text, "+") && !meantPlus.MatchString(text)
	switch {
	case percentEscape.MatchString(text):
		return false
	case s.part == inValue:
		return (s.last == '=' || s.last == ':') && !isSpaced && !furtherPair.MatchString(text)
	case s.part == inKey:
		return ahead.next == '=' && !isSpaced && !strings.ContainsAny(text, "=?") && strings.Trim(text, "&") == text
	case s.part == inUser, s.part == inPassword, s.part == inFragment, s.part == inPath && s.last == '/':
		return !strings.ContainsAny(text, ":/?#@")
	}
	return false
}

// MeantPlus returns the offsets of the plus signs in a literal that do not stand for a space between words.
func (l *Literal) MeantPlus() []int {
	// Beside a hole, a plus separates words.
	before, after := "", ""
	if !l.Opens {
		before = "a"
	}
	if !l.Closes {
		after = "a"
	}
	var offsets []int
	for _, match := range meantPlus.FindAllStringIndex(before+l.Text+after, -1) {
		for i := max(match[0]-len(before), 0); i < min(match[1]-len(before), len(l.Text)); i++ {
			if l.Text[i] == '+' {
				offsets = append(offsets, i)
			}
		}
	}
	return offsets
}

// constant places constant text that is data. Only its bytes are kept, so that no message can quote a secret.
func (w *walker) constant(text string, r route, s state, ahead lookahead) state {
	value := model.Value{Value: codec.Value{Alphabet: codec.SetOf(text)}, Origin: model.Constant}
	if decoded, err := codec.Decode(text, codec.Percent); err == nil && decoded != text && !IsNestedURL(text) {
		value.Alphabet, value.Coding = codec.SetOf(decoded), model.URLEncoded
	}
	if value.Alphabet.Has('+') {
		value.Samples = []string{"a+b"}
	}
	return w.hole(&value, r, s, ahead)
}
