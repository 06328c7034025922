package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// isWeak reports whether there is too little evidence to report a fault by default.
func (j *judge) isWeak(f *Fault) bool {
	if f.Use.Evidence == Faint {
		return true
	}
	if f.Kind == Unescaped {
		// Request input is known to name one of the program's own things only if it is looked up too.
		isUnchecked := f.ownLink && f.Value.Origin == model.Request && !j.passesVariable(f.Placement, j.hasOtherUse)
		return f.Value.Doubtful || f.weak && !j.isEscapedNearby(f.Placement) && !isUnchecked || j.isOneOfKnown(f.Placement)
	}
	// Of all that a query's escaper does, only its plus for a space is wrong in a path.
	isSpaceless := f.Kind == WrongEscaper && f.Position.Mode() != codec.Form && strings.Contains(f.Witness.Input, " ") && (f.restricted || f.mayBeValue)
	return isSpaceless || !f.Whole && j.isNearlyRight(f)
}

// isOneOfKnown reports whether a path value is likely to be one of a few that the program knows.
func (j *judge) isOneOfKnown(p *Placement) bool {
	isPath := p.Position == codec.Segment || p.Position == codec.JoinedSegment || p.Position == codec.Path || p.Position == codec.JoinedPath
	// A test of a parameter that restricts it has narrowed it already.
	return isPath && p.Value.Origin == model.Unstated && len(p.Value.Samples) == 0 &&
		j.passesVariable(p, func(v *types.Var) bool { return v.Kind() != types.ParamVar && j.readingsOf(v).classified })
}

func (j *judge) hasOtherUse(v *types.Var) bool { return len(j.readingsOf(v).others) > 0 }

// passesVariable reports whether match holds for any of the package's variables on the value's way.
func (j *judge) passesVariable(p *Placement, match func(*types.Var) bool) bool {
	return slices.ContainsFunc(p.Hops(), func(hop *Hop) bool {
		v, ok := hop.object.(*types.Var)
		return ok && v.Pkg() == j.pass.Pkg && match(v)
	})
}

// weakenRepeats leaves one report by default of a raw value that has several on its way to the same use:
// the one that has a fix, or else the one nearest to the URL.
func weakenRepeats(faults []*Fault) {
	type report struct{ use, at ast.Expr }
	faults = slices.DeleteFunc(slices.Clone(faults), func(f *Fault) bool { return f.Kind != Unescaped || f.Weak })
	hasPlan := map[report]bool{}
	for _, f := range faults {
		hasPlan[report{f.Use.Expr, f.At}] = hasPlan[report{f.Use.Expr, f.At}] || f.Plan != nil
	}
	repeats := map[report]bool{}
	for _, f := range faults {
		hops := f.Hops()
		own := slices.IndexFunc(hops, func(hop *Hop) bool { return hop.Expr == f.At })
		for _, hop := range hops[:max(own, 0)] {
			earlier := report{f.Use.Expr, hop.Expr}
			if isPlanned, ok := hasPlan[earlier]; ok && isPlanned && f.Plan == nil {
				f.Weak = true
			} else if ok {
				repeats[earlier] = true
			}
		}
	}
	for _, f := range faults {
		f.Weak = f.Weak || repeats[report{f.Use.Expr, f.At}]
	}
}

// isNearlyRight reports whether an encoder misses only slashes, which its author may mean to keep, or control characters.
func (j *judge) isNearlyRight(f *Fault) bool {
	position, chain := f.Position, f.Chain()
	if (position == codec.Segment || position == codec.JoinedSegment) && chain.Encode("/") == "/" {
		position = codec.Path
	}
	witness := j.witness(f.Value.Value, chain, position)
	return witness == nil || f.Kind == HomeMade && strings.ContainsFunc(witness.Input, unicode.IsControl)
}

type escapedName struct {
	name  string
	scope any // a file, or a variable
}

// isEscapedNearby reports whether the same variable, or one of the same name in the same file, is escaped for a path elsewhere.
func (j *judge) isEscapedNearby(p *Placement) bool {
	keys := func(p *Placement) (found []escapedName) {
		for _, hop := range p.Hops() {
			if hop.is(Read) && hop.object != nil && len(found) == 0 {
				isRestricted := j.hintsOf(hop.Name)&(model.NamesSlug|model.NamesToken|model.NamesHost|model.NamesHandle) != 0
				found = append(found, escapedName{hop.Name, hop.Expr})
				if v, ok := hop.object.(*types.Var); ok && (!isRestricted || !v.IsField()) {
					found[0].scope = v
				}
				if len(hop.Name) > 1 && !isRestricted {
					found = append(found, escapedName{hop.Name, j.pass.Fset.File(hop.Expr.Pos())})
				}
			}
		}
		return found
	}
	if p.Position.Mode() == codec.Form || p.ownLink {
		return false
	}
	if j.escaped == nil {
		j.escaped = map[escapedName]bool{}
		for _, other := range j.placements {
			if other.route.encoder != nil && (other.Position == codec.Segment || other.Position == codec.Path) {
				for _, key := range keys(other) {
					j.escaped[key] = true
				}
			}
		}
	}
	return slices.ContainsFunc(keys(p), func(key escapedName) bool { return j.escaped[key] })
}
