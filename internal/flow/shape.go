package flow

import (
	"strings"

	"github.com/urllint/urllint/codec"
)

const (
	// gap stands for a hole in an outline.
	gap = "\x00"
	// maxOutline bounds an outline, so that all of them take linear space.
	maxOutline = 512
)

// A likeness is a quick measure of how much constant text looks like part of a URL.
// It keeps the engine from reducing the many strings that have nothing to do with one.
type likeness uint8

const (
	unlike       likeness = iota
	somewhatLike          // it has a slash or another delimiter
	veryLike              // it has a scheme, a query or a link
)

func likenessOf(op op, text string) likeness {
	if op != opText || !strings.ContainsAny(text, "/?&=@:") {
		return unlike
	}
	word := text
	if end := strings.IndexAny(text, " \t\n"); end >= 0 {
		word = text[:end]
	}
	switch {
	case strings.Contains(word, "://"), strings.ContainsAny(word, "?&") && strings.Contains(word, "="):
		return veryLike
	case strings.Contains(text, "href="), strings.Contains(text, "src="), strings.Contains(text, "action="):
		return veryLike
	case strings.ContainsAny(word, "/?&=@") || word == "file:":
		return somewhatLike
	}
	return unlike
}

// A shape summarises the literal text of a term.
type shape struct {
	outline  string    // the start of its fullest alternative
	constant bool      // outline is its whole and only text
	bytes    codec.Set // of all its literal text that no escaper covers
	joined   bool      // some alternative is a concatenation
	encoded  bool      // some part of it has been through an encoder
}

var holeShape, emptyShape = &shape{outline: gap}, &shape{constant: true}

func (t *term) shaped() *shape {
	switch {
	case t.op == opHole, t.isDeferred():
		return holeShape
	case t == empty:
		return emptyShape
	case t.shape == nil:
		t.shape = t.measure()
	}
	return t.shape
}

func (t *term) measure() *shape {
	switch t.op {
	case opText:
		return &shape{outline: t.text, constant: true, bytes: codec.SetOf(t.text)}
	case opVia, opItem:
		return t.args[0].shaped()
	case opEncode:
		s := *t.args[0].shaped()
		if escapes(t.chain) {
			s = *holeShape
		}
		s.constant, s.encoded = false, true
		return &s
	case opConcat, opChoice:
		s := shape{constant: t.op == opConcat, joined: t.op == opConcat}
		for _, arg := range t.args {
			part := arg.shaped()
			s.bytes = s.bytes.Union(part.bytes)
			s.encoded = s.encoded || part.encoded
			s.constant = s.constant && part.constant
			s.joined = s.joined || part.joined && !part.constant
			switch {
			case t.op == opChoice:
				if len(part.outline) > len(s.outline) || len(part.outline) == len(s.outline) && s.outline == gap {
					s.outline = part.outline
				}
			case len(s.outline) < maxOutline:
				s.outline += outlineOfPart(arg)
			case part.outline != "":
				s.constant = false
			}
		}
		if !s.constant {
			s.outline = s.outline[:min(len(s.outline), maxOutline)]
		}
		return &s
	}
	return holeShape
}

// outlineOfPart returns the outline of one part of a concatenation.
// An operand that is made of words is one value, whatever is around it.
func outlineOfPart(t *term) string {
	s := t.shaped()
	if t.op == opVia && t.hop.is(Operand|Handover) && !s.constant && strings.Contains(s.outline, " ") && !strings.ContainsAny(s.outline, "/?&=@<") {
		return gap
	}
	return s.outline
}

func (s *shape) holds(bytes codec.Set) bool { return !s.bytes.Intersect(bytes).IsEmpty() }

// escapes reports whether a chain has a step that is a whole escaper.
func escapes(chain codec.Chain) bool {
	for _, step := range chain {
		if !step.IsReplacement() {
			return true
		}
	}
	return false
}
