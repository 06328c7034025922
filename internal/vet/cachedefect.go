package vet

// Go 1.26 caches the output of a package under one key, whether the package was
// named on the command line or only imported. An import prints nothing, so after
// "go vet ./app", "go vet ./..." replays that silence for all that app imports.
//
// We therefore promote a first-party import: it prints its findings as if named.
// Two kinds of import stay silent, since their files are printed by another unit:
// a package with in-package tests, which is named only together with those tests,
// and a copy of a package that was compiled again for an external test.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urllint/urllint/internal/project"
)

// cacheConfusesRoles tells whether the go command that started us has the defect.
func cacheConfusesRoles() bool {
	release, _, _ := strings.Cut(os.Getenv("GOVERSION"), " ") // experiments follow
	return version.Lang(release) == "go1.26"
}

// promoteImport makes unit print its findings, if it is an import that should.
func promoteImport(unit *unitchecker.Config, analyzer *analysis.Analyzer) {
	// The go command never takes fixes from an import's cache entry, and would
	// not expect an import's files to be rewritten.
	rewrites := slices.Contains(os.Args, "-fix") && !slices.Contains(os.Args, "-diff")
	promoted := unit.VetxOnly && !rewrites && !hasInPackageTests(unit.Dir, unit.IgnoredFiles)
	if promoted {
		unit.VetxOnly = false
	}
	silenceTestVariants(analyzer, promoted)
}

func hasInPackageTests(dir string, ignored []string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be read has no tests that the go command sees
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		path := filepath.Join(dir, entry.Name())
		if !isTestFile(path) || project.SkippedByGo(entry.Name()) || slices.Contains(ignored, path) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// testVariant marks a package that holds test files, or imports one that does.
type testVariant struct{}

func (*testVariant) AFact() {}

// silenceTestVariants makes analyzer track test variants, and keep quiet if a promoted package is one.
func silenceTestVariants(analyzer *analysis.Analyzer, promoted bool) {
	run := analyzer.Run
	analyzer.FactTypes = append(analyzer.FactTypes, new(testVariant))
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		holdsTests := slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
			return isTestFile(pass.Fset.File(file.FileStart).Name())
		})
		importsTests := slices.ContainsFunc(pass.Pkg.Imports(), func(imported *types.Package) bool {
			return pass.ImportPackageFact(imported, new(testVariant))
		})
		if holdsTests || importsTests {
			pass.ExportPackageFact(new(testVariant))
			if promoted {
				pass.Report = func(analysis.Diagnostic) {}
			}
		}
		return run(pass)
	}
}
