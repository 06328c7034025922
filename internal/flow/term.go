package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A term is the value of an expression, as a node of a graph without cycles.
//
// The interpreter makes terms of any op. Reducing a term leaves a deferred op
// only where it waits for a parameter; a term without any is a template.
type term struct {
	op       op
	free     bool     // mentions a parameter of the function that it belongs to
	inFormat bool     // constant text that is written as part of a format
	likeness likeness // of its most URL-like literal
	breadth  uint8    // the hops and choices on the way to its alternatives, up to maxBreadth
	weight   uint16   // of the terms in it that are free, counted as in a tree, up to maxWeight
	pending  bool     // has yet to be reduced
	index    int      // of a parameter or result; of text, its offset in literal
	args     []*term
	text     string // constant text, or the name of a hole or field

	literal *ast.BasicLit
	value   *model.Value
	chain   codec.Chain
	hop     *Hop
	callee  *callee
	object  types.Object

	reduced *term
	shape   *shape
}

type op uint8

const (
	opText   op = iota // constant text
	opHole             // text that is known only by its value
	opConcat           // args in order: the parts of a text, or the items of a list or map
	opChoice           // any one of args
	opVia              // args[0], passing through hop
	opEncode           // args[0] after chain
	opItem             // args[0] as an element, with key args[1] in a map
	opWith             // the struct args[0] with its field text set to args[1]
	opParsed           // the url.URL parsed from args[0]
	opFunc             // the function callee, bound to the receiver args[0] if there is one

	// Deferred ops.
	opParam  // the parameter numbered index
	opGlobal // the package variable object
	opField  // the field text of args[0]; from another package, args[1] if that is not known
	opCall   // the result numbered index of callee, or of the function args[0], on args
	opIndex  // an element of args[0], under key args[1] if there is one
	opKeys   // a key of args[0]
	opSlice  // some part of args[0]
	opNarrow // args[0], known to be like value or else to match the pattern args[1]
)

var (
	empty   = &term{op: opConcat} // no text, no items or no fields
	opaque  = hole(model.Opaque, "")
	cyclic  = hole(model.Opaque, "") // a value that depends on itself
	digits  = hole(model.Digits, "")
	setting = hole(model.Token, "") // a constant that is not text
	one     = hole(model.Token, "") // the constant 1, as a limit on replacements
	float   = hole(model.FloatNumber, "")
)

func (t *term) isDeferred() bool { return t.op >= opParam }

// node completes t from its arguments.
func node(t term) *term {
	t.free, t.pending = t.op == opParam, t.op > opParam
	t.reduced, t.shape, t.likeness = nil, nil, likenessOf(t.op, t.text)
	t.breadth, t.weight = 0, 0
	for _, arg := range t.args {
		if t.op == opVia || t.op == opChoice || t.op == opEncode {
			t.breadth = min(t.breadth+arg.breadth+1, maxBreadth)
		}
		if arg.free {
			t.free, t.weight = true, min(t.weight+arg.weight+1, maxWeight)
		}
		t.likeness = max(t.likeness, arg.likeness)
		t.pending = t.pending || arg.pending
	}
	return &t
}

// with returns a term like t with other arguments.
func (t *term) with(args ...*term) *term {
	switch t.op {
	case opChoice:
		return choice(args...)
	case opConcat:
		return concat(args...)
	}
	if slices.Equal(args, t.args) {
		return t
	}
	changed := *t
	changed.args = args
	return node(changed)
}

func text(s string) *term { return node(term{op: opText, text: s}) }

func hole(value *model.Value, name string) *term { return &term{op: opHole, value: value, text: name} }

func concat(parts ...*term) *term {
	if slices.Contains(parts, empty) {
		parts = slices.DeleteFunc(slices.Clone(parts), func(part *term) bool { return part == empty })
	}
	switch len(parts) {
	case 0:
		return empty
	case 1:
		return parts[0]
	}
	return node(term{op: opConcat, args: parts})
}

func choice(alternatives ...*term) *term {
	distinct := make([]*term, 0, len(alternatives))
	var seen map[*term]bool
	if len(alternatives) > 8 {
		seen = map[*term]bool{}
	}
	for _, t := range alternatives {
		if seen[t] || seen == nil && slices.Contains(distinct, t) {
			continue
		}
		distinct = append(distinct, t)
		if seen != nil {
			seen[t] = true
		}
	}
	switch len(distinct) {
	case 0:
		return opaque
	case 1:
		return distinct[0]
	}
	return node(term{op: opChoice, args: distinct})
}

func via(hop *Hop, t *term) *term { return node(term{op: opVia, hop: hop, args: []*term{t}}) }

func encode(hop *Hop, chain codec.Chain, t *term) *term {
	return node(term{op: opEncode, hop: hop, chain: chain, args: []*term{t}})
}

func apply(op op, args ...*term) *term { return node(term{op: op, args: args}) }

// repeated returns a list of any length. Two items show what lies between them.
func repeated(element *term) *term {
	item := apply(opItem, element)
	return concat(item, item)
}

// bare returns t without the hops around it.
func (t *term) bare() *term {
	for t.op == opVia {
		t = t.args[0]
	}
	return t
}

// constant returns the text of t if it has only one.
func (t *term) constant() (string, bool) {
	if s := t.shaped(); s.constant {
		return s.outline, true
	}
	return "", false
}

// These bound the terms that one operation copies, as each of a series could double them.
const (
	maxBreadth   = 100
	maxRewritten = 2000
)

// rewrite returns t with each term for which replace returns a result replaced.
// It descends through the ops in the set given. A term that is too large becomes unknown.
func rewrite(t *term, through func(op) bool, replace func(*term) *term) *term {
	var done map[*term]*term
	visited := 0
	var visit func(*term) *term
	visit = func(t *term) *term {
		if visited++; visited > maxRewritten || t.breadth == maxBreadth {
			visited = maxRewritten + 1
			return opaque
		}
		if !through(t.op) || len(t.args) == 0 {
			return replace(t)
		}
		if len(t.args) == 1 {
			return t.with(visit(t.args[0]))
		}
		if result, ok := done[t]; ok {
			return result
		}
		args := make([]*term, len(t.args))
		for i, arg := range t.args {
			args[i] = visit(arg)
		}
		if done == nil {
			done = map[*term]*term{}
		}
		done[t] = t.with(args...)
		return done[t]
	}
	if result := visit(t); visited <= maxRewritten {
		return result
	}
	return opaque
}

// mapAlternatives replaces each value that t may be, keeping the hops to it.
func mapAlternatives(t *term, replace func(*term) *term) *term {
	return rewrite(t, func(op op) bool { return op == opVia || op == opChoice }, replace)
}

// mapParts replaces each piece of each value that t may be.
func mapParts(t *term, replace func(*term) *term) *term {
	return rewrite(t, func(op op) bool { return op == opVia || op == opChoice || op == opConcat }, replace)
}

// alternatives lists the values that t may be, without the hops to them.
func (t *term) alternatives() []*term {
	if t = t.bare(); t.op != opChoice {
		return []*term{t}
	}
	var found []*term
	t.visit(func(t *term) bool {
		if t.op == opVia || t.op == opChoice {
			return true
		}
		found = append(found, t)
		return false
	})
	return found
}

// visit calls f once for each term in t, and descends where it returns true.
func (t *term) visit(f func(*term) bool) {
	seen := map[*term]bool{}
	var visit func(*term)
	visit = func(t *term) {
		if seen[t] {
			return
		}
		seen[t] = true
		if f(t) {
			for _, arg := range t.args {
				visit(arg)
			}
		}
	}
	visit(t)
}

// has reports whether match holds for any term in t.
func (t *term) has(match func(*term) bool) bool {
	found := false
	t.visit(func(t *term) bool {
		found = found || match(t)
		return !found
	})
	return found
}
