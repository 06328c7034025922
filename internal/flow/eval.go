package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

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
	value := in.evalDynamic(expr)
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
		in.eval(expr.X)
		in.eval(expr.Y)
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

// constant keeps a constant's parts apart, so that each leads back to its literal.
func (in *interpreter) constant(expr ast.Expr, tv types.TypeAndValue) *term {
	if tv.Value.Kind() != constant.String {
		if r, ok := integer(tv.Value); ok && kindOf(tv.Type) == kindCharacter {
			in.fn.writesPercent = in.fn.writesPercent || r == '%' && in.loopDepth > 0
			return text(string(rune(r)))
		} else if ok && r == 1 {
			return one
		}
		return setting
	}
	if sum, ok := expr.(*ast.BinaryExpr); ok {
		return in.sum(sum)
	}
	value := constant.StringVal(tv.Value)
	if strings.HasPrefix(value, model.FormContentType) {
		in.fn.sendsForm, in.mentionsForm = true, in.mentionsForm || !in.fn.inTest
	} else if strings.HasPrefix(value, "text/") || strings.HasPrefix(value, "application/") {
		in.fn.sendsOther = true
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		return node(term{op: opText, text: value, literal: expr})
	case *ast.Ident:
		return in.namedConstant(expr, expr, value)
	case *ast.SelectorExpr:
		return in.namedConstant(expr, expr.Sel, value)
	}
	return text(value)
}

func integer(value constant.Value) (int64, bool) {
	if value == nil || value.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(value)
}

func (in *interpreter) namedConstant(expr ast.Expr, name *ast.Ident, value string) *term {
	object := in.info.Uses[name]
	t, ok := in.constants[object]
	if !ok {
		t = text(value)
		if definition := in.declarations.Values[object]; definition != nil {
			t = in.eval(definition)
		}
		in.constants[object] = t
	}
	return via(&Hop{Kind: Read, Expr: expr, Name: name.Name, object: object}, t)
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
		base := in.eval(expr.X)
		field := node(term{op: opField, text: expr.Sel.Name, args: []*term{base}, value: model.FreeText})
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
	value := term{op: opField, text: field.Name(), args: []*term{base}, object: field.Origin()}
	if _, api := in.variableAPI(field, owner); api != nil {
		value.value = api.Gives
	}
	return in.read(expr, field, nameOf(expr), owner, node(value))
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
	if position, ok := integer(in.info.Types[expr.Index].Value); ok {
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

func (in *interpreter) composite(expr *ast.CompositeLit) *term {
	t := in.info.TypeOf(expr)
	var underlying types.Type
	if t != nil {
		underlying = pointee(t).Underlying()
	}
	switch underlying := underlying.(type) {
	case *types.Struct:
		return in.structure(expr, t, underlying)
	case *types.Slice, *types.Array, *types.Map:
		_, isMap := underlying.(*types.Map)
		if k := kindOf(elementOf(t)); !isMap && (k == kindCharacter || kindOf(t) == kindText) {
			return opaque
		}
		var items []*term
		for _, element := range expr.Elts {
			items = append(items, in.item(element, isMap))
		}
		list := concat(items...)
		in.containerUse(t, expr, list)
		return list
	}
	return in.structure(expr, nil, nil)
}

func (in *interpreter) item(element ast.Expr, isMap bool) *term {
	pair, keyed := element.(*ast.KeyValueExpr)
	if !keyed {
		value := in.operand(Handover, element)
		in.escape(element, value, "")
		return apply(opItem, value)
	}
	key, value := in.operand(Handover, pair.Key), in.operand(Handover, pair.Value)
	name, _ := key.constant()
	in.escape(pair.Value, value, name)
	if isMap {
		return apply(opItem, value, key)
	}
	return apply(opItem, value)
}

// structure evaluates a struct literal. fields is nil if its type is missing.
func (in *interpreter) structure(expr *ast.CompositeLit, t types.Type, fields *types.Struct) *term {
	result := empty
	hasMethod := false
	var routes []pendingUse
	for i, element := range expr.Elts {
		var field *types.Var
		name := ""
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element, name = pair.Value, nameOf(pair.Key)
			if key, ok := pair.Key.(*ast.Ident); ok && fields != nil {
				field, _ = in.info.Uses[key].(*types.Var)
			}
		} else if fields != nil && i < fields.NumFields() {
			field, name = fields.Field(i), fields.Field(i).Name()
		}
		value := in.operand(Handover, element)
		if field == nil {
			in.escape(element, value, name)
		} else if k := kindOf(field.Type()); k == kindInteger || k == kindFloat {
			continue
		} else {
			in.store(field, t, element, value, true)
		}
		result = node(term{op: opWith, text: name, args: []*term{result, value}})
		if method, isConstant := value.constant(); isConstant {
			hasMethod = hasMethod || model.IsMethod(method)
		} else if value.likeness != unlike && in.hintsOf(name)&model.NamesRoute != 0 {
			routes = append(routes, pendingUse{use: &Use{Slot: model.URL, Evidence: Faint, Expr: element}, text: value})
		}
	}
	for _, route := range routes {
		if hasMethod { // the struct describes a request, whose path may yet be escaped
			in.use(route.use, route.text)
		}
	}
	return result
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
