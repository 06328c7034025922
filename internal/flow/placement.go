package flow

import (
	"go/ast"
	"slices"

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

	weak       bool        // there is too little reason to expect a value that breaks
	ownLink    bool        // it names one of the program's own things in a link
	mayBeValue bool        // it is taken for the start of a path, but could follow a key in a query
	restricted bool        // its names say that it is an identifier
	search     bool        // the text around it has search syntax
	dialect    dialect     // of the URL
	implied    codec.Chain // the encoding that it has when it is obtained
	route      route
	stages     []*Stage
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

// IsInPlainDSN reports whether it is in a DSN that is no URL: MySQL's, or one of keywords and values.
func (p *Placement) IsInPlainDSN() bool { return p.dialect == mysql || p.dialect == keywords }

func (s *survey) isOwn(n ast.Node) bool { return s.isInTest(n.Pos()) == s.tests }

func (w *walker) add(p *Placement, r route, s state) {
	if r.operand != nil && r.operand.Expr != nil {
		if w.use.Evidence != Sunk && w.encodedLater[r.operand.Expr] != nil {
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
