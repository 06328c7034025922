package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/flow/bytetable"
	"github.com/urllint/urllint/internal/model"
)

// assume narrows variables to what they can hold where a condition has the given truth.
func (in *interpreter) assume(condition ast.Expr, truth bool) {
	switch condition := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		if condition.Op == token.NOT {
			in.assume(condition.X, !truth)
		}
	case *ast.BinaryExpr:
		in.assumeBinary(condition, truth)
	case *ast.IndexExpr: // allowed[v]
		if truth {
			in.narrow(condition.Index, model.Opaque)
		}
	case *ast.TypeAssertExpr: // what is not a string is most likely a number
		if !truth && condition.Type != nil && in.kindOf(condition.Type) == kindText && in.isLocal(condition.X) {
			in.assign(condition.X, opaque, nil)
		}
	case *ast.Ident:
		object := in.info.Uses[condition]
		if check := in.sources[object]; check != nil {
			delete(in.sources, object) // in case the check is of a variable that was set from this one
			in.assume(check, truth)
			in.sources[object] = check
		}
	case *ast.CallExpr:
		in.assumeCall(condition, truth)
	}
}

func (in *interpreter) assumeBinary(condition *ast.BinaryExpr, truth bool) {
	switch op := condition.Op; {
	case op == token.LAND && truth, op == token.LOR && !truth:
		in.assume(condition.X, truth)
		in.assume(condition.Y, truth)
	case op == token.LAND, op == token.LOR:
		mark := in.mark()
		var outcomes []outcome
		for _, side := range []ast.Expr{condition.X, condition.Y} {
			in.assume(side, truth)
			outcomes = append(outcomes, in.since(mark))
			in.undo(mark)
		}
		in.merge(outcomes)
	case in.info.Types[condition.Y].IsNil():
		// A check has passed if its error is nil, or if its other result is not.
		isNil := (op == token.EQL) == truth
		if isNil == isNamed(in.info.TypeOf(condition.X), "", "error") {
			in.assume(condition.X, true)
		}
	case op == token.EQL && truth, op == token.NEQ && !truth, op == token.GTR && !truth:
		subject := condition.X
		if length, ok := subject.(*ast.CallExpr); ok && nameOf(length.Fun) == "len" && len(length.Args) == 1 {
			if size, ok := bytetable.Integer(in.info.Types[condition.Y].Value); ok && size == 0 && in.canNarrow(length.Args[0]) {
				in.assign(length.Args[0], text(""), nil)
			}
		} else if op != token.GTR {
			in.assumeOneOf(subject, []ast.Expr{condition.Y})
		}
	}
}

// assumeOneOf narrows subject to the cases, if all are constants.
func (in *interpreter) assumeOneOf(subject ast.Expr, cases []ast.Expr) {
	if len(cases) == 0 || !in.canNarrow(subject) {
		return
	}
	var texts []*term
	for _, c := range cases {
		value := in.info.Types[c].Value
		if value == nil || value.Kind() != constant.String {
			return
		}
		texts = append(texts, text(constant.StringVal(value)))
	}
	in.assign(subject, choice(texts...), nil)
}

func (in *interpreter) assumeCall(call *ast.CallExpr, truth bool) {
	object := typeutil.Callee(in.info, call)
	if _, ok := object.(*types.Func); !ok || len(call.Args) == 0 {
		return
	}
	c := in.calleeOf(object)
	last := call.Args[len(call.Args)-1]
	switch {
	case c.fullName == "strings.Contains", c.fullName == "strings.ContainsAny", c.fullName == "strings.ContainsRune":
		if in.info.Types[last].Value == nil || truth {
			return
		}
		if bytes, _ := in.eval(last).constant(); len(bytes) == 1 || c.name == "ContainsAny" {
			in.narrow(call.Args[0], &model.Value{Value: codec.Value{Alphabet: codec.AllBytes().Without(codec.SetOf(bytes))}})
		}
	case c.fullName == "strings.HasPrefix":
		// Code that asks how a text starts takes it for a URL or a route.
		if prefix, _ := in.eval(last).constant(); (prefix == "/" || strings.HasPrefix(prefix, "http")) && in.hintsOf(nameOf(call.Args[0]))&model.NamesFile == 0 {
			in.narrow(call.Args[0], nestedURL)
		}
	case !truth:
	case c.fullName == "regexp.Regexp.MatchString":
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && in.canNarrow(last) {
			in.assign(last, apply(opNarrow, in.current(last), in.eval(selector.X)), nil)
		}
	case c.fullName == "slices.Contains", model.IsValidator(c.fullName), c.purpose == model.Validates, strings.HasPrefix(strings.ToLower(c.name), "contains") && c.path != "strings":
		for _, arg := range call.Args {
			in.narrow(arg, model.Opaque)
		}
	}
}

// noteSources remembers the lookup, call or address that an assignment takes its values from.
func (in *interpreter) noteSources(targets, exprs []ast.Expr) {
	for i, target := range targets {
		name, ok := target.(*ast.Ident)
		if !ok {
			continue
		}
		object := in.info.ObjectOf(name)
		delete(in.sources, object)
		switch source := exprs[min(i, len(exprs)-1)].(type) {
		case *ast.IndexExpr, *ast.CallExpr, *ast.TypeAssertExpr, *ast.UnaryExpr:
			if object != nil && (i == len(targets)-1 || len(exprs) > 1) {
				if in.sources == nil {
					in.sources = map[types.Object]ast.Expr{}
				}
				in.sources[object] = source
			}
		}
	}
}

func (in *interpreter) canNarrow(expr ast.Expr) bool {
	return in.isLocal(expr) && in.kindOf(expr) == kindText
}

// current returns the value of a variable without counting as a read of it.
func (in *interpreter) current(expr ast.Expr) *term {
	value := in.eval(expr)
	if value.op == opVia {
		return value.args[0]
	}
	return value
}

func (in *interpreter) narrow(expr ast.Expr, to *model.Value) {
	if in.canNarrow(expr) {
		in.assign(expr, node(term{op: opNarrow, value: to, args: []*term{in.current(expr)}}), nil)
	}
}

// narrowed reduces an opNarrow. Built text is left as it is: a check of the whole says little of its parts.
func narrowed(t *term, args []*term) *term {
	to := t.value
	if to == nil {
		to = matching(args[1])
	}
	return mapAlternatives(args[0], func(t *term) *term {
		if t.op != opHole {
			return t
		}
		value := restricted(*t.value, to.Alphabet)
		value.Doubtful = value.Doubtful || to.Doubtful
		if to.Role == model.Unknown && value.Alphabet == codec.AllBytes() || to.Role == model.WholeURL && value.Role == model.Data && value.Origin != model.File {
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
