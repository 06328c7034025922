package rewrite

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/urllint/urllint/internal/driver/outline"
	"github.com/urllint/urllint/internal/report"
)

// An importID is an import as written. name is empty unless it is given.
type importID struct {
	name, path string
}

func identify(spec *ast.ImportSpec) importID {
	path, _ := strconv.Unquote(spec.Path.Value)
	if spec.Name == nil {
		return importID{"", path}
	}
	return importID{spec.Name.Name, path}
}

func (f *File) localName(id importID) string { return cmp.Or(id.name, f.packageName(id.path)) }

// importUse tells for each import whether its name qualifies an identifier.
func (f *File) importUse(syntax *ast.File) map[importID]bool {
	qualifiers := map[string]bool{}
	for n := range ast.Preorder(syntax) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			// Obj is set if a declaration in the file shadows the import.
			if x, ok := selector.X.(*ast.Ident); ok && x.Obj == nil {
				qualifiers[x.Name] = true
			}
		}
	}
	used := map[importID]bool{}
	for _, spec := range syntax.Imports {
		id := identify(spec)
		used[id] = qualifiers[f.localName(id)]
	}
	return used
}

// tidyImports removes from edited text the imports that lost their last use,
// and those added for fixes that were not made.
func (f *File) tidyImports(fset *token.FileSet, syntax *ast.File, content []byte) ([]byte, error) {
	used := f.importUse(syntax)
	var unused []importID
	for _, spec := range syntax.Imports {
		id := identify(spec)
		usedBefore, existed := f.imports[id]
		if !used[id] && (usedBefore || !existed) {
			unused = append(unused, id)
		} else if !existed {
			if err := f.checkUnloaded(syntax.Name.Name, f.localName(id)); err != nil {
				return nil, err
			}
		}
	}
	if !f.formatted {
		return splice(content, deletions(syntax, content, unused))
	}
	// These are the steps of the x/tools drivers, in their order.
	ast.SortImports(fset, syntax)
	for _, id := range unused {
		astutil.DeleteNamedImport(fset, syntax, id.name, id.path)
	}
	var formatted bytes.Buffer
	err := format.Node(&formatted, fset, syntax)
	return formatted.Bytes(), err
}

// checkUnloaded objects if a file of the package that the run leaves out, such
// as a test or one for another system, declares the name of a new import.
func (f *File) checkUnloaded(packageName, name string) error {
	for _, path := range f.unloaded {
		// What does not parse cannot be broken further.
		syntax, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if syntax == nil || syntax.Name.Name != packageName {
			continue
		}
		if slices.ContainsFunc(syntax.Decls, func(decl ast.Decl) bool { return slices.Contains(outline.Owners(decl), name) }) {
			return fmt.Errorf("its import would clash with the %s that %s declares", name, filepath.Base(path))
		}
	}
	return nil
}

var (
	separator  = regexp.MustCompile(`^[ \t]*;?[ \t]*`)
	restOfLine = regexp.MustCompile(`^(//[^\n]*)?\r?\n`)
)

// deletions returns the edits that remove imports from text in any format.
func deletions(syntax *ast.File, content []byte, unused []importID) []report.Edit {
	var edits []report.Edit
	remove := func(n ast.Node) {
		start, end := int(n.Pos()-syntax.FileStart), int(n.End()-syntax.FileStart)
		end += len(separator.Find(content[end:]))
		before := bytes.TrimRight(content[:start], " \t")
		if rest := restOfLine.Find(content[end:]); rest != nil && bytes.HasSuffix(before, []byte("\n")) {
			start, end = len(before), end+len(rest) // it had the line to itself
		}
		edits = append(edits, report.Edit{Start: report.Point{Offset: start}, End: report.Point{Offset: end}})
	}
	for _, decl := range syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT {
			break
		}
		doomed := slices.DeleteFunc(slices.Clone(group.Specs), func(spec ast.Spec) bool {
			return !slices.Contains(unused, identify(spec.(*ast.ImportSpec)))
		})
		if len(doomed) > 0 && len(doomed) == len(group.Specs) {
			remove(group)
			continue
		}
		for _, spec := range doomed {
			remove(spec)
		}
	}
	return edits
}
