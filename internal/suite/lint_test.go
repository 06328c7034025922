package suite_test

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/suite"
)

// standard imports only what the tests need, so that a fuzzed import path costs nothing.
type standard struct{ types.Importer }

var standardPaths = strings.Fields(`bytes crypto/sha256 database/sql encoding/base64 encoding/hex encoding/json errors fmt html io iter
	log maps net net/http net/url os path path/filepath regexp slices sort strconv strings time`)

func (s standard) Import(path string) (*types.Package, error) {
	if !slices.Contains(standardPaths, path) {
		return nil, fmt.Errorf("no package %q", path)
	}
	return s.Importer.Import(path)
}

var imports = standard{importer.Default()}

// A linted is one file that every check has been run on.
type linted struct {
	pass     *analysis.Pass
	source   string
	errors   []types.Error
	findings []check.Finding // one for each site, in order
}

// lint returns nil if the source does not parse. An internal failure fails the test.
func lint(tb testing.TB, source string) *linted {
	tb.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	l := &linted{source: source}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
	}
	config := types.Config{Importer: imports, Error: func(err error) { l.errors = append(l.errors, err.(types.Error)) }} //nolint:errorlint // the checker passes nothing else
	pkg, _ := config.Check("example.com/a", fset, []*ast.File{file}, info)
	l.pass = &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info, Module: &analysis.Module{Path: "example.com/a"},
		ResultOf:         map[*analysis.Analyzer]any{},
		Report:           func(analysis.Diagnostic) {},
		ReadFile:         func(string) ([]byte, error) { return []byte(source), nil },
		ImportObjectFact: func(types.Object, analysis.Fact) bool { return false },
		ExportObjectFact: func(types.Object, analysis.Fact) {},
	}
	for _, analyzer := range suite.Passes {
		result := l.run(tb, analyzer).(*check.Result)
		for _, failure := range result.Failures {
			tb.Fatalf("%v: %s", fset.Position(failure.Pos), failure.Reason)
		}
		l.findings = append(l.findings, result.Findings...)
	}
	slices.SortStableFunc(l.findings, func(a, b check.Finding) int { return cmp.Compare(a.Site, b.Site) })
	l.findings = slices.CompactFunc(l.findings, func(a, b check.Finding) bool { return a.Site == b.Site })
	return l
}

func (l *linted) run(tb testing.TB, analyzer *analysis.Analyzer) any {
	tb.Helper()
	if l.pass.ResultOf[analyzer] == nil {
		for _, required := range analyzer.Requires {
			l.run(tb, required)
		}
		l.pass.Analyzer = analyzer
		result, err := analyzer.Run(l.pass)
		if err != nil {
			tb.Fatal(err)
		}
		l.pass.ResultOf[analyzer] = result
	}
	return l.pass.ResultOf[analyzer]
}

// mustLint is lint for source that has to compile.
func mustLint(tb testing.TB, source string) *linted {
	tb.Helper()
	l := lint(tb, source)
	if l == nil || len(l.errors) > 0 {
		tb.Fatalf("this does not compile (%v):\n%s", l, source)
	}
	return l
}

// fixed returns the source after every fix, safe or not.
func (l *linted) fixed() string {
	var fixes []*fix.Fix
	for _, finding := range l.findings {
		fixes = append(fixes, finding.Fix)
	}
	var edits []analysis.TextEdit
	for _, suggestion := range slices.Concat(fix.Suggest(l.pass, fixes, false)...) {
		edits = append(edits, suggestion.TextEdits...)
	}
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	edits = slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool { return a.Pos == b.Pos }) // the shared imports
	var out strings.Builder
	at, file := 0, l.pass.Fset.File(l.pass.Files[0].FileStart)
	for _, edit := range edits {
		out.WriteString(l.source[at:file.Offset(edit.Pos)])
		out.Write(edit.NewText)
		at = file.Offset(edit.End)
	}
	return out.String() + l.source[at:]
}

func (l *linted) line(finding check.Finding) int {
	return l.pass.Fset.PositionFor(finding.Pos, false).Line
}
