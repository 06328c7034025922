package flow

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/codec"
)

// A link is one hop of a trail, which leads back to the operand.
type link struct {
	hop   *Hop
	chain codec.Chain // of an encoder
	up    *link
	depth int
	print uint64 // of the places on the trail, to tell it from others
}

// isStored reports whether the value is first seen in a field or as a result, and is not handed in by a caller or a user.
func (l *link) isStored() bool {
	for ; l != nil; l = l.up {
		if l.hop.is(Read | Returned) {
			v, isVariable := l.hop.object.(*types.Var)
			return !isVariable || v.IsField() || isGlobal(v) && pathOf(v) != "os"
		}
	}
	return false
}

// isForeign reports whether the trail lies wholly in other packages.
func (l *link) isForeign() bool {
	for ; l != nil; l = l.up {
		if l.hop.Expr != nil {
			return false
		}
	}
	return true
}

// A route is the way by which the walker came to a term.
type route struct {
	trail   *link // the hops since the last concatenation that has URL syntax
	operand *Hop  // the first of them that could be wrapped
	encoder *link // the last of them that encodes
	joined  bool  // they include a concatenation

	outer  codec.Chain // the replacements that come after the trail's encoders
	helper *Hop        // the call whose body the trail starts in
	anchor *Hop        // the last operand in this package before the trail
}

func (r route) through(hop *Hop, chain codec.Chain) route {
	next := &link{hop: hop, chain: chain, up: r.trail}
	if r.trail != nil {
		next.depth, next.print = r.trail.depth+1, r.trail.print
	}
	next.print = (next.print ^ hop.print()) * 0x100000001b3
	r.trail = next
	if r.operand == nil && hop.is(Operand|Handover) {
		r.operand = hop
	}
	if chain != nil {
		r.encoder = next
	}
	return r
}

// chain returns the encoders on the route, the first to be applied first.
func (r route) chain() codec.Chain {
	var chain codec.Chain
	for l := r.encoder; l != nil; l = l.up {
		chain = append(chain, l.chain...)
	}
	return append(chain, r.outer...)
}

// restart begins a new trail within a concatenation.
func (r route) restart() route {
	next := route{outer: r.chain(), helper: r.helper, anchor: r.anchor}
	var hops []*Hop
	for l := r.trail; l != nil; l = l.up {
		hops = append(hops, l.hop)
	}
	for _, hop := range slices.Backward(hops) {
		switch {
		case hop.is(Returned):
			next.helper = hop
		case next.helper != nil && hop.isArgumentOf(next.helper):
			next.helper = nil
		}
		if hop.Expr != nil && hop.is(Operand|Handover|Returned) {
			next.anchor = hop
		}
	}
	return next
}
