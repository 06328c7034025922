package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/flow/bytetable"
)

// A loop is run twice, so that text built in one round meets the next round's.
// Loops nested deeper than this are run once.
const maxUnrolledDepth = 3

type loop struct {
	entered bool     // it is known to run at least once
	over    ast.Expr // what it ranges over, or nil
	// mapped holds the lists whose elements the loop overwrites one by one.
	mapped []mapping
}

type mapping struct {
	list  ast.Expr
	items []*term
}

func (in *interpreter) forStmt(stmt *ast.ForStmt, label string) {
	if in.encodingLoop(stmt) {
		return
	}
	in.stmt(stmt.Init, "")
	in.repeat(&loop{entered: in.startsBelowLimit(stmt)}, label, stmt.Cond != nil, stmt.Post, func() {
		if stmt.Cond != nil {
			in.eval(stmt.Cond)
		}
		in.block(stmt.Body.List)
	})
	in.assumeSearched(stmt)
}

// startsBelowLimit recognises "for i := 0; i < 3".
func (in *interpreter) startsBelowLimit(stmt *ast.ForStmt) bool {
	init, isAssignment := stmt.Init.(*ast.AssignStmt)
	condition, isComparison := stmt.Cond.(*ast.BinaryExpr)
	if !isAssignment || !isComparison || condition.Op != token.LSS || !in.sameVariable(init.Lhs[0], condition.X) {
		return false
	}
	start, isKnown := bytetable.Integer(in.info.Types[init.Rhs[0]].Value)
	limit, isLimited := bytetable.Integer(in.info.Types[condition.Y].Value)
	return isKnown && isLimited && start < limit
}

func (in *interpreter) rangeStmt(stmt *ast.RangeStmt, label string) {
	if in.encodingLoop(stmt) {
		return
	}
	over := in.eval(stmt.X)
	key, element := apply(opKeys, over), apply(opIndex, over)
	if t := in.info.TypeOf(stmt.X); t != nil {
		switch t.Underlying().(type) {
		case *types.Signature, *types.Chan:
			if stmt.Value == nil {
				key = element
			}
		}
	}
	if in.kindOf(stmt.X) == kindText {
		key, element = digits, opaque
	}
	count, _ := bytetable.Integer(in.info.Types[stmt.X].Value)
	literal, _ := stmt.X.(*ast.CompositeLit)
	in.repeat(&loop{over: stmt.X, entered: count > 0 || literal != nil && len(literal.Elts) > 0}, label, true, nil, func() {
		if stmt.Key != nil {
			in.assign(stmt.Key, key, nil)
		}
		if stmt.Value != nil {
			in.assign(stmt.Value, element, nil)
		}
		in.block(stmt.Body.List)
	})
	in.assumeSearched(stmt)
}

// assumeSearched narrows a text to the bytes at which a loop over it does not return.
func (in *interpreter) assumeSearched(loop ast.Stmt) {
	if input, passed, ok := bytetable.Passed(loop, in.info, in.declarations); ok {
		in.narrow(input, limitToBytes(passed))
	}
}

// repeat runs the rounds of a loop. mayEnd is false if only a break ends it.
func (in *interpreter) repeat(l *loop, label string, mayEnd bool, post ast.Stmt, round func()) {
	end := &target{label: label, mark: in.mark()}
	in.frame.targets = append(in.frame.targets, end)
	in.loops = append(in.loops, l)
	in.loopDepth++
	if mayEnd && !l.entered {
		end.outcomes = append(end.outcomes, nil)
	}
	for range 2 {
		end.next = &target{mark: in.mark()}
		in.dead = false
		round()
		in.leave(end.next)
		in.finish(end.next)
		if in.dead {
			break
		}
		in.stmt(post, "")
		if mayEnd {
			end.outcomes = append(end.outcomes, in.since(end.mark))
		}
		if len(in.since(end.next.mark)) == 0 || len(l.mapped) > 0 || in.loopDepth > maxUnrolledDepth {
			break
		}
	}
	in.loopDepth--
	in.loops = in.loops[:len(in.loops)-1]
	in.frame.targets = in.frame.targets[:len(in.frame.targets)-1]
	in.finish(end)
	for _, m := range l.mapped {
		item := choice(m.items...)
		in.assign(m.list, concat(item, item), nil)
	}
}

// overwrites records that the innermost loop replaces each element of list with item.
func (in *interpreter) overwrites(list ast.Expr, item *term) {
	l := in.loops[len(in.loops)-1]
	i := slices.IndexFunc(l.mapped, func(m mapping) bool { return in.sameVariable(m.list, list) })
	if i < 0 {
		i, l.mapped = len(l.mapped), append(l.mapped, mapping{list: list})
	}
	l.mapped[i].items = append(l.mapped[i].items, item)
}

// encodingLoop runs a loop that escapes a text byte by byte as one encoder step.
func (in *interpreter) encodingLoop(stmt ast.Stmt) bool {
	table, ok := bytetable.Of(stmt, in.info, in.declarations)
	if !ok {
		return false
	}
	encoded := encode(&Hop{Kind: Encoder, Expr: table.Input}, codec.Chain{codec.Replace(table.Pairs...)}, in.eval(table.Input))
	in.fn.encodesByLoop = true
	// A piece of the input that is copied first is the one in which there was nothing to escape.
	isPiece := func(t *term) bool { return t.op == opSlice }
	if before := in.eval(table.Output); before.shaped().outline != "" && !before.has(isPiece) {
		encoded = concat(before, encoded)
	}
	in.assign(table.Output, encoded, nil)
	return true
}
