package flow

import (
	"go/ast"
	"go/types"
	"slices"
)

// maxInlined bounds the calls of its own literals that are followed in one function.
const maxInlined = 2000

// A closure is a function literal that is assigned to a local variable. It is
// run at each call, since it may build on the variables around it.
type closure struct {
	literal *ast.FuncLit
	called  bool
	escaped bool
	running bool
}

func (in *interpreter) signatureOf(literal *ast.FuncLit) *types.Signature {
	if signature, ok := in.info.TypeOf(literal).(*types.Signature); ok {
		return signature
	}
	// The literal is in an expression that failed to check.
	var params []*types.Var
	for _, field := range literal.Type.Params.List {
		for _, name := range field.Names {
			if v, ok := in.info.Defs[name].(*types.Var); ok {
				params = append(params, v)
			}
		}
	}
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), nil, false)
}

func (in *interpreter) literalValue(literal *ast.FuncLit) *term {
	return node(term{op: opFunc, callee: &callee{literal: literal, signature: in.signatureOf(literal)}})
}

// deferClosure handles "f := func...", leaving the body until f is used.
func (in *interpreter) deferClosure(target, expr ast.Expr) bool {
	literal, isLiteral := expr.(*ast.FuncLit)
	name, isName := target.(*ast.Ident)
	if !isLiteral || !isName {
		return false
	}
	v, ok := in.info.ObjectOf(name).(*types.Var)
	if !ok || isGlobal(v) {
		return in.functions[v] != nil && in.info.Defs[name] != nil // it is interpreted as a declared function
	}
	in.closureOf(literal)
	in.set(v, in.literalValue(literal))
	return true
}

func (in *interpreter) closureOf(literal *ast.FuncLit) *closure {
	i := slices.IndexFunc(in.closures, func(c *closure) bool { return c.literal == literal })
	if i < 0 {
		i, in.closures = len(in.closures), append(in.closures, &closure{literal: literal})
	}
	return in.closures[i]
}

// inline runs a literal's body for one call, and returns its results.
func (in *interpreter) inline(literal *ast.FuncLit, call *ast.CallExpr, args []*term) []*term {
	c := in.closureOf(literal)
	if in.inlined++; c.running || c.called && in.inlined > maxInlined {
		return nil
	}
	signature := in.signatureOf(literal)
	for i := range min(signature.Params().Len(), len(args)) {
		in.define(signature.Params().At(i), args[i])
	}
	f := newFrame(signature)
	f.inline = true
	c.called, c.running = true, true
	in.run(f, literal.Body)
	c.running = false
	results := make([]*term, len(f.results))
	for i, alternatives := range f.results {
		results[i] = via(&Hop{Kind: Returned, Expr: call}, choice(alternatives...))
	}
	return results
}

// closureEscapes runs a closure that is used as a value, as its callers cannot be seen.
func (in *interpreter) closureEscapes(literal *ast.FuncLit) {
	if c := in.closureOf(literal); !c.escaped && !c.running {
		c.escaped = true
		in.runEscaping(literal)
	}
}

func (in *interpreter) runUncalledClosures() {
	for done := 0; done < len(in.closures); { // running one may add more
		c := in.closures[done]
		if done++; !c.called {
			in.closureEscapes(c.literal)
		}
	}
}

// runEscaping runs a literal's body as if it were called here, or not at all, with any arguments.
func (in *interpreter) runEscaping(literal *ast.FuncLit) *term {
	signature := in.signatureOf(literal)
	mark := in.mark()
	for param := range signature.Params().Variables() {
		in.define(param, in.anyValue(param.Type(), param.Name()))
	}
	in.run(newFrame(signature), literal.Body)
	ran := in.since(mark)
	in.undo(mark)
	in.merge([]outcome{nil, ran})
	return in.literalValue(literal)
}

// literalFunction summarises a literal that is called as a value. The variables that it captures are unknown.
func (e *engine) literalFunction(literal *ast.FuncLit) *function {
	fn, ok := e.literals[literal]
	if !ok {
		fn = &function{node: literal, usedAsValue: true}
		e.literals[literal] = fn
		if signature, ok := e.info.TypeOf(literal).(*types.Signature); ok {
			fn.signature, fn.body, fn.params = signature, literal.Body, slices.Collect(signature.Params().Variables())
		}
	}
	return fn
}
