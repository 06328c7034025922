package urlparts

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

// lostRawPath reports u.Path = f(u.Path) in a function that leaves RawPath alone.
// The old RawPath no longer matches, so the path is encoded afresh.
func lostRawPath(pass *check.Pass, p *flow.Placement) {
	target := p.Use.Target
	if target == nil || p.Value.Origin != model.URLPath || len(p.Chain()) > 0 {
		return
	}
	readsItself := slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool {
		return hop.Kind == flow.Read && hop.Expr != nil && types.ExprString(hop.Expr) == types.ExprString(target)
	})
	if !readsItself {
		return
	}
	// A server often edits a request's path only to route it. One that sets the scheme as well sends it on.
	owner, _ := target.(*ast.SelectorExpr).X.(*ast.SelectorExpr)
	onlyRoutes := owner != nil && types.TypeString(pass.TypesInfo.TypeOf(owner.X), nil) == "*net/http.Request"
	isRepeat := false
	for function := range pass.Flow.Cursor(target).Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		isRepeat = isRepeat || isAssignedBefore(function, target)
		for name := range function.Preorder((*ast.Ident)(nil)) {
			switch name.Node().(*ast.Ident).Name {
			case "RawPath":
				return
			case "Scheme", "Director":
				onlyRoutes = false
			}
		}
	}
	pass.Report(target, onlyRoutes || isRepeat, nil, `%s is changed without RawPath, which loses its escapes: "/a%%2Fb" is sent as "/a/b"`, check.Name(target))
}

// isAssignedBefore reports whether an earlier statement, which is sure to have run, has lost the escapes already.
func isAssignedBefore(function inspector.Cursor, target ast.Expr) bool {
	for at := range function.Preorder((*ast.AssignStmt)(nil)) {
		assign := at.Node().(*ast.AssignStmt)
		if assign.End() <= target.Pos() && target.End() <= at.Parent().Node().End() && types.ExprString(assign.Lhs[0]) == types.ExprString(target) {
			return true
		}
	}
	return false
}
