package flow

import (
	"go/ast"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A limit is a term that says what is known of some text after a check: constants,
// narrowings of anyText, and choices between those.
var anyText = node(term{op: opParam})

func limitTo(value *model.Value) *term {
	return node(term{op: opNarrow, value: value, args: []*term{anyText}})
}

func limitToBytes(alphabet codec.Set) *term {
	return limitTo(&model.Value{Value: codec.Value{Alphabet: alphabet}})
}

// limited returns what value can be within a limit.
func limited(value, limit *term) *term {
	switch {
	case !limit.free:
		return limit
	case limit.op == opNarrow:
		return limit.with(slices.Concat([]*term{limited(value, limit.args[0])}, limit.args[1:])...)
	case limit.op == opChoice:
		alternatives := make([]*term, len(limit.args))
		for i, alternative := range limit.args {
			alternatives[i] = limited(value, alternative)
		}
		return choice(alternatives...)
	}
	return value
}

// rulesOut reports whether a limit is small enough to use, and leaves no way round its checks.
func rulesOut(limit *term) bool {
	return !limit.free || limit.weight < maxWeight && !slices.ContainsFunc(limit.alternatives(), func(t *term) bool { return t.op == opParam })
}

// narrow records that a text is within a limit from here on.
func (in *interpreter) narrow(expr ast.Expr, limit *term) {
	expr = in.checkedText(expr)
	if !in.kindOf(expr).mayBeText() || in.info.Types[expr].Value != nil {
		return
	}
	if in.isLocal(expr) {
		value := limited(in.current(expr), limit)
		in.narrowing(func() { in.assign(expr, value, nil) })
	} else if at, ok := in.placeOf(expr); ok {
		in.narrowPlace(at, limit)
	}
}

// checkedText looks through conversions and changes of case, which keep every delimiter.
func (e *engine) checkedText(expr ast.Expr) ast.Expr {
	for {
		call, ok := ast.Unparen(expr).(*ast.CallExpr)
		if !ok || len(call.Args) != 1 {
			return ast.Unparen(expr)
		}
		if c := e.calledBy(call); !e.info.Types[call.Fun].IsType() && (c == nil || !model.ChangesCase(c.fullName)) {
			return call
		}
		expr = call.Args[0]
	}
}

// current returns the value of a variable without counting as a read of it.
func (in *interpreter) current(expr ast.Expr) *term {
	value := in.eval(expr)
	if value.op == opVia {
		return value.args[0]
	}
	return value
}

var urlMarks = codec.SetOf("?#%")

// narrowed reduces an opNarrow. Built text that may be a URL is left as it is: a check of the whole says little of its parts.
func narrowed(t *term, args []*term) *term {
	to := t.value
	if to == nil {
		to = matching(args[1])
	}
	each := mapAlternatives
	if to.Alphabet.Intersect(urlMarks).IsEmpty() {
		each = mapParts
	}
	return each(args[0], func(t *term) *term {
		if t.op != opHole {
			return t
		}
		value := restricted(*t.value, to.Alphabet)
		value.Doubtful = value.Doubtful || to.Doubtful
		isFree := value.Alphabet.Has(0xff) // though a separator may have been cut out
		if to.Role == model.Unknown && isFree || to.Role == model.WholeURL && value.Role == model.Data && value.Origin != model.File {
			value.Role = to.Role
		}
		return hole(&value, t.text)
	})
}

// restricted returns v as far as it lies in the alphabet.
func restricted(v model.Value, alphabet codec.Set) model.Value {
	v.Alphabet = v.Alphabet.Intersect(alphabet)
	var kept []string
	for _, sample := range v.Samples {
		if alphabet.HasAll(sample) {
			kept = append(kept, sample)
		}
	}
	v.Samples = kept
	return v
}

// matching describes the texts that match a regular expression.
func matching(pattern *term) *model.Value {
	source, ok := pattern.constant()
	if !ok {
		return model.Opaque
	}
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return model.Opaque
	}
	var alphabet codec.Set
	var begins, ends bool
	add := func(low, high rune) {
		for r := low; r <= min(high, utf8.RuneSelf); r++ {
			alphabet = alphabet.Union(codec.SetOf(string(r)))
		}
	}
	var visit func(*syntax.Regexp)
	visit = func(re *syntax.Regexp) {
		switch re.Op {
		case syntax.OpBeginText:
			begins = true
		case syntax.OpEndText:
			ends = true
		case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
			alphabet = codec.AllBytes()
		case syntax.OpLiteral:
			alphabet = alphabet.Union(codec.SetOf(string(re.Rune)))
		case syntax.OpCharClass:
			for i := 0; i < len(re.Rune); i += 2 {
				add(re.Rune[i], re.Rune[i+1])
			}
		}
		for _, sub := range re.Sub {
			visit(sub)
		}
	}
	visit(parsed)
	if !begins || !ends {
		return model.Opaque
	}
	return &model.Value{Value: codec.Value{Alphabet: alphabet}}
}
