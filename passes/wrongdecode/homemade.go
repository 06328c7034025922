package wrongdecode

import (
	"go/ast"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
)

// Code that undoes a few escapes is keeping those bytes readable. With this many, it is decoding.
const minEscapes = 5

// homeMadeDecoders reports a function that decodes by replacing a list of escapes.
func homeMadeDecoders(pass *check.Pass) {
	for _, function := range pass.Flow.Candidates {
		if _, ok := function.(*ast.FuncDecl); !ok {
			continue
		}
		var first *ast.CallExpr
		var pairs []string
		escapes := false
		for n := range ast.Preorder(function) {
			call, ok := n.(*ast.CallExpr)
			if !ok {
				continue
			}
			selector, ok := call.Fun.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			switch name := selector.Sel.Name; name {
			case "QueryEscape", "PathEscape", "Encode", "String", "EscapedPath":
				escapes = true
			case "Replace", "ReplaceAll", "NewReplacer":
				found := decodedPairs(pass, call)
				if pairs = append(pairs, found...); first == nil && found != nil {
					first = call
				}
			}
		}
		if escapes || len(pairs) < 2*minEscapes {
			continue
		}
		chain := codec.Chain{codec.Escape(codec.RFC3986), codec.Replace(pairs...)}
		if witness, breaks := codec.FindWitness(codec.Value{Alphabet: codec.AllBytes()}, chain, codec.Verbatim); breaks {
			pass.Report(first, false, nil, "these replacements decode only the escapes that they list: %v", witness)
		}
	}
}

// decodedPairs returns the pairs of a replacement in which an escape becomes its byte.
func decodedPairs(pass *check.Pass, call *ast.CallExpr) []string {
	fn := typeutil.StaticCallee(pass.TypesInfo, call)
	if fn == nil || fn.Pkg() == nil || fn.Pkg().Path() != "strings" {
		return nil
	}
	var pairs []string
	for i := 0; i+1 < len(call.Args); i++ {
		old, now := constantText(pass, call.Args[i]), constantText(pass, call.Args[i+1])
		if decoded, err := codec.Unescape(old, codec.Percent); err == nil && decoded != old && decoded == now {
			pairs = append(pairs, old, now)
		}
	}
	return pairs
}
