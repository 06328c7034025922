package urlparts

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/urllint/urllint/internal/check"
)

// changedCopies reports changes to the result of URL.Query that nothing reads.
func changedCopies(pass *check.Pass, function ast.Node) {
	for n := range ast.Preorder(function) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		if fn := typeutil.StaticCallee(pass.TypesInfo, call); fn == nil || fn.Name() != "Query" || fn.FullName() != "(*net/url.URL).Query" {
			continue
		}
		if at := pass.Flow.Cursor(call); isChanged(at) || isOnlyChanged(pass, at) {
			pass.Report(call, false, pass.Edit.StoredQuery(at), `%s is a copy, so the change never reaches the URL: "?a=1" is still sent as "?a=1"`, check.Name(call))
		}
	}
}

// isChanged reports whether the values at a cursor are the receiver of Set, Add or Del.
func isChanged(values inspector.Cursor) bool {
	if values.ParentEdgeKind() != edge.SelectorExpr_X || values.Parent().ParentEdgeKind() != edge.CallExpr_Fun {
		return false
	}
	name := values.Parent().Node().(*ast.SelectorExpr).Sel.Name
	return name == "Set" || name == "Add" || name == "Del"
}

// isOnlyChanged recognises q := u.Query(), where every use of q changes it.
func isOnlyChanged(pass *check.Pass, call inspector.Cursor) bool {
	assign, ok := call.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return false
	}
	name, _ := assign.Lhs[0].(*ast.Ident)
	values, ok := pass.TypesInfo.Defs[name].(*types.Var)
	if !ok {
		return false
	}
	changed := false
	for use := range call.Parent().Parent().Preorder((*ast.Ident)(nil)) {
		if pass.TypesInfo.Uses[use.Node().(*ast.Ident)] == values {
			if changed = isChanged(use); !changed {
				return false
			}
		}
	}
	return changed
}
