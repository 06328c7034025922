package flow

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// items returns the elements of a list, if it has just one form.
func items(list *term) ([]*term, bool) {
	switch list = list.bare(); list.op {
	case opItem:
		return list.args[:1:1], true
	case opConcat:
		var all []*term
		for _, part := range list.args {
			some, ok := items(part)
			if all = append(all, some...); !ok || len(all) > maxRewritten {
				return nil, false
			}
		}
		return all, true
	}
	return nil, false
}

// element reduces an opIndex. position is one more than a constant index, or zero.
func element(args []*term, position int) *term {
	key, keyed := "", false
	if len(args) > 1 {
		key, keyed = args[1].constant()
	}
	return mapAlternatives(args[0], func(list *term) *term {
		if position > 0 {
			if all, ok := items(list); ok && position <= len(all) && !list.has(isMapItem) {
				return all[position-1]
			}
		}
		if last := list.lastPart(); keyed && isMapItem(last) {
			if own, ok := last.args[1].constant(); ok && own == key {
				return last.args[0] // it has replaced any other
			}
		}
		return gather(list, func(item *term) *term {
			if keyed && isMapItem(item) {
				if own, ok := item.args[1].constant(); ok && own != key {
					return nil
				}
			}
			return item.args[0]
		})
	})
}

func (t *term) lastPart() *term {
	if t.op == opConcat && t != empty {
		return t.args[len(t.args)-1]
	}
	return t
}

func isMapItem(t *term) bool { return t.op == opItem && len(t.args) > 1 }

func keys(list *term) *term {
	return gather(list, func(item *term) *term {
		if isMapItem(item) {
			return item.args[1]
		}
		return digits
	})
}

// gather returns the choice of what pick takes from each item. A hole stands for its own elements.
func gather(list *term, pick func(item *term) *term) *term {
	var found []*term
	list.visit(func(t *term) bool {
		switch {
		case t.op == opConcat, t.op == opChoice, t.op == opVia && t.bare().op != opHole:
			return true
		case t.op != opItem:
			found = append(found, t)
		default:
			if picked := pick(t); picked != nil {
				found = append(found, picked)
			}
		}
		return false
	})
	return choice(found...)
}

// join returns the elements of a list with a separator between them.
func join(list, separator *term, call ast.Expr) *term {
	type key struct {
		list *term
		last bool
	}
	done := map[key]*term{}
	// Where no expression gives one element, the call stands for it, though it cannot be wrapped.
	each := func(element *term) *term { return via(&Hop{Kind: Operand | Altered, Expr: call}, element) }
	var visit func(*term, bool) *term
	visit = func(t *term, last bool) *term {
		if done[key{t, last}] != nil {
			return done[key{t, last}]
		}
		var result *term
		switch inner := t.bare(); inner.op {
		case opConcat, opChoice:
			parts := make([]*term, len(inner.args))
			for i, part := range inner.args {
				parts[i] = visit(part, last && (inner.op == opChoice || i == len(parts)-1))
			}
			result = inner.with(parts...)
		case opItem:
			if result = printedAny(inner.args[0]); operandOf(result) == nil && (result.op != opVia || !result.hop.is(Handover)) {
				result = each(result)
			}
		default:
			result = concat(each(t), separator, each(t))
		}
		if op := t.bare().op; !last && op != opConcat && op != opChoice {
			result = concat(result, separator)
		}
		done[key{t, last}] = result
		return result
	}
	return visit(list, true)
}

// A cut says which part of a text is taken.
type cut uint8

const (
	anyPiece   cut = iota
	wholePiece     // what lies between two separators
	afterPiece     // all that follows the first separator
)

// split reduces a call such as strings.Split or strings.Cut.
func (e *engine) split(call *term, args []*term) *term {
	separator := " "
	if len(args) > 1 {
		separator, _ = args[1].constant()
	}
	hop := &Hop{Kind: Split | Altered, Expr: call.hop.Expr}
	part := func(which cut) *term { return apply(opItem, via(hop, e.piece(args[0], separator, which))) }
	switch {
	case call.callee.api.Does == model.Cuts && call.index == 0:
		return part(wholePiece).args[0]
	case call.callee.api.Does == model.Cuts:
		return part(afterPiece).args[0]
	case len(args) > 2:
		return concat(part(wholePiece), part(afterPiece))
	}
	return repeated(part(wholePiece).args[0])
}

// piece returns some part of a text.
func (e *engine) piece(t *term, separator string, which cut) *term {
	// What code cuts out of a URL by hand may or may not be encoded.
	ofURL := strings.ContainsAny(separator, "&=?")
	for named := t; named.op == opVia; named = named.args[0] {
		ofURL = ofURL || e.hintsOf(named.hop.Name)&(model.NamesURL|model.NamesQuery) != 0
	}
	return rewrite(t, func(op op) bool { return op == opVia || op == opChoice || op == opEncode }, func(t *term) *term {
		switch {
		case t.op == opText && which == wholePiece && separator != "":
			var parts []*term
			for _, part := range slices.Compact(strings.Split(t.text, separator)) {
				parts = append(parts, text(part))
			}
			return choice(parts...)
		case t.op != opHole:
			return opaque
		}
		value := pieceOfValue(*t.value, separator, which)
		if value.Coding == model.Plain && (ofURL || value.Alphabet.IsEmpty()) {
			return opaque
		}
		return hole(&value, t.text)
	})
}

func pieceOfValue(v model.Value, separator string, which cut) model.Value {
	if v.Coding.IsEncoded() {
		v.Value = model.FreeText.Value
		switch {
		case v.Role == model.WholeURL && separator == "?" && which == afterPiece:
			v.Role, v.Coding = model.WholeQuery, model.QueryEncoded
		case separator == "", separator == "&", separator == "?", separator == "#":
		default:
			v.Role = model.Data
		}
		return v
	}
	if which == wholePiece && len(separator) == 1 {
		v = restricted(v, codec.AllBytes().Without(codec.SetOf(separator)))
		if separator == "/" && v.Role == model.WholePath {
			v.Role = model.Data
		}
	}
	return v
}
