package wrongdecode

import (
	"go/ast"
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

// missingDecoders reports the values of a query that is split by hand, if nothing decodes them.
func missingDecoders(pass *check.Pass) {
	// Pieces that are decoded, or that go back into a URL as they are, are fine.
	handled := map[ast.Expr]bool{}
	for _, p := range pass.Flow.Placements {
		for _, hop := range p.Hops() {
			if hop.Kind&flow.Split != 0 && p.Use.Slot != model.Cut {
				handled[hop.Expr] = true
			}
		}
	}
	witness, _ := codec.FindWitness(codec.Value{Samples: []string{"a b"}}, codec.QueryValue.Remedy(), codec.Verbatim)
	for _, p := range pass.Flow.Placements {
		if p.Use.Slot != model.Cut || p.Use.Call == nil || p.Literal != nil || handled[p.Use.Call] {
			continue
		}
		isQuery := p.Value.Coding == model.QueryEncoded
		isPair := slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool {
			return hop.Kind&(flow.Split|flow.Returned) != 0 && splitsAt(pass, hop.Expr, "&")
		})
		if !isQuery && (!isPair || p.Value.Coding == model.Decoded) {
			continue
		}
		if value := valuePart(pass, p.Use.Call); value != nil {
			pass.Report(value, false, nil, "%s is cut out of a query by hand and never decoded: %v", check.Name(value), witness)
		}
	}
}

func splitsAt(pass *check.Pass, expr ast.Expr, separator string) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return false
	}
	return constantText(pass, call.Args[1]) == separator
}

// constantText returns the value of a string constant, or "".
func constantText(pass *check.Pass, expr ast.Expr) string {
	if value := pass.TypesInfo.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// valuePart returns where the code takes what follows the = of a pair, or nil if it does not.
func valuePart(pass *check.Pass, split *ast.CallExpr) ast.Expr {
	isSecond := func(expr *ast.IndexExpr) bool {
		index := pass.TypesInfo.Types[expr.Index].Value
		return index != nil && index.ExactString() == "1"
	}
	at := pass.Flow.Cursor(split)
	switch parent := at.Parent().Node().(type) {
	case *ast.IndexExpr:
		if isSecond(parent) {
			return parent
		}
	case *ast.AssignStmt:
		if len(parent.Lhs) == 3 && !isBlank(parent.Lhs[1]) {
			return parent.Lhs[1]
		}
		pair, _ := parent.Lhs[0].(*ast.Ident)
		if pair == nil || len(parent.Lhs) != 1 {
			return nil
		}
		for use := range at.Parent().Parent().Preorder((*ast.Ident)(nil)) {
			if use.ParentEdgeKind() == edge.IndexExpr_X && pass.TypesInfo.Uses[use.Node().(*ast.Ident)] == pass.TypesInfo.ObjectOf(pair) {
				if element := use.Parent().Node().(*ast.IndexExpr); isSecond(element) {
					return element
				}
			}
		}
	}
	return nil
}
