package rewrite

import (
	"path"
	"strings"
	"testing"

	"github.com/urllint/urllint/internal/report"
)

func edit(start, end int, text string) report.Edit {
	return report.Edit{Start: report.Point{Offset: start}, End: report.Point{Offset: end}, Text: text}
}

func TestApply(t *testing.T) {
	// Each case replaces html.F(a) with a.
	for name, test := range map[string]struct{ source, want string }{
		"formatted file stays formatted": {
			"package p\n\nimport (\n\t\"fmt\"\n\t\"html\"\n)\n\nvar (\n\tx = html.F(a) // one\n\ty = fmt.F     // two\n)\n",
			"package p\n\nimport (\n\t\"fmt\"\n)\n\nvar (\n\tx = a     // one\n\ty = fmt.F // two\n)\n",
		},
		"lone import": {
			"package p\r\nimport \"html\"\r\nvar  x = html.F(a)",
			"package p\r\nvar  x = a",
		},
		"shared line": {
			`package p; import ("fmt"; "html"; "os"); var x = html.F(a) + fmt.F + os.F`,
			`package p; import ("fmt"; "os"); var x = a + fmt.F + os.F`,
		},
		"whole group": {
			"package p\nimport (\n html \"other/path\"\n)\nvar x = html.F(a)",
			"package p\nvar x = a",
		},
		"still used": {
			`package p; import "html"; var x, y = html.F(a), html.G`,
			`package p; import "html"; var x, y = a, html.G`,
		},
		"shadowed elsewhere": {
			`package p; import "html"; var x = html.F(a); func f(html T) { html.G() }`,
			`package p; var x = a; func f(html T) { html.G() }`,
		},
		"unused all along": {
			`package p; import (_ "embed"; "os"; "C"; "html"); var x = html.F(a)`,
			`package p; import (_ "embed"; "os"; "C"; ); var x = a`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			at := strings.Index(test.source, "html.F(a)")
			fix := &report.Fix{Edits: []report.Edit{edit(at, at+len("html.F("), ""), edit(at+len("html.F(a"), at+len("html.F(a)"), "")}}
			got, err := NewFile([]byte(test.source), path.Base, nil).Apply([]*report.Fix{fix, fix})
			if string(got) != test.want {
				t.Errorf("got %q, %v\nwant %q", got, err, test.want)
			}
		})
	}
}

func TestClaims(t *testing.T) {
	for _, test := range []struct {
		edit report.Edit
		fits bool
	}{
		{edit(2, 5, "x"), true}, // the same edit
		{edit(2, 5, "y"), false},
		{edit(0, 2, ""), true},
		{edit(5, 6, ""), true},
		{edit(2, 2, "("), true},
		{edit(3, 3, "("), false},
		{edit(4, 6, ""), false},
		{edit(0, 6, ""), false},
		{edit(8, 8, "]"), false},
		{edit(7, 9, ""), false},
	} {
		var claims Claims
		claims.Add(&report.Fix{Edits: []report.Edit{edit(8, 8, ")"), edit(2, 5, "x")}})
		if fits := claims.Add(&report.Fix{Edits: []report.Edit{test.edit}}); fits != test.fits {
			t.Errorf("%v: fits = %t", test.edit, fits)
		}
	}
}
