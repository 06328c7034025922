// Package doubledecode defines an analyzer that reports text that is decoded a second time.
package doubledecode

import (
	_ "embed"
	"go/ast"
	"go/types"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports text that is decoded a second time.
var Analyzer = check.New("doubledecode", doc, find)

func find(pass *check.Pass) {
	// Removing a call is right only if all that it is given is decoded.
	needed := map[ast.Expr]bool{}
	var faulty []*flow.Placement
	for _, p := range pass.Flow.Placements {
		switch {
		case !p.IsDecoded() || p.Literal != nil:
		case p.Value.Coding != model.Decoded || len(p.Chain()) > 0:
			needed[p.Use.Expr] = true
		case !repeatsUntilDone(p):
			faulty = append(faulty, p)
		}
	}
	for _, p := range faulty {
		witness, breaks := codec.FindWitness(p.Value.Value, nil, p.Position)
		if !breaks {
			continue
		}
		var remedy *fix.Fix
		if p.Use.Call != nil && !needed[p.Use.Expr] && !followsOpenDecoder(pass, p) {
			remedy = pass.Edit.NoDecoder(p.Use.Call)
		}
		pass.Report(p.Use.Site(), mayBeAnotherStruct(pass, p), remedy, "%s is already decoded when %s decodes it: %v", check.Name(p.Expr()), check.API(p.Use), witness)
	}
}

// mayBeAnotherStruct reports whether the first decoder is only a decoding of the same field, later on or in another function.
func mayBeAnotherStruct(pass *check.Pass, p *flow.Placement) bool {
	field := decodedField(pass, p.Use.Call)
	return field != nil && slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool {
		first, _ := hop.Expr.(*ast.CallExpr)
		if hop.Kind != flow.Decoder || decodedField(pass, first) != field {
			return false
		}
		return first.Pos() > p.Use.Call.Pos() || pass.Flow.Declaration(first.Pos()) != pass.Flow.Declaration(p.Use.Call.Pos())
	})
}

// decodedField returns the field that a decoder is given, or nil.
func decodedField(pass *check.Pass, call *ast.CallExpr) types.Object {
	if call != nil && len(call.Args) == 1 {
		if selector, ok := call.Args[0].(*ast.SelectorExpr); ok && pass.TypesInfo.Selections[selector] != nil {
			return pass.TypesInfo.Selections[selector].Obj()
		}
	}
	return nil
}

// followsOpenDecoder reports whether the first decoder is in an exported function.
// Only its callers could show which of the two is the right one.
func followsOpenDecoder(pass *check.Pass, p *flow.Placement) bool {
	for function := range pass.Flow.Cursor(p.Use.Call).Enclosing((*ast.FuncDecl)(nil)) {
		if declaration := function.Node().(*ast.FuncDecl); declaration.Name.IsExported() && !takesRequest(pass, declaration) {
			return slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool { return hop.Kind == flow.Decoder })
		}
	}
	return false
}

func takesRequest(pass *check.Pass, function *ast.FuncDecl) bool {
	return slices.ContainsFunc(function.Type.Params.List, func(param *ast.Field) bool {
		t := pass.TypesInfo.TypeOf(param.Type)
		return t != nil && t.String() == "*net/http.Request"
	})
}

// repeatsUntilDone recognises a loop that decodes its own result, which is no oversight.
func repeatsUntilDone(p *flow.Placement) bool {
	return p.Use.Call != nil && slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool { return hop.Kind == flow.Decoder && hop.Expr == p.Use.Call })
}
