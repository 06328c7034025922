package flow

import (
	"go/types"
	"slices"
)

// An env holds the value of each local variable at one point in a function.
// Branches share it, and undo their changes through its journal.
type env struct {
	values  map[*types.Var]*term
	journal []change // each with the value before it
}

type change struct {
	variable *types.Var
	value    *term
	narrows  bool // it only says more of the value that was there
}

// An outcome is the values that one branch has given to variables declared before it.
type outcome []change

func (e *env) set(v *types.Var, value *term) {
	e.journal = append(e.journal, change{variable: v, value: e.values[v]})
	e.values[v] = value
}

// narrowing runs f, whose changes only narrow.
func (e *env) narrowing(f func()) {
	mark := e.mark()
	f()
	for i := mark; i < len(e.journal); i++ {
		e.journal[i].narrows = true
	}
}

func (e *env) mark() int { return len(e.journal) }

func (e *env) since(mark int) outcome {
	if mark >= len(e.journal) {
		return nil
	}
	var changes outcome
	assigned := map[*types.Var]bool{}
	for _, c := range e.journal[mark:] {
		wasAssigned, seen := assigned[c.variable]
		if !seen && c.value != nil && c.value != e.values[c.variable] {
			changes = append(changes, change{variable: c.variable, value: e.values[c.variable]})
		}
		assigned[c.variable] = wasAssigned || !c.narrows
	}
	for i, c := range changes {
		changes[i].narrows = !assigned[c.variable]
	}
	return changes
}

func (e *env) undo(mark int) {
	for i := len(e.journal) - 1; i >= mark; i-- {
		e.values[e.journal[i].variable] = e.journal[i].value
	}
	e.journal = e.journal[:mark]
}

// merge gives each variable the choice of its values in the outcomes.
func (e *env) merge(outcomes []outcome) {
	var order []*types.Var
	var byVariable map[*types.Var][]change
	for _, changes := range outcomes {
		for _, c := range changes {
			if byVariable == nil {
				byVariable = map[*types.Var][]change{}
			}
			if byVariable[c.variable] == nil {
				order = append(order, c.variable)
			}
			byVariable[c.variable] = append(byVariable[c.variable], c)
		}
	}
	for _, v := range order {
		changes := byVariable[v]
		var alternatives []*term
		if before := e.values[v]; before != nil && len(changes) < len(outcomes) {
			// The value as it was covers any narrowing of it.
			alternatives, changes = []*term{before}, slices.DeleteFunc(changes, func(c change) bool { return c.narrows })
		}
		narrows := true
		for _, c := range changes {
			alternatives, narrows = append(alternatives, c.value), narrows && c.narrows
		}
		e.set(v, choice(alternatives...))
		e.journal[len(e.journal)-1].narrows = narrows
	}
}
