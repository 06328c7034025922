package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// readings is what the package does with one of its variables, other than put it in a URL.
type readings struct {
	others     []ast.Expr // the reads whose values go elsewhere
	classified bool       // one of them compares it with a constant, or looks it up in a map
	complete   bool       // every declaration that mentions it has been searched
}

// readingsOf searches the declarations that mention v, if that is yet to be done.
func (j *judge) readingsOf(v *types.Var) *readings {
	found := j.readingsSoFar(v)
	if found.complete {
		return found
	}
	found.complete = true
	if isLocalVariable(v) {
		j.searchReads(j.result.Declaration(v.Pos()))
		return found
	}
	for _, fn := range j.entryOf(v).mentioners {
		j.searchReads(j.result.Declaration(fn.node.Pos()))
	}
	return found
}

func (j *judge) readingsSoFar(v *types.Var) *readings {
	if v = v.Origin(); j.reads[v] == nil {
		j.reads[v] = &readings{}
	}
	return j.reads[v]
}

func (j *judge) searchReads(declaration inspector.Cursor) {
	if j.searched[declaration.Node()] {
		return
	}
	j.searched[declaration.Node()] = true
	for at := range declaration.Preorder((*ast.Ident)(nil)) {
		used, ok := j.info.Uses[at.Node().(*ast.Ident)].(*types.Var)
		if !ok || used.Pkg() != j.pass.Pkg || !kindOf(elementOf(used.Type())).mayBeText() {
			continue
		}
		if at.ParentEdgeKind() == edge.SelectorExpr_Sel {
			at = at.Parent()
		}
		if expr := at.Node().(ast.Expr); !j.passed[expr] && j.isOwn(expr) && !j.isIndifferent(at) {
			found := j.readingsSoFar(used)
			found.others, found.classified = append(found.others, expr), found.classified || j.isClassified(at)
		}
	}
}

// isIndifferent reports whether a mention of a variable means the same however its text is encoded.
func (j *judge) isIndifferent(at inspector.Cursor) bool {
	for at.ParentEdgeKind() == edge.IndexExpr_X {
		at = at.Parent()
	}
	switch parent := at.Parent().Node().(type) {
	case *ast.AssignStmt:
		return at.ParentEdgeKind() == edge.AssignStmt_Lhs
	case *ast.KeyValueExpr:
		name, _ := at.Node().(*ast.Ident)
		v, ok := j.info.Uses[name].(*types.Var)
		return ok && v.IsField()
	case *ast.BinaryExpr:
		return j.comparand(parent) == `""`
	case *ast.CallExpr:
		return nameOf(parent.Fun) == "append" && len(parent.Args) > 0 && at.Node() == parent.Args[0]
	}
	return false
}

// isClassified reports whether a read asks which of some known values a variable holds.
func (j *judge) isClassified(at inspector.Cursor) bool {
	if comparison, ok := at.Parent().Node().(*ast.BinaryExpr); ok {
		return j.comparand(comparison) != ""
	}
	isKey := at.ParentEdgeKind() == edge.IndexExpr_Index && at.Parent().ParentEdgeKind() != edge.AssignStmt_Lhs
	return isKey || at.ParentEdgeKind() == edge.SwitchStmt_Tag
}

// comparand returns the constant that a test of equality compares with, in Go's syntax, or nothing.
func (e *engine) comparand(test *ast.BinaryExpr) string {
	if other := e.info.Types[test.Y].Value; other != nil && (test.Op == token.EQL || test.Op == token.NEQ) {
		return other.ExactString()
	}
	return ""
}
