// Package rewrite applies fixes to the text of a Go file.
package rewrite

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/report"
)

// A File is a Go file that fixes are tried on.
type File struct {
	// Refusal says why the file takes no fixes at all, or is empty.
	Refusal string

	content     []byte
	packageName func(importPath string) string
	unloaded    []string
	// formatted means that gofmt would leave the file alone.
	formatted bool
	// imports tells, for each import that the file has, whether it is used.
	imports map[importID]bool

	lastFixes  []*report.Fix
	lastResult []byte
}

// NewFile prepares a file. packageName gives the name that an import declares.
// unloaded holds the Go files beside it that verification will not see.
func NewFile(content []byte, packageName func(importPath string) string, unloaded []string) *File {
	f := &File{content: content, packageName: packageName, unloaded: unloaded}
	_, syntax, err := parse(content)
	switch {
	case err != nil:
		f.Refusal = "the file has syntax errors"
	case ast.IsGenerated(syntax):
		f.Refusal = "the file is generated"
	default:
		formatted, err := format.Source(content)
		f.formatted = err == nil && bytes.Equal(formatted, content)
		f.imports = f.importUse(syntax)
	}
	return f
}

// Apply returns the file with the fixes made, their imports added, and the
// imports that they leave unused removed. No other byte changes, except that a
// file in gofmt's format stays in it, as it does under go fix. An error is a
// reason to refuse the fixes.
func (f *File) Apply(fixes []*report.Fix) ([]byte, error) {
	if f.lastResult != nil && slices.Equal(fixes, f.lastFixes) {
		return f.lastResult, nil
	}
	var claims Claims
	for _, fix := range fixes {
		if !claims.add(fix.Edits) || !claims.add(fix.Imports) {
			return nil, errors.New("it overlaps another fix")
		}
	}
	content, err := splice(f.content, claims.edits)
	if err != nil {
		return nil, err
	}
	fset, syntax, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("it would cause a syntax error: %w", err)
	}
	if content, err = f.tidyImports(fset, syntax, content); err != nil {
		return nil, err
	}
	f.lastFixes, f.lastResult = fixes, content
	return content, nil
}

// parse resolves identifiers within the file, which importUse relies on.
func parse(content []byte) (*token.FileSet, *ast.File, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "", content, parser.ParseComments)
	return fset, syntax, err
}

// splice makes sorted edits. New lines end as the file's first line does.
func splice(content []byte, edits []report.Edit) ([]byte, error) {
	firstLine, _, _ := bytes.Cut(content, []byte("\n"))
	crlf := bytes.HasSuffix(firstLine, []byte("\r"))
	var out []byte
	at := 0
	for _, e := range edits {
		if e.Start.Offset < at || e.End.Offset < e.Start.Offset || e.End.Offset > len(content) {
			return nil, errors.New("its edits overlap or lie outside the file")
		}
		text := e.Text
		if crlf {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
		}
		out = append(append(out, content[at:e.Start.Offset]...), text...)
		at = e.End.Offset
	}
	return append(out, content[at:]...), nil
}
