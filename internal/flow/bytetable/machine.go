package bytetable

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// maxSteps bounds the statements run for one byte, which also ends recursion.
const maxSteps = 200

// A machine runs a loop's body for one unit of its input, on constants.
type machine struct {
	info         *types.Info
	declarations Declarations

	input, output ast.Expr
	index         types.Object

	unit     rune
	unitText string
	locals   map[types.Object]constant.Value
	written  string
	result   constant.Value
	steps    int
}

// An ending is the way in which control leaves a statement.
type ending uint8

const (
	falls ending = iota
	breaks
	continues
	returns
	stuck // the statement cannot be followed
)

func (m *machine) block(list []ast.Stmt) ending {
	for _, stmt := range list {
		if how := m.stmt(stmt); how != falls {
			return how
		}
	}
	return falls
}

func (m *machine) stmt(stmt ast.Stmt) ending {
	if m.steps++; m.steps > maxSteps {
		return stuck
	}
	switch stmt := stmt.(type) {
	case nil:
		return falls
	case *ast.BlockStmt:
		return m.block(stmt.List)
	case *ast.BranchStmt:
		if stmt.Label == nil && stmt.Tok == token.CONTINUE {
			return continues
		} else if stmt.Label == nil && stmt.Tok == token.BREAK {
			return breaks
		}
	case *ast.ReturnStmt:
		if m.result = unknown; len(stmt.Results) == 1 {
			m.result = m.eval(stmt.Results[0])
		}
		return returns
	case *ast.IfStmt:
		if m.stmt(stmt.Init) != falls {
			return stuck
		}
		if truth := m.eval(stmt.Cond); truth.Kind() == constant.Bool && constant.BoolVal(truth) {
			return m.stmt(stmt.Body)
		} else if truth.Kind() == constant.Bool {
			return m.stmt(stmt.Else)
		}
	case *ast.SwitchStmt:
		return m.switchStmt(stmt)
	case *ast.RangeStmt:
		return m.rangeStmt(stmt)
	case *ast.AssignStmt:
		if len(stmt.Lhs) == 1 && len(stmt.Rhs) == 1 {
			return m.assign(stmt.Tok, stmt.Lhs[0], stmt.Rhs[0])
		}
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			return m.writingCall(call)
		}
	}
	return stuck
}

func (m *machine) switchStmt(stmt *ast.SwitchStmt) ending {
	if m.stmt(stmt.Init) != falls {
		return stuck
	}
	tag := constant.MakeBool(true)
	if stmt.Tag != nil {
		tag = m.eval(stmt.Tag)
	}
	var chosen []ast.Stmt
clauses:
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			chosen = clause.Body
		}
		for _, expr := range clause.List {
			if equal := compare(tag, token.EQL, m.eval(expr)); equal.Kind() != constant.Bool {
				return stuck
			} else if constant.BoolVal(equal) {
				chosen = clause.Body
				break clauses
			}
		}
	}
	if how := m.block(chosen); how != breaks {
		return how
	}
	return falls
}

// rangeStmt runs an inner loop over the bytes of one rune.
func (m *machine) rangeStmt(stmt *ast.RangeStmt) ending {
	over := m.eval(stmt.X)
	if _, runes := textKind(m.info.TypeOf(stmt.X)); runes || over.Kind() != constant.String {
		return stuck
	}
	for _, b := range []byte(constant.StringVal(over)) {
		m.locals[m.object(stmt.Value)] = constant.MakeInt64(int64(b))
		if how := m.stmt(stmt.Body); how != falls && how != continues {
			return stuck
		}
	}
	return falls
}

func (m *machine) assign(op token.Token, target, value ast.Expr) ending {
	object := m.object(target)
	if _, isLocal := m.locals[object]; op == token.DEFINE || op == token.ASSIGN && isLocal && object != nil {
		m.locals[object] = m.eval(value)
		return falls
	}
	if op == token.ADD_ASSIGN {
		if isText, _ := textKind(m.info.TypeOf(target)); isText {
			return m.write(target, m.eval(value))
		}
	}
	call, ok := value.(*ast.CallExpr)
	if !ok || op != token.ASSIGN || len(call.Args) == 0 || object == nil || m.object(call.Args[0]) != object {
		return stuck
	}
	if m.object(call.Fun) != types.Universe.Lookup("append") {
		return m.writingCall(call)
	}
	for _, arg := range call.Args[1:] {
		if m.write(target, m.asText(arg)) == stuck {
			return stuck
		}
	}
	return falls
}

func (m *machine) writingCall(call *ast.CallExpr) ending {
	switch m.calleeName(call) {
	case "fmt.Fprintf", "fmt.Appendf":
		return m.write(call.Args[0], m.format(call.Args[1:]))
	case "strings.WriteString", "strings.WriteByte", "strings.WriteRune", "strings.Write",
		"bytes.WriteString", "bytes.WriteByte", "bytes.WriteRune", "bytes.Write":
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			return m.write(method.X, m.asText(call.Args[0]))
		}
	}
	return stuck
}

func (m *machine) write(output ast.Expr, text constant.Value) ending {
	if address, ok := output.(*ast.UnaryExpr); ok {
		output = address.X
	}
	if text.Kind() != constant.String || m.object(output) == nil || m.output != nil && m.object(m.output) != m.object(output) {
		return stuck
	}
	m.output = output
	m.written += constant.StringVal(text)
	return falls
}
