package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"github.com/urllint/urllint/internal/flow/bytetable"
	"github.com/urllint/urllint/internal/model"
)

// constant keeps a constant's parts apart, so that each leads back to its literal.
func (in *interpreter) constant(expr ast.Expr, tv types.TypeAndValue) *term {
	if tv.Value.Kind() != constant.String {
		if r, ok := bytetable.Integer(tv.Value); ok && kindOf(tv.Type) == kindCharacter {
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
