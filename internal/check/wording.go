package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/flow"
)

const maxName = 48

// A getter's argument names what it gets, and so is no secret.
var (
	getter   = regexp.MustCompile(`(?i)^(?:get|getenv|lookupenv|\w*value|\w*param|params|query|byname)$`)
	plainKey = regexp.MustCompile(`^"[\w.-]{1,32}"$`)
)

// Name returns a short name for an expression. It leaves out the text of literals, which may be secret.
func Name(expr ast.Expr) string {
	if name := spell(expr, false); len(name) <= maxName && name != "…" {
		return name
	}
	if call, ok := expr.(*ast.CallExpr); ok && len(spell(call.Fun, false)) <= maxName {
		return spell(call.Fun, false) + "(…)"
	}
	return "this value"
}

func spell(expr ast.Expr, isKey bool) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return strings.Replace(expr.Name, "_Cfunc_", "C.", 1) // go vet sees what cgo has rewritten
	case *ast.BasicLit:
		if expr.Kind == token.INT && isKey || isKey && plainKey.MatchString(expr.Value) {
			return expr.Value
		}
	case *ast.ParenExpr:
		return spell(expr.X, isKey)
	case *ast.BinaryExpr:
		if _, isLong := expr.X.(*ast.BinaryExpr); !isLong {
			return spell(expr.X, false) + " " + expr.Op.String() + " " + spell(expr.Y, false)
		}
	case *ast.StarExpr:
		return "*" + spell(expr.X, false)
	case *ast.SelectorExpr:
		return spell(expr.X, false) + "." + expr.Sel.Name
	case *ast.IndexExpr:
		return spell(expr.X, false) + "[" + spell(expr.Index, true) + "]"
	case *ast.SliceExpr:
		return spell(expr.X, false) + "[…]"
	case *ast.TypeAssertExpr:
		return spell(expr.X, false)
	case *ast.ArrayType:
		return "[]" + spell(expr.Elt, false)
	case *ast.CallExpr:
		function := spell(expr.Fun, false)
		args := make([]string, len(expr.Args))
		for i, arg := range expr.Args {
			args[i] = spell(arg, getter.MatchString(function[strings.LastIndexByte(function, '.')+1:]))
		}
		return function + "(" + strings.Join(args, ", ") + ")"
	}
	return "…"
}

// Place names where a value lands, such as `query value "to"`.
func Place(p *flow.Placement) string {
	switch position := p.Position; {
	case p.IsMySQL() && position == codec.Verbatim:
		return "the credentials of a MySQL DSN"
	case p.IsInPlainDSN() && position == codec.Verbatim:
		return "a DSN of keywords and values"
	case position == codec.Verbatim:
		return API(p.Use)
	case p.Key != "" && plainKey.MatchString(`"`+p.Key+`"`):
		return fmt.Sprintf("%v %q", position, p.Key)
	default:
		return "a " + position.String()
	}
}

// API names the function or field that takes a text, such as url.Values.Set.
func API(use *flow.Use) string { return path.Base(use.API) }
