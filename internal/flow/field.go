package flow

import (
	"go/types"
	"net/url"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A struct is never reduced as a whole, which would draw in most of a package.
// A read of a field searches for the one value that it needs.
const (
	maxFieldSearch = 64 // terms
	maxFieldCalls  = 3  // constructors, one within another
)

// A bound is a term that has yet to be reduced, with the binding for its parameters.
type bound struct {
	t *term
	b *binding
}

type fieldSearch struct {
	*engine
	steps int
	calls int
}

// owners lists the structs that t may be: each is an opWith, or something that cannot be seen into.
func (s *fieldSearch) owners(at bound, found []bound) []bound {
	s.allowance--
	if s.steps++; s.steps > maxFieldSearch {
		return append(found, bound{t: opaque})
	}
	t := at.t.bare()
	var within []bound
	switch {
	case t.op == opChoice:
		for _, alternative := range t.args {
			within = append(within, bound{alternative, at.b})
		}
	case t.op == opParam && at.b != nil:
		within = []bound{{t: opaque}}
		if t.index < len(at.b.args) {
			within[0] = bound{at.b.args[t.index], at.b.outer}
		}
	case t.op == opField:
		given, others := s.given(t.text, bound{t.args[0], at.b})
		for _, owner := range others {
			given = append(given, bound{t: s.fieldOfUnknown(t, owner, opaque)})
		}
		for _, owner := range given {
			if owner.t.op == opField && !owner.t.pending && owner.b == nil {
				found = append(found, owner)
			} else {
				found = s.owners(owner, found)
			}
		}
		return found
	case t.op == opParsed, t.op == opCall && t.callee != nil && t.callee.api != nil && t.callee.api.Does == model.ParsesURL:
		return append(found, bound{t: s.reduce(t, at.b)})
	case t.op == opCall && t.callee != nil && s.calls < maxFieldCalls:
		if fn := s.functionOf(t.callee); fn != nil && s.rawResult(fn, t.index) != nil {
			s.calls++
			found = s.owners(bound{fn.results[t.index], s.bind(t.args, at.b)}, found)
			s.calls--
			return found
		}
	}
	if within == nil {
		return append(found, bound{t, at.b})
	}
	for _, alternative := range within {
		found = s.owners(alternative, found)
	}
	return found
}

// given returns the values that a field is seen to be given, and the structs for which none is seen.
func (s *fieldSearch) given(name string, base bound) (values, others []bound) {
	seen := map[bound]bool{}
	for pending := []bound{base}; len(pending) > 0; pending = pending[1:] {
		for _, owner := range s.owners(pending[0], nil) {
			for owner.t.op == opWith && owner.t.text != name && owner.t.args[0].op == opWith {
				owner.t = owner.t.args[0]
			}
			switch {
			case seen[owner]:
			case owner.t.op != opWith:
				others = append(others, owner)
			case owner.t.text == name:
				values = append(values, bound{owner.t.args[1], owner.b})
			default:
				pending = append(pending, bound{owner.t.args[0], owner.b})
			}
			seen[owner] = true
		}
	}
	return values, others
}

// field reduces the field t: to the value that it is given, if that can be seen.
func (e *engine) field(t *term, b *binding) *term {
	given, others := (&fieldSearch{engine: e}).given(t.text, bound{t.args[0], b})
	var values []*term
	for _, at := range given {
		value := e.reduce(at.t, at.b)
		values = append(values, value)
		if value.shaped().constant {
			values = append(values, e.assigned(t.object)...) // a default, perhaps
		}
	}
	unknown := false
	for _, owner := range others {
		if value := e.fieldOfUnknown(t, owner, nil); value != nil {
			values = append(values, value)
		} else {
			unknown = true
		}
	}
	if unknown {
		values = append(values, e.anyField(t))
	}
	return choice(values...)
}

// fieldOfUnknown returns the field t of a constant URL, or of a parameter whose callers may tell more.
func (e *engine) fieldOfUnknown(t *term, owner bound, otherwise *term) *term {
	switch base := owner.t; {
	case base.op == opParsed && base.args[0].shaped().constant:
		return partOfURL(base.args[0].shaped().outline, t.text)
	case base.op == opParsed && base.free:
		return waiting(t, []*term{base})
	case owner.b != nil || t.value != nil || base.op != opParam && (base.op != opField || base.args[0].op != opParam):
	case t.object == nil || t.object.Exported() || len(e.storesOf(t.object)) > 1 || e.isSetByCallers(t.object):
		return waiting(t, append([]*term{base}, t.args[1:]...))
	}
	return otherwise
}

// isSetByCallers reports whether an exported function puts its own parameter in a text field.
func (e *engine) isSetByCallers(field types.Object) bool {
	return kindOf(field.Type()) == kindText && slices.ContainsFunc(e.storesOf(field), func(s store) bool { return s.value.free && e.isExported(s.in) })
}

// printURL returns the text of a url.URL. One that has nothing but a Path is a way to escape a path.
func (e *engine) printURL(call *term, b *binding) *term {
	if owners := (&fieldSearch{engine: e}).owners(bound{call.args[0], b}, nil); len(owners) == 1 {
		switch u := owners[0].t; {
		case u.op == opWith && u.text == "Path" && u.args[0].bare() == empty:
			path := e.reduce(u.args[1], owners[0].b)
			return encode(&Hop{Kind: Encoder, Expr: call.hop.Expr, Arg: operandOf(path)}, codec.Path.Remedy(), path)
		case u.op == opParsed && u.args[0].shaped().constant && call.callee.name == "String":
			return text(u.args[0].shaped().outline)
		}
	}
	return hole(call.callee.api.Gives, "")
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
	if fn := e.functionOf(&callee{object: v}); fn != nil {
		if fn.value != nil {
			return fn.value
		}
		return node(term{op: opFunc, callee: e.calleeOf(v)})
	}
	return e.anyValue(v.Type(), "")
}

// A list field that more places than this store to is a general container, whose instances have little in common.
const maxListStores = 4

// variable returns all that one of the package's fields or variables may hold.
func (e *engine) variable(v *types.Var) *term {
	if value, ok := e.stored[v]; ok {
		return value
	}
	e.stored[v] = cyclic
	var values []*term
	if _, isList := v.Type().Underlying().(*types.Slice); !isList || !v.IsField() || len(e.storesOf(v)) <= maxListStores {
		values = e.storedValues(v, true)
	} else {
		values = []*term{opaque}
	}
	held := choice(values...)
	s := held.shaped()
	switch {
	case s.encoded && held.has(encodesItself):
		held = opaque // it is raw before some call and encoded after
	case len(values) == 0:
		held = e.anyValue(v.Type(), "")
	case e.declarations.Exposed[v] && !s.encoded && !isEncoded(held) && !s.holds(codec.GenDelims()):
		held = choice(held, e.anyValue(v.Type(), ""))
	}
	e.stored[v] = held
	return held
}

func encodesItself(t *term) bool {
	return t.op == opEncode && slices.Contains(t.args[0].alternatives(), cyclic)
}

// assigned returns what the package assigns to a field, leaving out its initial values.
func (e *engine) assigned(field types.Object) []*term {
	values, ok := e.assignments[field]
	if !ok {
		e.assignments[field] = nil // for a value that depends on itself
		values = e.storedValues(field, false)
		e.assignments[field] = values
	}
	return values
}

// storedValues returns what the package puts in a field or variable, with or without initial values.
func (e *engine) storedValues(v types.Object, initial bool) []*term {
	var values []*term
	for _, s := range e.storesOf(v) {
		if initial || !s.initial {
			values = append(values, e.spread(s.value, s.in))
		}
	}
	return values
}
