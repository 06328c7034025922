package suppress

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/internal/check"
)

var checks = []string{"rawplus", "urlconcat"}

// read parses source, in which urlconcat finds every identifier that starts with "bad".
func read(t *testing.T, source string) (*Comments, []check.Finding) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments)
	if file == nil {
		t.Fatal(err)
	}
	var findings []check.Finding
	for node := range ast.Preorder(file) {
		if id, ok := node.(*ast.Ident); ok && strings.HasPrefix(id.Name, "bad") {
			findings = append(findings, check.Finding{Check: "urlconcat", Pos: id.Pos(), Site: id.Pos(), Message: id.Name})
		}
	}
	return Read(fset, file, checks), findings
}

func inFunction(body string) string { return "package a\n\nfunc f() {\n" + body + "\n}\n" }

func TestScope(t *testing.T) {
	const ignore = "//urllint:ignore urlconcat why"
	tests := []struct{ name, source, left string }{
		{"on the line", inFunction("g(bad1) " + ignore + "\ng(bad2)"), "bad2"},
		{"above", inFunction("g(bad1)\n" + ignore + "\ng(\nbad2,\n)\ng(bad3)"), "bad1 bad3"},
		{"above, before more comments", inFunction(ignore + "\n// More.\ng(bad1)"), ""},
		{"above a blank line", inFunction(ignore + "\n\ng(bad1)"), "bad1"},
		{"on a statement's first line", inFunction("g( " + ignore + "\nbad1,\n)\ng(bad2)"), "bad2"},
		{"on a statement's last line", inFunction("g(\nbad1,\n) " + ignore + "\ng(bad2)"), "bad2"},
		{"on one argument", inFunction("g(\nbad1, " + ignore + "\nbad2,\n)"), "bad2"},
		{"above one argument", inFunction("g(\n" + ignore + "\nbad1,\nbad2,\n)"), "bad2"},
		{"on a condition", inFunction("if bad1 { " + ignore + "\ng(bad2)\n}"), "bad2"},
		{"above a function", "package a\n" + ignore + "\nfunc f() {\ng(bad1)\n}\nvar _ = bad2", "bad2"},
		{"above the package clause", ignore + "\npackage a\nvar _ = bad1", ""},
		{"another check", inFunction("g(bad1) //urllint:ignore rawplus why"), "bad1"},
		{"two checks", inFunction("g(bad1) //urllint:ignore rawplus, urlconcat why"), ""},
		{"line directive", inFunction(ignore + "\ng(bad1)\n//line b.go:5\ng(bad2)"), "bad2"},
		{"CRLF and BOM", "\ufeff" + strings.ReplaceAll(inFunction(ignore+"\ng(bad1)\ng(bad2)"), "\n", "\r\n"), "bad2"},
		{"nolint on the line", inFunction("g(bad1, //nolint:gosec,urllint // why\nbad2)"), "bad2"},
		{"nolint above", inFunction("//nolint:urllint\ng(bad1,\nbad2)\ng(bad3)"), "bad3"},
		{"nolint for all", inFunction("g(bad1) //nolint\ng(bad2) //nolint:all\ng(bad3) // nolint // why"), ""},
		{"nolint for others", inFunction("g(bad1) //nolint:gosec // urllint\ng(bad2) //nolintlint\ng(bad3) //nolint:urllint2"), "bad1 bad2 bad3"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			comments, findings := read(t, test.source)
			ignored := comments.IgnoredSites(findings)
			var left []string
			for _, f := range findings {
				if !ignored[f.Site] && !comments.NoLint(f.Pos) {
					left = append(left, f.Message)
				}
			}
			if got := strings.Join(left, " "); got != test.left {
				t.Errorf("left %q, want %q", got, test.left)
			}
		})
	}
}

func TestFaults(t *testing.T) {
	const usage = ": write //urllint:ignore CHECK reason"
	tests := []struct {
		line     string
		complete bool
		want     string
	}{
		{"g(bad) //urllint:ignore urlconcat why", true, ""},
		{"g(bad) //urllint:ignore", true, "ignore comment names no check" + usage},
		{"g(bad) //urllint:ignore urlconcat", true, "ignore comment gives no reason" + usage},
		{"g(bad) //urllint:ignore urlconcat // --", true, "ignore comment gives no reason" + usage},
		{"g(bad) //urllint:ignore urlconct why", true, `ignore comment names unknown check "urlconct"; did you mean "urlconcat"?`},
		{"g(bad) //urllint:ignore urlconcat,rawplus why", true, "ignore comment is unused: rawplus reports nothing here"},
		{"g(good) //urllint:ignore urlconcat why", true, "ignore comment is unused: urlconcat reports nothing here"},
		{"g(good) //urllint:ignore urlconcat why", false, ""},
		{"g(good) //nolint:urllint", true, ""},
	}
	for _, test := range tests {
		comments, findings := read(t, inFunction(test.line))
		got := ""
		for _, fault := range comments.Faults(findings, test.complete) {
			got += fault.Message
		}
		if got != test.want {
			t.Errorf("%s:\n got %q\nwant %q", test.line, got, test.want)
		}
	}
}

func FuzzDirective(f *testing.F) {
	for _, seed := range []string{"urllint:ignore urlconcat why", "urllint:ignore a, b,,c", "nolint:a,urllint // why", "nolint\n}\n//line x:1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if directive, ok := parseIgnore("//" + text); ok && len(directive.checks) > 0 {
			again, _ := parseIgnore(fmt.Sprintf("//%s %s why", ignorePrefix, strings.Join(directive.checks, ",")))
			if !slices.Equal(again.checks, directive.checks) || !again.hasReason {
				t.Errorf("%q gave %+v, which reads back as %+v", text, directive, again)
			}
		}
		comments, findings := read(t, inFunction("g(bad) //"+text+"\n//"+text+"\ng(bad)"))
		if len(comments.IgnoredSites(findings)) > 0 && !strings.Contains(strings.ReplaceAll(text, "\r", ""), ignorePrefix) {
			t.Errorf("%q silences a finding", text)
		}
		for _, fault := range comments.Faults(findings, true) {
			if strings.ContainsAny(fault.Message, "\r\n\x1b") {
				t.Errorf("%q gave the message %q", text, fault.Message)
			}
		}
	})
}
