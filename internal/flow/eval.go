package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/urllint/urllint/internal/flow/bytetable"
	"github.com/urllint/urllint/internal/model"
)

func (e *engine) kindOf(expr ast.Expr) kind { return kindOf(e.info.TypeOf(expr)) }

// maxDepth is as deep as go/parser lets expressions nest.
const maxDepth = 100_000

// eval returns the value of an expression, and records what evaluating it does.
func (in *interpreter) eval(expr ast.Expr) *term {
	tv := in.info.Types[expr]
	if tv.Value != nil {
		return in.constant(expr, tv)
	}
	if tv.IsType() {
		return opaque
	}
	if in.depth++; in.depth > maxDepth {
		panic("an expression is nested too deeply") // unlike an overflow of the stack, this is recovered
	}
	value := in.asChecked(expr, in.evalDynamic(expr))
	in.depth--
	if tv.Type == nil {
		return value
	}
	switch kindOf(tv.Type) {
	case kindInteger:
		return digits
	case kindFloat:
		return float
	}
	return in.project.ofType(tv.Type, value)
}

func (in *interpreter) evalDynamic(expr ast.Expr) *term {
	switch expr := expr.(type) {
	case *ast.Ident:
		return in.identifier(expr, expr)
	case *ast.BasicLit: // in an expression that failed to check
		return in.constant(expr, types.TypeAndValue{Value: constant.MakeFromLiteral(expr.Value, expr.Kind, 0)})
	case *ast.ParenExpr:
		return in.eval(expr.X)
	case *ast.StarExpr:
		return in.eval(in.pointed(expr))
	case *ast.TypeAssertExpr:
		return in.eval(expr.X)
	case *ast.UnaryExpr:
		if expr.Op == token.ARROW {
			return apply(opIndex, in.eval(expr.X))
		}
		return in.eval(expr.X)
	case *ast.BinaryExpr:
		if expr.Op == token.ADD && in.kindOf(expr).mayBeText() {
			return in.sum(expr)
		}
		wasInert, wasComparing := in.inert, in.comparing
		in.comparing = expr.Op == token.EQL || expr.Op == token.NEQ
		in.inert = wasInert || in.comparing
		in.eval(expr.X)
		in.eval(expr.Y)
		in.inert, in.comparing = wasInert, wasComparing
	case *ast.SelectorExpr:
		return in.selector(expr)
	case *ast.IndexExpr:
		return in.element(expr)
	case *ast.IndexListExpr:
		return in.eval(expr.X)
	case *ast.SliceExpr:
		return in.slice(expr)
	case *ast.CallExpr:
		return in.call(expr, 1)[0]
	case *ast.CompositeLit:
		return in.composite(expr)
	case *ast.FuncLit:
		return in.runEscaping(expr)
	}
	return opaque
}

// evalAll returns count values from as many expressions, or from one that has several.
func (in *interpreter) evalAll(exprs []ast.Expr, count int) []*term {
	if len(exprs) == 1 && count > 1 {
		if call, ok := ast.Unparen(exprs[0]).(*ast.CallExpr); ok {
			return in.call(call, count)
		}
	}
	values := slices.Repeat([]*term{opaque}, count)
	for i, expr := range exprs {
		if value := in.eval(expr); i < count {
			values[i] = value
		}
	}
	return values
}

// operand evaluates an expression at a place where a fix could wrap it.
func (in *interpreter) operand(kind HopKind, expr ast.Expr) *term {
	return in.asOperand(kind, expr, in.eval(expr))
}

func (in *interpreter) asOperand(kind HopKind, expr ast.Expr, value *term) *term {
	if value.op == opText && value.literal == expr || !in.kindOf(expr).mayBeText() {
		return value
	}
	return via(&Hop{Kind: kind, Expr: expr}, value)
}

// sum evaluates a + b + ... as one concatenation.
func (in *interpreter) sum(expr *ast.BinaryExpr) *term {
	operands := []ast.Expr{expr.Y}
	for {
		left, ok := expr.X.(*ast.BinaryExpr)
		if !ok || left.Op != token.ADD {
			break
		}
		expr, operands = left, append(operands, left.Y)
	}
	parts := []*term{in.operand(Operand, expr.X)}
	for _, operand := range slices.Backward(operands) {
		part := in.operand(Operand, operand)
		if _, isName := operand.(*ast.Ident); isName {
			in.escape(operand, part, "") // a link within other text
		}
		parts = append(parts, part)
	}
	return concat(parts...)
}

// identifier evaluates a name. expr is the name with its package, if it has one.
func (in *interpreter) identifier(expr ast.Expr, name *ast.Ident) *term {
	switch object := in.info.Uses[name].(type) {
	case *types.Nil:
		return empty
	case *types.Func:
		return in.functionValue(object)
	case *types.Var:
		value := in.values[object]
		switch {
		case in.functions[object] != nil:
			return in.functionValue(object)
		case isGlobal(object):
			value = node(term{op: opGlobal, object: object})
		case value == nil:
			return opaque
		case value.op == opFunc && value.callee.literal != nil:
			in.closureEscapes(value.callee.literal)
		}
		return in.read(expr, object, name.Name, nil, value)
	}
	return opaque
}

func (in *interpreter) functionValue(object types.Object, receiver ...*term) *term {
	c := in.calleeOf(object)
	if fn := in.functions[c.object]; fn != nil && fn.inTest == in.fn.inTest {
		fn.usedAsValue = true
	}
	return node(term{op: opFunc, callee: c, args: receiver})
}

// read marks a value as read from a variable, if it may hold text.
func (in *interpreter) read(expr ast.Expr, v *types.Var, name string, owner types.Type, value *term) *term {
	if !kindOf(elementOf(v.Type())).mayBeText() {
		return value
	}
	safe, segments := in.project.ofVariable(v, owner)
	if safe {
		return setting
	}
	return via(&Hop{Kind: Read, Expr: expr, Name: name, object: v.Origin(), segments: segments}, value)
}

func (in *interpreter) selector(expr *ast.SelectorExpr) *term {
	selection := in.info.Selections[expr]
	if selection == nil {
		if in.info.Uses[expr.Sel] != nil {
			return in.identifier(expr, expr.Sel)
		}
		// The package, or the operand's type, is missing.
		base, value := in.eval(expr.X), model.FreeText
		if in.qualifierOf(expr) != nil {
			value = doubtfulText // most likely a constant
		}
		field := node(term{op: opField, text: expr.Sel.Name, args: []*term{base}, value: value})
		return via(&Hop{Kind: Read, Expr: expr, Name: nameOf(expr)}, field)
	}
	base := in.eval(expr.X)
	field, ok := selection.Obj().(*types.Var)
	switch {
	case selection.Kind() == types.MethodExpr:
		return in.functionValue(selection.Obj())
	case !ok:
		return in.functionValue(selection.Obj(), base)
	}
	if k := kindOf(field.Type()); k == kindInteger || k == kindFloat {
		return opaque // eval goes by the type
	}
	owner := in.ownerOf(expr)
	return in.read(expr, field, in.memberName(owner, field.Name(), nameOf(expr)), owner, in.fieldOf(base, field, owner))
}

// fieldOf returns a field of the struct base, whose type is owner.
func (e *engine) fieldOf(base *term, field *types.Var, owner types.Type) *term {
	value := term{op: opField, text: field.Name(), args: []*term{base}, object: field.Origin()}
	if _, api := e.variableAPI(field, owner); api != nil {
		value.value = api.Gives
	} else if kindOf(elementOf(field.Type())) == kindText && model.TagRestricts(e.tagOf(field, owner)) {
		value = term{op: opNarrow, value: doubtfulText, args: []*term{node(value)}}
	}
	return node(value)
}

// qualifierOf returns the package in a name such as url.Parse, or nil.
func (e *engine) qualifierOf(expr *ast.SelectorExpr) *types.Package {
	name, _ := expr.X.(*ast.Ident)
	if pkg, ok := e.info.Uses[name].(*types.PkgName); ok {
		return pkg.Imported()
	}
	return nil
}

// ownerOf returns the struct type that declares a selected field.
func (e *engine) ownerOf(expr *ast.SelectorExpr) types.Type {
	selection := e.info.Selections[expr]
	if selection == nil {
		return nil
	}
	owner := selection.Recv()
	for _, index := range selection.Index()[:len(selection.Index())-1] {
		if fields, ok := pointee(owner).Underlying().(*types.Struct); ok {
			owner = fields.Field(index).Type()
		}
	}
	return owner
}

func (in *interpreter) element(expr *ast.IndexExpr) *term {
	list := in.eval(expr.X)
	if in.info.Types[expr.Index].IsType() {
		return list // a generic function
	}
	key := in.eval(expr.Index)
	if in.kindOf(expr.X) == kindText {
		return opaque
	}
	element := apply(opIndex, list, key)
	if position, ok := bytetable.Integer(in.info.Types[expr.Index].Value); ok {
		element.index = int(position) + 1
	}
	if name, ok := key.constant(); ok && in.kindOf(expr).mayBeText() {
		return via(&Hop{Kind: Read, Expr: expr, Name: name}, element)
	}
	return element
}

func (in *interpreter) slice(expr *ast.SliceExpr) *term {
	whole := in.eval(expr.X)
	for _, bound := range []ast.Expr{expr.Low, expr.High} {
		if bound != nil {
			in.eval(bound)
		}
	}
	if in.kindOf(expr.X) != kindText || expr.Low == nil && expr.High == nil {
		return whole
	}
	if expr.High != nil && in.info.Types[expr.High].Value != nil {
		if constant.Sign(in.info.Types[expr.High].Value) == 0 {
			return empty
		}
		return via(&Hop{Kind: Truncated, Expr: expr}, apply(opSlice, whole))
	}
	if in.dropsEnd(expr) {
		return via(&Hop{Kind: Altered}, whole)
	}
	return via(&Hop{Kind: Altered}, apply(opSlice, whole))
}

// dropsEnd recognises s[:len(s)-1], which removes a trailing separator.
func (in *interpreter) dropsEnd(expr *ast.SliceExpr) bool {
	high, ok := expr.High.(*ast.BinaryExpr)
	return ok && expr.Low == nil && high.Op == token.SUB && in.info.Types[high.Y].Value != nil && in.mentions(high.X, expr.X)
}

// nameOf returns what the source calls the value of an expression.
func nameOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		// These words mean little without the one before them.
		if name := expr.Sel.Name; name == "Name" || name == "Key" || name == "Path" {
			return nameOf(expr.X) + "_" + name
		}
		return expr.Sel.Name
	case *ast.StarExpr:
		return nameOf(expr.X)
	case *ast.ParenExpr:
		return nameOf(expr.X)
	case *ast.UnaryExpr:
		return nameOf(expr.X)
	}
	return ""
}

func (in *interpreter) elementName(expr *ast.IndexExpr) string {
	if key := in.info.Types[expr.Index].Value; key != nil && key.Kind() == constant.String {
		return constant.StringVal(key)
	}
	return nameOf(expr.X)
}
