package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// These bound the terms of a function's result that are copied to each call. A larger result is unknown.
const (
	maxSummary    = 200
	maxURLSummary = 1000 // if it looks very like a URL, besides those that the function itself has
)

// reduceCall returns the result of a call.
func (e *engine) reduceCall(t *term, b *binding) *term {
	if t.callee != nil {
		return e.resultOf(t, b)
	}
	fun := e.reduce(t.args[0], b)
	if fun.free && slices.ContainsFunc(fun.alternatives(), (*term).isDeferred) {
		return waiting(t, e.reduceAll(t.args, b))
	}
	args := e.reduceAll(t.args[1:], b)
	var results []*term
	for _, target := range fun.alternatives() {
		call := term{op: opCall, index: t.index, hop: t.hop, callee: target.callee, args: slices.Concat(target.args, args)}
		if target.op != opFunc {
			// Nothing tells a function value that escapes from one that does not.
			if slices.ContainsFunc(args, func(arg *term) bool { return arg.op == opVia }) {
				return opaque
			}
			call.callee, call.args = &callee{path: "?"}, args
		}
		results = append(results, e.resultOf(node(call), nil))
	}
	return choice(results...)
}

func (e *engine) resultOf(t *term, b *binding) *term {
	c := t.callee
	if c.api != nil && (c.api.Does != model.Nothing || c.api.Gives != nil) {
		return e.operate(t, b)
	}
	targets := e.implementations(c)
	if fn := e.functionOf(c); fn != nil {
		targets = []*function{fn}
	}
	var results []*term
	for _, fn := range targets {
		summary := e.summary(fn, t.index)
		if summary == nil || c.purpose == model.EscapesURL && (fn.writesPercent || isUnreadableEscaper(summary)) {
			return e.guess(t, b)
		}
		if fn.writesPercent || (slices.Contains(t.args, setting) || slices.Contains(t.args, one)) && choosesEncoding(summary) {
			return opaque
		}
		hop := &Hop{Kind: Returned, Expr: t.hop.Expr, Name: c.valueName, callee: fn}
		results = append(results, via(hop, e.reduce(summary, e.bind(t.args, b))))
	}
	if len(results) == 0 {
		return e.guess(t, b)
	}
	return choice(results...)
}

// summary returns a result of fn in terms of its parameters, or nil.
func (e *engine) summary(fn *function, index int) *term {
	if e.rawResult(fn, index) == nil {
		return nil
	}
	if fn.summaries == nil {
		fn.summaries = map[int]*term{}
	}
	if fn.summaries[index] == nil {
		fn.summaries[index] = cyclic
		own := fn.results[index]
		result := e.reduceAfresh(own, nil)
		if size := freeSize(result); size > maxSummary && (own.likeness < veryLike || size > maxURLSummary+freeSize(own)) {
			result = opaque
		}
		fn.summaries[index] = result
	}
	return fn.summaries[index]
}

// freeSize counts the terms that a call would copy.
func freeSize(t *term) int {
	size := 0
	if t.free {
		t.visit(func(t *term) bool { size++; return t.free })
	}
	return size
}

// isUnreadableEscaper reports whether a result has percent signs that no known step explains.
func isUnreadableEscaper(summary *term) bool {
	return !summary.has(func(t *term) bool {
		return t.op == opEncode || t.op == opCall && t.callee != nil && t.callee.api.Does != model.Formats
	}) &&
		summary.has(func(t *term) bool { return t.op == opText && strings.HasPrefix(t.text, "%") })
}

// choosesEncoding reports whether a function returns its argument in one of several encodings.
func choosesEncoding(summary *term) bool {
	results := slices.DeleteFunc(summary.alternatives(), func(t *term) bool { return t.op == opText })
	return len(results) > 1 && slices.ContainsFunc(results, func(t *term) bool { return t.op == opEncode })
}

func (e *engine) isStandard(path string) bool {
	// A module's own path need not have a dot.
	m := e.pass.Module
	return isStandardPath(path) && (m == nil || m.Path == "" || !strings.HasPrefix(path+"/", m.Path+"/"))
}

func isStandardPath(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.ContainsAny(first, ".?")
}

// guess returns the result of a call whose body cannot be seen, going by its name and type.
func (e *engine) guess(t *term, b *binding) *term {
	c := t.callee
	var result types.Type
	if c.signature != nil {
		written := t.index - c.signature.Results().Len()
		switch {
		case written < 0:
			result = c.signature.Results().At(t.index).Type()
		case written >= len(t.args):
			return opaque
		case t.value != nil: // a builder
			return concat(e.reduce(t.args[written], b), hole(t.value, ""))
		default:
			return hole(model.FreeText, "")
		}
	}
	if e.isStandard(c.path) && c.literal == nil || !kindOf(elementOf(result)).mayBeText() {
		return opaque
	}
	var texts []*term
	for _, arg := range t.args {
		if arg.op == opText || arg.op == opVia && arg.hop.is(Handover) {
			texts = append(texts, e.reduce(arg, b))
		}
	}
	if c.purpose == model.EscapesURL && len(texts) == 1 {
		hop := &Hop{Kind: Encoder, Expr: t.hop.Expr, Arg: operandOf(texts[0]), guessed: true}
		return encode(hop, codec.Chain{codec.Escape(codec.RFC3986)}, texts[0])
	}
	// Built or encoded text that goes in may well come out again.
	if c.purpose == model.EscapesURL || c.purpose == model.Sanitizes || c.purpose == model.Signs || slices.ContainsFunc(texts, isBuilt) {
		return opaque
	}
	if c.name == "String" || kindOf(result) == kindInterface && c.name == "" {
		return hole(doubtfulText, "")
	}
	return via(&Hop{Kind: Read, Name: keyOr(texts, c.valueName)}, e.anyValue(result, ""))
}

func isBuilt(t *term) bool {
	s := t.shaped()
	return s.encoded || !s.constant && s.holds(codec.GenDelims())
}

// keyOr returns the first constant among a getter's arguments, which names the result, or else name.
func keyOr(args []*term, name string) string {
	for _, arg := range args {
		if key, ok := arg.constant(); ok && key != "" {
			return key
		}
	}
	return name
}
