package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urllint/urllint/codec"
)

// A Stage is an expression on a value's way at which its encoding could be changed.
type Stage struct {
	Expr    ast.Expr
	Verb    *Verb
	Printed bool // Expr is passed as an interface, for package fmt to print
	// Chain is what the expression applies to Arg. It is empty for an operand, which can be wrapped.
	Chain codec.Chain
	Arg   ast.Expr
	// Helper means that Expr calls a first-party function that does nothing but encode.
	Helper bool

	handover bool
	guessed  bool
	within   []*Hop // the calls whose bodies it is in, outermost first
	after    []*Hop // the hops between it and the operand
}

type stageKey struct {
	expr    ast.Expr
	encodes bool
}

func (s *Stage) key() stageKey { return stageKey{s.Expr, len(s.Chain) > 0} }

// staged lists the placement's stages, from its operand to its origin.
func (p *Placement) staged() []*Stage {
	if p.stages != nil || p.route.trail == nil {
		return p.stages
	}
	var links []*link
	for l := p.route.trail; l != nil; l = l.up {
		links = append(links, l)
	}
	slices.Reverse(links)
	var within, after []*Hop
	if p.route.helper != nil {
		within = []*Hop{p.route.helper}
	}
	for i := 0; i < len(links); i++ {
		hop := links[i].hop
		if len(within) > 0 && hop.isArgumentOf(within[len(within)-1]) {
			within = slices.Clip(within[:len(within)-1])
		}
		stage := &Stage{Expr: hop.Expr, Verb: hop.Verb, Printed: hop.Printed, Chain: links[i].chain, Arg: hop.Arg, within: within, after: after}
		stage.handover, stage.guessed = hop.is(Handover), hop.guessed
		if hop.is(Returned) {
			if length := stage.encodingHelper(links[i:]); length > 0 {
				p.stages, i = append(p.stages, stage), i+length-1
				continue
			}
			within = append(slices.Clip(within), hop)
		} else if hop.is(Operand|Handover|Encoder) && !hop.is(Altered) {
			p.stages = append(p.stages, stage)
		}
		after = append(after, hop)
	}
	return p.stages
}

// encodingHelper makes s the call that links start with, if the function does
// nothing but encode its one argument. It returns the number of links in its body, or zero.
func (s *Stage) encodingHelper(links []*link) int {
	result := links[0].hop
	if call, ok := result.Expr.(*ast.CallExpr); !ok || len(call.Args) != 1 || result.callee == nil {
		return 0
	}
	var chain codec.Chain
	for i, l := range links {
		if l.hop.isArgumentOf(result) && len(chain) > 0 {
			s.Chain, s.Arg, s.Helper = chain, l.hop.Expr, true
			return i
		}
		if l.hop.Kind&^(Operand|Handover|Read|Returned|Encoder) != 0 {
			break
		}
		chain = slices.Concat(l.chain, chain)
	}
	return 0
}

// isEditable reports whether changing the stage changes nothing but what goes into URLs.
func (j *judge) isEditable(s *Stage) bool {
	if s.Expr == nil || !j.isOwn(s.Expr) || j.sharedCall(s) != nil {
		return false
	}
	encodes := len(s.Chain) > 0
	if encodes && (s.Arg == nil || s.Arg.Pos() <= s.Expr.Pos() || s.Arg.End() >= s.Expr.End()) {
		return false
	}
	return !slices.ContainsFunc(s.after, func(hop *Hop) bool {
		return hop.is(Altered|Truncated) && (!encodes || hop.is(Split|Truncated)) || hop.is(Read) && !j.isOnlyInURLs(hop, s.Expr)
	})
}

// sharedCall returns the first call around the stage whose function has other uses, or nil.
func (j *judge) sharedCall(s *Stage) *Hop {
	for i, call := range s.within {
		isOwnURL := i == 0 && !slices.Contains(s.after, call) && j.startsInOwnURL(s)
		if fn := call.callee; !isOwnURL && (call.Expr == nil || fn != nil && j.isShared(fn)) {
			return call
		}
	}
	return nil
}

// startsInOwnURL reports whether the stage's operand is in a function that shows it to be in a URL.
func (j *judge) startsInOwnURL(s *Stage) bool {
	for _, hop := range s.after {
		if hop.is(Operand | Handover) {
			return j.rooted[hop.Expr]
		}
	}
	return j.rooted[s.Expr]
}

func (j *judge) isShared(fn *function) bool {
	shared, ok := j.shared[fn]
	if !ok {
		shared = fn.node == nil || j.isOpen(fn) || slices.ContainsFunc(j.callersOf(fn), func(site *callSite) bool { return !j.passed[site.expr] })
		j.shared[fn] = shared
	}
	return shared
}

// isOnlyInURLs reports whether all that reads the hop's variable, once edited has been evaluated, goes into URLs.
func (j *judge) isOnlyInURLs(read *Hop, edited ast.Expr) bool {
	v, ok := read.object.(*types.Var)
	if !ok {
		return read.object == nil
	}
	isLocal := isLocalVariable(v)
	if v.Pkg() != j.pass.Pkg || j.declarations.Exposed[v] || isGlobal(v) && v.Exported() {
		return false
	}
	for _, use := range j.readingsOf(v).others {
		if !isLocal || use.Pos() >= edited.End() || v.Parent() == nil || !v.Parent().Contains(edited.Pos()) {
			return false
		}
	}
	return true
}
