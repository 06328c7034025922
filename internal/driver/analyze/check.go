package analyze

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/driver/cache"
	"github.com/urllint/urllint/internal/driver/load"
)

// maxTypeErrors is how many of a package's type errors are shown.
const maxTypeErrors = 5

// analyze parses, type-checks and analyses the unit.
func (u *unit) analyze(imp *importer) (out *outcome) {
	out = &outcome{Consulted: map[string]cache.Key{}}
	fail := func(problems ...load.Problem) {
		out.Problems = append(out.Problems, problems...)
		out.Errors = append(out.Errors, problems...)
	}
	abandon := func(err error) {
		fail(load.ProblemAt(token.Position{Filename: u.pkg.Dir}, "package %s was not analysed: %v", u.path, err))
	}
	defer onPanic(abandon)

	files, marks, syntaxErrors := u.parseFiles()
	defer u.forget(files)
	fail(syntaxErrors...)
	if imp.problem != nil {
		fail(*imp.problem)
	}
	if len(files) == 0 {
		return out
	}

	pass := u.typeCheck(files, marks, imp)
	var typeErrors []load.Problem
	for _, err := range pass.TypeErrors {
		typeErrors = append(typeErrors, load.ProblemAt(u.position(err.Pos), "%s", err.Msg))
	}
	out.Errors = append(out.Errors, typeErrors...)
	typeErrors = slices.DeleteFunc(typeErrors, func(p load.Problem) bool { return imp.excuses(p.Message) })
	// Type errors that come with a syntax error or a failed import mostly follow from it.
	if len(imp.failed) > 0 {
		fail(u.importProblem(imp.failed))
	} else if len(syntaxErrors) == 0 {
		out.Problems = append(out.Problems, u.abridge(typeErrors)...)
	}

	facts := u.newFacts(pass, imp, out.Consulted)
	results := map[*analysis.Analyzer]any{}
	if err := runAnalyzer(u.Analyzer, pass, results); err != nil {
		abandon(err)
		return out
	}
	result, _ := results[u.Analyzer].(*check.Result)
	if result == nil {
		abandon(fmt.Errorf("analyzer %s returned no result", u.Analyzer.Name))
		return out
	}
	for _, failure := range result.Failures {
		fail(load.ProblemAt(u.position(failure.Pos), "%s", failure.Reason))
	}
	out.Findings = u.convert(pass, result.Findings)
	var err error
	if out.Facts, err = facts.encode(); err != nil {
		abandon(err)
	}
	out.FactsKey = cache.Sum(out.Facts)
	return out
}

// typeCheck returns the part of a Pass that all analyzers of the unit share.
func (u *unit) typeCheck(files []*ast.File, marks int, imp *importer) *analysis.Pass {
	pass := &analysis.Pass{
		Fset:   u.fset,
		Files:  files,
		Pkg:    types.NewPackage(u.path, ""),
		Module: u.module(),
		// Growing these maps is costly, so they start near their usual size.
		TypesInfo: &types.Info{
			Types:        make(map[ast.Expr]types.TypeAndValue, marks*6/5),
			Defs:         make(map[*ast.Ident]types.Object, marks/7),
			Uses:         make(map[*ast.Ident]types.Object, marks*5/6),
			Selections:   make(map[*ast.SelectorExpr]*types.Selection, marks/8),
			Implicits:    map[ast.Node]types.Object{},
			Instances:    map[*ast.Ident]types.Instance{},
			Scopes:       make(map[ast.Node]*types.Scope, marks/12),
			FileVersions: map[*ast.File]string{},
		},
		Report: func(analysis.Diagnostic) {}, // the findings are in the result
		ReadFile: func(path string) ([]byte, error) {
			if !slices.Contains(u.files, path) {
				return nil, fmt.Errorf("%s is not a file of package %s", path, u.path)
			}
			var content bytes.Buffer
			err := u.read(&content, path)
			return content.Bytes(), err
		},
	}
	config := imp.config(func(err types.Error) {
		// A line that starts with a tab continues the error before it.
		if !strings.HasPrefix(err.Msg, "\t") {
			pass.TypeErrors = append(pass.TypeErrors, err)
		}
	})
	if goVersion := "go" + pass.Module.GoVersion; goVersion != "go" && !load.TooNew(goVersion) {
		config.GoVersion = goVersion
	}
	pass.TypesSizes = config.Sizes
	_ = types.NewChecker(config, u.fset, pass.Pkg, pass.TypesInfo).Files(files) // errors went to the callback
	slices.SortStableFunc(pass.TypeErrors, func(a, b types.Error) int { return int(a.Pos - b.Pos) })
	return pass
}

// module describes the unit's module. It has no version even if it is a
// dependency, because being named makes it first-party.
func (u *unit) module() *analysis.Module {
	if m := u.pkg.Module; m != nil {
		return &analysis.Module{Path: m.Path, GoVersion: m.GoVersion}
	}
	return &analysis.Module{Path: "std"}
}

func (u *unit) forget(files []*ast.File) {
	for _, file := range files {
		u.fset.RemoveFile(u.fset.File(file.FileStart))
	}
}

func (u *unit) importProblem(failed []string) load.Problem {
	var others string
	if len(failed) > 1 {
		others = fmt.Sprintf(" and %d more", len(failed)-1)
	}
	return load.ProblemAt(token.Position{Filename: u.pkg.Dir}, "package %s was analysed in part: could not import %s (%s)%s",
		u.path, failed[0], whyNot(u.program, failed[0]), others)
}

func (u *unit) abridge(typeErrors []load.Problem) []load.Problem {
	if len(typeErrors) <= maxTypeErrors {
		return typeErrors
	}
	rest := typeErrors[maxTypeErrors]
	rest.Message = fmt.Sprintf("too many type errors in package %s", u.path)
	return append(typeErrors[:maxTypeErrors:maxTypeErrors], rest)
}

// runAnalyzer runs a after the analyzers that it requires, each once.
func runAnalyzer(a *analysis.Analyzer, shared *analysis.Pass, results map[*analysis.Analyzer]any) error {
	if _, ran := results[a]; ran {
		return nil
	}
	pass := *shared
	pass.Analyzer, pass.ResultOf = a, map[*analysis.Analyzer]any{}
	for _, required := range a.Requires {
		if err := runAnalyzer(required, shared, results); err != nil {
			return err
		}
		pass.ResultOf[required] = results[required]
	}
	result, err := a.Run(&pass)
	if err != nil {
		return fmt.Errorf("%s: %w", a.Name, err)
	}
	results[a] = result
	return nil
}

// onPanic, when deferred, hands a panic to handle as an error that says where it arose.
func onPanic(handle func(error)) {
	value := recover()
	if value == nil {
		return
	}
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	handle(fmt.Errorf("internal error: %v (in %s, line %d)", value, frame.Function, frame.Line))
}
