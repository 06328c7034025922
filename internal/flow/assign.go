package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urllint/urllint/internal/model"
)

func (in *interpreter) assignStmt(stmt *ast.AssignStmt) {
	switch stmt.Tok {
	case token.ASSIGN, token.DEFINE:
		in.assignAll(stmt.Lhs, stmt.Rhs)
	case token.ADD_ASSIGN:
		if len(stmt.Rhs) == 1 && in.kindOf(stmt.Lhs[0]).mayBeText() {
			in.assign(stmt.Lhs[0], concat(in.eval(stmt.Lhs[0]), in.operand(Operand, stmt.Rhs[0])), stmt.Rhs[0])
			return
		}
		fallthrough
	default:
		in.evalAll(stmt.Rhs, len(stmt.Rhs))
	}
}

func (in *interpreter) declare(decl ast.Decl) {
	general, ok := decl.(*ast.GenDecl)
	if !ok || general.Tok != token.VAR {
		return
	}
	for _, spec := range general.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			in.declareVariables(spec)
		}
	}
}

func (in *interpreter) declareVariables(spec *ast.ValueSpec) {
	targets := make([]ast.Expr, len(spec.Names))
	for i, name := range spec.Names {
		targets[i] = name
		if v, ok := in.info.Defs[name].(*types.Var); ok && !isGlobal(v) {
			in.define(v, empty)
		}
	}
	if len(spec.Values) > 0 {
		in.assignAll(targets, spec.Values)
	}
}

func (in *interpreter) assignAll(targets, exprs []ast.Expr) {
	if len(targets) == 1 && len(exprs) == 1 && in.deferClosure(targets[0], exprs[0]) {
		return
	}
	if len(exprs) == 0 {
		return
	}
	in.noteSources(targets, exprs)
	for i, value := range in.evalAll(exprs, len(targets)) {
		expr := exprs[min(i, len(exprs)-1)]
		if len(exprs) == len(targets) {
			kind := Handover
			if _, ok := targets[i].(*ast.Ident); ok {
				kind = Operand
			}
			value = in.asOperand(kind, expr, value)
		}
		in.assign(targets[i], value, expr)
	}
}

func isGlobal(v *types.Var) bool { return v.Pkg() != nil && v.Parent() == v.Pkg().Scope() }

// define sets a local variable, unless it is a number, which its type describes.
func (in *interpreter) define(v *types.Var, value *term) {
	if k := kindOf(v.Type()); k != kindInteger && k != kindFloat {
		in.set(v, value)
	}
}

// assign gives a value to an assignable expression. source is the expression
// that the value comes from, or nil if the program stores nothing new.
func (in *interpreter) assign(target ast.Expr, value *term, source ast.Expr) {
	if source != nil {
		in.forget(target)
	}
	switch target := target.(type) {
	case *ast.ParenExpr:
		in.assign(target.X, value, source)
	case *ast.StarExpr:
		in.assign(in.pointed(target), value, source)
	case *ast.UnaryExpr:
		in.assign(target.X, value, source)
	case *ast.Ident:
		v, ok := in.info.ObjectOf(target).(*types.Var)
		switch {
		case target.Name == "_":
			in.escape(source, value, "")
		case ok && isGlobal(v):
			in.store(v, nil, source, value, in.info.Defs[target] != nil)
		case ok:
			in.define(v, value)
		}
	case *ast.SelectorExpr:
		in.assignField(target, value, source)
	case *ast.IndexExpr:
		in.assignElement(target, value, source)
	}
}

// pointed returns x for *p, where p was set to &x, and otherwise p.
func (in *interpreter) pointed(star *ast.StarExpr) ast.Expr {
	if name, ok := star.X.(*ast.Ident); ok {
		if address, ok := in.sources[in.info.Uses[name]].(*ast.UnaryExpr); ok && address.Op == token.AND {
			// Anything more than a name could mention the pointer itself, as p = &(*p).next does.
			if variable, ok := address.X.(*ast.Ident); ok && in.isLocal(variable) {
				return variable
			}
		}
	}
	return star.X
}

func (in *interpreter) assignField(target *ast.SelectorExpr, value *term, source ast.Expr) {
	if k := in.kindOf(target); k == kindInteger || k == kindFloat {
		return
	}
	v, _ := in.info.Uses[target.Sel].(*types.Var)
	if v == nil {
		in.escape(source, value, target.Sel.Name)
	} else if use := in.store(v, in.ownerOf(target), source, value, false); use != nil {
		use.Target = target
	}
	if in.isLocal(target.X) {
		in.assign(target.X, node(term{op: opWith, text: target.Sel.Name, args: []*term{in.eval(target.X), value}}), nil)
	}
}

func (in *interpreter) assignElement(target *ast.IndexExpr, value *term, source ast.Expr) {
	if in.kindOf(target.X) == kindText {
		return
	}
	listType := in.info.TypeOf(target.X)
	item, isMap := apply(opItem, value), false
	if listType != nil {
		_, isMap = listType.Underlying().(*types.Map)
	}
	key := in.operand(Handover, target.Index)
	if isMap {
		item = apply(opItem, value, key)
	}
	in.containerUse(listType, source, item)
	in.escape(source, value, in.elementName(target))

	_, isConstant := key.constant()
	inLoop := len(in.loops) > 0 && !isConstant && in.info.Types[target.Index].Value == nil
	switch {
	case inLoop && (!isMap || in.sameVariable(in.loops[len(in.loops)-1].over, target.X)):
		in.overwrites(target.X, item)
		in.assign(target.X, concat(item, item), nil) // the rest of the round reads the new element
	case source != nil && in.mentions(source, target.X):
		// The old element is gone, and it cannot be told from the others.
		in.assign(target.X, concat(apply(opItem, opaque), item), source)
	default:
		in.assign(target.X, concat(in.eval(target.X), item), source)
	}
}

// containerUse records items that are put in a map or list whose type the model knows.
func (in *interpreter) containerUse(t types.Type, source ast.Expr, items *term) {
	if named, ok := types.Unalias(t).(*types.Named); ok && source != nil {
		name := qualifiedName(model.ImportPath(pathOf(named.Obj())), nil, named.Obj().Name())
		if api := in.lookup(name); api != nil && api.Takes[0] != model.NoSlot {
			in.use(&Use{Slot: api.Takes[0], Evidence: Sunk, Expr: source, API: name}, items)
		}
	}
}

// store records a value put in a field or package variable. It returns the use, if the model knows one.
func (in *interpreter) store(v *types.Var, owner types.Type, source ast.Expr, value *term, initial bool) *Use {
	if source == nil || in.summarising {
		return nil
	}
	v = v.Origin()
	if c := value.bare().callee; c != nil && c.api != nil && c.api.Does == model.Encodes && model.TagEncodes(in.tagOf(v, owner)) {
		in.use(&Use{Slot: model.Raw, Evidence: Sunk, Expr: source, API: model.StructEncoder}, value)
	}
	if v.Pkg() == in.pass.Pkg {
		if in.fn.inTest == in.isInTest(v.Pos()) {
			in.stores[v] = append(in.stores[v], store{in.fn, source, value, initial})
			in.fn.stored = append(in.fn.stored, value)
		}
	} else if name, api := in.variableAPI(v, owner); api != nil && api.Takes[0] != model.NoSlot {
		use := &Use{Slot: api.Takes[0], Evidence: Sunk, Expr: source, API: name}
		in.use(use, value)
		return use
	}
	if !isNamed(owner, "net/url", "Error") {
		in.escape(source, value, v.Name())
	}
	return nil
}

// isLocal reports whether expr is a local variable or a field within one.
func (in *interpreter) isLocal(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident:
		v, ok := in.info.Uses[expr].(*types.Var)
		return ok && in.values[v] != nil
	case *ast.SelectorExpr:
		return in.isLocal(expr.X)
	case *ast.StarExpr:
		return in.isLocal(expr.X)
	case *ast.ParenExpr:
		return in.isLocal(expr.X)
	}
	return false
}

// sameVariable reports whether two expressions name the same variable or field path.
func (e *engine) sameVariable(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && e.info.ObjectOf(a) == e.info.ObjectOf(b)
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && e.sameVariable(a.X, b.X)
	}
	return false
}

func (e *engine) mentions(within ast.Node, variable ast.Expr) bool {
	for n := range ast.Preorder(within) {
		if expr, ok := n.(ast.Expr); ok && e.sameVariable(variable, expr) {
			return true
		}
	}
	return false
}
