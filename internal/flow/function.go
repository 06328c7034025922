package flow

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/urllint/urllint/internal/model"
)

// A function is what is known of one first-party function, method or function literal.
type function struct {
	object    types.Object // nil for a literal, and for a package's initialisers
	node      ast.Node     // nil if the function is in another package
	doc       *ast.CommentGroup
	signature *types.Signature
	body      *ast.BlockStmt
	params    []*types.Var // the receiver first
	order     int          // in the source
	clues     clue
	inTest    bool

	// The rest is known only once it has been needed.
	interpreted bool
	uses        []pendingUse
	escapes     []escape
	stored      []*term     // in the package's fields and variables
	calls       []*callSite // of first-party functions, and of function values

	// results holds each result, and then what the function leaves in each
	// parameter that is a builder or a pointer. An entry is nil if unknown.
	results []*term
	value   *term  // of a variable or an enumeration in another package
	sinks   []sink // the URLs that depend on its parameters

	callers       []*callSite
	hasAllCallers bool
	usedAsValue   bool
	sendsForm     bool // mentions the form content type
	sendsOther    bool // mentions another content type
	writesPercent bool // has a percent sign in a loop that is not understood as an encoder
	encodesByLoop bool // has a loop that is
	signs         bool // signs or hashes something

	isTried  bool
	promises []promise

	summaries map[int]*term
	spread    *binding // of each parameter to all that it may be given
	open      *binding // of each parameter to any value
}

// A sink is a use of text that a function's callers supply part of.
type sink struct {
	use  *Use
	text *term
}

// A callSite is one evaluation of a call.
type callSite struct {
	expr     *ast.CallExpr
	in       *function
	callee   *callee // nil if the function is a value
	fun      *term   // that value
	args     []*term // the receiver first, and variadic arguments as one list
	compared bool    // all that comes of it is text that is compared
}

// A store is a value that is put in a field or a package variable.
type store struct {
	in      *function
	expr    ast.Expr
	value   *term
	initial bool // in a composite literal or a declaration
}

func (s store) isURL() bool { return s.value.isURL() }

// A callee is what a call's function resolves to.
type callee struct {
	object    types.Object // nil if its package or its receiver's type is missing
	literal   *ast.FuncLit
	signature *types.Signature
	path      string // of its package
	name      string // without the package or receiver
	valueName string // for its result
	fullName  string // as the model spells it
	api       *model.API
	purpose   model.Purpose
}

// qualifiedName spells an object's name as the model does. owner is the struct of a field.
func qualifiedName(path string, owner types.Type, name string) string {
	if named, ok := pointee(owner).(*types.Named); ok {
		name = named.Obj().Name() + "." + name
	}
	return path + "." + name
}

func pathOf(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

func (e *engine) calleeOf(object types.Object) *callee {
	object = originOf(object)
	if c, ok := e.callees[object]; ok {
		return c
	}
	signature, _ := object.Type().Underlying().(*types.Signature)
	var receiver types.Type
	if signature != nil && signature.Recv() != nil {
		receiver = signature.Recv().Type()
	}
	c := e.namedCallee(pathOf(object), receiver, object.Name())
	c.object, c.signature, c.valueName = object, signature, e.memberName(receiver, c.name, c.name)
	if c.api == nil {
		c.api = e.project.api(qualifiedName(c.path, receiver, c.name), receiver != nil)
	}
	e.callees[object] = c
	return c
}

// calledBy returns the function or method that a call names, or nil.
func (e *engine) calledBy(call *ast.CallExpr) *callee {
	if fn, ok := typeutil.Callee(e.info, call).(*types.Func); ok {
		return e.calleeOf(fn)
	}
	return nil
}

// namedCallee describes a function by its name alone.
func (e *engine) namedCallee(path string, receiver types.Type, name string) *callee {
	c := &callee{path: path, name: name, valueName: name, purpose: model.PurposeOf(name)}
	c.fullName = qualifiedName(model.ImportPath(path), receiver, name)
	c.api = e.lookup(c.fullName)
	return c
}

func (c *callee) hasReceiver() bool { return c.signature != nil && c.signature.Recv() != nil }

// isInert reports whether the callee only shows, compares or stores what it is given.
func (c *callee) isInert() bool {
	return c.api == nil && (c.purpose == model.Displays || model.IsInert(c.path))
}

// onlyGivesText reports whether all that comes of a call is likely to be its result, which is text.
func (c *callee) onlyGivesText() bool {
	return c.purpose != model.Requests && c.purpose != model.MayRequest && c.signature != nil &&
		c.signature.Results().Len() == 1 && kindOf(c.signature.Results().At(0).Type()) == kindText
}

// functionOf returns what is known of a first-party callee, or nil.
func (e *engine) functionOf(c *callee) *function {
	if c.literal != nil {
		return e.literalFunction(c.literal)
	}
	if c.object == nil {
		return nil
	}
	if c.object.Pkg() == nil || c.object.Pkg() == e.pass.Pkg {
		return e.functions[c.object]
	}
	fn, ok := e.imported[c.object]
	if !ok {
		fn = e.importFunction(c.object)
		e.imported[c.object] = fn
	}
	return fn
}

// isOpen reports whether the function may have callers that cannot be seen.
func (e *engine) isOpen(fn *function) bool {
	return e.isExported(fn) || len(e.callersOf(fn)) == 0 || fn.usedAsValue
}

func (e *engine) isExported(fn *function) bool {
	return fn.object != nil && fn.object.Exported() && e.pass.Pkg.Name() != "main" && !fn.inTest
}

// isProgram reports whether only its own module can use the package.
func (e *engine) isProgram() bool {
	return e.pass.Pkg.Name() == "main" || strings.Contains(e.pass.Pkg.Path()+"/", "/internal/")
}

// link records a call. One of an interface's method counts as a call of each method that implements it.
func (e *engine) link(site *callSite) {
	site.in.calls = append(site.in.calls, site)
	if site.callee == nil {
		return
	}
	targets := e.implementations(site.callee)
	if fn := e.functions[site.callee.object]; fn != nil {
		targets = []*function{fn}
	}
	for _, fn := range targets {
		if fn.inTest == site.in.inTest {
			fn.callers = append(fn.callers, site)
		}
	}
}

// implementations returns the package's methods that implement an interface's method.
func (e *engine) implementations(c *callee) []*function {
	if !c.hasReceiver() || len(e.methods[c.name]) == 0 {
		return nil
	}
	contract, ok := c.signature.Recv().Type().Underlying().(*types.Interface)
	if !ok || c.name == "String" || c.name == "Error" {
		return nil
	}
	found, ok := e.implementers[c]
	if !ok {
		for _, fn := range e.methods[c.name] {
			if types.Implements(types.NewPointer(pointee(fn.params[0].Type())), contract) {
				found = append(found, fn)
			}
		}
		e.implementers[c] = found
	}
	return found
}
