package flow

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A Fault is a value that does not survive where it is placed.
type Fault struct {
	*Placement
	Kind    FaultKind
	Witness codec.Witness
	// At is the expression to report: the operand, or the encoder that is to blame.
	At ast.Expr
	// Subject is the expression that names the value.
	Subject ast.Expr
	// Encoder is the stage that is to blame, if one is.
	Encoder *Stage
	// Weak means that there is too little evidence to report it by default.
	Weak bool
	// Plan is nil if there is no edit that is known to put it right.
	Plan *Plan
}

// A FaultKind says what is wrong with a value's encoding.
type FaultKind uint8

// The kinds of fault.
const (
	Unescaped    FaultKind = iota
	HomeMade               // replacements that miss a byte, or that spoil an escaper's work
	WrongEscaper           // an escaper that is meant for another place
	Doubled                // encoded text that is encoded again
	EscapedWhole           // URL syntax that is escaped as if it were data
)

// A judge finds the faults among a survey's placements.
type judge struct {
	*survey
	witnesses map[witnessKey]*codec.Witness
	peers     map[stageKey][]*Placement
	verdicts  map[verdictKey]bool
	shared    map[*function]bool
	reads     map[*types.Var]*readings
	searched  map[ast.Node]bool
	escaped   map[escapedName]bool
}

func (s *survey) judge() {
	j := &judge{
		survey: s, witnesses: map[witnessKey]*codec.Witness{}, verdicts: map[verdictKey]bool{}, shared: map[*function]bool{},
		reads: map[*types.Var]*readings{}, searched: map[ast.Node]bool{},
	}
	first := len(s.result.Faults)
	for _, p := range s.placements {
		s.guard(p.Use.Expr, func() {
			// A printf-like function may return its format as it is, but only if it has no operands.
			isFormat := p.Literal != nil && p.Literal.Source != nil && !p.Literal.InFormat && s.formats[p.Literal.Source]
			// What another package puts in its own URL has been judged there, where its source can be seen.
			isElsewhere := (p.Literal == nil || p.Literal.Source == nil) && p.Use.imported && p.route.trail.isForeign()
			if !isFormat && !isElsewhere && s.isOwn(p.Expr()) {
				s.result.Placements = append(s.result.Placements, p)
			}
			if fault := j.faultOf(p); fault != nil && s.isOwn(fault.At) {
				s.result.Faults = append(s.result.Faults, fault)
			}
		})
	}
	reconcile(s.result.Faults[first:])
	weakenRepeats(s.result.Faults[first:])
}

type witnessKey struct {
	alphabet codec.Set
	position codec.Position
	rest     string
}

func (j *judge) witness(v codec.Value, chain codec.Chain, position codec.Position) *codec.Witness {
	key := witnessKey{v.Alphabet, position, strings.Join(v.Samples, gap)}
	if len(chain) > 0 {
		key.rest += fmt.Sprint(chain)
	}
	witness, ok := j.witnesses[key]
	if !ok {
		if found, breaks := codec.FindWitness(v, chain, position); breaks {
			witness = &found
		}
		j.witnesses[key] = witness
	}
	return witness
}

func (j *judge) faultOf(p *Placement) *Fault {
	if p.Syntax || p.Literal != nil || p.Use.Slot == model.Cut || p.IsDecoded() {
		return nil
	}
	chain := p.Chain()
	if len(chain) == 0 && p.Position == codec.Verbatim || p.dialect == keywords && !escapes(p.route.chain()) {
		return nil
	}
	witness := j.witness(j.lifelike(p), chain, p.Position)
	if witness == nil {
		return nil
	}
	f := &Fault{Placement: p, Witness: *witness, Kind: kindOfFault(p)}
	encoders := slices.DeleteFunc(slices.Clone(p.staged()), func(s *Stage) bool { return len(s.Chain) == 0 })
	if isReportedElsewhere(p, encoders) {
		return nil
	}
	f.Plan = j.plan(f, encoders)
	j.locate(f, encoders)
	f.Weak = j.isWeak(f)
	return f
}

// isReportedElsewhere reports whether a fault belongs to an imported package, which has had its own chance to find it.
func isReportedElsewhere(p *Placement, encoders []*Stage) bool {
	operand := p.route.operand
	if !slices.ContainsFunc(p.Hops(), func(hop *Hop) bool { return hop.Expr != nil && hop.is(Operand|Handover|Encoder) }) {
		return p.Use.imported && (!p.Whole || p.route.anchor == nil) || operand != nil && operand.placed
	}
	return operand != nil && operand.judged && !slices.ContainsFunc(encoders, func(s *Stage) bool { return s.Expr != nil })
}

// lifelike returns the value with a sample that its name suggests.
func (j *judge) lifelike(p *Placement) codec.Value {
	v := p.Value.Value
	switch hints := p.Hints | j.hintsOf(p.Key); {
	case len(v.Samples) > 0:
	// A slash may be meant, so another byte makes the better witness.
	case p.Position == codec.Segment && p.route.encoder == nil && v.Alphabet.HasAll("a#b"):
		v.Samples = []string{"a#b"}
	case v.Alphabet != codec.AllBytes():
	case p.Position == codec.JoinedSegment && p.route.encoder == nil:
		v.Samples = []string{"a%20b"}
	case p.Position.Mode() != codec.Form:
	case hints&model.NamesEmail != 0:
		v.Samples = []string{"a+b@x"}
	case hints&model.NamesPhone != 0:
		v.Samples = []string{"+15550100"}
	case p.Hints&model.NamesURL != 0:
		v.Samples = nestedURL.Samples
	}
	return v
}

func kindOfFault(p *Placement) FaultKind {
	if p.Whole {
		return EscapedWhole
	}
	own := p.route.chain()
	own = slices.Concat(p.implied, own[:len(own)-len(p.route.outer)])
	last := len(own) - 1
	for last >= 0 && own[last].IsReplacement() {
		last--
	}
	switch {
	case len(own) == 0 && p.Position != codec.Verbatim:
		return Unescaped
	case p.IsInPlainDSN() && p.Position == codec.Verbatim, slices.ContainsFunc(own, model.IsHTMLEscape):
		return WrongEscaper
	case p.Position == codec.Verbatim:
		return Doubled
	case last < 0:
		return HomeMade
	}
	_, isWrongAlone := codec.FindWitness(model.FreeText.Value, own[last:last+1], p.Position)
	_, isWrongWithRest := codec.FindWitness(model.FreeText.Value, own[last:], p.Position)
	switch {
	case escapes(own[:last]), last > 0 && !isWrongWithRest:
		return Doubled
	case isWrongAlone:
		return WrongEscaper
	}
	return HomeMade
}

// locate chooses the expression to report.
func (j *judge) locate(f *Fault, encoders []*Stage) {
	f.At = f.Expr()
	f.Subject = f.At
	if len(encoders) == 0 {
		if f.Plan != nil {
			f.At = f.Plan.Changes[len(f.Plan.Changes)-1].Stage.Expr
		} else if handover := j.rawHandover(f); handover != nil {
			f.At = handover
		}
		f.Subject = f.At
		return
	}
	// Of two encodings the first is the one too many; otherwise the last decides.
	candidates := slices.Clone(encoders)
	if f.Kind == Doubled {
		slices.Reverse(candidates)
	}
	if f.Kind == WrongEscaper {
		slices.SortStableFunc(candidates, func(a, b *Stage) int { return compareBool(escapes(b.Chain), escapes(a.Chain)) })
	}
	f.Encoder = candidates[0]
	for _, s := range candidates {
		at, subject := s.Expr, s.Arg
		if call := j.sharedCall(s); call != nil {
			at, subject = call.Expr, nil
		}
		if at != nil && j.isOwn(at) {
			f.Encoder, f.At, f.Subject = s, at, at
			if subject != nil {
				f.Subject = subject
			}
			break
		}
	}
	// Name the value itself, not the calls around it.
	for _, s := range encoders {
		if s.Expr == f.Subject && s.Arg != nil {
			f.Subject = s.Arg
		}
	}
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// rawHandover returns the argument or store that brings a raw value to an operand which others give encoded ones.
func (j *judge) rawHandover(f *Fault) ast.Expr {
	mixed := false
	for _, s := range f.staged() {
		if s.Expr == nil || !j.isOwn(s.Expr) {
			continue
		}
		hasEncodedPeer := slices.ContainsFunc(j.peersOf(s), func(p *Placement) bool { return p.route.encoder != nil })
		if mixed && s.handover && !hasEncodedPeer && !slices.ContainsFunc(s.after, func(hop *Hop) bool { return hop.is(Altered) }) {
			return s.Expr
		}
		mixed = mixed || hasEncodedPeer
	}
	return nil
}
