package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"sync"

	"golang.org/x/tools/go/ast/inspector"
)

// A Result is what the engine has found in one package.
type Result struct {
	// Inspector is nil if the package is a dependency, and so was not analysed.
	Inspector  *inspector.Inspector
	Placements []*Placement
	Faults     []*Fault
	Marks      []Mark
	Failures   []Failure

	indexing     sync.Once
	declarations []inspector.Cursor
}

// Declaration returns the cursor for the top-level declaration that holds pos, or else the root.
func (r *Result) Declaration(pos token.Pos) inspector.Cursor {
	r.indexing.Do(func() {
		for file := range r.Inspector.Root().Children() {
			for child := range file.Children() {
				if _, ok := child.Node().(ast.Decl); ok {
					r.declarations = append(r.declarations, child)
				}
			}
		}
		slices.SortFunc(r.declarations, func(a, b inspector.Cursor) int { return int(a.Node().Pos() - b.Node().Pos()) })
	})
	i := sort.Search(len(r.declarations), func(i int) bool { return r.declarations[i].Node().Pos() > pos })
	if i == 0 || r.declarations[i-1].Node().End() < pos {
		return r.Inspector.Root()
	}
	return r.declarations[i-1]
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
