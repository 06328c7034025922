package fix

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/flow"
)

type importKey struct {
	file *ast.File
	path string
}

func (e *Editor) lookup(name string, at token.Pos) types.Object {
	scope := e.pass.TypesInfo.Scopes[fileOf(e.pass, at)]
	if declaration := e.result.Declaration(at).Node(); declaration != nil {
		// Starting at a function saves a search through all the others.
		if function, ok := declaration.(*ast.FuncDecl); ok {
			scope = cmp.Or(e.pass.TypesInfo.Scopes[function.Type], scope)
		}
		scope = cmp.Or(scope.Innermost(at), scope)
	}
	_, object := scope.LookupParent(name, at)
	return object
}

// imported returns the qualifier by which the file reaches a package at a place, or false.
func (d *draft) imported(importPath string, at token.Pos) (string, bool) {
	for _, spec := range d.file.Imports {
		name := d.pass.TypesInfo.PkgNameOf(spec)
		if name != nil && name.Imported().Path() == importPath && d.lookup(name.Name(), at) == name {
			return name.Name() + ".", true
		}
	}
	return "", false
}

// qualifier returns the prefix for the names of a standard package, importing it if need be.
func (d *draft) qualifier(importPath string, at token.Pos) string {
	if prefix, ok := d.imported(importPath, at); ok {
		return prefix
	}
	name := d.newName(importPath)
	need := Import{Path: importPath}
	if name != path.Base(importPath) {
		need.Name = name
	}
	d.failed = d.failed || d.lookup(name, at) != nil || d.pass.Pkg.Path() == importPath
	if !slices.Contains(d.Needs, need) {
		d.Needs = append(d.Needs, need)
	}
	return name + "."
}

// newName returns a name for an import that is free wherever the file may be fixed.
func (d *draft) newName(importPath string) string {
	key := importKey{d.file, importPath}
	if d.names[key] == "" {
		isTaken := func(name string) bool {
			return d.lookup(name, d.file.Name.Pos()) != nil ||
				slices.ContainsFunc(d.result.Faults, func(f *flow.Fault) bool {
					return f.Plan != nil && d.file.Pos() <= f.At.Pos() && f.At.Pos() < d.file.End() &&
						slices.ContainsFunc(f.Plan.Changes, func(c flow.Change) bool { return d.lookup(name, c.Stage.Expr.Pos()) != nil })
				})
		}
		name, alias := path.Base(importPath), "std"+importPath
		if strings.Contains(importPath, "/") {
			alias = strings.ReplaceAll(importPath, "/", "")
		}
		for n := 1; isTaken(name); n++ {
			if name = alias; n > 1 {
				name += strconv.Itoa(n)
			}
		}
		d.names[key] = name
	}
	return d.names[key]
}

// typeName spells a type at a place, using only what the file already imports.
func (d *draft) typeName(t types.Type, at token.Pos) string {
	var object types.Object
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		object = t.Obj()
	case *types.Basic:
		object = types.Universe.Lookup(t.Name())
	}
	if object != nil && (object.Pkg() == nil || object.Pkg() == d.pass.Pkg) && d.lookup(object.Name(), at) != object {
		d.failed = true
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == d.pass.Pkg {
			return ""
		}
		prefix, ok := d.imported(pkg.Path(), at)
		d.failed = d.failed || !ok || object == nil || !object.Exported()
		return strings.TrimSuffix(prefix, ".")
	})
}

func (i Import) String() string { return strings.TrimSpace(i.Name + " " + strconv.Quote(i.Path)) }

func compareImports(a, b Import) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Name, b.Name))
}

func needsOf(fixes []*Fix) []Import {
	var needs []Import
	for _, fix := range fixes {
		if fix != nil {
			needs = append(needs, fix.Needs...)
		}
	}
	slices.SortFunc(needs, compareImports)
	return slices.Compact(needs)
}

func importOf(spec ast.Spec) Import {
	declared := spec.(*ast.ImportSpec)
	var i Import
	i.Path, _ = strconv.Unquote(declared.Path.Value) // the parser has checked it
	if declared.Name != nil {
		i.Name = declared.Name.Name
	}
	return i
}

// ImportEdits returns the edits that add to a file all that the fixes need, where gofmt would put it.
func ImportEdits(pass *analysis.Pass, file *ast.File, fixes []*Fix) []analysis.TextEdit {
	needs := needsOf(fixes)
	if len(needs) == 0 {
		return nil
	}
	source, lines := sourceOf(pass, file.Pos())
	w := importWriter{lines: lines, source: source, newline: "\n"}
	if first := bytes.IndexByte(source, '\n'); first > 0 && source[first-1] == '\r' {
		w.newline = "\r\n"
	}
	after := file.Name.End()
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		after = decl.End()
		switch {
		case len(decl.Specs) == 0 || importOf(decl.Specs[0]).Path == "C":
		case !decl.Lparen.IsValid() && w.lineEnd(decl.End()) == decl.End():
			w.enclose(decl.Specs[0], needs)
			return w.edits
		case decl.Lparen.IsValid() && w.line(decl.Lparen) < w.line(decl.Specs[0].Pos()) && w.line(decl.Specs[len(decl.Specs)-1].End()) < w.line(decl.Rparen):
			w.extend(decl, needs)
			return w.edits
		}
	}
	w.declare(after, needs)
	return w.edits
}

type importWriter struct {
	lines   *token.File
	source  []byte
	newline string
	edits   []analysis.TextEdit
}

func (w *importWriter) line(pos token.Pos) int { return w.lines.PositionFor(pos, false).Line }

// lineEnd returns the end of the line, if nothing but a line comment follows pos on it, or else pos.
func (w *importWriter) lineEnd(pos token.Pos) token.Pos {
	if w.source == nil {
		return pos
	}
	rest, _, _ := bytes.Cut(w.source[w.lines.Offset(pos):], []byte("\n"))
	if rest = bytes.TrimSuffix(rest, []byte("\r")); bytes.HasPrefix(bytes.TrimSpace(rest), []byte("//")) {
		return pos + token.Pos(len(rest))
	}
	return pos
}

func (w *importWriter) insert(at token.Pos, text string) {
	text = strings.ReplaceAll(text, "\n", w.newline)
	if last := len(w.edits) - 1; last >= 0 && w.edits[last].Pos == at {
		w.edits[last].NewText = append(w.edits[last].NewText, text...)
		return
	}
	w.edits = append(w.edits, analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)})
}

func (w *importWriter) declare(after token.Pos, needs []Import) {
	at := w.lineEnd(after)
	if len(needs) == 1 {
		w.insert(at, "\n\nimport "+needs[0].String())
		return
	}
	w.insert(at, "\n\nimport (\n")
	for _, need := range needs {
		w.insert(at, "\t"+need.String()+"\n")
	}
	w.insert(at, ")")
}

// enclose turns a lone import into a list.
func (w *importWriter) enclose(spec ast.Spec, needs []Import) {
	split, _ := slices.BinarySearchFunc(needs, importOf(spec), compareImports)
	w.insert(spec.Pos(), "(\n\t")
	for _, need := range needs[:split] {
		w.insert(spec.Pos(), need.String()+"\n\t")
	}
	for _, need := range needs[split:] {
		w.insert(spec.End(), "\n\t"+need.String())
	}
	w.insert(spec.End(), "\n)")
}

// extend adds to the first group of a list, which by custom holds the standard packages.
func (w *importWriter) extend(decl *ast.GenDecl, needs []Import) {
	start := func(spec ast.Spec) int {
		if doc := spec.(*ast.ImportSpec).Doc; doc != nil {
			return w.line(doc.Pos())
		}
		return w.line(spec.Pos())
	}
	group := decl.Specs[:1]
	for len(group) < len(decl.Specs) && w.line(decl.Specs[len(group)].Pos()) <= w.line(group[len(group)-1].End())+1 {
		group = decl.Specs[:len(group)+1]
	}
	for _, need := range needs {
		line := w.line(group[len(group)-1].End()) + 1
		if i := slices.IndexFunc(group, func(spec ast.Spec) bool { return compareImports(importOf(spec), need) > 0 }); i >= 0 {
			line = start(group[i])
		}
		w.insert(w.lines.LineStart(line), "\t"+need.String()+"\n")
	}
}
