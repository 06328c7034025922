package fix

import (
	"go/ast"
	"go/token"

	"github.com/urllint/urllint/codec"
)

// Decoder returns the fix that makes a call decode in the given mode.
func (e *Editor) Decoder(call *ast.CallExpr, mode codec.Mode) *Fix {
	name := e.urlFunctionName(call)
	if name == nil {
		return nil
	}
	wanted := map[codec.Mode]string{codec.Percent: "PathUnescape", codec.Form: "QueryUnescape"}[mode]
	d := e.draft("Use url."+wanted+" instead", false, call)
	d.replace(name.Pos(), name.End(), wanted)
	return d.finish()
}

// NoDecoder returns the fix that removes a call of a decoder, and gives nil for its error.
func (e *Editor) NoDecoder(call *ast.CallExpr) *Fix {
	if e.urlFunctionName(call) == nil || len(call.Args) != 1 {
		return nil
	}
	d := e.draft("Remove the second decoding", false, call)
	at := e.result.Cursor(call).Parent()
	switch parent := at.Node().(type) {
	case *ast.ReturnStmt:
		d.around(call, call.Args[0], "", ", nil")
	case *ast.AssignStmt:
		if len(parent.Lhs) != 2 {
			return nil
		}
		switch blank, _ := parent.Lhs[1].(*ast.Ident); {
		case blank == nil || blank.Name != "_":
			none := "nil"
			if parent.Tok == token.DEFINE && e.pass.TypesInfo.Defs[blank] != nil {
				none = "error(nil)"
			}
			d.around(call, call.Args[0], "", ", "+none)
		case parent.Tok == token.ASSIGN && sameText(parent.Lhs[0], call.Args[0]):
			d.removeStatement(at)
		default:
			d.replace(parent.Lhs[0].End(), blank.End(), "")
			d.around(call, call.Args[0], "", "")
		}
	}
	return d.finish()
}
