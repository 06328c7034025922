package analyze

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/urllint/urllint/internal/driver/load"
)

// A graph is the plan for analysing one program.
type graph struct {
	*Engine
	program *load.Program
	views   map[*load.Package]*view
	units   []*unit
	// providers holds, by import path, the unit whose facts importers get.
	providers map[string]*unit

	gate *gate
	// headStarts is how many more units may load their imports before it is their
	// turn. That is all of them after an edit, and too few to fill memory otherwise.
	headStarts atomic.Int64
}

func newGraph(e *Engine, program *load.Program) *graph {
	g := &graph{Engine: e, program: program, views: map[*load.Package]*view{}, providers: map[string]*unit{}}
	var firstParty []*load.Package
	for _, pkg := range program.Needed() {
		if v := g.viewOf(pkg.ImportPath); v != nil && program.FirstParty(pkg) {
			firstParty = append(firstParty, pkg)
			g.providers[pkg.ImportPath] = g.addUnit(pkg, pkg.ImportPath, v.files, v.imports)
		}
	}
	if program.Tests() {
		g.addTests(firstParty)
	}
	g.views = nil
	g.schedule()
	return g
}

// schedule works out what each unit waits for, and its place in the queue.
func (g *graph) schedule() {
	largest := 0
	for _, u := range g.units {
		u.size = g.program.Size(u.files)
		largest = max(largest, u.size)
		for _, pkg := range u.imports.nearestFirstParty() {
			u.needs = append(u.needs, u.provider(pkg.ImportPath))
		}
		if u.tested != nil {
			u.needs = append(u.needs, u.tested) // which may be imported only indirectly
		}
	}
	// Going depth first through neighbouring packages finishes with the types of
	// one part of the program before loading those of the next.
	place := 0
	var visit func(*unit)
	visit = func(u *unit) {
		if u.place == 0 {
			for _, needed := range u.needs {
				visit(needed)
			}
			place++
			u.place = place
		}
	}
	for _, u := range slices.SortedStableFunc(slices.Values(g.units), func(a, b *unit) int { return cmp.Compare(a.pkg.Dir, b.pkg.Dir) }) {
		visit(u)
	}
	g.gate = newGate(cap(g.cpu), largest)
	g.headStarts.Store(int64(2 * cap(g.cpu)))
}

// viewOf returns the view of a package, or nil if it is missing or if
// importing it closes a cycle. The views therefore never form one.
func (g *graph) viewOf(importPath string) *view {
	pkg := g.program.Package(importPath)
	if v, seen := g.views[pkg]; seen || pkg == nil {
		return v
	}
	g.views[pkg] = nil
	g.views[pkg] = g.newView(pkg, pkg.Files(), g.viewsOf(pkg.Imports))
	return g.views[pkg]
}

func (g *graph) viewsOf(importPaths []string) imports {
	views := make(imports, len(importPaths))
	for _, path := range importPaths {
		views[path] = g.viewOf(path)
	}
	return views
}

func (g *graph) addUnit(pkg *load.Package, path string, files []string, imported imports) *unit {
	u := &unit{graph: g, pkg: pkg, path: path, files: files, imports: imported, done: make(chan struct{})}
	g.units = append(g.units, u)
	return u
}

// addTests adds the test files of the roots. A package shares one unit with
// its tests, unless they need facts that in turn need the package's own.
func (g *graph) addTests(firstParty []*load.Package) {
	testImports := map[*load.Package]imports{}
	for _, pkg := range g.program.Roots {
		if len(pkg.TestGoFiles) > 0 {
			testImports[pkg] = g.viewsOf(pkg.TestImports)
		}
	}
	entangled := cyclic(firstParty, func(pkg *load.Package) []*load.Package {
		return slices.Concat(g.views[pkg].imports.nearestFirstParty(), testImports[pkg].nearestFirstParty())
	})

	for _, pkg := range g.program.Roots {
		plain := g.views[pkg]
		external := g.viewsOf(pkg.XTestImports)
		tested := g.providers[pkg.ImportPath]
		if len(pkg.TestGoFiles) > 0 {
			files, imported := slices.Concat(plain.files, pkg.TestFiles()), testImports[pkg]
			if entangled[pkg] {
				// To go list, which was not asked about tests, a cycle through them is news.
				for path, v := range substitute(imported, plain, g.newView(pkg, nil, nil)) {
					if v != imported[path] {
						imported[path] = nil
					}
				}
				tested = g.addUnit(pkg, pkg.ImportPath, nil, nil)
				tested.onlyTests = true
			}
			maps.Copy(imported, plain.imports)
			tested.files, tested.imports = files, imported
			if len(pkg.XTestGoFiles) > 0 {
				external = substitute(external, plain, g.newView(pkg, files, imported))
			}
		}
		if len(pkg.XTestGoFiles) > 0 {
			g.addUnit(pkg, pkg.ImportPath+"_test", pkg.ExternalTestFiles(), external).tested = tested
		}
	}
}

// substitute returns imported as it would be if every path to old led to
// replacement. Views that do not lead there are shared.
func substitute(imported imports, old, replacement *view) imports {
	copies := map[*view]*view{nil: nil, old: replacement}
	var visit func(imports) (imports, bool)
	visit = func(imported imports) (imports, bool) {
		result, changed := make(imports, len(imported)), false
		for path, v := range imported {
			if _, seen := copies[v]; !seen {
				copies[v] = v
				if len(v.nearest) > 0 {
					if below, differs := visit(v.imports); differs {
						copies[v] = v.newView(v.pkg, v.files, below)
					}
				}
			}
			result[path] = copies[v]
			changed = changed || copies[v] != v
		}
		return result, changed
	}
	result, _ := visit(imported)
	return result
}

// cyclic returns the nodes that lie on a cycle, by Tarjan's algorithm.
func cyclic[N comparable](nodes []N, successors func(N) []N) map[N]bool {
	const finished = math.MaxInt
	onCycle, depth := map[N]bool{}, map[N]int{}
	var stack []N
	var visit func(N) int
	visit = func(n N) int {
		if d, seen := depth[n]; seen {
			return d
		}
		own, lowest := len(stack), finished
		depth[n], stack = own, append(stack, n)
		for _, next := range successors(n) {
			lowest = min(lowest, visit(next))
		}
		if lowest < own {
			return lowest
		}
		for _, member := range stack[own:] {
			depth[member], onCycle[member] = finished, lowest == own
		}
		stack = stack[:own]
		return finished
	}
	for _, n := range nodes {
		visit(n)
	}
	return onCycle
}
