package flow

import (
	"go/ast"
	"go/token"
	"sort"
	"sync"

	"golang.org/x/tools/go/ast/inspector"
)

// A Result is what the engine has found in one package.
type Result struct {
	// Analysed is false if the package is a dependency.
	Analysed   bool
	Placements []*Placement
	Faults     []*Fault
	Marks      []Mark
	Failures   []Failure
	// Candidates are the functions and initialisers that have any sign of a URL or an escape.
	Candidates []ast.Node

	files   []*ast.File
	cursors sync.Map // of declarations; few are ever needed
}

// Declaration returns the cursor for the top-level declaration that holds pos, or else one without a node.
func (r *Result) Declaration(pos token.Pos) inspector.Cursor {
	for _, file := range r.files {
		if pos < file.FileStart || file.FileEnd < pos {
			continue
		}
		i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].Pos() > pos })
		if i == 0 || file.Decls[i-1].End() < pos {
			break
		}
		at, ok := r.cursors.Load(file.Decls[i-1])
		if !ok {
			alone, _ := inspector.New([]*ast.File{{Package: file.Decls[i-1].Pos(), Name: file.Name, Decls: file.Decls[i-1 : i]}}).Root().FirstChild()
			declaration, _ := alone.LastChild()
			at, _ = r.cursors.LoadOrStore(file.Decls[i-1], declaration)
		}
		return at.(inspector.Cursor)
	}
	return inspector.New(nil).Root()
}

// Cursor returns the cursor for a node of the package.
func (r *Result) Cursor(n ast.Node) inspector.Cursor {
	at, _ := r.Declaration(n.Pos()).FindByPos(n.Pos(), n.End())
	for at.Node() != nil && at.Node() != n {
		at = at.Parent()
	}
	return at
}

// A Failure is an internal error that kept some code from being analysed.
type Failure struct {
	Pos    token.Pos
	Reason string
}
