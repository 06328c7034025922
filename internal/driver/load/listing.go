package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"github.com/urllint/urllint/internal/driver/cache"
)

// A listing is go list's answer to a query, with the state of the files that
// it was based on.
type listing struct {
	Packages []*Package
	Warnings []string
	// Failure is why the listing had to do without the module's requirements, or empty.
	Failure string
	Survey  *survey
	// Repeatable means that go list will say the same while the survey's Shape holds.
	Repeatable bool
}

// listing answers the query, from the cache if go list would say the same.
func (q *query) listing(ctx context.Context, cfg Config) (*listing, error) {
	key := q.key(cfg)
	var previous map[string]fileState
	if l := cache.Get[listing](cfg.Cache, key); l != nil {
		now := q.surveyTargets(cfg.Tests, l.Survey.Files)
		q.completeSurvey(now, l.Packages)
		if now.Shape == l.Survey.Shape && modulesPresent(l.Packages) {
			l.Survey = now
			return l, nil
		}
		previous = now.Files
	}

	start := time.Now()
	// The go command matches patterns on one processor, which leaves the others free.
	begun := make(chan *survey, 1)
	go func() { begun <- q.surveyTargets(cfg.Tests, previous) }()
	l := new(listing)
	var err error
	if l.Packages, l.Warnings, err = q.list(ctx, cfg.Tags, q.patterns()); err != nil {
		// A requirement that cannot be had may stop the go command altogether.
		// The module's own code and the standard library can still be read.
		failure := err
		if q.bareGoMod = withoutRequirements(q.env["GOMOD"]); q.bareGoMod == nil {
			return nil, failure
		}
		if l.Packages, l.Warnings, err = q.list(ctx, cfg.Tags, q.patterns()); err != nil {
			return nil, failure
		}
		l.Failure = failure.Error()
	}
	if cfg.Tests {
		var imports []string
		for _, pkg := range l.Packages {
			if len(pkg.Match) > 0 {
				imports = append(append(imports, pkg.TestImports...), pkg.XTestImports...)
			}
		}
		if l.Packages, err = q.listMore(ctx, cfg.Tags, l.Packages, imports); err != nil {
			return nil, err
		}
	}
	l.Survey = <-begun
	q.completeSurvey(l.Survey, l.Packages)
	// An error may pass with no change to a file, as when a download succeeds.
	failed := l.Failure != "" || slices.ContainsFunc(l.Packages, func(pkg *Package) bool { return pkg.Error != nil })
	if l.Repeatable = cfg.Cache != nil && q.surveyable() && !failed && !l.Survey.touchedSince(start); l.Repeatable {
		cache.Put(cfg.Cache, key, l)
	}
	return l, nil
}

func (q *query) key(cfg Config) cache.Key {
	return cache.Of("listing", q.dir, cfg.Tags, strconv.FormatBool(cfg.Tests)).Add(q.env.values()...).Add(q.patterns()...).Key()
}

// surveyable reports whether a survey sees all that the query's answer depends on.
func (q *query) surveyable() bool {
	flags := q.env["GOFLAGS"]
	return q.env["GOMOD"] != "" && !strings.Contains(flags, "-modfile") && !strings.Contains(flags, "-overlay") &&
		!slices.ContainsFunc(q.targets, func(t target) bool { return t.dir == "" })
}

// modulesPresent reports whether the module cache still holds what was listed.
func modulesPresent(packages []*Package) bool {
	seen := map[string]bool{"": true}
	for _, pkg := range packages {
		if pkg.Module != nil && !seen[pkg.Module.Dir] {
			seen[pkg.Module.Dir] = true
			if _, err := os.Stat(pkg.Module.Dir); err != nil {
				return false
			}
		}
	}
	return true
}

// list runs go list. It asks for no field that takes a compiler or cgo to fill.
func (q *query) list(ctx context.Context, tags string, patterns []string) (packages []*Package, warnings []string, err error) {
	args := []string{"list", "-e", "-deps", "-pgo=off", "-json=" + packageFields}
	if tags != "" {
		args = append(args, "-tags="+tags)
	}
	command := q.tuned(q.env)
	if q.bareGoMod != nil {
		dir, err := os.MkdirTemp("", "urllint")
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		goMod := filepath.Join(dir, "go.mod")
		if err := os.WriteFile(goMod, q.bareGoMod, 0o600); err != nil {
			return nil, nil, err
		}
		args = append(args, "-mod=readonly", "-modfile="+goMod)
		command.overrides = append(command.overrides, "GOWORK=off")
	}
	out, said, err := command.run(ctx, slices.Concat(args, []string{"--"}, patterns)...)
	if err != nil {
		return nil, nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		pkg := new(Package)
		if err := decoder.Decode(pkg); err != nil {
			return nil, nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, pkg)
	}
	for _, line := range said {
		if _, link, found := strings.Cut(line, "warning: ignoring symlink "); found {
			warnings = append(warnings, "skipped "+link+": patterns do not follow links to directories")
		}
	}
	return packages, warnings, nil
}

// listMore returns packages with the given imports and their dependencies
// added. That is cheaper than go list -test, which parses every test file.
func (q *query) listMore(ctx context.Context, tags string, packages []*Package, imports []string) ([]*Package, error) {
	known := map[string]bool{"C": true}
	for _, pkg := range packages {
		known[pkg.ImportPath] = true
	}
	imports = slices.DeleteFunc(imports, func(path string) bool { return known[path] || module.CheckImportPath(path) != nil })
	if len(imports) == 0 {
		return packages, nil
	}
	slices.Sort(imports)
	more, _, err := q.list(ctx, tags, slices.Compact(imports))
	packages = slices.Clip(packages)
	for _, pkg := range more {
		if !known[pkg.ImportPath] {
			pkg.Match = nil
			packages = append(packages, pkg)
		}
	}
	return packages, err
}

func isRelease(goVersion string) bool {
	release, _, _ := strings.Cut(goVersion, " ") // experiments may follow
	return version.IsValid(release) && !strings.Contains(goVersion, "devel")
}

func importPaths(file *ast.File) []string {
	paths := make([]string, len(file.Imports))
	for i, spec := range file.Imports {
		paths[i], _ = strconv.Unquote(spec.Path.Value)
	}
	return paths
}
