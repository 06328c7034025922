package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// call evaluates a call and returns count results.
func (in *interpreter) call(expr *ast.CallExpr, count int) []*term {
	results := slices.Repeat([]*term{opaque}, count)
	if in.info.Types[expr.Fun].IsType() {
		results[0] = in.conversion(expr)
		return results
	}
	if name, ok := ast.Unparen(expr.Fun).(*ast.Ident); ok {
		if builtin, ok := in.info.Uses[name].(*types.Builtin); ok {
			results[0] = in.builtin(builtin.Name(), expr)
			return results
		}
	}

	site, receiver := in.resolve(expr)
	c := site.callee
	wasInert := in.inert
	if c != nil && c.api == nil {
		// What a program prints on a line of its own is output, not a message.
		in.inert = c.isInert() && (c.fullName != "fmt.Println" || len(expr.Args) != 1) || wasInert && c.onlyGivesText()
	}
	site.compared = in.comparing && in.inert
	operands := in.arguments(site, receiver)
	defer func() { in.inert = wasInert }()
	if c != nil && c.literal != nil {
		copy(results, in.inline(c.literal, expr, site.args))
		return results
	}
	in.record(site, operands)
	result := func(index int) *term {
		args := site.args
		if c == nil {
			args = append([]*term{site.fun}, args...)
		}
		return node(term{op: opCall, callee: c, index: index, args: args, hop: &Hop{Kind: Returned, Expr: expr}})
	}
	for i := range results {
		results[i] = result(i)
	}
	if c != nil {
		in.effects(site, operands, result)
	}
	return results
}

// resolve finds the function that a call invokes, and its receiver expression if any.
func (in *interpreter) resolve(expr *ast.CallExpr) (site *callSite, receiver ast.Expr) {
	site = &callSite{expr: expr, in: in.fn}
	fun := ast.Unparen(expr.Fun)
	switch generic := fun.(type) {
	case *ast.IndexExpr:
		if in.info.Types[generic.Index].IsType() {
			fun = generic.X
		}
	case *ast.IndexListExpr:
		fun = generic.X
	}
	switch fun := fun.(type) {
	case *ast.FuncLit:
		site.fun = in.literalValue(fun)
	case *ast.Ident:
		object := in.info.Uses[fun]
		if _, isFunc := object.(*types.Func); isFunc || object != nil && in.functions[object] != nil {
			site.callee = in.calleeOf(object)
		} else if v, ok := object.(*types.Var); ok && in.values[v] != nil {
			site.fun = in.values[v]
		} else if object == nil {
			site.callee = in.namedCallee("?", nil, fun.Name)
		}
	case *ast.SelectorExpr:
		switch object := in.info.Uses[fun.Sel].(type) {
		case *types.Func:
			site.callee = in.calleeOf(object)
			if selection := in.info.Selections[fun]; selection != nil && selection.Kind() == types.MethodVal {
				receiver = fun.X
			}
		case nil:
			site.callee, receiver = in.missingCallee(fun)
		}
	}
	if site.callee == nil && site.fun == nil {
		site.fun = in.eval(fun)
	}
	if site.fun != nil && site.fun.bare().op == opFunc {
		known := site.fun.bare()
		site.callee, site.args = known.callee, slices.Clone(known.args)
	}
	return site, receiver
}

// missingCallee describes a function of a missing package, or a method of one of its types.
func (in *interpreter) missingCallee(fun *ast.SelectorExpr) (c *callee, receiver ast.Expr) {
	if pkg := in.qualifierOf(fun); pkg != nil {
		return in.namedCallee(pkg.Path(), nil, fun.Sel.Name), nil
	}
	if name, ok := fun.X.(*ast.Ident); ok {
		if path, typeName := in.writtenType(in.info.Uses[name]); path != "" {
			c = in.namedCallee(path, nil, typeName+"."+fun.Sel.Name)
			c.name, c.purpose = fun.Sel.Name, model.PurposeOf(fun.Sel.Name)
			return c, fun.X
		}
	}
	return in.namedCallee("?", nil, fun.Sel.Name), fun.X
}

// writtenType returns the imported type that a parameter is declared with.
func (in *interpreter) writtenType(object types.Object) (path, name string) {
	written := in.declarations.Types[object]
	if star, ok := written.(*ast.StarExpr); ok {
		written = star.X
	}
	if selector, ok := written.(*ast.SelectorExpr); ok {
		if pkg := in.qualifierOf(selector); pkg != nil {
			return pkg.Path(), selector.Sel.Name
		}
	}
	return "", ""
}

// arguments evaluates a call's arguments into site.args. It returns the
// expression of each, which is nil for a variadic list and for a bound receiver.
func (in *interpreter) arguments(site *callSite, receiver ast.Expr) []ast.Expr {
	operands := make([]ast.Expr, len(site.args), len(site.args)+len(site.expr.Args)+1)
	if receiver != nil {
		site.args, operands = append(site.args, in.eval(receiver)), append(operands, receiver)
	}
	exprs := site.expr.Args
	if len(exprs) == 1 {
		if tuple, ok := in.info.TypeOf(exprs[0]).(*types.Tuple); ok {
			site.args = append(site.args, in.evalAll(exprs, tuple.Len())...)
			return append(operands, make([]ast.Expr, tuple.Len())...)
		}
	}
	signature, _ := in.info.TypeOf(site.expr.Fun).(*types.Signature)
	if signature == nil && site.callee != nil {
		signature = site.callee.signature
	}
	fixed, packs := len(exprs), signature != nil && signature.Variadic() && site.expr.Ellipsis == token.NoPos
	if packs {
		fixed = min(fixed, signature.Params().Len()-1)
	}
	for _, expr := range exprs[:fixed] {
		site.args, operands = append(site.args, in.operand(Handover, expr)), append(operands, expr)
	}
	if !packs {
		return operands
	}
	prints := kindOf(elementOf(signature.Params().At(signature.Params().Len()-1).Type())) == kindInterface
	var items []*term
	for _, expr := range exprs[fixed:] {
		value := in.eval(expr)
		if _, isName := expr.(*ast.Ident); site.callee == nil || site.callee.api == nil || isName && len(items) > 0 || isName && in.startsWithText(site) {
			in.escape(expr, value, "")
		}
		switch {
		case in.inert && site.callee != nil && site.callee.isInert():
		case prints:
			hop := &Hop{Kind: Handover, Expr: expr, Printed: true, untyped: in.kindOf(expr) == kindMissing}
			if in.kindOf(expr) == kindFloat {
				hop.Name = nameOf(expr) // a number is not followed to where it is read
			}
			hop.character = in.kindOf(expr) == kindCharacter && printer(in.info.TypeOf(expr)) == nil
			items = append(items, apply(opItem, via(hop, in.printed(expr, value))))
		default:
			items = append(items, apply(opItem, in.asOperand(Handover, expr, value)))
		}
	}
	site.args = append(site.args, concat(items...))
	return append(operands, nil)
}

// startsWithText reports whether a call's format has text before its first verb.
func (in *interpreter) startsWithText(site *callSite) bool {
	if len(site.args) == 0 {
		return false
	}
	format, _ := site.args[len(site.args)-1].constant()
	return !strings.HasPrefix(format, "%")
}

var printedList = &model.Value{Value: codec.Value{Samples: []string{"[1 2]"}}}

// printed returns the text that fmt's %v makes of a value.
func (in *interpreter) printed(expr ast.Expr, value *term) *term {
	t := in.info.TypeOf(expr)
	if method := printer(t); method != nil {
		return node(term{op: opCall, callee: in.calleeOf(method), args: []*term{value}, hop: &Hop{Kind: Returned, Expr: expr}})
	}
	_, isPointer := types.Unalias(t).(*types.Pointer)
	switch k := kindOf(t); {
	case isPointer:
		return opaque
	case k == kindOther:
		if _, isList := t.Underlying().(*types.Slice); isList {
			return hole(printedList, "")
		}
		return hole(doubtfulText, "")
	}
	return value
}

// effects applies what a call does to its arguments and to control.
func (in *interpreter) effects(site *callSite, operands []ast.Expr, result func(int) *term) {
	c := site.callee
	switch {
	case model.Writes(c.fullName) && len(operands) > 0 && operands[0] != nil:
		isBuilder := in.kindOf(operands[0]) == kindBuilder
		if isBuilder || in.isLocal(operands[0]) && isWritable(in.info.TypeOf(operands[0])) {
			in.assign(operands[0], concat(site.args[0], result(0)), site.expr)
		}
		if !isBuilder {
			in.escape(site.expr, result(0), "")
		}
		return
	case c.api != nil && c.api.Does == model.Empties && len(operands) > 0:
		in.assign(operands[0], empty, nil)
		return
	case c.fullName == "os.Exit", (c.path == "log" || c.path == "testing") && strings.HasPrefix(c.name, "Fatal"):
		in.dead = true
	case c.purpose == model.Signs || strings.HasPrefix(c.path, "crypto/") && c.path != "crypto/rand" && c.path != "crypto/tls":
		in.fn.signs = true
	}
	for i, operand := range operands {
		if operand == nil || c.api != nil {
			continue
		}
		address, isAddress := ast.Unparen(operand).(*ast.UnaryExpr)
		isAddress = isAddress && address.Op == token.AND
		switch t := in.info.TypeOf(operand); {
		case kindOf(t) == kindBuilder && !c.isInert(), isAddress && isWritable(t):
			if c.signature != nil {
				written := result(c.signature.Results().Len() + i)
				if kindOf(t) == kindBuilder {
					written.value = model.Opaque // what an unknown function appends
				}
				in.assign(operand, written, site.expr)
			} else {
				in.assign(operand, in.anyValue(t, nameOf(operand)), site.expr)
			}
		case isAddress && c.path != in.pass.Pkg.Path():
			in.assign(operand, opaque, nil) // a decoder may fill it
		}
	}
}

func (in *interpreter) conversion(expr *ast.CallExpr) *term {
	if len(expr.Args) != 1 {
		return opaque
	}
	value := in.eval(expr.Args[0])
	if in.kindOf(expr) == kindText && in.kindOf(expr.Args[0]) == kindInteger {
		return opaque
	}
	return value
}

func (in *interpreter) builtin(name string, expr *ast.CallExpr) *term {
	if name == "append" && len(expr.Args) > 0 {
		parts := []*term{in.eval(expr.Args[0])}
		isText := in.kindOf(expr.Args[0]) == kindText
		for _, arg := range expr.Args[1:] {
			value := in.operand(Handover, arg)
			if !isText && expr.Ellipsis == token.NoPos {
				in.escape(arg, value, nameOf(expr.Args[0]))
				value = apply(opItem, value)
			}
			parts = append(parts, value)
		}
		return concat(parts...)
	}
	values := in.evalAll(expr.Args, len(expr.Args))
	switch {
	case name == "panic":
		in.dead = true
	case name == "copy" && len(values) == 2:
		in.assign(expr.Args[0], values[1], nil)
	case name == "new" && len(values) == 1 && !in.info.Types[expr.Args[0]].IsType():
		return values[0]
	case name == "new", name == "make" && (in.kindOf(expr) != kindText || len(values) > 2):
		return empty
	}
	return opaque
}
