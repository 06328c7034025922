package flow

import (
	"go/ast"
	"go/types"
	"slices"
)

// An interpreter runs one function's body on terms in place of values. It
// records the calls and stores that it meets, and never enters another function.
type interpreter struct {
	*engine
	env
	fn        *function
	frame     *frame
	dead      bool // control cannot reach this point
	inert     bool // the expression at hand is only shown or compared
	comparing bool // it is within an operand of == or !=
	// summarising means that the code's calls and stores are already recorded.
	summarising bool

	loops     []*loop
	loopDepth int // counts the loops around an inlined literal too
	// sources holds, for a variable such as ok, err or a pointer, the lookup, check or address that last set it.
	sources  map[types.Object]ast.Expr
	standIns []standIn
	closures []*closure
	depth    int // of the expression at hand
	inlined  int
}

// A frame is the body being run: the function's own, or that of a literal in it.
type frame struct {
	name    string
	named   []*types.Var // the results, if they have names
	results [][]*term
	outputs []*types.Var // parameters that can be written to, by number
	exit    target
	targets []*target
	gotos   map[string][]outcome
	trial   *trial // if the body is run to learn what it checks
	inline  bool   // the results go to a call in the same function
}

// A target is a statement that control can leave early.
type target struct {
	label    string
	mark     int
	outcomes []outcome
	next     *target // of a loop: where continue goes
}

func (e *engine) interpret(fn *function) {
	in := e.newInterpreter(fn)
	in.summarising = fn.object == nil
	f := newFrame(fn.signature)
	if fn.object != nil {
		f.name = fn.object.Name()
	}
	for i, param := range fn.params {
		in.define(param, node(term{op: opParam, index: i}))
		if isWritable(param.Type()) {
			f.outputs = append(f.outputs, make([]*types.Var, i+1-len(f.outputs))...)
			f.outputs[i] = param
		}
	}
	f.results = append(f.results, make([][]*term, len(f.outputs))...)
	in.run(f, fn.body)
	in.runUncalledClosures()
	fn.results = make([]*term, len(f.results))
	for i, alternatives := range f.results {
		// An escaper returns its input as it is only if there is nothing to escape.
		if isInput := func(t *term) bool { return t.bare().op == opParam }; fn.encodesByLoop && slices.ContainsFunc(alternatives, func(t *term) bool { return !isInput(t) }) {
			alternatives = slices.DeleteFunc(alternatives, isInput)
		}
		if len(alternatives) > 0 {
			fn.results[i] = choice(alternatives...)
		}
	}
}

func (e *engine) newInterpreter(fn *function) *interpreter {
	return &interpreter{engine: e, fn: fn, frame: &frame{}, env: env{values: map[*types.Var]*term{}}}
}

func newFrame(signature *types.Signature) *frame {
	results := slices.Collect(signature.Results().Variables())
	f := &frame{results: make([][]*term, len(results))}
	if len(results) > 0 && results[0].Name() != "" {
		f.named = results
	}
	return f
}

// isWritable reports whether a function can hand text back through a parameter of type t.
func isWritable(t types.Type) bool {
	_, isPointer := types.Unalias(t).(*types.Pointer)
	return isPointer && kindOf(elementOf(t)).mayBeText() || isNamed(t, "io", "Writer") || isNamed(t, "io", "StringWriter")
}

// run interprets a body, and leaves the variables as they are when it returns.
func (in *interpreter) run(f *frame, body *ast.BlockStmt) {
	outer, wasDead, wasInert, loops := in.frame, in.dead, in.inert, in.loops
	in.frame, in.dead, in.inert, in.loops = f, false, false, nil
	f.exit.mark = in.mark()
	for _, result := range f.named {
		in.define(result, empty)
	}
	var deferred []ast.Stmt
	for _, stmt := range body.List {
		if later, ok := stmt.(*ast.DeferStmt); ok && len(later.Call.Args) == 0 {
			deferred = append(deferred, stmt) // a literal sees the variables as they are at the end
		} else {
			in.stmt(stmt, "")
		}
	}
	in.block(deferred)
	if !in.dead {
		in.returns(nil)
	}
	in.undo(f.exit.mark)
	in.merge(f.exit.outcomes)
	in.frame, in.dead, in.inert, in.loops = outer, wasDead, wasInert, loops
}

func (in *interpreter) block(list []ast.Stmt) {
	for _, stmt := range list {
		in.stmt(stmt, "")
	}
}

func (in *interpreter) stmt(stmt ast.Stmt, label string) {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		in.block(stmt.List)
	case *ast.ExprStmt:
		in.eval(stmt.X)
	case *ast.GoStmt:
		in.eval(stmt.Call)
	case *ast.DeferStmt:
		mark, wasDead := in.mark(), in.dead
		in.eval(stmt.Call)
		in.undo(mark)
		in.dead = wasDead
	case *ast.SendStmt:
		value := in.operand(Handover, stmt.Value)
		in.escape(stmt.Value, value, nameOf(stmt.Chan))
		in.assign(stmt.Chan, concat(in.eval(stmt.Chan), apply(opItem, value)), stmt.Value)
	case *ast.AssignStmt:
		in.assignStmt(stmt)
	case *ast.DeclStmt:
		in.declare(stmt.Decl)
	case *ast.ReturnStmt:
		in.returns(stmt.Results)
	case *ast.BranchStmt:
		in.jump(stmt)
	case *ast.LabeledStmt:
		in.arrive(stmt.Label.Name)
		in.stmt(stmt.Stmt, stmt.Label.Name)
	case *ast.IfStmt:
		in.ifStmt(stmt)
	case *ast.SwitchStmt:
		in.switchStmt(stmt, label)
	case *ast.TypeSwitchStmt:
		in.typeSwitchStmt(stmt, label)
	case *ast.SelectStmt:
		in.clauses(label, stmt.Body, true, func(clause ast.Stmt) []ast.Stmt {
			comm := clause.(*ast.CommClause)
			in.stmt(comm.Comm, "")
			return comm.Body
		})
	case *ast.ForStmt:
		in.forStmt(stmt, label)
	case *ast.RangeStmt:
		in.rangeStmt(stmt, label)
	}
}

func (in *interpreter) returns(exprs []ast.Expr) {
	f := in.frame
	if f.trial != nil {
		in.conclude(f.trial, exprs)
	}
	count := len(f.results) - len(f.outputs)
	values := in.evalAll(exprs, count)
	for i := range count {
		var value *term
		var expr ast.Expr
		switch {
		case len(exprs) > 0:
			value, expr = values[i], exprs[min(i, len(exprs)-1)]
		case f.named != nil && in.values[f.named[i]] != nil:
			value = via(&Hop{Kind: Read, Name: f.named[i].Name()}, in.values[f.named[i]])
			expr = in.declarations.Results[f.named[i]]
		default:
			continue
		}
		f.results[i] = append(f.results[i], value)
		if !f.inline {
			in.escapeAsResult(expr, value, f.name)
		}
	}
	for i, param := range f.outputs {
		if value := in.values[param]; value != nil {
			f.results[count+i] = append(f.results[count+i], value)
		}
	}
	if f.inline || f.name == "" {
		in.leave(&f.exit)
	}
	in.dead = true
}
