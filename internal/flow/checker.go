package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/model"
)

const (
	maxCheckerSize  = 4000 // bytes of source
	maxCheckerDepth = 16   // checkers, one within another
)

// A promise is what a checker, a function that returns just a boolean or an error, shows of one argument.
type promise struct {
	truth bool // of the result; a nil error is true
	param int
	field string // of the argument, or empty for the argument itself
	limit *term
}

// A trial is a run of a checker in which its parameters are places.
type trial struct {
	checker *function
	endings []ending
}

// An ending is one way in which a checker returns.
type ending struct {
	truth  bool
	limits []*term // of each stand-in that there was by then
}

// assumeChecker narrows the arguments of a first-party function to what its body lets through.
func (in *interpreter) assumeChecker(call *ast.CallExpr, c *callee, truth bool) {
	fn := in.functionOf(c)
	if fn == nil || len(in.promisesOf(fn)) == 0 {
		return
	}
	args := call.Args
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && in.info.Selections[selector] != nil && in.info.Selections[selector].Kind() == types.MethodVal {
		args = slices.Concat([]ast.Expr{selector.X}, args)
	}
	for _, p := range fn.promises {
		switch {
		case p.truth != truth || p.param >= len(args):
		case p.field == "":
			in.narrow(args[p.param], p.limit)
		default:
			in.narrowField(args[p.param], p.field, p.limit)
		}
	}
}

func (in *interpreter) narrowField(owner ast.Expr, name string, limit *term) {
	if address, ok := owner.(*ast.UnaryExpr); ok {
		owner = address.X
	}
	t := in.info.TypeOf(owner)
	if t == nil {
		return
	}
	object, path, _ := types.LookupFieldOrMethod(t, true, in.pass.Pkg, name)
	field, ok := object.(*types.Var)
	if !ok || len(path) > 1 {
		return
	}
	if in.isLocal(owner) {
		base := in.eval(owner)
		checked := node(term{op: opWith, text: name, args: []*term{base, limited(in.fieldOf(base, field, t), limit)}})
		in.narrowing(func() { in.assign(owner, checked, nil) })
	} else if at, ok := in.placeOf(owner); ok {
		at.path += "." + name
		in.narrowPlace(at, limit)
	}
}

func (e *engine) promisesOf(fn *function) []promise {
	if fn.isTried || !fn.mayBeChecker() || e.trials == maxCheckerDepth {
		return fn.promises
	}
	fn.isTried = true
	e.trials++
	defer func() { e.trials-- }()

	in := e.newInterpreter(&function{inTest: fn.inTest})
	in.summarising = true
	f := newFrame(fn.signature)
	f.trial = &trial{checker: fn}
	in.run(f, fn.body)

	for i, s := range in.standIns {
		root, _ := s.root.(*types.Var)
		param, field := slices.Index(fn.params, root), strings.TrimPrefix(s.path, ".")
		if param < 0 || s.value != nil || strings.ContainsAny(field, ".[") {
			continue
		}
		for _, truth := range []bool{true, false} {
			if limit := f.trial.limit(i, truth); rulesOut(limit) {
				fn.promises = append(fn.promises, promise{truth, param, field, limit})
			}
		}
	}
	return fn.promises
}

// limit returns what is known of a stand-in, by its number, wherever the result has the given truth.
func (t *trial) limit(number int, truth bool) *term {
	var limits []*term
	for _, e := range t.endings {
		switch {
		case e.truth != truth:
		case number >= len(e.limits):
			return anyText
		default:
			limits = append(limits, e.limits[number])
		}
	}
	if len(limits) == 0 {
		return anyText
	}
	return choice(limits...)
}

// mayBeChecker tells from a function's size and signature whether it is worth a trial.
func (fn *function) mayBeChecker() bool {
	if fn.body == nil || fn.body.End()-fn.body.Pos() > maxCheckerSize || fn.signature.Results().Len() != 1 {
		return false
	}
	result := fn.signature.Results().At(0).Type()
	if isError(result) {
		return model.NamesCheck(fn.object.Name())
	}
	takesText := slices.ContainsFunc(fn.params, func(param *types.Var) bool { return kindOf(param.Type()) == kindText })
	return types.Identical(result, types.Typ[types.Bool]) && (takesText || model.NamesCheck(fn.object.Name()))
}

// conclude records the limits at a return, for each truth that its result may have.
func (in *interpreter) conclude(t *trial, results []ast.Expr) {
	if in.dead {
		return
	}
	for _, truth := range []bool{true, false} {
		if len(results) == 1 && !in.mayBe(results[0], truth, t.checker) {
			continue
		}
		mark := in.mark()
		if len(results) == 1 {
			in.assume(results[0], truth)
		}
		end := ending{truth: truth}
		for _, s := range in.standIns {
			end.limits = append(end.limits, in.values[s.variable])
		}
		t.endings = append(t.endings, end)
		in.undo(mark)
	}
}

// mayBe reports whether a result of a checker may have the given truth.
func (in *interpreter) mayBe(result ast.Expr, truth bool, checker *function) bool {
	tv := in.info.Types[result]
	switch {
	case tv.Value != nil && tv.Value.Kind() == constant.Bool:
		return constant.BoolVal(tv.Value) == truth
	case tv.IsNil():
		return truth
	case !truth || !isError(checker.signature.Results().At(0).Type()):
		return true
	}
	// An error is taken to be nil only if it is another function's verdict.
	isLast := result.End() == checker.body.List[len(checker.body.List)-1].End()
	switch result := result.(type) {
	case *ast.Ident:
		v, _ := in.info.Uses[result].(*types.Var)
		return v != nil && !isGlobal(v) && isLast
	case *ast.CallExpr:
		c := in.calledBy(result)
		wraps := slices.ContainsFunc(result.Args, func(arg ast.Expr) bool { return isError(in.info.TypeOf(arg)) })
		isVerdict := isError(tv.Type) || kindOf(tv.Type) == kindMissing && isLast
		return isVerdict && (c == nil || !c.isInert()) && !wraps
	}
	return false
}
