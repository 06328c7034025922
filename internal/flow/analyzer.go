// Package flow finds the URLs and forms that a package builds, and works out
// where each value lands in them.
//
// It works in five steps. A scan finds the functions with signs of a URL. The
// interpreter turns those into terms, and on demand the ones that they depend on.
// Reduction fills in calls, fields and parameters, which leaves templates of
// literal text and holes. The walker runs a URL state machine over each template
// to place its holes. The judge asks the codec which placements are faults.
package flow

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/model"
)

// Analyzer is the engine for a project that declares nothing about itself.
var Analyzer = New(model.Project{}, new(true))

// New returns the engine for a project. Its result is a *Result.
// It looks into test files only if *tests is set when it runs.
func New(declared model.Project, tests *bool) *analysis.Analyzer {
	project := &project{declared}
	return &analysis.Analyzer{
		Name:             "urlflow",
		Doc:              "find where values land in the URLs and forms that a package builds",
		ResultType:       reflect.TypeFor[*Result](),
		FactTypes:        []analysis.Fact{new(summary)},
		RunDespiteErrors: true,
		Run:              func(pass *analysis.Pass) (any, error) { return run(pass, project, *tests), nil },
	}
}

// An engine holds the analysis of one package.
type engine struct {
	pass         *analysis.Pass
	info         *types.Info
	project      *project
	declarations *declarations
	result       *Result

	// What a first look at the package finds.
	declared        []*function // in the order of the source
	functions       map[types.Object]*function
	methods         map[string][]*function
	index           map[types.Object]*entry
	abstractMethods map[string][]*entry // of interfaces, by name

	// What the interpreter has recorded so far.
	stores       map[types.Object][]store
	mentionsForm bool

	allowance int // of reductions, for the work at hand
	nesting   int // of the reduction at hand
	trials    int // of checkers, that are under way

	// Memos.
	callees      map[types.Object]*callee
	constants    map[types.Object]*term
	enumerations map[*types.Package]map[types.Type][]*term
	assignments  map[types.Object][]*term
	formats      map[*ast.BasicLit]bool
	hints        map[string]model.Hint
	implementers map[*callee][]*function
	imported     map[types.Object]*function
	literals     map[*ast.FuncLit]*function
	settings     map[string]bool
	stored       map[types.Object]*term
	tags         map[*types.Var]reflect.StructTag
	variables    map[*types.Var]modelled
}

func run(pass *analysis.Pass, project *project, withTests bool) *Result {
	if !isFirstParty(pass) {
		return &Result{}
	}
	e := &engine{
		pass: pass, info: pass.TypesInfo, project: project,
		declarations: newDeclarations(),
		result:       &Result{Analysed: true, files: pass.Files},

		index:           map[types.Object]*entry{},
		abstractMethods: map[string][]*entry{},

		functions:    map[types.Object]*function{},
		methods:      map[string][]*function{},
		stores:       map[types.Object][]store{},
		callees:      map[types.Object]*callee{},
		constants:    map[types.Object]*term{},
		enumerations: map[*types.Package]map[types.Type][]*term{},
		assignments:  map[types.Object][]*term{},
		formats:      map[*ast.BasicLit]bool{},
		hints:        map[string]model.Hint{},
		implementers: map[*callee][]*function{},
		imported:     map[types.Object]*function{},
		literals:     map[*ast.FuncLit]*function{},
		settings:     map[string]bool{},
		stored:       map[types.Object]*term{},
		tags:         map[*types.Var]reflect.StructTag{},
		variables:    map[*types.Var]modelled{},
	}
	e.scanPackage(withTests)
	e.interpretCandidates()
	code, tests := newSurvey(e, false), newSurvey(e, true)
	for _, s := range []*survey{code, tests} {
		s.followUses()
		s.judge()
	}
	e.exportFacts(code)
	return e.result
}

// isFirstParty tells the code under analysis from its dependencies, which the model describes.
func isFirstParty(pass *analysis.Pass) bool {
	if m := pass.Module; m != nil && m.Path != "" {
		return m.Version == ""
	}
	// Drivers give no module for the standard library, for lone files and in GOPATH mode.
	if len(pass.Files) == 0 {
		return false
	}
	dir := filepath.ToSlash(filepath.Dir(pass.Fset.File(pass.Files[0].FileStart).Name()))
	root, inTree := strings.CutSuffix(dir, "/src/"+pass.Pkg.Path())
	if !inTree {
		return pass.Pkg.Path() == "command-line-arguments" || pass.Module != nil && !isStandardPath(pass.Pkg.Path()) || strings.HasSuffix(pass.Pkg.Name(), "_test")
	}
	_, err := os.Stat(filepath.Join(root, "src", "unsafe", "unsafe.go"))
	return err != nil
}

// guard runs f, and turns a panic into a failure so that the rest is still analysed.
func (e *engine) guard(at interface{ Pos() token.Pos }, f func()) {
	allowance, nesting := e.allowance, e.nesting
	e.allowance = maxReductions
	defer func() {
		e.allowance, e.nesting = allowance, nesting
		if cause := recover(); cause != nil {
			e.result.Failures = append(e.result.Failures, Failure{at.Pos(), fmt.Sprint("internal error: ", cause)})
		}
	}()
	f()
}

func (e *engine) isInTest(pos token.Pos) bool {
	file := e.pass.Fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
