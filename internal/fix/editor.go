package fix

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/internal/flow"
)

// An Editor makes the fixes for one package. Its methods return nil where they
// cannot be sure that the result compiles.
type Editor struct {
	pass    *analysis.Pass
	result  *flow.Result
	names   map[importKey]string
	sources map[*token.File][]byte
}

// NewEditor returns the editor for a package that the flow engine has analysed.
func NewEditor(pass *analysis.Pass, result *flow.Result) *Editor {
	return &Editor{pass: pass, result: result, names: map[importKey]string{}, sources: map[*token.File][]byte{}}
}

// A draft is a fix in the making.
type draft struct {
	*Editor
	Fix
	file   *ast.File
	failed bool
}

func (e *Editor) draft(title string, safe bool, at ast.Node) *draft {
	return &draft{Editor: e, Fix: Fix{Title: title, Safe: safe}, file: fileOf(e.pass, at.Pos())}
}

func fileOf(pass *analysis.Pass, pos token.Pos) *ast.File {
	for _, file := range pass.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

func (d *draft) replace(start, end token.Pos, text string) {
	if start < d.file.FileStart || end > d.file.FileEnd {
		d.failed = true
	} else if start != end || text != "" {
		d.Edits = append(d.Edits, analysis.TextEdit{Pos: start, End: end, NewText: []byte(text)})
	}
}

// around replaces what outer has on each side of inner.
func (d *draft) around(outer, inner ast.Node, before, after string) {
	d.replace(outer.Pos(), inner.Pos(), before)
	d.replace(inner.End(), outer.End(), after)
}

// removeStatement deletes a statement, with its lines if it has them to itself.
func (d *draft) removeStatement(at inspector.Cursor) {
	switch at.Parent().Node().(type) {
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
	default:
		d.failed = true
		return
	}
	start, end := at.Node().Pos(), at.Node().End()
	source, file := d.source(start)
	if source != nil {
		before := source[:file.Offset(start)]
		indent := before[bytes.LastIndexByte(before, '\n')+1:]
		rest, _, _ := bytes.Cut(source[file.Offset(end):], []byte("\n"))
		if len(bytes.TrimSpace(indent)) == 0 && len(bytes.TrimSpace(rest)) == 0 {
			start, end = start-token.Pos(len(indent)), end+token.Pos(len(rest)+1)
		}
	}
	d.replace(start, end, "")
}

func (e *Editor) source(pos token.Pos) ([]byte, *token.File) {
	file := e.pass.Fset.File(pos)
	if _, ok := e.sources[file]; !ok {
		e.sources[file], _ = sourceOf(e.pass, pos)
	}
	return e.sources[file], file
}

// sourceOf returns the text of the file that holds pos, or nil if it cannot be read as it was parsed.
func sourceOf(pass *analysis.Pass, pos token.Pos) ([]byte, *token.File) {
	file := pass.Fset.File(pos)
	if pass.ReadFile != nil {
		if source, err := pass.ReadFile(file.Name()); err == nil && len(source) == file.Size() {
			return source, file
		}
	}
	return nil, file
}

// removedNames calls f for each identifier that the edits delete.
func removedNames(file *ast.File, edits []analysis.TextEdit, f func(*ast.Ident)) {
	for _, edit := range edits {
		i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > edit.Pos })
		if edit.Pos == edit.End || i == len(file.Decls) {
			continue
		}
		ast.Inspect(file.Decls[i], func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && edit.Pos <= name.Pos() && name.End() <= edit.End {
				f(name)
			}
			return n != nil && n.Pos() < edit.End && edit.Pos < n.End()
		})
	}
}

// dropUnusedLocals removes a variable such as a replacer when the edits remove its only use.
func (d *draft) dropUnusedLocals() {
	info := d.pass.TypesInfo
	removedNames(d.file, slices.Clone(d.Edits), func(name *ast.Ident) {
		v, ok := info.Uses[name].(*types.Var)
		if !ok || v.Kind() != types.LocalVar || slices.ContainsFunc(d.Edits, func(e analysis.TextEdit) bool { return d.deletesStatement(e, name) }) {
			return
		}
		declared, _ := d.result.Declaration(v.Pos()).FindByPos(v.Pos(), v.Pos()+token.Pos(len(v.Name())))
		assign, ok := declared.Parent().Node().(*ast.AssignStmt)
		uses := 0
		for at := range declared.Parent().Parent().Preorder((*ast.Ident)(nil)) {
			if info.Uses[at.Node().(*ast.Ident)] == v {
				uses++
			}
		}
		if d.failed = d.failed || !ok || len(assign.Lhs) != 1 || uses != 1; !d.failed {
			d.removeStatement(declared.Parent())
		}
	})
}

// deletesStatement reports whether the edit removes a whole assignment to the variable, whose later reads keep it in use.
func (d *draft) deletesStatement(edit analysis.TextEdit, name *ast.Ident) bool {
	for at := range d.result.Cursor(name).Enclosing((*ast.AssignStmt)(nil)) {
		assign := at.Node().(*ast.AssignStmt)
		target, _ := assign.Lhs[0].(*ast.Ident)
		return edit.Pos <= assign.Pos() && assign.End() <= edit.End && target != nil && target.Name == name.Name
	}
	return false
}

// finish returns the fix, with its edits in order and those that touch made one.
func (d *draft) finish() *Fix {
	if !d.failed {
		d.dropUnusedLocals()
	}
	if d.failed || len(d.Edits) == 0 {
		return nil
	}
	slices.SortStableFunc(d.Edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	merged := d.Edits[:1]
	for _, edit := range d.Edits[1:] {
		switch last := &merged[len(merged)-1]; {
		case edit.Pos < last.End:
			return nil
		case edit.Pos == last.End:
			last.End, last.NewText = edit.End, append(last.NewText, edit.NewText...)
		default:
			merged = append(merged, edit)
		}
	}
	d.Edits = merged
	return &d.Fix
}
