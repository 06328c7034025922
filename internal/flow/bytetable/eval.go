package bytetable

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/tools/go/types/typeutil"
)

var unknown = constant.MakeUnknown()

var (
	runeTests = map[string]func(rune) bool{
		"unicode.IsLetter": unicode.IsLetter, "unicode.IsDigit": unicode.IsDigit, "unicode.IsNumber": unicode.IsNumber,
		"unicode.IsSpace": unicode.IsSpace, "unicode.IsPrint": unicode.IsPrint, "unicode.IsControl": unicode.IsControl,
		"unicode.IsUpper": unicode.IsUpper, "unicode.IsLower": unicode.IsLower,
	}
	textFunctions = map[string]func(string) string{
		"strings.ToUpper": strings.ToUpper, "strings.ToLower": strings.ToLower,
		"net/url.QueryEscape": url.QueryEscape, "net/url.PathEscape": url.PathEscape,
		"encoding/hex.EncodeToString": func(s string) string { return fmt.Sprintf("%x", s) },
	}
)

// eval returns the value of an expression, with a byte slice as a string.
func (m *machine) eval(expr ast.Expr) constant.Value {
	if value := m.info.Types[expr].Value; value != nil {
		return value
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return m.eval(expr.X)
	case *ast.Ident:
		if value := m.locals[m.object(expr)]; value != nil && m.object(expr) != nil {
			return value
		}
	case *ast.UnaryExpr:
		if value := m.eval(expr.X); expr.Op == token.NOT && value.Kind() == constant.Bool {
			return constant.UnaryOp(token.NOT, value, 0)
		}
	case *ast.BinaryExpr:
		return binary(m.eval(expr.X), expr.Op, m.eval(expr.Y))
	case *ast.IndexExpr:
		if m.index != nil && m.object(expr.Index) == m.index && m.object(expr.X) == m.object(m.input) {
			return constant.MakeInt64(int64(m.unitText[0]))
		}
		list := m.eval(expr.X)
		if i, ok := Integer(m.eval(expr.Index)); ok && list.Kind() == constant.String && i >= 0 && int(i) < len(constant.StringVal(list)) {
			return constant.MakeInt64(int64(constant.StringVal(list)[i]))
		}
	case *ast.CompositeLit:
		if isText, _ := textKind(m.info.TypeOf(expr)); isText && len(expr.Elts) == 1 {
			return m.asText(expr.Elts[0])
		}
	case *ast.CallExpr:
		return m.call(expr)
	}
	return unknown
}

// Integer returns a constant as a number, or false if it is nil or no integer.
func Integer(value constant.Value) (int64, bool) {
	if value == nil || value.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(value)
}

func compare(x constant.Value, op token.Token, y constant.Value) constant.Value {
	if x.Kind() == constant.Unknown || x.Kind() != y.Kind() {
		return unknown
	}
	return constant.MakeBool(constant.Compare(x, op, y))
}

func binary(x constant.Value, op token.Token, y constant.Value) constant.Value {
	if decisive := constant.MakeBool(op == token.LOR); (op == token.LOR || op == token.LAND) && (x == decisive || y == decisive) {
		return decisive
	}
	if x.Kind() == constant.Unknown || x.Kind() != y.Kind() {
		return unknown
	}
	switch n, isInteger := Integer(y); op {
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return compare(x, op, y)
	case token.SHL, token.SHR:
		if isInteger && n >= 0 && n < 64 {
			return constant.Shift(x, op, uint(n))
		}
	case token.QUO, token.REM:
		if isInteger && n != 0 {
			return constant.BinaryOp(x, map[token.Token]token.Token{token.QUO: token.QUO_ASSIGN, token.REM: token.REM}[op], y)
		}
	case token.SUB:
		// A negative difference would wrap around in a byte.
		if difference := constant.BinaryOp(x, op, y); isInteger && constant.Sign(difference) >= 0 {
			return difference
		}
	default:
		return constant.BinaryOp(x, op, y)
	}
	return unknown
}

func isByte(t types.Type) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Kind() == types.Byte
}

// asText returns what is appended when an expression is written to a builder.
func (m *machine) asText(expr ast.Expr) constant.Value {
	value := m.eval(expr)
	n, ok := Integer(value)
	switch {
	case !ok:
		return value
	case isByte(m.info.TypeOf(expr)):
		return constant.MakeString(string([]byte{byte(n)}))
	}
	return constant.MakeString(string(rune(n)))
}

// calleeName returns the package and name of a call's function, without any receiver.
func (m *machine) calleeName(call *ast.CallExpr) string {
	if fn := typeutil.StaticCallee(m.info, call); fn != nil && fn.Pkg() != nil && len(call.Args) > 0 {
		return fn.Pkg().Path() + "." + fn.Name()
	}
	return ""
}

func (m *machine) call(call *ast.CallExpr) constant.Value {
	if len(call.Args) == 0 {
		return unknown
	}
	first := m.eval(call.Args[0])
	n, isInteger := Integer(first)
	if tv := m.info.Types[call.Fun]; tv.IsType() {
		if isText, _ := textKind(tv.Type); isText && isInteger {
			return constant.MakeString(string(rune(n)))
		} else if isByte(tv.Type) && isInteger {
			return constant.MakeInt64(int64(byte(n)))
		}
		return first
	}
	name := m.calleeName(call)
	if test := runeTests[name]; test != nil && isInteger {
		return constant.MakeBool(test(rune(n)))
	}
	if first.Kind() == constant.String {
		text, last := constant.StringVal(first), m.asText(call.Args[len(call.Args)-1])
		switch {
		case textFunctions[name] != nil:
			return constant.MakeString(textFunctions[name](text))
		case name == "fmt.Sprintf":
			return m.format(call.Args)
		case last.Kind() != constant.String:
		case name == "strings.ContainsRune", name == "strings.Contains":
			return constant.MakeBool(strings.Contains(text, constant.StringVal(last)))
		case name == "strings.IndexByte", name == "strings.IndexRune", name == "strings.Index", name == "bytes.IndexByte":
			return constant.MakeInt64(int64(strings.Index(text, constant.StringVal(last))))
		}
	}
	return m.declaredCall(call)
}

// declaredCall runs a function of the same package, such as shouldEscape(c).
func (m *machine) declaredCall(call *ast.CallExpr) constant.Value {
	fn := typeutil.StaticCallee(m.info, call)
	if fn == nil || fn.Signature().Params().Len() != len(call.Args) {
		return unknown
	}
	declaration := m.declarations.Function(fn)
	if declaration == nil || declaration.Body == nil {
		return unknown
	}
	for i, arg := range call.Args {
		m.locals[fn.Signature().Params().At(i)] = m.eval(arg)
	}
	if m.stmt(declaration.Body) != returns {
		return unknown
	}
	return m.result
}

func (m *machine) format(exprs []ast.Expr) constant.Value {
	var operands []any
	for _, expr := range exprs {
		value := m.eval(expr)
		if n, ok := Integer(value); ok {
			operands = append(operands, n)
		} else if value.Kind() == constant.String {
			operands = append(operands, constant.StringVal(value))
		} else {
			return unknown
		}
	}
	if len(operands) > 0 {
		if format, ok := operands[0].(string); ok {
			return constant.MakeString(fmt.Sprintf(format, operands[1:]...))
		}
	}
	return unknown
}
