// Package bytetable works out what a home-made loop escapes or turns away, by
// running its body on every byte.
package bytetable

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/urllint/urllint/codec"
)

// Declarations gives the source of what a package declares.
type Declarations interface {
	// Function returns the declaration of a function, or nil.
	Function(types.Object) *ast.FuncDecl
}

// A Table describes a loop that appends Input to Output, replacing some of it.
type Table struct {
	Input, Output ast.Expr
	Pairs         []string // old and new text in turn
}

// Of returns the table of a loop over the bytes or runes of a text. It reports
// false if the loop writes no escape, or does anything that cannot be followed.
func Of(loop ast.Stmt, info *types.Info, declarations Declarations) (Table, bool) {
	m := &machine{info: info, declarations: declarations}
	body, element, byRune := m.header(loop)
	if body == nil || !mentionsEscape(body, info) {
		return Table{}, false
	}
	table := Table{}
	for how := range m.rounds(body, element, byRune) {
		if how != falls && how != continues {
			return Table{}, false
		}
		if m.written != m.unitText {
			table.Pairs = append(table.Pairs, m.unitText, m.written)
		}
	}
	table.Input, table.Output = m.input, m.output
	escapes := false
	for i := 1; i < len(table.Pairs); i += 2 {
		if table.Pairs[i] == "" {
			return Table{}, false // a filter, not an encoder
		}
		escapes = escapes || strings.HasPrefix(table.Pairs[i], "%") || table.Pairs[i-1] == " " && table.Pairs[i] == "+"
	}
	return table, escapes && m.output != nil
}

// Passed returns the text that a loop searches, and the bytes that it may hold if the loop does not return.
// It reports false if there is no byte at which the loop is sure to return.
func Passed(loop ast.Stmt, info *types.Info, declarations Declarations) (input ast.Expr, passed codec.Set, ok bool) {
	m := &machine{info: info, declarations: declarations}
	body, element, byRune := m.header(loop)
	if body == nil || !endsOnlyByReturning(body) {
		return nil, passed, false
	}
	for how := range m.rounds(body, element, byRune) {
		if ok = ok || how == returns; how != returns {
			passed = passed.Union(codec.SetOf(m.unitText))
		}
	}
	return m.input, passed, ok
}

func endsOnlyByReturning(body *ast.BlockStmt) bool {
	found := false
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			found = true
		case *ast.BranchStmt:
			if n.Tok != token.CONTINUE || n.Label != nil {
				return false
			}
		}
	}
	return found
}

// rounds runs a loop's body on each byte or rune in turn, and yields how it ends.
func (m *machine) rounds(body *ast.BlockStmt, element types.Object, byRune bool) iter.Seq[ending] {
	// Three runes stand for all those past ASCII: one each of two, three and four bytes.
	units := []rune{'é', '한', '😀'}
	last := rune(utf8.RuneSelf - 1)
	if !byRune {
		units, last = nil, 0xff
	}
	for r := range last + 1 {
		units = append(units, r)
	}
	return func(yield func(ending) bool) {
		for _, unit := range units {
			m.unit, m.written, m.steps = unit, "", 0
			m.locals = map[types.Object]constant.Value{element: constant.MakeInt64(int64(unit))}
			m.unitText = string(unit)
			if !byRune {
				m.unitText = string([]byte{byte(unit)})
			}
			if !yield(m.block(body.List)) {
				return
			}
		}
	}
}

// header recognises the loops over each unit of a text, and sets the machine's input and index.
func (m *machine) header(loop ast.Stmt) (body *ast.BlockStmt, element types.Object, byRune bool) {
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		m.index = m.object(loop.Key)
		if m.input = m.lengthOf(loop.X); m.input != nil {
			return loop.Body, nil, false
		}
		if isText, runes := textKind(m.info.TypeOf(loop.X)); isText {
			m.input = m.unconverted(loop.X)
			return loop.Body, m.object(loop.Value), runes
		}
	case *ast.ForStmt:
		condition, isComparison := loop.Cond.(*ast.BinaryExpr)
		if _, counts := loop.Post.(*ast.IncDecStmt); counts && isComparison && condition.Op == token.LSS {
			if m.index, m.input = m.object(condition.X), m.lengthOf(condition.Y); m.input != nil {
				return loop.Body, nil, false
			}
		}
	}
	return nil, nil, false
}

// textKind reports whether t is text, and whether ranging over it gives runes.
func textKind(t types.Type) (isText, runes bool) {
	if t == nil {
		return false, false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&types.IsString != 0, true
	case *types.Slice:
		if element, ok := t.Elem().Underlying().(*types.Basic); ok {
			return element.Kind() == types.Byte || element.Kind() == types.Rune, element.Kind() == types.Rune
		}
	}
	return false, false
}

// lengthOf returns s for len(s), where s is text.
func (m *machine) lengthOf(expr ast.Expr) ast.Expr {
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 1 && m.object(call.Fun) == types.Universe.Lookup("len") {
		if isText, _ := textKind(m.info.TypeOf(call.Args[0])); isText {
			return call.Args[0]
		}
	}
	return nil
}

func (m *machine) unconverted(expr ast.Expr) ast.Expr {
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 1 && m.info.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return expr
}

func (m *machine) object(expr ast.Expr) types.Object {
	if name, ok := expr.(*ast.Ident); ok {
		return m.info.ObjectOf(name)
	}
	return nil
}

func mentionsEscape(body *ast.BlockStmt, info *types.Info) bool {
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.BasicLit:
			if strings.ContainsAny(n.Value, "%+") {
				return true
			}
		case *ast.SelectorExpr:
			if object := info.Uses[n.Sel]; object != nil && object.Pkg() != nil && object.Pkg().Path() == "net/url" {
				return true
			}
		}
	}
	return false
}
