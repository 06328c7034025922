package flow

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/internal/model"
)

// A binding gives values to the parameters of one function.
type binding struct {
	argument func(index int) *term // returns a reduced term
	// For a call: its arguments as they stand, and the binding for them.
	args  []*term
	outer *binding

	done map[*term]*term
}

// bind returns the binding for a call's arguments, which outer binds in turn.
func (e *engine) bind(args []*term, outer *binding) *binding {
	return &binding{args: args, outer: outer, argument: func(index int) *term {
		if index >= len(args) {
			return opaque
		}
		return e.reduce(args[index], outer)
	}}
}

// reduce carries out every deferred op in t that does not wait for a parameter.
// With a binding, the parameters that are left are those of its arguments.
func (e *engine) reduce(t *term, b *binding) *term {
	if b == nil || !t.free {
		if t.pending && t.reduced == nil {
			t.reduced = e.step(t, nil)
		}
		if t.pending {
			return t.reduced
		}
		return t
	}
	result, ok := b.done[t]
	if !ok {
		result = e.step(t, b)
		if b.done == nil {
			b.done = map[*term]*term{}
		}
		b.done[t] = result
	}
	return result
}

func (e *engine) reduceAll(terms []*term, b *binding) []*term {
	reduced := make([]*term, len(terms))
	for i, t := range terms {
		reduced[i] = e.reduce(t, b)
	}
	return reduced
}

func anyFree(terms []*term) bool {
	return slices.ContainsFunc(terms, func(t *term) bool { return t.free })
}

// waiting returns the deferred term t with reduced arguments that mention a parameter.
func waiting(t *term, args []*term) *term {
	changed := *t
	changed.args = args
	result := node(changed)
	result.pending = false
	return result
}

// These bound the terms that are reduced for one use or one fact. The rest are unknown.
const (
	maxReductions    = 10_000
	maxURLReductions = 400_000 // if it looks like a URL
)

// reduceAfresh reduces t with a new allowance of work.
func (e *engine) reduceAfresh(t *term, b *binding) *term {
	defer func(before int) { e.allowance = before }(e.allowance)
	if e.allowance = maxReductions; t.likeness == veryLike {
		e.allowance = maxURLReductions
	}
	return e.reduce(t, b)
}

func (e *engine) step(t *term, b *binding) *term {
	if e.allowance--; e.allowance < 0 {
		return opaque
	}
	if e.nesting++; e.nesting > maxDepth {
		panic("values depend on each other too deeply") // unlike an overflow of the stack, this is recovered
	}
	result := e.carryOut(t, b)
	e.nesting--
	return result
}

func (e *engine) carryOut(t *term, b *binding) *term {
	switch t.op {
	case opParam:
		return b.argument(t.index)
	case opGlobal:
		return e.global(t.object.(*types.Var))
	case opCall:
		return e.reduceCall(t, b)
	case opField:
		return e.field(t, b)
	case opWith:
		return opaque
	}
	args := e.reduceAll(t.args, b)
	switch {
	case !t.isDeferred():
		return t.with(args...)
	case anyFree(args):
		return waiting(t, args)
	case t.op == opIndex:
		return element(args, t.index)
	case t.op == opKeys:
		return keys(args[0])
	case t.op == opSlice:
		return e.piece(args[0], "", anyPiece)
	}
	return narrowed(t, args)
}

// spread reduces a term of fn for all its callers at once.
func (e *engine) spread(t *term, fn *function) *term {
	if fn.spread == nil {
		values := map[int]*term{}
		fn.spread = &binding{argument: func(index int) *term {
			if values[index] == nil {
				values[index] = cyclic
				var given []*term
				if e.isOpen(fn) {
					given = append(given, e.anyArgument(fn, index))
				}
				for _, site := range e.callersOf(fn) {
					if index < len(site.args) {
						given = append(given, e.spread(site.args[index], site.in))
					}
				}
				values[index] = choice(given...)
			}
			return values[index]
		}}
	}
	return e.reduceAfresh(e.reduceAfresh(t, nil), fn.spread)
}

// opened reduces a term of fn for a caller that cannot be seen.
func (e *engine) opened(t *term, fn *function) *term {
	if fn.open == nil {
		fn.open = &binding{argument: func(index int) *term { return e.anyArgument(fn, index) }}
	}
	return e.reduceAfresh(e.reduceAfresh(t, nil), fn.open)
}

func (e *engine) anyArgument(fn *function, index int) *term {
	param := fn.params[index]
	// The elements that a joiner is given are judged where it is called.
	if fn.signature.Variadic() && index == len(fn.params)-1 && e.hintsOf(param.Name())&model.NamesFreeText == 0 {
		return opaque
	}
	return e.anyValue(param.Type(), "")
}
