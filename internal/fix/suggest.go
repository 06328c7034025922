package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/analysis"
)

// Suggest returns each fix as go/analysis wants it, or nil where it is nil or withheld.
//
// A fix that overlaps an earlier one is withheld. keepsImports is for a driver
// that does not remove unused imports, and may apply any subset of the fixes:
// a fix that could leave an import unused is then withheld too.
func Suggest(pass *analysis.Pass, fixes []*Fix, keepsImports bool) [][]analysis.SuggestedFix {
	byFile := map[*ast.File][]int{}
	for i, fix := range fixes {
		if fix != nil {
			file := fileOf(pass, fix.Edits[0].Pos)
			byFile[file] = append(byFile[file], i)
		}
	}
	suggestions := make([][]analysis.SuggestedFix, len(fixes))
	for file, indexes := range byFile {
		var accepted []*Fix           // that need imports
		var edits []analysis.TextEdit // in order
		indexes = slices.DeleteFunc(indexes, func(i int) bool {
			fix := fixes[i]
			if overlaps(fix.Edits, edits) || keepsImports && (differsInNeeds(fix, accepted) || orphansImport(pass, file, fix.Edits, edits)) {
				return true
			}
			for _, edit := range fix.Edits {
				edits = slices.Insert(edits, firstReaching(edits, edit), edit)
			}
			if len(fix.Needs) > 0 {
				accepted = append(accepted, fix)
			}
			return false
		})
		imports := ImportEdits(pass, file, accepted)
		for _, i := range indexes {
			suggestion := analysis.SuggestedFix{Message: fixes[i].Title, TextEdits: fixes[i].Edits}
			if len(fixes[i].Needs) > 0 {
				suggestion.TextEdits = slices.Concat(imports, fixes[i].Edits)
			}
			suggestions[i] = []analysis.SuggestedFix{suggestion}
		}
	}
	return suggestions
}

// overlaps counts edits that touch, as drivers disagree about their order.
func overlaps(edits, others []analysis.TextEdit) bool {
	for _, a := range edits {
		if i := firstReaching(others, a); i < len(others) && others[i].Pos <= a.End {
			return true
		}
	}
	return false
}

// firstReaching returns the index of the first of the ordered edits that does not end before edit.
func firstReaching(ordered []analysis.TextEdit, edit analysis.TextEdit) int {
	return sort.Search(len(ordered), func(i int) bool { return ordered[i].End >= edit.Pos })
}

func differsInNeeds(fix *Fix, accepted []*Fix) bool {
	return len(fix.Needs) > 0 && len(accepted) > 0 && !slices.Equal(needsOf([]*Fix{fix}), needsOf(accepted[:1]))
}

// orphansImport reports whether the edits, after the others, remove the last use of an import.
func orphansImport(pass *analysis.Pass, file *ast.File, edits, others []analysis.TextEdit) bool {
	// A name that is not a selection belongs to the package that a dot import or a qualifier gives.
	importOfName := func(name *ast.Ident) any {
		switch object := pass.TypesInfo.Uses[name].(type) {
		case *types.PkgName:
			return object
		case *types.Func:
			if scope := pass.TypesInfo.Scopes[file]; scope != nil && scope.Lookup(name.Name) == object {
				return object.Pkg()
			}
		}
		return nil
	}
	atRisk := map[any]bool{}
	removedNames(file, edits, func(name *ast.Ident) { atRisk[importOfName(name)] = true })
	if delete(atRisk, nil); len(atRisk) == 0 {
		return false
	}
	removed := map[*ast.Ident]bool{}
	removedNames(file, slices.Concat(edits, others), func(name *ast.Ident) { removed[name] = true })
	for n := range ast.Preorder(file) {
		if name, ok := n.(*ast.Ident); ok && !removed[name] {
			delete(atRisk, importOfName(name))
		}
	}
	return len(atRisk) > 0
}
