package analyze

import (
	"cmp"
	"errors"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/urllint/urllint/internal/driver/load"
)

// An importer holds the declarations of one package's imports.
type importer struct {
	program  *load.Program
	pkg      *load.Package
	imported map[string]*declarations
	// reachable holds imported and all below them, once it is needed.
	reachable map[*types.Package]*declarations
	// failed holds the paths that could not be imported, sorted.
	failed []string
	// cgo means that the package itself imports C.
	cgo bool
	// The rest sums up the imported declarations.
	cgoPackages []string
	problem     *load.Problem
	partial     bool
}

// newImporter loads the declarations of imported, in parallel.
func (g *graph) newImporter(pkg *load.Package, imported imports) *importer {
	paths := slices.Sorted(maps.Keys(imported))
	loaded := make([]*declarations, len(paths))
	var loading sync.WaitGroup
	for i, path := range paths {
		if v := imported[path]; v != nil {
			loading.Go(func() { loaded[i] = v.declarations() })
		}
	}
	loading.Wait()

	imp := &importer{program: g.program, pkg: pkg, imported: map[string]*declarations{}}
	for i, d := range loaded {
		if d == nil {
			imp.partial = true
			if paths[i] == "C" {
				imp.cgo = true
			} else {
				imp.failed = append(imp.failed, paths[i])
			}
			continue
		}
		imp.imported[paths[i]] = d
		imp.partial = imp.partial || d.partial
		imp.problem = cmp.Or(imp.problem, d.problem)
		imp.cgoPackages = append(imp.cgoPackages, d.cgoPackages...)
	}
	slices.Sort(imp.cgoPackages)
	imp.cgoPackages = slices.Compact(imp.cgoPackages)
	return imp
}

// Import implements types.Importer. With its error it returns an empty package
// of the likely name, whose uses the type checker then lets pass.
func (imp *importer) Import(spelled string) (*types.Package, error) {
	if spelled == "C" {
		return pseudoC(), errCgo
	}
	path := imp.pkg.Resolve(spelled)
	if d := imp.imported[path]; d != nil {
		return d.types, nil
	}
	reason := "go list did not report this import"
	if slices.Contains(imp.failed, path) {
		reason = whyNot(imp.program, path)
	}
	return types.NewPackage(path, imp.program.PackageName(path)), errors.New(reason)
}

// declarationsOf returns the declarations that a direct or indirect import came from.
func (imp *importer) declarationsOf(pkg *types.Package) *declarations {
	if imp.reachable == nil {
		imp.reachable = map[*types.Package]*declarations{}
		imp.reach(imp.imported)
	}
	return imp.reachable[pkg]
}

func (imp *importer) reach(imported map[string]*declarations) {
	for _, d := range imported {
		if imp.reachable[d.types] == nil {
			imp.reachable[d.types] = d
			imp.reach(d.imported)
		}
	}
}

// whyNot explains an import that has no view.
func whyNot(program *load.Program, path string) string {
	if program.Package(path) != nil {
		return "import cycle"
	}
	return "not found"
}

func (imp *importer) config(report func(types.Error)) *types.Config {
	return &types.Config{
		Importer: imp,
		Sizes:    types.SizesFor("gc", imp.program.GOARCH()),
		Error: func(err error) {
			if typeError, ok := errors.AsType[types.Error](err); ok && !strings.Contains(typeError.Msg, errCgo.Error()) {
				report(typeError)
			}
		},
	}
}
