package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/project"
)

// ErrChanged means that a file is no longer what it was when it was loaded.
var ErrChanged = errors.New("changed during the run")

// A Program is the named packages of one module or workspace, with all that
// they import. It is immutable.
type Program struct {
	// Roots holds the packages that were named.
	Roots []*Package
	// Reported holds the paths of the files that were named, or whose package was.
	Reported map[string]bool

	query   *query
	config  Config
	listing *listing
	byPath  map[string]*Package
	overlay map[string][]byte
}

func newProgram(q *query, cfg Config, l *listing) *Program {
	p := &Program{Reported: map[string]bool{}, query: q, config: cfg, listing: l, byPath: map[string]*Package{}}
	named := map[string]bool{}
	for _, file := range q.files {
		named[file] = true
	}
	for _, pkg := range l.Packages {
		p.byPath[pkg.ImportPath] = pkg
		if len(pkg.Match) == 0 {
			continue
		}
		whole := slices.ContainsFunc(q.targets, func(t target) bool { return slices.Contains(pkg.Match, t.pattern) })
		files := pkg.Files()
		if cfg.Tests {
			files = slices.Concat(files, pkg.TestFiles(), pkg.ExternalTestFiles())
		}
		files = slices.DeleteFunc(files, func(file string) bool { return !whole && !named[file] })
		for _, file := range files {
			p.Reported[file] = true
		}
		// A named file may be missing from its package because of the error.
		failed := pkg.Error != nil && !strings.HasPrefix(pkg.Error.Err, "build constraints exclude") && !strings.HasPrefix(pkg.Error.Err, "no Go files")
		if whole || failed || len(files) > 0 {
			p.Roots = append(p.Roots, pkg)
		}
	}
	return p
}

// Tests reports whether the test files of the roots are part of the program.
func (p *Program) Tests() bool { return p.config.Tests }

// GOARCH returns the architecture that the program was loaded for.
func (p *Program) GOARCH() string { return p.query.env["GOARCH"] }

// GoVersion returns the version of the go command and its standard library.
func (p *Program) GoVersion() string { return p.query.env["GOVERSION"] }

// Package returns the package with the given ImportPath, or nil if it has no source.
func (p *Program) Package(importPath string) *Package {
	if pkg := p.byPath[importPath]; pkg != nil && len(pkg.GoFiles)+len(pkg.CgoFiles)+len(pkg.TestGoFiles) > 0 {
		return pkg
	}
	return nil
}

// PackageName returns the name that an import of importPath declares.
func (p *Program) PackageName(importPath string) string {
	if pkg := p.byPath[importPath]; pkg != nil && pkg.Name != "" {
		return pkg.Name
	}
	return assumedName(importPath)
}

// FirstParty reports whether pkg is the user's own: named, or in a main module.
func (p *Program) FirstParty(pkg *Package) bool {
	return len(pkg.Match) > 0 || pkg.Module != nil && pkg.Module.Main
}

// Needed returns the roots and all that they import, found or not.
func (p *Program) Needed() []*Package {
	var needed []*Package
	seen := map[*Package]bool{nil: true}
	var visit func(importPaths ...string)
	visit = func(importPaths ...string) {
		for _, path := range importPaths {
			if pkg := p.byPath[path]; !seen[pkg] {
				seen[pkg] = true
				visit(pkg.Imports...)
				needed = append(needed, pkg)
			}
		}
	}
	for _, root := range p.Roots {
		visit(root.ImportPath)
		if p.Tests() {
			visit(slices.Concat(root.TestImports, root.XTestImports)...)
		}
	}
	return needed
}

// Protected says why a file must not be rewritten, or returns "".
func (p *Program) Protected(path string) string {
	target := project.Resolve(path)
	if project.Within(project.Resolve(p.query.env["GOMODCACHE"]), target) {
		return "the file is in the module cache"
	}
	// Only the part below the common ancestor counts: a module may itself lie under a vendor directory.
	rel := project.Rel(project.Resolve(p.query.dir), filepath.Dir(target))
	if slices.Contains(strings.Split(rel, "/"), "vendor") {
		return "the file is vendored"
	}
	return ""
}

// Unloaded returns the Go files beside path that the program leaves out: those
// for other builds, and tests unless they were asked for.
func (p *Program) Unloaded(path string) []string {
	for _, pkg := range p.Roots {
		if pkg.Dir != filepath.Dir(path) {
			continue
		}
		if p.Tests() {
			return pkg.paths(pkg.IgnoredGoFiles)
		}
		return pkg.paths(slices.Concat(pkg.IgnoredGoFiles, pkg.TestGoFiles))
	}
	return nil
}

// HashFiles adds the names and contents of files to h. Those of the module
// cache and of a released standard library are known by name and version.
func (p *Program) HashFiles(h *cache.Hash, files []string) *cache.Hash {
	h.Add(p.GoVersion())
	for _, path := range files {
		if content, ok := p.overlay[path]; ok {
			h.AddKey(path, cache.Sum(content))
		} else {
			h.AddKey(path, p.listing.Survey.Files[path].Content)
		}
	}
	return h
}

// Size returns the bytes that files of first-party packages had on disk.
func (p *Program) Size(files []string) (size int) {
	for _, path := range files {
		size += p.listing.Survey.Files[path].Size
	}
	return size
}

// Key identifies everything about the program, or is false if that cannot be
// had more cheaply than by looking at each package.
func (p *Program) Key() (key cache.Key, ok bool) {
	if !p.listing.Repeatable || p.overlay != nil {
		return key, false
	}
	h := new(cache.Hash).AddKey("query", p.query.key(p.config)).AddKey("shape", p.listing.Survey.Shape)
	for _, root := range p.Roots {
		h.Add(root.ImportPath)
	}
	return p.HashFiles(h, slices.Sorted(maps.Keys(p.listing.Survey.Files))).Key(), true
}

// Read replaces the content of buffer with the file that HashFiles describes.
// It fails with ErrChanged if that is no longer on disk.
func (p *Program) Read(buffer *bytes.Buffer, path string) error {
	if content, ok := p.overlay[path]; ok {
		buffer.Reset()
		buffer.Write(content)
		return nil
	}
	if err := readInto(buffer, path); err != nil {
		return err
	}
	if state, surveyed := p.listing.Survey.Files[path]; surveyed && state.Content != cache.Sum(buffer.Bytes()) {
		return fmt.Errorf("%s %w", path, ErrChanged)
	}
	return nil
}

// With returns the program as it would be if some files of its first-party
// packages had other contents, which may import more.
func (p *Program) With(ctx context.Context, contents map[string][]byte) (*Program, error) {
	l := *p.listing
	l.Packages = slices.Clone(l.Packages)
	var added []string
	for i, pkg := range l.Packages {
		if !p.FirstParty(pkg) {
			continue
		}
		extend := func(imports, files []string) []string {
			for _, path := range importsOf(files, contents) {
				if path = pkg.Resolve(path); !slices.Contains(imports, path) {
					imports = append(slices.Clip(imports), path)
					added = append(added, path)
				}
			}
			return imports
		}
		edited := *pkg
		edited.Imports = extend(pkg.Imports, pkg.Files())
		edited.TestImports = extend(pkg.TestImports, pkg.TestFiles())
		edited.XTestImports = extend(pkg.XTestImports, pkg.ExternalTestFiles())
		l.Packages[i] = &edited
	}
	var err error
	if l.Packages, err = p.query.listMore(ctx, p.config.Tags, l.Packages, added); err != nil {
		return nil, err
	}
	edited := newProgram(p.query, p.config, &l)
	edited.overlay = contents
	return edited, nil
}

func importsOf(files []string, contents map[string][]byte) []string {
	var imports []string
	for _, path := range files {
		if content, ok := contents[path]; ok {
			// Analysis reports any syntax error.
			file, _ := parser.ParseFile(token.NewFileSet(), path, content, parser.ImportsOnly|parser.SkipObjectResolution)
			imports = append(imports, importPaths(file)...)
		}
	}
	return imports
}
