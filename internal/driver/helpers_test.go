package driver_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/driver"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/project"
	"github.com/urllint/urllint/internal/report"
)

// raw is the fact that a function returns "raw", itself or through another.
type raw struct{ Depth int }

func (*raw) AFact() {}

// newToy returns an analyzer that lets a test dictate findings and fixes:
//
//	println(f())   is a finding if f is raw
//	swap(x, "y")   is a finding whose fix is y; so is risky(x, "y"), unsafely
//	typeOf(x)      is a finding that names the type of x
//	explode()      panics
//
// It tells analysed the path of each package that it runs on.
func newToy(analysed func(path string)) *analysis.Analyzer {
	rawness := &analysis.Analyzer{
		Name: "rawness", Doc: "finds raw functions", FactTypes: []analysis.Fact{new(raw)}, Run: exportRawness,
	}
	return &analysis.Analyzer{
		Name: "toy", Doc: "reports what tests ask for", Requires: []*analysis.Analyzer{rawness},
		ResultType: reflect.TypeFor[*check.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			analysed(pass.Pkg.Path())
			result := new(check.Result)
			for _, file := range pass.Files {
				for n := range ast.Preorder(file) {
					if call, ok := n.(*ast.CallExpr); ok {
						result.Findings = append(result.Findings, judge(pass, file, call)...)
					}
				}
			}
			return result, nil
		},
	}
}

func exportRawness(pass *analysis.Pass) (any, error) {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body == nil || len(decl.Body.List) == 0 || pass.TypesInfo.Defs[decl.Name] == nil {
				continue
			}
			if last, ok := decl.Body.List[len(decl.Body.List)-1].(*ast.ReturnStmt); ok && len(last.Results) == 1 {
				if depth := rawDepth(pass, last.Results[0]); depth > 0 {
					pass.ExportObjectFact(pass.TypesInfo.Defs[decl.Name], &raw{depth})
				}
			}
		}
	}
	return nil, nil
}

func rawDepth(pass *analysis.Pass, e ast.Expr) int {
	if value := pass.TypesInfo.Types[e].Value; value != nil && value.String() == `"raw"` {
		return 1
	}
	var fact raw
	if call, ok := e.(*ast.CallExpr); ok {
		if callee := typeutil.StaticCallee(pass.TypesInfo, call); callee != nil && pass.ImportObjectFact(callee, &fact) {
			return fact.Depth + 1
		}
	}
	return 0
}

func judge(pass *analysis.Pass, file *ast.File, call *ast.CallExpr) []check.Finding {
	finding := check.Finding{Check: "toy", Pos: call.Pos(), End: call.End()}
	switch name := types.ExprString(call.Fun); name {
	case "explode":
		panic("exploded")
	case "typeOf":
		finding.Message = fmt.Sprint(pass.TypesInfo.TypeOf(call.Args[0]))
	case "println":
		if len(call.Args) != 1 || rawDepth(pass, call.Args[0]) == 0 {
			return nil
		}
		finding.Message = fmt.Sprintf("raw at depth %d", rawDepth(pass, call.Args[0]))
	case "swap", "risky":
		text, _ := strconv.Unquote(call.Args[1].(*ast.BasicLit).Value)
		finding.Message = name
		finding.Fix = &fix.Fix{Title: "Swap", Safe: name == "swap", Edits: []analysis.TextEdit{{Pos: call.Pos(), End: call.End(), NewText: []byte(text)}}}
		for _, path := range []string{"net/url", "strings"} {
			imported := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(path) })
			if !imported && strings.Contains(text, filepath.Base(path)+".") {
				finding.Fix.Needs = append(finding.Fix.Needs, fix.Import{Path: path})
			}
		}
	default:
		return nil
	}
	return []check.Finding{finding}
}

// A fixture is a directory of Go code, and the options to analyse it with.
type fixture struct {
	driver.Options
	t *testing.T

	mu       sync.Mutex
	analysed []string
}

// newFixture unpacks a txtar archive. A file that holds "-> target" is a symbolic link.
func newFixture(t *testing.T, archive string) *fixture {
	t.Helper()
	f := &fixture{t: t}
	f.Dir = filepath.Join(project.Resolve(t.TempDir()), "my café")
	f.CacheDir = t.TempDir()
	f.Analyzer = newToy(func(path string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.analysed = append(f.analysed, path)
	})
	for _, file := range txtar.Parse([]byte(archive)).Files {
		f.write(file.Name, string(file.Data))
	}
	f.age()
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) write(name, content string) {
	f.t.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	if target, isLink := strings.CutPrefix(content, "-> "); isLink {
		f.must(os.Symlink(strings.TrimSpace(target), f.path(name)))
	} else {
		f.must(os.WriteFile(f.path(name), []byte(content), 0o666))
	}
}

func (f *fixture) read(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(content)
}

// age gives everything one old modification time. That lets listings be
// cached, and leaves content as the only sign of a change.
func (f *fixture) age() {
	f.t.Helper()
	past := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	f.must(filepath.WalkDir(f.Dir, func(path string, _ os.DirEntry, err error) error {
		_ = os.Chtimes(path, past, past) // fails on a dangling link
		return err
	}))
}

// run returns the lines that describe a run's outcome.
func (f *fixture) run(patterns ...string) []string {
	f.t.Helper()
	opts := f.Options
	opts.Patterns, f.analysed = patterns, nil
	result, err := driver.Run(f.t.Context(), opts)
	slices.Sort(f.analysed)
	if err != nil {
		return []string{"error: " + strings.ReplaceAll(err.Error(), f.Dir, "DIR")}
	}
	return f.describe(result)
}

func (f *fixture) describe(result *driver.Result) []string {
	var lines []string
	for _, finding := range result.Findings {
		lines = append(lines, f.place(finding)+": "+finding.Message)
	}
	for _, p := range result.Problems {
		lines = append(lines, fmt.Sprintf("problem: %s:%d: %s", project.Rel(f.Dir, p.Path), p.Line, p.Message))
	}
	for _, note := range result.Notes {
		lines = append(lines, "note: "+note)
	}
	return lines
}

func (f *fixture) place(finding report.Finding) string {
	return fmt.Sprintf("%s:%d", project.Rel(f.Dir, finding.Path), finding.Start.Line)
}

// expect compares lines with patterns, in which … stands for any text.
func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(line, pattern string) bool {
		return regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), "…", ".*") + "$").MatchString(line)
	}) {
		t.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"GOPROXY": "off", "GOFLAGS": "", "GOWORK": "", "GOTOOLCHAIN": "local",
		"GODEBUG": "goindex=0", // the go command's index trusts modification times, which age falsifies
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
