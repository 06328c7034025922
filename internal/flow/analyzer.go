// Package flow finds the URLs and forms that a package builds, and works out
// where each value lands in them.
//
// It works in four steps. The interpreter turns each function into terms.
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
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"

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
		Requires:         []*analysis.Analyzer{inspect.Analyzer},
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

	// What the interpreter records.
	declared     []*function
	functions    map[types.Object]*function
	methods      map[string][]*function
	calls        []*callSite
	stores       map[types.Object][]store
	uses         []pendingUse
	escapes      []escape
	mentionsForm bool

	allowance int // of reductions, for the work at hand

	// Memos.
	callees      map[types.Object]*callee
	constants    map[types.Object]*term
	enumerations map[*types.Package]map[types.Type][]*term
	assignments  map[types.Object][]*term
	formats      map[*ast.BasicLit]bool
	hints        map[string]model.Hint
	implementers map[*callee][]*function
	literals     map[*ast.FuncLit]*function
	settings     map[string]bool
	stored       map[types.Object]*term
	variables    map[*types.Var]modelled
}

func run(pass *analysis.Pass, project *project, withTests bool) *Result {
	if !isFirstParty(pass) {
		return &Result{}
	}
	files := pass.ResultOf[inspect.Analyzer].(*inspector.Inspector)
	e := &engine{
		pass: pass, info: pass.TypesInfo, project: project,
		declarations: findDeclarations(files, pass.TypesInfo),
		result:       &Result{Inspector: files},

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
		literals:     map[*ast.FuncLit]*function{},
		settings:     map[string]bool{},
		stored:       map[types.Object]*term{},
		variables:    map[*types.Var]modelled{},
	}
	e.interpretPackage(withTests)
	e.linkCalls()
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
	e.allowance = maxReductions
	defer func() {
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

// interpretPackage declares every function before it runs any, as they refer to each other.
func (e *engine) interpretPackage(withTests bool) {
	var runs []func()
	for _, file := range e.pass.Files {
		inTest := e.isInTest(file.Pos())
		if inTest && !withTests {
			continue
		}
		declare := func(name *ast.Ident, node ast.Node, doc *ast.CommentGroup, body *ast.BlockStmt) {
			if fn, signature := e.declare(e.info.Defs[name], node, inTest); fn != nil {
				fn.doc = doc
				runs = append(runs, func() { e.guard(node, func() { e.interpret(fn, signature, body, false) }) })
			}
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Body != nil {
					declare(decl.Name, decl, decl.Doc, decl.Body)
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && len(spec.Names) == 1 && len(spec.Values) == 1 {
						if literal, ok := spec.Values[0].(*ast.FuncLit); ok {
							declare(spec.Names[0], literal, decl.Doc, literal.Body)
						}
					}
				}
				runs = append(runs, func() {
					e.guard(decl, func() { e.newInterpreter(&function{node: decl, inTest: inTest}).declare(decl) })
				})
			}
		}
	}
	for _, run := range runs {
		run()
	}
}

func (e *engine) declare(object types.Object, node ast.Node, inTest bool) (*function, *types.Signature) {
	if object == nil {
		return nil, nil
	}
	signature, ok := object.Type().Underlying().(*types.Signature)
	if literal, isLiteral := node.(*ast.FuncLit); isLiteral {
		signature, ok = e.info.TypeOf(literal).(*types.Signature)
	}
	if !ok {
		return nil, nil
	}
	fn := &function{object: object, node: node, inTest: inTest}
	if receiver := signature.Recv(); receiver != nil {
		fn.params = []*types.Var{receiver}
		if !inTest {
			e.methods[object.Name()] = append(e.methods[object.Name()], fn)
		}
	}
	fn.params = slices.AppendSeq(fn.params, signature.Params().Variables())
	fn.variadic = signature.Variadic()
	e.functions[object], e.declared = fn, append(e.declared, fn)
	return fn, signature
}
