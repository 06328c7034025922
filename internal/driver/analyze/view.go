package analyze

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/driver/load"
	"github.com/urllint/urllint/internal/driver/outline"
)

// A view is a package as its importers see it.
type view struct {
	*graph
	pkg     *load.Package
	files   []string
	imports imports
	// nearest is the view itself if it is first-party, else the first such
	// views on each path below it.
	nearest []*view

	outline func() *outline.Outline
	// key changes whenever the types that an importer sees may.
	key func() cache.Key
}

// imports maps import paths to views, or to nil where the import fails.
type imports map[string]*view

// declarations is the type-checked outline of a view.
type declarations struct {
	types *types.Package
	// problem is the first error in a dependency at or below the view. Those
	// of first-party code are left to its own unit.
	problem *load.Problem
	// partial means that some types are unknown for a reason that is no error
	// of the package's: it leans on cgo or on a missing package.
	partial bool
	// cgoPackages holds the names of the packages, at or below the view, whose
	// declarations mention C.
	cgoPackages []string
}

func (g *graph) newView(pkg *load.Package, files []string, imported imports) *view {
	v := &view{graph: g, pkg: pkg, files: files, imports: imported}
	if v.nearest = []*view{v}; !g.program.FirstParty(pkg) {
		v.nearest = imported.nearestFirstParty()
	}
	v.outline = sync.OnceValue(v.loadOutline)
	v.key = sync.OnceValue(v.computeKey)
	return v
}

func (m imports) nearestFirstParty() []*view {
	var nearest []*view
	for _, v := range m {
		if v == nil {
			continue
		}
		for _, found := range v.nearest {
			if !slices.Contains(nearest, found) {
				nearest = append(nearest, found)
			}
		}
	}
	return nearest
}

func (g *graph) addKeys(h *cache.Hash, m imports) *cache.Hash {
	for _, path := range slices.Sorted(maps.Keys(m)) {
		if v := m[path]; v != nil {
			h.AddKey(path, v.key())
		} else {
			h.Add(path, g.program.PackageName(path), whyNot(g.program, path))
		}
	}
	return h
}

func (v *view) computeKey() cache.Key {
	h := cache.Of(v.pkg.ImportPath, v.program.GOARCH())
	if !v.program.FirstParty(v.pkg) {
		// Many dependencies are never outlined, so go by their files.
		return v.addKeys(v.program.HashFiles(h, v.files), v.imports).Key()
	}
	// Editing a function body leaves this key, and so the importers, alone.
	for _, file := range v.outline().Files {
		h.AddKey(file.Path, cache.Sum(file.Text))
	}
	return v.addKeys(h, v.outlineImports()).Key()
}

func (v *view) outlineImports() imports {
	used := imports{}
	for _, spelled := range v.outline().Imports {
		path := v.pkg.Resolve(spelled)
		used[path] = v.imports[path]
	}
	return used
}

func (v *view) loadOutline() *outline.Outline {
	h := v.program.HashFiles(cache.Of("outline"), v.files)
	for _, path := range slices.Sorted(maps.Keys(v.imports)) {
		h.Add(path, v.program.PackageName(path))
	}
	key := h.Key()
	return v.outlines.get(key, func() (result *outline.Outline) {
		v.work(func() {
			if result = cache.Get[outline.Outline](v.Cache, key); result != nil {
				return
			}
			builder := outline.NewBuilder()
			buffer := buffers.Get().(*bytes.Buffer)
			defer buffers.Put(buffer)
			for _, path := range v.files {
				_ = v.read(buffer, path) // an unreadable file is empty, and so fails to parse
				builder.Add(path, buffer.Bytes())
			}
			result = builder.Outline(func(spelled string) string { return v.program.PackageName(v.pkg.Resolve(spelled)) })
			cache.Put(v.writableCache(), key, result)
		})
		return result
	})
}

func (v *view) declarations() *declarations {
	if v.pkg.ImportPath == "unsafe" {
		return &declarations{types: types.Unsafe}
	}
	return v.types.get(v.key(), func() *declarations {
		imp := v.newImporter(v.pkg, v.outlineImports())
		d := &declarations{types: types.NewPackage(v.pkg.ImportPath, v.pkg.Name), problem: imp.problem, partial: imp.partial, cgoPackages: imp.cgoPackages}
		if imp.cgo && !v.pkg.Standard { // the standard library exports no C types
			d.cgoPackages = append(d.cgoPackages, v.pkg.Name)
		}
		fail := func(path string, err error) {
			if d.problem == nil && !v.program.FirstParty(v.pkg) {
				problem := load.ProblemAt(token.Position{Filename: path}, "cannot read the declarations of %s: %s%s", v.pkg.ImportPath, message(err), v.versionHint())
				d.problem = &problem
			}
		}
		v.work(func() {
			defer onPanic(func(err error) { fail(v.pkg.Dir, err) })
			var files []*ast.File
			for _, file := range v.outline().Files {
				syntax, err := v.parse(v.reserve(len(file.Text)), file.Path, file.Text)
				if err != nil {
					fail(file.Path, err)
				}
				files = append(files, syntax)
			}
			config := imp.config(func(err types.Error) {
				if !d.partial && !err.Soft {
					fail(v.position(err.Pos).Filename, err)
				}
			})
			config.IgnoreFuncBodies = true
			_ = types.NewChecker(config, v.fset, d.types, nil).Files(files) // errors went to the callback
		})
		return d
	})
}

func (g *graph) versionHint() string {
	if !load.TooNew(g.program.GoVersion()) {
		return ""
	}
	return " (urllint was built with " + load.BuiltWith() + "; build it again with " + g.program.GoVersion() + ")"
}
