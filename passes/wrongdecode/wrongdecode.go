// Package wrongdecode defines an analyzer that reports a decoder that is wrong for its text, missing, or unchecked.
package wrongdecode

import (
	_ "embed"
	"go/ast"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports a decoder that is wrong for its text, missing, or unchecked.
var Analyzer = check.New("wrongdecode", doc, find)

func find(pass *check.Pass) {
	// Swapping a decoder is right only if it suits nothing that it is given.
	suited := map[ast.Expr]bool{}
	var mismatched []*flow.Placement
	for _, p := range pass.Flow.Placements {
		if !p.IsDecoded() || p.Literal != nil {
			continue
		}
		if _, breaks := mismatch(p); breaks {
			mismatched = append(mismatched, p)
		} else if len(p.Chain()) > 0 {
			suited[p.Use.Expr] = true
		}
	}
	for _, p := range mismatched {
		witness, _ := mismatch(p)
		mode := p.Chain()[0].Dialect.Mode()
		var remedy *fix.Fix
		if p.Use.Call != nil && !suited[p.Use.Expr] && p.Value.Role != model.WholeURL {
			remedy = pass.Edit.Decoder(p.Use.Call, mode)
		}
		source := map[codec.Mode]string{codec.Percent: "a path", codec.Form: "a query"}[mode]
		// A whole URL is often decoded only to be shown.
		pass.Report(p.Use.Site(), p.Value.Role == model.WholeURL, remedy,
			"%s is encoded as in %s, which %s misreads: %v", check.Name(p.Expr()), source, check.API(p.Use), witness)
	}
	for _, p := range pass.Flow.Placements {
		discardedError(pass, p)
	}
	missingDecoders(pass)
	homeMadeDecoders(pass)
}

// mismatch returns the witness for a decoder that does not undo the one encoding that its text has.
func mismatch(p *flow.Placement) (codec.Witness, bool) {
	chain := p.Chain()
	if len(chain) != 1 || chain[0].IsReplacement() {
		return codec.Witness{}, false
	}
	return codec.FindWitness(p.Value.Value, chain, p.Position)
}

// discardedError reports v, _ := url.QueryUnescape(s), where s may be malformed.
func discardedError(pass *check.Pass, p *flow.Placement) {
	if !p.IsDecoded() || p.Use.Call == nil || p.Syntax || p.Literal != nil {
		return
	}
	// What an encoder or net/url has produced is well formed, but a query is as the client sent it.
	if chain := p.Chain(); len(chain) > 0 && (len(chain) > 1 || p.Value.Coding != model.QueryEncoded) || p.Value.WellFormed {
		return
	}
	witness, breaks := codec.FindWitness(codec.Value{Samples: []string{"100%"}}, nil, p.Position)
	at := pass.Flow.Cursor(p.Use.Call)
	assign, ok := at.Parent().Node().(*ast.AssignStmt)
	if ok && breaks && p.Value.Alphabet.Has('%') && len(assign.Lhs) == 2 && isBlank(assign.Lhs[1]) {
		pass.Report(p.Use.Call, isFromRecord(p), nil, "the error of %s is discarded, so malformed %s becomes empty: %v", check.API(p.Use), check.Name(p.Expr()), witness)
	}
}

// isFromRecord reports whether text is first seen in a field that the model does not know. If that is
// to be decoded, a program that encodes has mostly filled it.
func isFromRecord(p *flow.Placement) bool {
	for _, hop := range p.Hops() {
		if hop.Kind == flow.Read {
			_, isField := hop.Expr.(*ast.SelectorExpr)
			return isField && p.Value.Origin == model.Unstated && p.Value.Coding == model.Plain
		}
	}
	return false
}

func isBlank(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && name.Name == "_"
}
