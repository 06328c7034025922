package analyze

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/driver/outline"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/report"
)

// convert frees findings from the syntax that they point into.
func (u *unit) convert(pass *analysis.Pass, findings []check.Finding) []report.Finding {
	byFile := map[token.Pos][]check.Finding{}
	for _, f := range findings {
		start := token.Pos(u.fset.File(f.Pos).Base())
		byFile[start] = append(byFile[start], f)
	}
	var converted []report.Finding
	for _, file := range pass.Files {
		findings := byFile[file.FileStart]
		// Safe fixes that go in alone must not bring the imports of the others.
		importsFor := map[bool][]report.Edit{
			true:  u.importEdits(pass, file, findings, u.UnsafeFixes),
			false: u.importEdits(pass, file, findings, true),
		}
		for _, f := range findings {
			out := report.Finding{
				Path:     u.position(f.Pos).Filename,
				Start:    u.point(f.Pos),
				End:      u.point(cmp.Or(f.End, f.Pos)),
				Check:    f.Check,
				Message:  f.Message,
				Latent:   f.Latent,
				Function: enclosingFunction(file, f.Pos),
			}
			if f.Fix != nil {
				out.Fix = &report.Fix{Title: f.Fix.Title, Safe: f.Fix.Safe, Edits: u.edits(f.Fix.Edits)}
				if len(f.Fix.Needs) > 0 {
					out.Fix.Imports = importsFor[f.Fix.Safe]
				}
			}
			converted = append(converted, out)
		}
	}
	return converted
}

func (u *unit) importEdits(pass *analysis.Pass, file *ast.File, findings []check.Finding, withUnsafe bool) []report.Edit {
	var fixes []*fix.Fix
	for _, f := range findings {
		if f.Fix != nil && len(f.Fix.Needs) > 0 && (f.Fix.Safe || withUnsafe) {
			fixes = append(fixes, f.Fix)
		}
	}
	if len(fixes) == 0 {
		return nil
	}
	return u.edits(fix.ImportEdits(pass, file, fixes))
}

func (u *unit) edits(edits []analysis.TextEdit) []report.Edit {
	var converted []report.Edit
	for _, e := range edits {
		converted = append(converted, report.Edit{Start: u.point(e.Pos), End: u.point(cmp.Or(e.End, e.Pos)), Text: string(e.NewText)})
	}
	return converted
}

func (u *unit) point(pos token.Pos) report.Point {
	at := u.position(pos)
	return report.Point{Offset: at.Offset, Line: at.Line, Column: at.Column}
}

// enclosingFunction names the function or method that holds pos, if any.
func enclosingFunction(file *ast.File, pos token.Pos) string {
	i, _ := slices.BinarySearchFunc(file.Decls, pos+1, func(decl ast.Decl, pos token.Pos) int { return int(decl.Pos() - pos) })
	if i == 0 {
		return ""
	}
	decl, ok := file.Decls[i-1].(*ast.FuncDecl)
	if !ok || pos >= decl.End() {
		return ""
	}
	if receiver := outline.ReceiverName(decl); receiver != "" {
		return receiver + "." + decl.Name.Name
	}
	return decl.Name.Name
}
