package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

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
			in.narrow(condition.Index, limitTo(model.Opaque))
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
		if isNil == isError(in.info.TypeOf(condition.X)) {
			in.assume(condition.X, true)
		}
	case op == token.EQL && truth, op == token.NEQ && !truth, op == token.GTR && !truth:
		subject := condition.X
		if length, ok := subject.(*ast.CallExpr); ok && nameOf(length.Fun) == "len" && len(length.Args) == 1 {
			if size, ok := bytetable.Integer(in.info.Types[condition.Y].Value); ok && size == 0 {
				in.narrow(length.Args[0], text(""))
			}
		} else if op != token.GTR {
			in.assumeEqual(subject, condition.Y)
		}
	}
}

func (in *interpreter) assumeEqual(a, b ast.Expr) {
	in.assumeOneOf(a, []ast.Expr{b})
	in.assumeOneOf(b, []ast.Expr{a})
}

// assumeOneOf narrows subject to the cases, if all are constants.
func (in *interpreter) assumeOneOf(subject ast.Expr, cases []ast.Expr) {
	if len(cases) == 0 {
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
	in.narrow(subject, choice(texts...))
}

func (in *interpreter) assumeCall(call *ast.CallExpr, truth bool) {
	c := in.calledBy(call)
	if c == nil {
		return
	}
	in.assumeChecker(call, c, truth)
	if len(call.Args) == 0 {
		return
	}
	last := call.Args[len(call.Args)-1]
	switch {
	case c.fullName == "strings.Contains", c.fullName == "strings.ContainsAny", c.fullName == "strings.ContainsRune":
		if in.info.Types[last].Value == nil || truth {
			return
		}
		if bytes, _ := in.eval(last).constant(); len(bytes) == 1 || c.name == "ContainsAny" {
			in.narrow(call.Args[0], limitToBytes(codec.AllBytes().Without(codec.SetOf(bytes))))
		}
	case c.fullName == "strings.HasPrefix":
		in.assumeAddress(call.Args[0], last)
	case !truth:
	case c.fullName == "strings.EqualFold":
		in.assumeEqual(call.Args[0], last)
	case model.IsMatcher(c.fullName):
		pattern := call.Args[0]
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && len(call.Args) == 1 {
			pattern = selector.X
		}
		in.narrow(last, apply(opNarrow, anyText, in.eval(pattern)))
	case c.fullName == "slices.Contains", model.IsValidator(c.fullName), c.purpose == model.Validates, c.purpose == model.Sanitizes && model.NamesCheck(c.name),
		strings.HasPrefix(strings.ToLower(c.name), "contains") && c.path != "strings":
		for _, arg := range call.Args {
			in.narrow(arg, limitTo(model.Opaque))
		}
	}
}

// assumeAddress takes a variable for a URL or a route if the code asks whether it starts like one.
// That is a guess, so it is never a checker's promise.
func (in *interpreter) assumeAddress(subject, prefix ast.Expr) {
	start, _ := in.eval(prefix).constant()
	isAddress := start == "/" || strings.HasPrefix(start, "http")
	if isAddress && in.isLocal(subject) && in.kindOf(subject) == kindText && in.hintsOf(nameOf(subject))&model.NamesFile == 0 {
		in.narrow(subject, limitTo(nestedURL))
	}
}

// noteSources remembers the lookup, call or address that an assignment takes its values from.
func (in *interpreter) noteSources(targets, exprs []ast.Expr) {
	verdict := len(targets) - 1
	if verdict > 0 && in.isMatch(exprs[0]) {
		verdict = 0
	}
	for i, target := range targets {
		name, ok := target.(*ast.Ident)
		if !ok {
			continue
		}
		object := in.info.ObjectOf(name)
		delete(in.sources, object)
		switch source := exprs[min(i, len(exprs)-1)].(type) {
		case *ast.IndexExpr, *ast.CallExpr, *ast.TypeAssertExpr, *ast.UnaryExpr:
			if object != nil && (i == verdict || len(exprs) > 1) {
				if in.sources == nil {
					in.sources = map[types.Object]ast.Expr{}
				}
				in.sources[object] = source
			}
		}
	}
}

// isMatch reports whether expr is a call such as regexp.MatchString, whose verdict is not its last result.
func (e *engine) isMatch(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	c := e.calledBy(call)
	return c != nil && model.IsMatcher(c.fullName)
}
