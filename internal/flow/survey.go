package flow

import (
	"go/ast"
	"slices"

	"github.com/urllint/urllint/internal/model"
)

const (
	// maxWrappers bounds the callers, one within another, that a use is followed through.
	maxWrappers = 10
	// maxWeight bounds the text that is copied for each caller. Beyond it, all callers are taken at once.
	maxWeight = 300
	// maxSinks bounds the uses that are followed to each caller of one function. For more, they are taken at once too.
	maxSinks = 32
)

// A survey places the values of either a package's tests or the rest of it.
// The two are kept apart so that a test is never evidence about other code.
type survey struct {
	*engine
	tests      bool
	placements []*Placement
	budget     budget
	placed     map[placementKey]bool

	passed       map[ast.Expr]bool // the reads and calls whose values go into a URL
	encodedLater map[ast.Expr]*Use // the operands that a use encodes, with the text around them
	encodesValue map[ast.Expr]bool // the encoders whose results are query or form values
	rooted       map[ast.Expr]bool // the operands that their own function shows to be in a URL
	placedAt     map[ast.Expr]bool // the operands that are in a URL
	judged       map[ast.Expr]bool // the operands that are taken for data
}

func newSurvey(e *engine, tests bool) *survey {
	return &survey{
		engine: e, tests: tests, budget: newBudget(e.size()),
		placed: map[placementKey]bool{},
		passed: map[ast.Expr]bool{}, encodedLater: map[ast.Expr]*Use{}, encodesValue: map[ast.Expr]bool{},
		rooted: map[ast.Expr]bool{}, placedAt: map[ast.Expr]bool{}, judged: map[ast.Expr]bool{},
	}
}

// size returns the length of the package's source.
func (e *engine) size() int {
	size := 0
	for _, file := range e.pass.Files {
		size += int(file.FileEnd - file.FileStart)
	}
	return size
}

// followUses places every use, the certain ones first.
func (s *survey) followUses() {
	var uses []pendingUse
	var sites []*callSite
	var escapes []escape
	for _, fn := range s.declared {
		if fn.clues.suffices() && fn.inTest == s.tests {
			uses, sites, escapes = append(uses, fn.uses...), append(sites, fn.calls...), append(escapes, fn.escapes...)
		}
	}
	for _, site := range sites {
		if site.callee != nil && site.callee.object != nil && site.callee.object.Pkg() != s.pass.Pkg {
			uses = append(uses, s.sinksAt(site, site.callee, site.args)...)
		}
	}
	slices.SortStableFunc(uses, func(a, b pendingUse) int { return int(b.use.Evidence) - int(a.use.Evidence) })
	s.followAll(uses)

	// Only now are the sinks of the package's own functions known.
	for _, site := range sites {
		if site.callee == nil && slices.ContainsFunc(site.args, func(arg *term) bool { return arg.op == opVia }) {
			s.guard(site.expr, func() {
				for _, target := range s.spread(site.fun, site.in).alternatives() {
					if target.op == opFunc {
						s.followAll(s.sinksAt(site, target.callee, slices.Concat(target.args, site.args)))
					}
				}
			})
		}
	}
	seen := map[escapeKey]bool{}
	for _, escaped := range escapes {
		s.guard(escaped.expr, func() { s.followEscape(escaped, seen) })
	}
}

func (s *survey) followAll(uses []pendingUse) {
	for _, u := range uses {
		s.guard(u.use.Expr, func() { s.follow(u.use, s.reduceAfresh(u.text, nil), u.in, 0) })
	}
}

// sinksAt returns the uses that a call makes of its arguments within its callee.
func (s *survey) sinksAt(site *callSite, c *callee, args []*term) []pendingUse {
	if c.api != nil {
		return usesOf(site, c, args)
	}
	var uses []pendingUse
	if fn := s.functionOf(c); fn != nil {
		s.guard(site.expr, func() {
			for _, sink := range fn.sinks {
				use := *sink.use
				use.Expr, use.Call, use.Target = site.expr, nil, nil
				uses = append(uses, pendingUse{&use, s.reduceAfresh(sink.text, s.bind(args, nil)), site.in})
			}
		})
	}
	return uses
}

type escapeKey struct {
	text  *term
	hints model.Hint
}

func (s *survey) followEscape(escaped escape, seen map[escapeKey]bool) {
	hints := s.hintsOf(escaped.name)
	for t := escaped.text; t.op == opVia; t = t.args[0] {
		hints |= s.hintsOf(t.hop.Name)
	}
	key := escapeKey{escaped.text.bare(), hints & (model.NamesLink | model.NamesQuery | model.NamesPairs)}
	if seen[key] && escaped.purpose == model.NoPurpose || escaped.text.likeness == unlike && hints&model.NamesLink == 0 && !s.startsWithBase(escaped.text, model.NamesLink) && !s.leadsWithURL(escaped.text) {
		return
	}
	seen[key] = true
	opened := s.opened(escaped.text, escaped.in)
	slot, evidence := s.evidenceFor(escaped, opened, hints)
	if evidence == NoEvidence {
		return
	}
	if escaped.display || escaped.result && s.isNeverSent(escaped.in) || isMasked(escaped.text, opened) {
		evidence = Faint
	}
	use := &Use{Slot: slot, Evidence: evidence, Expr: escaped.expr, sent: escaped.purpose != model.NoPurpose}
	s.follow(use, s.reduceAfresh(escaped.text, nil), escaped.in, 0)
}

// follow places a use of t, a term of fn, once for each way in which fn is called.
func (s *survey) follow(use *Use, t *term, fn *function, depth int) {
	if use.Slot == model.Body && (fn.sendsForm || fn.sendsOther) {
		typed := *use
		typed.form, typed.notForm = use.form || fn.sendsForm, true
		use = &typed
	}
	if !t.free {
		s.place(use, t)
		return
	}
	isFull := use.Slot == model.Cut || len(fn.sinks) == maxSinks
	if !isFull {
		fn.sinks = append(fn.sinks, sink{use, t})
	}
	if isFull || depth == maxWrappers || t.weight == maxWeight && (depth > 1 || t.likeness == unlike) {
		s.place(use, s.spread(t, fn))
		return
	}
	if s.isOpen(fn) {
		s.place(use, s.opened(t, fn))
	}
	for _, site := range s.callersOf(fn) {
		if !site.compared || use.isRequested() {
			s.follow(use, s.reduceAfresh(t, s.bind(site.args, nil)), site.in, depth+1)
		}
	}
}
