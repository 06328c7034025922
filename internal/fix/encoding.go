package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/flow"
)

var escapers = map[codec.Dialect]string{codec.GoQuery: "QueryEscape", codec.GoSegment: "PathEscape"}

// Encoding returns the fix that carries out a fault's plan.
func (e *Editor) Encoding(fault *flow.Fault) *Fix {
	if fault.Plan == nil {
		return nil
	}
	changes := fault.Plan.Changes
	d := e.draft(title(changes[len(changes)-1]), fault.Plan.Safe, fault.At)
	var removed ast.Node
	for _, change := range slices.Backward(changes) {
		switch stage := change.Stage; {
		case removed != nil && removed.Pos() <= stage.Expr.Pos() && stage.Expr.End() <= removed.End():
		case len(stage.Chain) == 0:
			d.wrap(stage, change.Chain)
		case len(change.Chain) > 0:
			d.swap(stage, change.Chain)
		default:
			if assignment, ok := d.idleAssignment(stage, changes); ok {
				d.removeStatement(assignment)
				removed = assignment.Node()
			} else {
				d.unwrap(stage)
			}
		}
	}
	return d.finish()
}

func title(change flow.Change) string {
	if len(change.Chain) == 0 {
		return "Remove the extra escaping"
	}
	how := "url.URL.EscapedPath"
	if name, ok := escapers[change.Chain[0].Dialect]; ok {
		how = "url." + name
	}
	if len(change.Chain) > 1 {
		how += " and %20 for a space"
	}
	if len(change.Stage.Chain) == 0 {
		return "Escape with " + how
	}
	return "Use " + how + " instead"
}

// spell returns the text that goes on each side of a string to apply the chain to it.
func (d *draft) spell(chain codec.Chain, at token.Pos) (before, after string) {
	for _, step := range chain {
		var open string
		closing := ")"
		switch name, isFunction := escapers[step.Dialect]; {
		case step.IsReplacement():
			open = d.qualifier("strings", at) + "ReplaceAll("
			closing = ", " + strconv.Quote(step.Pairs[0]) + ", " + strconv.Quote(step.Pairs[1]) + ")"
		case isFunction:
			open = d.qualifier("net/url", at) + name + "("
		default:
			open, closing = "(&"+d.qualifier("net/url", at)+"URL{Path: ", "}).EscapedPath()"
		}
		before, after = open+before, after+closing
	}
	return before, after
}

func (d *draft) wrap(stage *flow.Stage, chain codec.Chain) {
	expr := stage.Expr
	if selector, ok := expr.(*ast.SelectorExpr); ok && chain[0].Dialect == codec.GoPath && d.isURLPath(selector) {
		d.replace(selector.Sel.Pos(), selector.Sel.End(), "EscapedPath()")
		return
	}
	before, after := d.spell(chain, expr.Pos())
	t := d.pass.TypesInfo.TypeOf(expr)
	if stage.Printed {
		open, closing := d.printing(stage, t)
		d.around(expr, expr, before+open, closing+after)
		return
	}
	before, after = d.converting(t, t, before, after, expr.Pos())
	d.around(expr, expr, before, after)
}

func (d *draft) isURLPath(selector *ast.SelectorExpr) bool {
	field, ok := d.pass.TypesInfo.Uses[selector.Sel].(*types.Var)
	if !ok || field.Name() != "Path" || field.Pkg() == nil || field.Pkg().Path() != "net/url" {
		return false
	}
	tv := d.pass.TypesInfo.Types[selector.X]
	method, _, _ := types.LookupFieldOrMethod(tv.Type, tv.Addressable(), nil, "EscapedPath")
	return method != nil
}

func isString(t types.Type) bool {
	return t != nil && (types.Identical(t, types.Typ[types.String]) || types.Identical(t, types.Typ[types.UntypedString]))
}

func isText(t types.Type) bool {
	if t == nil {
		return false
	}
	slice, isSlice := t.Underlying().(*types.Slice)
	return isString(t.Underlying()) || isSlice && types.Identical(slice.Elem(), types.Typ[types.Byte])
}

// converting adds what makes a string of a value of type from, and a value of type to of the result.
func (d *draft) converting(from, to types.Type, before, after string, at token.Pos) (string, string) {
	d.failed = d.failed || !isText(from) || !isText(to)
	if !d.failed && !isString(from) {
		before, after = before+d.typeName(types.Typ[types.String], at)+"(", ")"+after
	}
	if !d.failed && !isString(to) {
		before, after = d.typeName(to, at)+"("+before, after+")"
	}
	return before, after
}

// printing returns what makes the string that package fmt would print for an operand.
func (d *draft) printing(stage *flow.Stage, t types.Type) (before, after string) {
	verb, at := "%v", stage.Expr.Pos()
	if stage.Verb != nil {
		verb = stage.Verb.Text
	}
	if t == nil || t == types.Typ[types.Invalid] {
		d.failed = true
		return "", ""
	}
	has := func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
		_, isMethod := method.(*types.Func)
		return isMethod
	}
	letter := verb[strings.LastIndexAny(verb, "%]")+1:]
	prints := has("String") || has("Error") || has("Format")
	switch {
	case (letter == "s" || letter == "v") && isString(t):
		return "", ""
	case !prints && isText(t) && (letter == "s" || letter == "v" && isString(t.Underlying())):
		return d.typeName(types.Typ[types.String], at) + "(", ")"
	case letter == "s" && prints, letter == "v":
		return d.qualifier("fmt", at) + "Sprint(", ")"
	case letter == "s":
		return d.qualifier("fmt", at) + `Sprintf("%s", `, ")"
	}
	// The verb moves to the operand, which is only right if the format is this call's own.
	call, ok := d.result.Cursor(stage.Expr).Parent().Node().(*ast.CallExpr)
	if !ok || stage.Verb.Literal == nil || !slices.Contains(call.Args, ast.Expr(stage.Verb.Literal)) || strings.ContainsAny(verb, "[*") {
		d.failed = true
		return "", ""
	}
	d.inLiteral(stage.Verb.Literal, Splice{stage.Verb.Offset, len(verb), "%s"})
	return d.qualifier("fmt", at) + "Sprintf(" + strconv.Quote(verb) + ", ", ")"
}

func (d *draft) swap(stage *flow.Stage, chain codec.Chain) {
	info := d.pass.TypesInfo
	if name := d.urlFunctionName(stage.Expr); name != nil && escapers[chain[0].Dialect] != "" {
		if wanted := escapers[chain[0].Dialect]; name.Name != wanted {
			d.replace(name.Pos(), name.End(), wanted)
		}
		before, after := d.spell(chain[1:], stage.Expr.Pos())
		d.around(stage.Expr, stage.Expr, before, after)
		return
	}
	before, after := d.spell(chain, stage.Expr.Pos())
	before, after = d.converting(info.TypeOf(stage.Arg), info.TypeOf(stage.Expr), before, after, stage.Expr.Pos())
	d.around(stage.Expr, stage.Arg, before, after)
}

// urlFunctionName returns the name in a direct call of a function of net/url, or nil.
func (e *Editor) urlFunctionName(expr ast.Expr) *ast.Ident {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return nil
	}
	fn := typeutil.StaticCallee(e.pass.TypesInfo, call)
	if fn == nil || fn.Pkg() == nil || fn.Pkg().Path() != "net/url" || fn.Signature().Recv() != nil {
		return nil
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := call.Fun.(*ast.Ident)
	return name
}

func (d *draft) unwrap(stage *flow.Stage) {
	from, to := d.pass.TypesInfo.TypeOf(stage.Arg), d.pass.TypesInfo.TypeOf(stage.Expr)
	before, after := "", ""
	if from == nil || to == nil || !types.Identical(from, to) {
		before, after = d.converting(from, to, "", "", stage.Expr.Pos())
	} else if _, isSum := stage.Arg.(*ast.BinaryExpr); isSum {
		switch d.result.Cursor(stage.Expr).Parent().Node().(type) {
		case *ast.SliceExpr, *ast.IndexExpr, *ast.SelectorExpr:
			before, after = "(", ")"
		}
	}
	d.around(stage.Expr, stage.Arg, before, after)
}

// idleAssignment returns the statement x = f(x), if the changes would leave it as x = x.
func (d *draft) idleAssignment(stage *flow.Stage, changes []flow.Change) (inspector.Cursor, bool) {
	at := d.result.Cursor(stage.Expr).Parent()
	assign, ok := at.Node().(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
		return at, false
	}
	value := stage.Expr
	for _, change := range slices.Backward(changes) {
		if change.Stage.Expr == value && len(change.Chain) == 0 {
			value = change.Stage.Arg
		}
	}
	return at, sameText(value, assign.Lhs[0])
}

func sameText(a, b ast.Expr) bool {
	return types.ExprString(a) == types.ExprString(b)
}
