package flow

import "go/types"

// An env holds the value of each local variable at one point in a function.
// Branches share it, and undo their changes through its journal.
type env struct {
	values  map[*types.Var]*term
	journal []change // each with the value before it
}

type change struct {
	variable *types.Var
	value    *term
}

// An outcome is the values that one branch has given to variables declared before it.
type outcome []change

func (e *env) set(v *types.Var, value *term) {
	e.journal = append(e.journal, change{v, e.values[v]})
	e.values[v] = value
}

func (e *env) mark() int { return len(e.journal) }

func (e *env) since(mark int) outcome {
	if mark >= len(e.journal) {
		return nil
	}
	var changes outcome
	seen := map[*types.Var]bool{}
	for _, c := range e.journal[mark:] {
		if !seen[c.variable] && c.value != nil && c.value != e.values[c.variable] {
			changes = append(changes, change{c.variable, e.values[c.variable]})
		}
		seen[c.variable] = true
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
	var values map[*types.Var][]*term
	for _, changes := range outcomes {
		for _, c := range changes {
			if values == nil {
				values = map[*types.Var][]*term{}
			}
			if values[c.variable] == nil {
				order = append(order, c.variable)
			}
			values[c.variable] = append(values[c.variable], c.value)
		}
	}
	for _, v := range order {
		alternatives := values[v]
		if before := e.values[v]; before != nil && len(alternatives) < len(outcomes) {
			alternatives = append([]*term{before}, alternatives...)
		}
		e.set(v, choice(alternatives...))
	}
}
