package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// scanPackage declares every function and initialiser, and indexes what each mentions.
func (e *engine) scanPackage(withTests bool) {
	for _, file := range e.pass.Files {
		inTest := e.isInTest(file.Pos())
		if inTest && !withTests {
			continue
		}
		for _, decl := range file.Decls {
			e.guard(decl, func() { e.scanDeclaration(decl, inTest) })
		}
	}
}

func (e *engine) scanDeclaration(decl ast.Decl, inTest bool) {
	scan := func(n ast.Node) *function {
		fn := &function{node: n, inTest: inTest}
		ast.Walk(&scanner{engine: e, fn: fn}, n)
		return fn
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		object := e.info.Defs[decl.Name]
		e.declarations.functions[object] = decl
		if fn := scan(decl); decl.Body != nil && object != nil {
			fn.doc = decl.Doc
			e.declare(fn, object, object.Type(), decl.Body)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			fn := scan(spec)
			variables, ok := spec.(*ast.ValueSpec)
			if !ok || decl.Tok != token.VAR {
				continue
			}
			if len(variables.Names) == 1 && len(variables.Values) == 1 {
				if literal, ok := variables.Values[0].(*ast.FuncLit); ok {
					fn.doc = decl.Doc
					e.declare(fn, e.info.Defs[variables.Names[0]], e.info.TypeOf(literal), literal.Body)
				}
			}
			if fn.body == nil {
				fn.order, e.declared = len(e.declared), append(e.declared, fn)
			}
		}
	}
}

func (e *engine) declare(fn *function, object types.Object, t types.Type, body *ast.BlockStmt) {
	signature, ok := t.(*types.Signature)
	if !ok || object == nil {
		return
	}
	fn.object, fn.signature, fn.body = object, signature, body
	if receiver := signature.Recv(); receiver != nil {
		fn.params = []*types.Var{receiver}
		if !fn.inTest {
			e.methods[object.Name()] = append(e.methods[object.Name()], fn)
		}
	}
	fn.params = slices.AppendSeq(fn.params, signature.Params().Variables())
	e.functions[object] = fn
	fn.order, e.declared = len(e.declared), append(e.declared, fn)
}

// interpretCandidates interprets the functions in which the search for uses begins.
func (e *engine) interpretCandidates() {
	for _, fn := range e.declared {
		if fn.clues.suffices() {
			e.need(fn)
		}
	}
	// To mention what holds or returns a URL is a clue too.
	var sources []types.Object
	for _, fn := range e.declared {
		if fn.givesURL() {
			sources = append(sources, fn.object)
		}
	}
	for v, stores := range e.stores {
		if slices.ContainsFunc(stores, store.isURL) {
			sources = append(sources, v)
		}
	}
	for _, source := range sources {
		for _, fn := range e.entryOf(source).mentioners {
			fn.clues |= mentionsURL
		}
	}
	for _, fn := range e.declared {
		if fn.clues.suffices() {
			e.need(fn)
			e.result.Candidates = append(e.result.Candidates, fn.node)
		}
	}
}

// need interprets a function or an initialiser of this package, if that is yet to be done.
func (e *engine) need(fn *function) {
	if fn.interpreted || fn.node == nil {
		return
	}
	fn.interpreted = true
	e.guard(fn.node, func() {
		if fn.body != nil {
			e.interpret(fn)
		} else if variables, ok := fn.node.(*ast.ValueSpec); ok {
			e.newInterpreter(fn).declareVariables(variables)
		}
	})
}

// needAll interprets those of the functions that are in tests, or those that are not.
func (e *engine) needAll(functions []*function, inTest bool) {
	for _, fn := range functions {
		if fn.inTest == inTest {
			e.need(fn)
		}
	}
}

// rawResult returns a result of fn before it is reduced, or nil.
func (e *engine) rawResult(fn *function, index int) *term {
	if e.need(fn); index >= len(fn.results) {
		return nil
	}
	return fn.results[index]
}

// callersOf returns the package's calls of fn, those through an interface included.
func (e *engine) callersOf(fn *function) []*callSite {
	if !fn.hasAllCallers && fn.node != nil && fn.object != nil {
		fn.hasAllCallers = true
		e.needAll(e.entryOf(fn.object).mentioners, fn.inTest)
		if fn.signature.Recv() != nil {
			for _, method := range e.abstractMethods[fn.object.Name()] {
				e.needAll(method.mentioners, fn.inTest)
			}
		}
		slices.SortStableFunc(fn.callers, func(a, b *callSite) int { return cmp.Compare(a.in.order, b.in.order) })
	}
	return fn.callers
}

// storesOf returns what the package puts in one of its fields or variables.
func (e *engine) storesOf(v types.Object) []store {
	if v == nil || v.Pkg() != e.pass.Pkg {
		return nil
	}
	if found := e.entryOf(v); found.writers != nil {
		e.needAll(found.writers, e.isInTest(v.Pos()))
		found.writers = nil
		slices.SortStableFunc(e.stores[v], func(a, b store) int { return cmp.Compare(a.in.order, b.in.order) })
	}
	return e.stores[v]
}
