package fix

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urllint/urllint/internal/flow"
)

// A Splice replaces Length bytes at Offset in the value of a string with Text, which needs no quoting.
type Splice struct {
	Offset, Length int
	Text           string
}

// Literal returns the fix that makes the splices in a run of literal text.
func (e *Editor) Literal(title string, safe bool, literal *flow.Literal, splices ...Splice) *Fix {
	if literal.Source == nil {
		return nil
	}
	d := e.draft(title, safe, literal.Source)
	for _, splice := range splices {
		splice.Offset += literal.Offset
		if literal.InFormat {
			splice.Text = strings.ReplaceAll(splice.Text, "%", "%%")
		}
		d.inLiteral(literal.Source, splice)
	}
	return d.finish()
}

func (d *draft) inLiteral(literal *ast.BasicLit, splice Splice) {
	start, end := SourcePos(literal, splice.Offset), SourcePos(literal, splice.Offset+splice.Length)
	if !start.IsValid() || !end.IsValid() {
		d.failed = true
		return
	}
	d.replace(start, end, splice.Text)
}

// SourcePos returns where the byte at offset in a string literal's value is written, or token.NoPos.
func SourcePos(literal *ast.BasicLit, offset int) token.Pos {
	if literal.Kind != token.STRING || len(literal.Value) < 2 {
		return token.NoPos
	}
	body := literal.Value[1 : len(literal.Value)-1]
	if literal.Value[0] == '`' {
		// The scanner drops carriage returns from a raw string, which would shift what follows them.
		if offset > len(body) || strings.Contains(body[:offset], "\n") {
			return token.NoPos
		}
		return literal.Pos() + 1 + token.Pos(offset)
	}
	rest := body
	for offset > 0 {
		r, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			return token.NoPos
		}
		if rest, offset = tail, offset-1; isRune {
			offset -= utf8.RuneLen(r) - 1
		}
	}
	if offset < 0 {
		return token.NoPos
	}
	return literal.Pos() + 1 + token.Pos(len(body)-len(rest))
}
