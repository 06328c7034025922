package flow

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A Placement is a value, or a run of literal text, where it lands.
type Placement struct {
	Use      *Use
	Position codec.Position
	Key      string // of a query or form value, if it is constant
	Value    model.Value
	Hints    model.Hint // what the names on its way say
	Literal  *Literal   // nil unless it is literal text that is not encoded
	// Whole means that it is URL syntax, and has been escaped as if it were data.
	Whole bool
	// Syntax means that it is, or may be, a part of the URL's syntax, and so is not judged.
	Syntax bool
	// FillsSegment means that it is all that there is between two slashes of a path.
	FillsSegment bool
	// BeforePort means that it is a host, and that a colon follows it.
	BeforePort bool

	weak    bool        // there is too little reason to expect a value that breaks
	search  bool        // the text around it has search syntax
	dialect dialect     // of the URL
	implied codec.Chain // the encoding that it has when it is obtained
	route   route
	stages  []*Stage
}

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

// Chain returns all the encoding that the value has, the first step first.
func (p *Placement) Chain() codec.Chain {
	return append(slices.Clip(p.implied), p.route.chain()...)
}

// Hops lists the places that the value passes, from its origin to its operand.
func (p *Placement) Hops() []*Hop {
	var hops []*Hop
	for l := p.route.trail; l != nil; l = l.up {
		hops = append(hops, l.hop)
	}
	return hops
}

// Expr returns the expression in this package that is closest to where the value lands.
func (p *Placement) Expr() ast.Expr {
	if p.Literal != nil && p.Literal.Source != nil {
		return p.Literal.Source
	}
	var outermost ast.Expr
	for l := p.route.trail; l != nil; l = l.up {
		if l.hop.Expr != nil && l.hop.is(Operand|Handover) {
			outermost = l.hop.Expr
		}
	}
	switch {
	case outermost != nil:
		return outermost
	case p.route.anchor != nil && p.route.anchor.Expr != nil:
		return p.route.anchor.Expr
	}
	return p.Use.Expr
}

// IsDecoded reports whether it is the argument of a decoder.
func (p *Placement) IsDecoded() bool {
	return p.Position == codec.PercentDecoder || p.Position == codec.FormDecoder
}

// IsNestedURL reports whether constant text is a URL or query of its own, whose escapes belong to it.
func IsNestedURL(text string) bool { return nestedShape.MatchString(text) }

// IsMySQL reports whether it is in a MySQL DSN, which only looks like a URL.
func (p *Placement) IsMySQL() bool { return p.dialect == mysql }

func (s *survey) isOwn(n ast.Node) bool { return s.isInTest(n.Pos()) == s.tests }

func (w *walker) add(p *Placement, r route, s state) {
	if r.operand != nil && r.operand.Expr != nil {
		if w.use.Evidence != Sunk && w.encodedLater[r.operand.Expr] {
			return
		}
		if r.helper == nil {
			w.rooted[r.operand.Expr] = true
		}
		if s.part != inArgument {
			w.placedAt[r.operand.Expr] = true
			if !p.Syntax && p.Literal == nil {
				w.judged[r.operand.Expr] = true
			}
		}
	}
	p.Use, p.route, p.Key, p.dialect, p.search = w.use, r, s.key, s.dialect, p.search || s.search
	// Each caller of a function repeats what does not depend on it.
	key := placementKey{use: w.use, state: s, steps: len(r.outer), syntax: p.Syntax, alphabet: p.Value.Alphabet, coding: p.Value.Coding}
	if r.trail != nil {
		key.trail = r.trail.print
	}
	if r.helper != nil {
		key.helper = r.helper.print()
	}
	if p.Literal != nil {
		key.literal = *p.Literal
	}
	if len(p.Value.Samples) > 0 {
		key.literal.Text = p.Value.Samples[0]
	}
	if !w.placed[key] {
		w.placed[key], w.placements = true, append(w.placements, p)
	}
}

type placementKey struct {
	use      *Use
	state    state
	trail    uint64
	helper   uint64
	steps    int
	syntax   bool
	alphabet codec.Set
	coding   model.Coding
	literal  Literal
}

// position returns the codec's name for the place that s describes, or false if there is none.
func (w *walker) position(s state) (codec.Position, bool) {
	switch {
	case s.part == inArgument && w.use.Slot == model.PercentEncoded:
		return codec.PercentDecoder, true
	case s.part == inArgument && w.use.Slot == model.FormEncoded:
		return codec.FormDecoder, true
	case s.part == inArgument, s.dialect == mysql && (s.part == inUser || s.part == inPassword):
		return codec.Verbatim, true
	case s.part == inPath && s.dialect == joined:
		return codec.JoinedSegment, true
	case s.part == inKey && s.dialect == form:
		return codec.FormKey, true
	case s.part == inValue && s.dialect == form:
		return codec.FormValue, true
	case s.part == inValue && s.dialect == keepsPlus:
		return codec.HeaderValue, true
	}
	position, ok := positions[s.part]
	return position, ok
}

var positions = map[part]codec.Position{
	inUser: codec.Username, inPassword: codec.Password, inPath: codec.Segment,
	inKey: codec.QueryKey, inValue: codec.QueryValue, inFragment: codec.Fragment,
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
