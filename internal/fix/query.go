package fix

import (
	"bytes"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
)

// StoredQuery returns the fix for the statement u.Query().Set(...), which stores the changed copy in u.
func (e *Editor) StoredQuery(query inspector.Cursor) *Fix {
	call := query.Node().(*ast.CallExpr)
	owner := call.Fun.(*ast.SelectorExpr).X
	if _, isChanged := query.Parent().Node().(*ast.SelectorExpr); !isChanged || !isVariable(owner) {
		return nil
	}
	at := query.Parent().Parent().Parent()
	statement, isStatement := at.Node().(*ast.ExprStmt)
	block, inBlock := at.Parent().Node().(*ast.BlockStmt)
	source, file := e.source(call.Pos())
	if !isStatement || !inBlock || source == nil {
		return nil
	}
	before := source[:file.Offset(statement.Pos())]
	lineStart := bytes.LastIndexByte(before, '\n')
	if lineStart > 0 && before[lineStart-1] == '\r' {
		lineStart--
	}
	// Of several in a row, each would declare the same variable.
	name, changes := "query", 0
	for n := range ast.Preorder(block) {
		if used, ok := n.(*ast.Ident); ok && used.Name == name {
			return nil
		} else if ok && used.Name == "Query" {
			changes++
		}
	}
	newline := before[max(lineStart, 0):]
	if changes > 1 || len(bytes.TrimSpace(newline)) > 0 || e.lookup(name, statement.Pos()) != nil {
		return nil
	}
	d := e.draft("Store the changed query in the URL", false, call)
	d.replace(call.Pos(), call.Pos(), name+" := ")
	d.replace(call.End(), call.End(), string(newline)+name)
	d.replace(statement.End(), statement.End(), string(newline)+types.ExprString(owner)+".RawQuery = "+name+".Encode()")
	return d.finish()
}

// isVariable reports whether expr is a name or a chain of fields, which can be written twice.
func isVariable(expr ast.Expr) bool {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return isVariable(selector.X)
	}
	_, ok := expr.(*ast.Ident)
	return ok
}
