package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// leave records that control goes to the end of t.
func (in *interpreter) leave(t *target) {
	if !in.dead {
		t.outcomes = append(t.outcomes, in.since(t.mark))
	}
	in.dead = true
}

// finish goes on after t, with what every way out of it has done.
func (in *interpreter) finish(t *target) {
	in.undo(t.mark)
	in.merge(t.outcomes)
	in.dead = len(t.outcomes) == 0
}

func (in *interpreter) jump(stmt *ast.BranchStmt) {
	f := in.frame
	if stmt.Tok == token.GOTO && stmt.Label != nil {
		if f.gotos == nil {
			f.gotos = map[string][]outcome{}
		}
		f.gotos[stmt.Label.Name] = append(f.gotos[stmt.Label.Name], in.snapshot())
		in.dead = true
		return
	}
	for _, t := range slices.Backward(f.targets) {
		if stmt.Label != nil && stmt.Label.Name != t.label || stmt.Tok == token.CONTINUE && t.next == nil {
			continue
		}
		if stmt.Tok == token.CONTINUE {
			t = t.next
		}
		in.leave(t)
		return
	}
}

// snapshot returns the value of every variable that the frame has set.
func (in *interpreter) snapshot() outcome {
	var all outcome
	seen := map[*types.Var]bool{}
	for _, c := range in.journal[in.frame.exit.mark:] {
		if !seen[c.variable] {
			seen[c.variable] = true
			all = append(all, change{variable: c.variable, value: in.values[c.variable]})
		}
	}
	return all
}

// arrive joins the forward jumps to a label. A backward jump adds nothing.
func (in *interpreter) arrive(label string) {
	outcomes := in.frame.gotos[label]
	if len(outcomes) == 0 {
		return
	}
	delete(in.frame.gotos, label)
	if !in.dead {
		outcomes = append(outcomes, nil)
	}
	in.merge(outcomes)
	in.dead = false
}

func (in *interpreter) ifStmt(stmt *ast.IfStmt) {
	in.stmt(stmt.Init, "")
	in.eval(stmt.Cond)
	end := target{mark: in.mark()}
	for i, branch := range []ast.Stmt{stmt.Body, stmt.Else} {
		in.undo(end.mark)
		in.dead = false
		in.assume(stmt.Cond, i == 0)
		in.stmt(branch, "")
		if always := in.info.Types[stmt.Cond].Value; always != nil && always.Kind() == constant.Bool && constant.BoolVal(always) != (i == 0) {
			in.dead = true
		}
		in.leave(&end)
	}
	in.finish(&end)
}

// clauses runs each clause of a switch or select. enter begins one and returns its body.
func (in *interpreter) clauses(label string, body *ast.BlockStmt, exhaustive bool, enter func(ast.Stmt) []ast.Stmt) {
	end := &target{label: label, mark: in.mark()}
	in.frame.targets = append(in.frame.targets, end)
	for _, clause := range body.List {
		if c, ok := clause.(*ast.CaseClause); ok && c.List == nil {
			exhaustive = true
		}
		in.undo(end.mark)
		in.dead = false
		in.block(enter(clause))
		in.leave(end)
	}
	if !exhaustive {
		end.outcomes = append(end.outcomes, nil)
	}
	in.frame.targets = in.frame.targets[:len(in.frame.targets)-1]
	in.finish(end)
}

func (in *interpreter) switchStmt(stmt *ast.SwitchStmt, label string) {
	in.stmt(stmt.Init, "")
	if stmt.Tag != nil {
		in.eval(stmt.Tag)
	}
	in.clauses(label, stmt.Body, false, func(clause ast.Stmt) []ast.Stmt {
		c := clause.(*ast.CaseClause)
		for _, expr := range c.List {
			in.eval(expr)
		}
		if stmt.Tag != nil {
			in.assumeOneOf(stmt.Tag, c.List)
		} else if len(c.List) == 1 {
			in.assume(c.List[0], true)
		}
		return c.Body
	})
}

func (in *interpreter) typeSwitchStmt(stmt *ast.TypeSwitchStmt, label string) {
	in.stmt(stmt.Init, "")
	subject := opaque
	switch guard := stmt.Assign.(type) {
	case *ast.AssignStmt:
		subject = in.eval(guard.Rhs[0])
	case *ast.ExprStmt:
		in.eval(guard.X)
	}
	isText := func(t ast.Expr) bool { return in.kindOf(t).mayBeText() }
	hasText := slices.ContainsFunc(stmt.Body.List, func(clause ast.Stmt) bool { return slices.ContainsFunc(clause.(*ast.CaseClause).List, isText) })
	in.clauses(label, stmt.Body, false, func(clause ast.Stmt) []ast.Stmt {
		c := clause.(*ast.CaseClause)
		if v, ok := in.info.Implicits[c].(*types.Var); ok {
			value := subject
			if len(c.List) > 1 && !slices.ContainsFunc(c.List, isText) {
				value = digits
			}
			if c.List == nil && hasText {
				value = opaque
			}
			in.define(v, value)
		}
		return c.Body
	})
}
