package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

const (
	maxSelections = 6   // fields, indexes and calls in one place
	maxPlaces     = 100 // in one function
)

// A place is an expression, such as args[0] or r.FormValue("to"), that is no local variable but gives the same text each time.
type place struct {
	root  types.Object
	value *term // of the root, so that an assignment to it ends what is known
	path  string
}

// A standIn is a variable that holds the limit of a place, so that branches merge it like any other.
type standIn struct {
	place
	variable *types.Var
}

func (in *interpreter) placeOf(expr ast.Expr) (at place, ok bool) {
	for range maxSelections {
		var keys []ast.Expr
		switch step := expr.(type) {
		case *ast.Ident:
			at.root = in.info.Uses[step]
			if v, isVar := at.root.(*types.Var); isVar {
				at.value = in.values[v]
			}
			return at, at.root != nil
		case *ast.SelectorExpr:
			expr, at.path = step.X, "."+step.Sel.Name+at.path
		case *ast.StarExpr:
			expr = step.X
		case *ast.IndexExpr:
			expr, keys = step.X, []ast.Expr{step.Index}
		case *ast.CallExpr:
			expr, keys = step.Fun, step.Args
		default:
			return at, false
		}
		for _, key := range keys {
			value := in.info.Types[key].Value
			if value == nil {
				return at, false
			}
			at.path = "[" + value.ExactString() + "]" + at.path
		}
	}
	return at, false
}

// standInFor returns the stand-in of a place, or nil.
func (in *interpreter) standInFor(at place) *types.Var {
	if i := slices.IndexFunc(in.standIns, func(s standIn) bool { return s.place == at }); i >= 0 {
		return in.standIns[i].variable
	}
	return nil
}

func (in *interpreter) narrowPlace(at place, limit *term) {
	variable := in.standInFor(at)
	if variable == nil {
		if len(in.standIns) == maxPlaces {
			return
		}
		variable = types.NewVar(at.root.Pos(), nil, at.path, nil)
		in.standIns, in.values[variable] = append(in.standIns, standIn{at, variable}), anyText
	}
	if before := in.values[variable]; before.weight < maxWeight {
		limit = limited(before, limit)
	}
	in.narrowing(func() { in.set(variable, limit) })
}

// forget ends what is known of the places that an assignment changes. For a local root, its new value does that.
func (in *interpreter) forget(target ast.Expr) {
	if len(in.standIns) == 0 {
		return
	}
	changed, ok := in.placeOf(target)
	if !ok || changed.value != nil {
		return
	}
	for _, s := range in.standIns {
		if s.root == changed.root && strings.HasPrefix(s.path, changed.path) {
			in.set(s.variable, anyText)
		}
	}
}

// asChecked returns the value of expr within what checks have shown of it.
func (in *interpreter) asChecked(expr ast.Expr, value *term) *term {
	if len(in.standIns) == 0 || !in.kindOf(expr).mayBeText() {
		return value
	}
	if at, ok := in.placeOf(expr); ok {
		if limit := in.values[in.standInFor(at)]; limit != nil && rulesOut(limit) {
			return limited(value, limit)
		}
	}
	return value
}
