package flow

import (
	"go/ast"
	"regexp"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A Plan is a set of changes that puts a value's whole encoding right.
type Plan struct {
	Changes []Change
	// Safe means that every input that worked before means the same afterwards.
	Safe bool
}

// A Change makes a stage apply Chain: it wraps an operand, or swaps or drops an encoder.
type Change struct {
	Stage *Stage
	Chain codec.Chain
}

// plan returns the smallest plan that is right for every value that passes the stages it changes.
func (j *judge) plan(f *Fault, encoders []*Stage) *Plan {
	remedies := []codec.Chain{f.Position.Remedy(), codec.Anywhere()}
	if f.dialect == postgres && f.Position == codec.QueryValue {
		remedies = remedies[1:]
	}
	var candidates [][]Change
	if len(encoders) == 0 {
		for _, s := range f.staged() {
			for _, remedy := range remedies {
				if f.Kind == Unescaped && j.isEditable(s) {
					candidates = append(candidates, []Change{{s, remedy}})
				}
			}
		}
	}
	var drops []Change
	for _, s := range slices.Backward(encoders) {
		if j.isEditable(s) {
			candidates, drops = append(candidates, []Change{{Stage: s}}), append(drops, Change{Stage: s})
		}
	}
	if len(drops) > 0 {
		candidates = append(candidates, drops)
		for _, remedy := range remedies {
			swap := slices.Clone(drops)
			swap[len(swap)-1].Chain = remedy
			candidates = append(candidates, swap)
		}
	}
	for _, changes := range candidates {
		if (f.Whole || j.witness(model.FreeText.Value, f.chainAfter(changes), f.Position) == nil) && j.suitsPeers(changes) {
			return &Plan{Changes: changes, Safe: j.isSafe(f, changes)}
		}
	}
	if len(encoders) == 0 && f.Kind == Unescaped {
		return j.planForBranches(f, remedies)
	}
	return nil
}

// planForBranches plans for a value that is encoded on only some branches: it is escaped once, where they meet.
func (j *judge) planForBranches(f *Fault, remedies []codec.Chain) *Plan {
	for _, meeting := range f.staged() {
		if !j.isEditable(meeting) || len(j.peersOf(meeting)) > maxBranches {
			continue
		}
		var changes []Change
		for _, p := range j.peersOf(meeting) {
			stages := p.staged()
			below := slices.IndexFunc(stages, func(s *Stage) bool { return s.key() == meeting.key() })
			for _, s := range slices.Backward(stages[below:]) {
				isNew := !slices.ContainsFunc(changes, func(c Change) bool { return c.Stage.key() == s.key() })
				if len(s.Chain) > 0 && isNew && j.isEditable(s) && j.functionAt(s.Expr) == j.functionAt(meeting.Expr) {
					changes = append(changes, Change{Stage: s})
				}
			}
		}
		for _, remedy := range remedies {
			if all := append(slices.Clip(changes), Change{meeting, remedy}); len(changes) > 0 && j.suitsPeers(all) {
				return &Plan{Changes: all}
			}
		}
	}
	return nil
}

// maxBranches bounds the values that one plan for branches takes in.
const maxBranches = 16

// reconcile makes the faults of one value on different branches agree: a fix for one alone would leave the value broken.
func reconcile(faults []*Fault) {
	type value struct {
		use             *Use
		operand, origin uint64
	}
	of := func(f *Fault) (v value) {
		if f.route.operand != nil {
			v.use, v.operand = f.Use, f.route.operand.print()
		}
		for _, hop := range f.Hops() {
			if hop.Expr != nil {
				v.origin = hop.print()
				break
			}
		}
		return v
	}
	raw := map[value]*Fault{}
	for _, f := range faults {
		if f.Kind == Unescaped && (f.Plan == nil || len(f.Plan.Changes) > 1) {
			raw[of(f)] = f
		}
	}
	for _, f := range faults {
		if f.Kind != Unescaped && raw[of(f)] != nil {
			f.Plan = raw[of(f)].Plan
		}
	}
}

// chainAfter returns the encoding that the value has once the changes are made.
func (p *Placement) chainAfter(changes []Change) codec.Chain {
	chain := slices.Clone(p.implied)
	for _, s := range slices.Backward(p.staged()) {
		if i := slices.IndexFunc(changes, func(c Change) bool { return c.Stage.key() == s.key() }); i >= 0 {
			chain = append(chain, changes[i].Chain...)
		} else {
			chain = append(chain, s.Chain...)
		}
	}
	return append(chain, p.route.outer...)
}

// peersOf returns every placement that passes the stage.
func (j *judge) peersOf(s *Stage) []*Placement {
	if j.peers == nil {
		j.peers = map[stageKey][]*Placement{}
		for _, p := range j.placements {
			for _, s := range p.staged() {
				if s.Expr != nil {
					j.peers[s.key()] = append(j.peers[s.key()], p)
				}
			}
		}
	}
	return j.peers[s.key()]
}

type verdictKey struct {
	first, last stageKey
	count       int
	steps       int
	dialect     codec.Dialect
}

// suitsPeers reports whether the changes are right for all that passes their stages.
func (j *judge) suitsPeers(changes []Change) bool {
	last := changes[len(changes)-1]
	key := verdictKey{first: changes[0].Stage.key(), last: last.Stage.key(), count: len(changes), steps: len(last.Chain)}
	if len(last.Chain) > 0 {
		key.dialect = last.Chain[0].Dialect
	}
	suits, ok := j.verdicts[key]
	if ok {
		return suits
	}
	suits = !slices.ContainsFunc(changes, func(c Change) bool {
		return slices.ContainsFunc(j.peersOf(c.Stage), func(p *Placement) bool {
			switch {
			case p.Whole:
				return len(c.Chain) > 0
			case p.Literal != nil && !p.Syntax && p.Position != codec.Verbatim:
				return !codec.SetOf(p.Literal.Text).Intersect(alreadyEncoded).IsEmpty()
			case p.Literal != nil && !p.Syntax:
				return len(c.Chain) > 0
			}
			return p.Syntax || j.witness(p.Value.Value, p.chainAfter(changes), p.Position) != nil
		})
	})
	j.verdicts[key] = suits
	return suits
}

var saysEncoded = regexp.MustCompile(`(?i)\b(?:(?:url|percent)-?)?(?:encoded|escaped)\b`)

func (j *judge) isSafe(f *Fault, changes []Change) bool {
	change := changes[0]
	fn := j.functionAt(change.Stage.Expr)
	if len(changes) > 1 || change.Stage.Helper || change.Stage.guessed || f.Whole || f.search || f.IsInPlainDSN() || fn != nil && fn.signs {
		return false
	}
	isPair := f.Position.Mode() == codec.Form || f.Position == codec.HeaderValue
	switch f.Kind {
	case Unescaped:
		documented := fn != nil && fn.doc != nil && saysEncoded.MatchString(fn.doc.Text())
		return isPair && !documented && !j.servesManyPairs(f, change.Stage) && f.Hints&(model.NamesEncoded|model.NamesList) == 0 && !slices.ContainsFunc(j.peersOf(change.Stage), func(p *Placement) bool { return p.search })
	case WrongEscaper:
		return isPair && len(f.Chain()) == 1 && escapes(f.Chain())
	case Doubled:
		// Two escapers in a row may be what the receiver wants, but an API that encodes is easily overlooked.
		return f.Position == codec.Verbatim && f.Use.Slot == model.Raw && escapes(change.Stage.Chain)
	}
	return false
}

// servesManyPairs reports whether a stage writes the pairs that several places in the package supply.
// What each of them means by its text, and how others expect it to be spelled, cannot be seen from here.
func (j *judge) servesManyPairs(f *Fault, stage *Stage) bool {
	supplier := func(p *Placement) ast.Expr {
		if i := slices.IndexFunc(p.staged(), func(s *Stage) bool { return s.handover && s.Expr != stage.Expr }); i >= 0 {
			return p.staged()[i].Expr
		}
		return nil
	}
	own := supplier(f.Placement)
	return f.Key == "" && own != nil && slices.ContainsFunc(j.peersOf(stage), func(p *Placement) bool { return supplier(p) != nil && supplier(p) != own })
}

// functionAt returns the declared function that holds a node, or nil.
func (e *engine) functionAt(n ast.Node) *function {
	if declaration, ok := e.result.Declaration(n.End()).Node().(*ast.FuncDecl); ok {
		return e.functions[e.info.Defs[declaration.Name]]
	}
	return nil
}
