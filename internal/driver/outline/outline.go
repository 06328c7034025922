// Package outline cuts a package down to the declarations that its importers
// can observe. An outline is Go source that type-checks, with function bodies
// ignored, to the same exported API as the package, and it imports only what
// that API mentions.
package outline

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
)

// An Outline stands in for a package.
type Outline struct {
	Files []File
	// Imports holds the import paths that Files mention, sorted.
	Imports []string
}

// A File is Go source. The Path of an outline's file is that of its original.
type File struct {
	Path string
	Text []byte
}

// A Builder gathers the files of one package.
type Builder struct {
	fset  *token.FileSet
	files []*file
	// byName holds the declarations that a mention of each name brings in.
	byName map[string][]*declaration
	roots  []*declaration
}

type file struct {
	File
	syntax       *ast.File
	broken       bool
	declarations []*declaration
	// qualifiers holds each x of an x.y in the declarations that are kept.
	qualifiers map[string]bool
}

type declaration struct {
	syntax ast.Decl
	file   *file
	kept   bool
}

// NewBuilder returns a Builder without files.
func NewBuilder() *Builder {
	return &Builder{fset: token.NewFileSet(), byName: map[string][]*declaration{}}
}

// Add adds a file. It does not retain src.
func (b *Builder) Add(path string, src []byte) {
	text := strip(src)
	syntax, err := parser.ParseFile(b.fset, path, text, parser.SkipObjectResolution|parser.AllErrors)
	f := &file{File: File{path, text}, syntax: syntax, broken: err != nil, qualifiers: map[string]bool{}}
	b.files = append(b.files, f)
	for _, decl := range syntax.Decls {
		d := &declaration{syntax: decl, file: f}
		f.declarations = append(f.declarations, d)
		names := Owners(decl)
		// An alias may be the receiver of methods of the type that it names.
		if f.broken || slices.ContainsFunc(names, token.IsExported) || aliasesLocalType(decl) {
			b.roots = append(b.roots, d)
			continue
		}
		for _, name := range names {
			b.byName[name] = append(b.byName[name], d)
		}
	}
}

// Outline returns the outline of the files. packageName gives the name that
// the package at an import path declares.
func (b *Builder) Outline(packageName func(importPath string) string) *Outline {
	b.keepReachable()
	outline := new(Outline)
	for _, f := range b.files {
		var body []byte
		for _, d := range f.declarations {
			if d.kept && !f.broken {
				body = append(body, f.Text[d.syntax.Pos()-f.syntax.FileStart:d.syntax.End()-f.syntax.FileStart]...)
				body = append(body, '\n')
			}
		}
		if body == nil && !f.broken {
			continue
		}
		text := fmt.Appendf(nil, "package %s\n", f.syntax.Name.Name)
		for _, spec := range f.syntax.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			name, alias := packageName(path), ""
			if spec.Name != nil {
				name, alias = spec.Name.Name, spec.Name.Name
			}
			if f.broken || name == "." || f.qualifiers[name] {
				text = fmt.Appendf(text, "import %s %q\n", alias, path)
				outline.Imports = append(outline.Imports, path)
			}
		}
		if f.broken {
			// Whoever parses it meets the error, and makes of it what can be made.
			outline.Files = append(outline.Files, f.File)
		} else {
			outline.Files = append(outline.Files, File{f.Path, append(text, body...)})
		}
	}
	slices.Sort(outline.Imports)
	outline.Imports = slices.Compact(outline.Imports)
	return outline
}

// keepReachable marks what the exported declarations mention, transitively.
// It goes by spelling, which can only keep too much.
func (b *Builder) keepReachable() {
	pending := b.roots
	var current *declaration
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl: // a method's name mentions nothing
			ast.Inspect(n.Type, visit)
			if n.Recv != nil {
				ast.Inspect(n.Recv, visit)
			}
			return false
		case *ast.Field: // nor does a field's or a parameter's
			if n.Type != nil {
				ast.Inspect(n.Type, visit)
			}
			return false
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok {
				current.file.qualifiers[x.Name] = true
			}
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			if declarations, ok := b.byName[n.Name]; ok && n.Name != "_" {
				pending = append(pending, declarations...)
				delete(b.byName, n.Name)
			}
		}
		return true
	}
	for len(pending) > 0 {
		current, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !current.kept {
			current.kept = true
			ast.Inspect(current.syntax, visit)
		}
	}
}

// Owners returns the package-level names that need decl: those it declares,
// or for a method its receiver's type.
func Owners(decl ast.Decl) []string {
	var names []string
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() == 0 {
			return []string{decl.Name.Name}
		}
		return []string{ReceiverName(decl)}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func aliasesLocalType(decl ast.Decl) bool {
	group, ok := decl.(*ast.GenDecl)
	return ok && slices.ContainsFunc(group.Specs, func(spec ast.Spec) bool {
		alias, ok := spec.(*ast.TypeSpec)
		if !ok || !alias.Assign.IsValid() {
			return false
		}
		_, imported := alias.Type.(*ast.SelectorExpr)
		return !imported
	})
}

// ReceiverName returns the name of the type that decl is a method of, or "".
func ReceiverName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() > 0 {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}
