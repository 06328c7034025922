package flow

import (
	"go/types"
	"net/url"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A binding gives values to the parameters of one function.
type binding struct {
	argument func(index int) *term // returns a reduced term
	done     map[*term]*term
}

// bind returns the binding for a call's arguments, which outer binds in turn.
func (e *engine) bind(args []*term, outer *binding) *binding {
	return &binding{argument: func(index int) *term {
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

// maxReductions bounds the terms that are reduced for one use or one fact. The rest are unknown.
const maxReductions = 400_000

func (e *engine) step(t *term, b *binding) *term {
	if e.reductions++; e.reductions > maxReductions {
		return opaque
	}
	switch t.op {
	case opParam:
		return b.argument(t.index)
	case opGlobal:
		return e.global(t.object.(*types.Var))
	case opCall:
		return e.reduceCall(t, b)
	case opField:
		return e.field(t, e.reduce(t.args[0], b))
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

// field returns the field t of a struct: the value that it was given, if that can be seen.
func (e *engine) field(t, base *term) *term {
	var values []*term
	for _, owner := range base.alternatives() {
		for owner.op == opWith && owner.text != t.text {
			owner = owner.args[0].bare()
		}
		switch {
		case owner.op == opWith:
			values = append(values, owner.args[1])
			if _, isConstant := owner.args[1].constant(); isConstant {
				values = append(values, e.storedValues(t.object, false)...)
			}
		case owner.op == opChoice:
			values = append(values, e.fieldOfChoice(t, owner))
		case owner.op == opParsed && owner.args[0].shaped().constant:
			values = append(values, partOfURL(owner.args[0].shaped().outline, t.text))
		case owner.free && owner.isDeferred():
			values = append(values, waiting(t, append([]*term{owner}, t.args[1:]...)))
		default:
			values = append(values, e.anyField(t))
		}
	}
	return choice(values...)
}

// fieldOfChoice keeps the work linear where each of many branches sets another field.
func (e *engine) fieldOfChoice(t, owners *term) *term {
	key := fieldKey{owners, t.text}
	if e.fields[key] == nil {
		e.fields[key] = e.field(t, owners)
	}
	return e.fields[key]
}

type fieldKey struct {
	owner *term
	name  string
}

func partOfURL(address, field string) *term {
	if parsed, err := url.Parse(address); err == nil && field == "Path" && parsed.RawPath == "" {
		return text(parsed.Path)
	}
	return opaque
}

// anyField returns the field t of a struct that could be any of its type.
func (e *engine) anyField(t *term) *term {
	switch {
	case len(t.args) > 1:
		return t.args[1]
	case t.value != nil:
		return hole(t.value, "")
	case t.object.Pkg() == e.pass.Pkg:
		return e.variable(t.object.(*types.Var))
	}
	return e.anyValue(t.object.Type(), "")
}

func (e *engine) global(v *types.Var) *term {
	if _, api := e.variableAPI(v, nil); api != nil && api.Gives != nil {
		return hole(api.Gives, "")
	}
	switch {
	case v.Pkg() == e.pass.Pkg:
		return e.variable(v)
	case e.isStandard(pathOf(v)):
		return opaque
	}
	if fn := e.importFunction(v); fn != nil && len(fn.results) > 0 && fn.results[0] != nil && kindOf(elementOf(v.Type())) == kindText {
		return fn.results[0]
	}
	return e.anyValue(v.Type(), "")
}

// variable returns all that one of the package's fields or variables may hold.
func (e *engine) variable(v *types.Var) *term {
	if value, ok := e.stored[v]; ok {
		return value
	}
	e.stored[v] = cyclic
	values := e.storedValues(v, true)
	held := choice(values...)
	s := held.shaped()
	switch {
	case s.encoded && held.has(encodesItself):
		held = opaque // it is raw before some call and encoded after
	case len(values) == 0:
		held = e.anyValue(v.Type(), "")
	case e.declarations.Exposed[v] && !s.encoded && !s.holds(codec.GenDelims()):
		held = choice(held, e.anyValue(v.Type(), ""))
	}
	e.stored[v] = held
	return held
}

func encodesItself(t *term) bool {
	return t.op == opEncode && slices.Contains(t.args[0].alternatives(), cyclic)
}

// storedValues returns what the package puts in a field or variable, with or without initial values.
func (e *engine) storedValues(v types.Object, initial bool) []*term {
	if !initial {
		if e.reading[v] {
			return nil
		}
		e.reading[v] = true
		defer delete(e.reading, v)
	}
	var values []*term
	for _, s := range e.stores[v] {
		if initial || !s.initial {
			values = append(values, e.spread(s.value, s.in))
		}
	}
	return values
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
				for _, site := range fn.callers {
					if index < len(site.args) {
						given = append(given, e.spread(site.args[index], site.in))
					}
				}
				values[index] = choice(given...)
			}
			return values[index]
		}}
	}
	return e.reduce(e.reduce(t, nil), fn.spread)
}

// opened reduces a term of fn for a caller that cannot be seen.
func (e *engine) opened(t *term, fn *function) *term {
	if fn.open == nil {
		fn.open = &binding{argument: func(index int) *term { return e.anyArgument(fn, index) }}
	}
	return e.reduce(e.reduce(t, nil), fn.open)
}

func (e *engine) anyArgument(fn *function, index int) *term {
	param := fn.params[index]
	// The elements that a joiner is given are judged where it is called.
	if fn.variadic && index == len(fn.params)-1 && e.hintsOf(param.Name())&model.NamesFreeText == 0 {
		return opaque
	}
	return e.anyValue(param.Type(), "")
}
