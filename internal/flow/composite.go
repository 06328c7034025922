package flow

import (
	"go/ast"
	"go/types"

	"github.com/urllint/urllint/internal/model"
)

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
