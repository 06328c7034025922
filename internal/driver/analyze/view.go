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

// A view is a package as its importers see it. Only the units yet to run and
// the views above it refer to a view, so its types go when the last of them does.
type view struct {
	*graph
	pkg     *load.Package
	files   []string
	imports imports
	// nearest is the package itself if it is first-party, else the first such
	// packages on each path below it.
	nearest []*load.Package

	// These are shared with equal views, and last as long as one of them does.
	outlined *lazy[*outline.Outline]
	declared *lazy[*declarations]

	outline      func() *outline.Outline
	declarations func() *declarations
	// key changes whenever the types that an importer sees may.
	key func() cache.Key
}

// imports maps import paths to views, or to nil where the import fails.
type imports map[string]*view

// declarations is the type-checked outline of a view.
type declarations struct {
	types    *types.Package
	imported map[string]*declarations
	// facts holds a func() factSet for each FactsKey that was asked for.
	facts sync.Map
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
	if v.nearest = []*load.Package{pkg}; !g.program.FirstParty(pkg) {
		v.nearest = imported.nearestFirstParty()
	}
	v.outline = sync.OnceValue(v.loadOutline)
	v.declarations = sync.OnceValue(v.loadDeclarations)
	v.key = sync.OnceValue(func() cache.Key {
		key := v.computeKey()
		v.declared = v.types.at(key)
		return key
	})
	return v
}

func (m imports) nearestFirstParty() []*load.Package {
	var nearest []*load.Package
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
	v.narrow()
	return v.addKeys(h, v.imports).Key()
}

// narrow lets go of the imports that the outline does not mention.
func (v *view) narrow() {
	used := imports{}
	for _, spelled := range v.outline().Imports {
		path := v.pkg.Resolve(spelled)
		used[path] = v.imports[path]
	}
	v.imports = used
}

func (v *view) loadOutline() *outline.Outline {
	h := v.program.HashFiles(cache.Of("outline"), v.files)
	for _, path := range slices.Sorted(maps.Keys(v.imports)) {
		h.Add(path, v.program.PackageName(path))
	}
	key := h.Key()
	v.outlined = v.outlines.at(key)
	return v.outlined.get(func() (result *outline.Outline) {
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

func (v *view) loadDeclarations() *declarations {
	if v.pkg.ImportPath == "unsafe" {
		return &declarations{types: types.Unsafe}
	}
	v.key()
	v.narrow()
	return v.declared.get(func() *declarations {
		imp := v.newImporter(v.pkg, v.imports)
		d := &declarations{
			types: types.NewPackage(v.pkg.ImportPath, v.pkg.Name), imported: imp.imported,
			problem: imp.problem, partial: imp.partial, cgoPackages: imp.cgoPackages,
		}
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
			for file := range d.types.Scope().Children() {
				discard(file)
			}
		})
		return d
	})
}

// discard empties a scope and those within it. The scopes of files and
// signatures are a quarter of a package's types, and export data has none either.
func discard(scope *types.Scope) {
	for child := range scope.Children() {
		discard(child)
	}
	*scope = types.Scope{}
}

func (g *graph) versionHint() string {
	if !load.TooNew(g.program.GoVersion()) {
		return ""
	}
	return " (urllint was built with " + load.BuiltWith() + "; build it again with " + g.program.GoVersion() + ")"
}
