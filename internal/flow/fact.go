package flow

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

const (
	// maxFactTerms bounds one result or sink in a fact. A larger result is unknown.
	maxFactTerms = 600
	// maxFactSinks bounds the sinks of one function in a fact.
	maxFactSinks = 16
)

// A summary is the fact about a function: its results, the URLs that it
// makes of its parameters, and what it checks of them.
type summary struct {
	Terms    []storedTerm // each after its arguments
	Results  []int        // indexes into Terms, or -1
	Sinks    []storedSink
	Promises []storedPromise
	IsValue  bool // it is about a variable or a type, whose value is the one result
}

func (*summary) AFact() {}

func (s *summary) String() string {
	return fmt.Sprintf("urlflow(%d results, %d sinks)", len(s.Results), len(s.Sinks))
}

type storedSink struct {
	Slot          model.Slot
	Evidence      Evidence
	API           string
	Sent          bool
	Form, NotForm bool
	Text          int
}

type storedPromise struct {
	Truth bool
	Param int
	Field string
	Limit int
}

// A storedTerm is a term without its ties to syntax and types.
type storedTerm struct {
	Op    op
	Args  []int
	Index int
	Text  string // for a call, the name of its API; for a hop, its name
	Value *model.Value
	Chain codec.Chain

	Kind                              HopKind
	Placed, Judged, Guessed, Segments bool
}

// exportFacts describes what other packages can call or read.
func (e *engine) exportFacts(code *survey) {
	for _, fn := range e.declared {
		if e.isExported(fn) {
			e.guard(fn.node, func() { code.export(fn.object, fn, true) })
		}
	}
	scope := e.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		object := scope.Lookup(name)
		if !object.Exported() || e.pass.Pkg.Name() == "main" || e.isInTest(object.Pos()) {
			continue
		}
		e.guard(object, func() {
			if v, ok := object.(*types.Var); ok && hasStoredValue(v.Type()) && e.functions[v] == nil {
				code.exportValue(v, e.variable(v))
			} else if named, ok := object.Type().(*types.Named); ok && named.Obj() == object && kindOf(named) == kindText {
				code.exportValue(object, e.constantsOf(named))
			} else if contract, ok := object.Type().Underlying().(*types.Interface); ok {
				for method := range contract.ExplicitMethods() {
					if found := e.implementations(e.calleeOf(method)); len(found) > 0 && method.Pkg() == e.pass.Pkg {
						code.export(method, found[0], len(found) == 1)
					}
				}
			}
		})
	}
}

// hasStoredValue reports whether a variable of the type has a fact: it is text, or may encode text.
func hasStoredValue(t types.Type) bool {
	signature, isFunc := t.Underlying().(*types.Signature)
	isEncoder := isFunc && signature.Results().Len() == 1 && kindOf(signature.Results().At(0).Type()) == kindText
	return isEncoder || kindOf(elementOf(t)) == kindText || isNamed(t, "strings", "Replacer")
}

func (s *survey) export(object types.Object, fn *function, withResults bool) {
	declared := fn.signature.Results()
	var results []*term
	if withResults && fn.mayGiveText() {
		s.need(fn)
		results = make([]*term, len(fn.results))
	}
	for i := range results {
		switch {
		case fn.results[i] == nil:
		case fn.writesPercent:
			results[i] = opaque
		case i >= declared.Len() || kindOf(elementOf(declared.At(i).Type())) == kindText:
			results[i] = s.summary(fn, i)
		default:
			results[i] = s.constructed(fn.results[i])
		}
	}
	var promises []promise
	if withResults {
		promises = s.promisesOf(fn)
	}
	s.exportSummary(object, summary{}, results, slices.Concat(s.encodedStores(fn), fn.sinks), promises)
}

// encodedStores returns a sink for each parameter that fn leaves in a field which the package hands to an API that encodes.
func (s *survey) encodedStores(fn *function) []sink {
	var sinks []sink
	for _, value := range fn.stored {
		if use := s.encodedLater[operandOf(value)]; use != nil && use.Slot == model.RawPath && value.bare().op == opParam && !s.placedAt[operandOf(value)] {
			sinks = append(sinks, sink{use, value})
		}
	}
	return sinks
}

// mayGiveText reports whether text can come back from a function, if only in a field.
func (fn *function) mayGiveText() bool {
	for result := range fn.signature.Results().Variables() {
		if k := kindOf(result.Type()); k != kindInteger && k != kindFloat && !isError(result.Type()) {
			return true
		}
	}
	return slices.ContainsFunc(fn.params, func(param *types.Var) bool { return isWritable(param.Type()) })
}

// constructed returns the fields of a returned struct that are made of the function's text parameters, or nil.
func (s *survey) constructed(result *term) *term {
	built := slices.DeleteFunc(result.alternatives(), func(t *term) bool { return t == empty })
	if len(built) != 1 {
		return nil
	}
	var fields []*term
	base := built[0]
	for ; base.op == opWith; base = base.args[0].bare() {
		if value := base.args[1]; value.free && operandOf(value) != nil {
			fields = append(fields, base)
		}
	}
	if len(fields) == 0 {
		return nil
	}
	if base.op != opParam {
		base = opaque
	}
	for _, field := range slices.Backward(fields) {
		base = field.with(base, s.reduceAfresh(field.args[1], nil))
	}
	return base
}

func (s *survey) exportValue(object types.Object, value *term) {
	s.exportSummary(object, summary{IsValue: true}, []*term{value}, nil, nil)
}

func (s *survey) exportSummary(object types.Object, fact summary, results []*term, sinks []sink, promises []promise) {
	w := &factWriter{survey: s, summary: fact, written: map[*term]int{}}
	known := false
	for _, result := range results {
		index := -1
		if result != nil {
			var ok bool
			if index, ok = w.add(result); !ok {
				index, _ = w.add(abridged(result))
			}
			known = true
		}
		w.Results = append(w.Results, index)
	}
	var seen []*term
	for _, sink := range sinks {
		// A route that is seen to reach a slot which encodes it is no URL yet.
		isOverruled := sink.use.Evidence != Sunk && (s.encodedLater[sink.use.Expr] != nil || sink.text.has(s.isEncodedLater))
		if len(w.Sinks) == maxFactSinks || sink.use.Evidence < Named || isOverruled || slices.Contains(seen, sink.text.bare()) || !isGivenByCaller(sink.text) {
			continue
		}
		if index, ok := w.add(sink.text); ok {
			use := sink.use
			w.Sinks, seen = append(w.Sinks, storedSink{use.Slot, use.Evidence, use.API, use.sent, use.form, use.notForm, index}), append(seen, sink.text.bare())
		}
	}
	for _, p := range promises {
		if index, ok := w.add(s.reduceAfresh(p.limit, nil)); ok {
			w.Promises = append(w.Promises, storedPromise{p.truth, p.param, p.field, index})
		}
	}
	if known || len(w.Sinks) > 0 || len(w.Promises) > 0 {
		s.pass.ExportObjectFact(object, new(w.summary)) // a copy, so that it keeps no syntax alive
	}
}

func (s *survey) isEncodedLater(t *term) bool {
	return t.op == opVia && s.encodedLater[t.hop.Expr] != nil
}

// isGivenByCaller reports whether another package can supply some of t.
func isGivenByCaller(t *term) bool {
	found := false
	t.visit(func(t *term) bool {
		found = found || t.op == opParam
		return t.free && !found && (t.op != opField || t.object == nil || t.object.Exported())
	})
	return found
}

// abridged returns a hole for a term that is too large to store.
func abridged(t *term) *term {
	isRaw := !t.has(func(t *term) bool { return t.op == opEncode || t.op == opConcat && t != empty || t.isDeferred() })
	if isRaw && t.has(func(t *term) bool { return t.op == opHole && t.value == model.FreeText }) {
		return hole(model.FreeText, "")
	}
	return opaque
}

type factWriter struct {
	*survey
	summary
	written map[*term]int
	limit   int
}

// add stores a term and returns its index, or false if it is too large.
func (w *factWriter) add(t *term) (int, bool) {
	start := len(w.Terms)
	w.limit = start + maxFactTerms
	if index := w.write(t); len(w.Terms) <= w.limit {
		return index, true
	}
	w.Terms = w.Terms[:start]
	clear(w.written)
	return 0, false
}

func (w *factWriter) write(t *term) int {
	if index, ok := w.written[t]; ok || len(w.Terms) > w.limit {
		return index
	}
	stored := storedTerm{Op: t.op, Index: t.index, Text: t.text, Value: t.value, Chain: t.chain}
	args := t.args
	switch t.op {
	case opFunc, opCall:
		if t.callee == nil || t.callee.api == nil {
			return w.write(opaque)
		}
		stored.Text = t.callee.fullName
	case opField:
		// What is stored in a field here is judged here, so its kind is all that others need.
		fallback := w.anyField(t)
		if size := 0; fallback.has(func(*term) bool { size++; return size > maxFactTerms/8 }) {
			fallback = abridged(fallback)
		}
		args = []*term{args[0], fallback}
	case opVia, opEncode:
		stored.Kind, stored.Text, stored.Guessed, stored.Segments = t.hop.Kind, t.hop.Name, t.hop.guessed, t.hop.segments
		stored.Placed = t.hop.placed || t.hop.Expr != nil && w.placedAt[t.hop.Expr]
		stored.Judged = t.hop.judged || t.hop.Expr != nil && w.judged[t.hop.Expr]
	}
	for _, arg := range args {
		stored.Args = append(stored.Args, w.write(arg))
	}
	w.written[t], w.Terms = len(w.Terms), append(w.Terms, stored)
	return w.written[t]
}

// importFunction returns what another package's fact says of an object, or nil.
func (e *engine) importFunction(object types.Object) *function {
	var fact summary
	if !e.pass.ImportObjectFact(object, &fact) {
		return nil
	}
	terms := make([]*term, len(fact.Terms))
	for i, stored := range fact.Terms {
		t := term{op: stored.Op, index: stored.Index, text: stored.Text, value: stored.Value, chain: stored.Chain}
		for _, arg := range stored.Args {
			t.args = append(t.args, terms[arg])
		}
		switch t.op {
		case opFunc, opCall:
			t.callee, t.hop = &callee{fullName: t.text, api: model.Lookup(t.text)}, &Hop{Kind: Returned}
		case opVia, opEncode:
			t.hop = &Hop{Kind: stored.Kind, Name: t.text, placed: stored.Placed, judged: stored.Judged, guessed: stored.Guessed, segments: stored.Segments}
		}
		terms[i] = node(t)
		terms[i].pending = false
		if t.op == opConcat && len(t.args) == 0 {
			terms[i] = empty
		}
	}
	fn := &function{object: object, results: make([]*term, len(fact.Results))}
	for i, index := range fact.Results {
		if index >= 0 {
			fn.results[i] = terms[index]
		}
	}
	if fact.IsValue {
		fn.value, fn.results = fn.results[0], nil
	}
	for _, p := range fact.Promises {
		fn.promises = append(fn.promises, promise{p.Truth, p.Param, p.Field, terms[p.Limit]})
	}
	for _, s := range fact.Sinks {
		fn.sinks = append(fn.sinks, sink{&Use{Slot: s.Slot, Evidence: s.Evidence, API: s.API, imported: true, sent: s.Sent, form: s.Form, notForm: s.NotForm}, terms[s.Text]})
	}
	return fn
}
