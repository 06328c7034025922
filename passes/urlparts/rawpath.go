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

// A pathEdit is u.Path = f(u.Path) in a function that leaves RawPath alone.
// The old RawPath no longer matches, so the path is encoded afresh.
type pathEdit struct {
	target    *ast.SelectorExpr
	ofOwnBase bool
	doubtful  bool
}

func lostRawPaths(pass *check.Pass) {
	var edits []pathEdit
	ofOwnBase := map[ast.Expr]bool{}
	for _, p := range pass.Flow.Placements {
		if edit, ok := pathEditOf(pass, p); ok {
			if edits = append(edits, edit); edit.ofOwnBase && !edit.doubtful {
				ofOwnBase[edit.target] = true
			}
		}
	}
	for _, edit := range edits {
		// A base that several methods extend is a service's address, which seldom has an escape.
		pass.Report(edit.target, edit.doubtful || edit.ofOwnBase && len(ofOwnBase) > 1, nil,
			`%s is changed without RawPath, which loses its escapes: "/a%%2Fb" is sent as "/a/b"`, check.Name(edit.target))
	}
}

func pathEditOf(pass *check.Pass, p *flow.Placement) (edit pathEdit, ok bool) {
	target, _ := p.Use.Target.(*ast.SelectorExpr)
	if p.Use.Slot != model.RawPath || target == nil || p.Value.Origin != model.URLPath || len(p.Chain()) > 0 {
		return edit, false
	}
	readsItself := slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool {
		return hop.Kind == flow.Read && hop.Expr != nil && pass.Flow.Declaration(hop.Expr.Pos()) == pass.Flow.Declaration(target.Pos()) && types.ExprString(hop.Expr) == types.ExprString(target)
	})
	if !readsItself {
		return edit, false
	}
	// A server often edits a request's path only to route it. One that sets the scheme as well sends it on.
	owner, _ := target.X.(*ast.SelectorExpr)
	onlyRoutes := owner != nil && types.TypeString(pass.TypesInfo.TypeOf(owner.X), nil) == "*net/http.Request"
	for function := range pass.Flow.Cursor(target).Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		edit.doubtful = edit.doubtful || isAssignedBefore(function, target) || isOnlyPickedApart(pass.TypesInfo, function, target.X)
		edit.ofOwnBase = edit.ofOwnBase || isOwnBase(pass.TypesInfo, function, target.X)
		for name := range function.Preorder((*ast.Ident)(nil)) {
			switch name.Node().(*ast.Ident).Name {
			case "RawPath":
				return edit, false
			case "Scheme", "Director":
				onlyRoutes = false
			}
		}
	}
	edit.target, edit.doubtful = target, edit.doubtful || onlyRoutes
	return edit, true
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

// isOnlyPickedApart reports whether the function gets the URL from a call, and then uses nothing but its fields.
func isOnlyPickedApart(info *types.Info, function inspector.Cursor, address ast.Expr) bool {
	variable, _ := address.(*ast.Ident)
	if _, isCall := definitionOf(info, function, address).(*ast.CallExpr); !isCall {
		return false
	}
	readsPath := false
	for at := range function.Preorder((*ast.Ident)(nil)) {
		if info.Uses[at.Node().(*ast.Ident)] != info.Uses[variable] {
			continue
		}
		member, _ := at.Parent().Node().(*ast.SelectorExpr)
		if member == nil || info.Selections[member] == nil || info.Selections[member].Kind() != types.FieldVal {
			return false
		}
		readsPath = readsPath || member.Sel.Name == "Path" && member.Pos() > address.Pos()
	}
	return readsPath
}

// definitionOf returns the expression with which the function defines a variable, or nil.
func definitionOf(info *types.Info, function inspector.Cursor, address ast.Expr) ast.Expr {
	variable, _ := address.(*ast.Ident)
	for at := range function.Preorder((*ast.AssignStmt)(nil)) {
		assign := at.Node().(*ast.AssignStmt)
		if first, _ := assign.Lhs[0].(*ast.Ident); first != nil && variable != nil && info.Defs[first] == info.Uses[variable] {
			return assign.Rhs[0]
		}
	}
	return nil
}

// isOwnBase reports whether the function makes the URL of nothing but its receiver, or a client that it is given.
func isOwnBase(info *types.Info, function inspector.Cursor, address ast.Expr) bool {
	definition := definitionOf(info, function, address)
	if definition == nil {
		return false
	}
	var sources []*types.Var
	for n := range ast.Preorder(definition) {
		name, _ := n.(*ast.Ident)
		if v, ok := info.Uses[name].(*types.Var); ok && !v.IsField() {
			sources = append(sources, v)
		}
	}
	return len(sources) == 1 && (sources[0].Kind() == types.RecvVar || sources[0].Kind() == types.ParamVar && types.IsInterface(sources[0].Type()))
}
