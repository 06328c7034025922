package suite_test

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/suite"
)

func TestAllOfGo(t *testing.T) {
	source, err := os.ReadFile("testdata/language.go")
	if err != nil {
		t.Fatal(err)
	}
	var want, got []string
	for i, line := range strings.Split(string(source), "\n") {
		if _, name, ok := strings.Cut(line, " // "); ok {
			want = append(want, fmt.Sprint(i+1, " ", name))
		}
	}
	l := mustLint(t, string(source))
	for _, finding := range l.findings {
		got = append(got, fmt.Sprint(l.line(finding), " ", finding.Check))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

var example = regexp.MustCompile("(?s)## (Faulty|Corrected)[^`]*```go\n(.*?)```")

// program makes a file of some declarations, with the imports that they use.
func program(declarations string) string {
	source := "package a\n"
	for _, imported := range standardPaths {
		if regexp.MustCompile(`\b` + path.Base(imported) + `\.[A-Z]`).MatchString(declarations) {
			source += fmt.Sprintf("import %q\n", imported)
		}
	}
	return source + declarations
}

func TestDocumentedExamples(t *testing.T) {
	for _, pass := range suite.Passes {
		examples := example.FindAllStringSubmatch(pass.Doc, -1)
		if len(examples) != 2 {
			t.Fatalf("%s has %d examples", pass.Name, len(examples))
		}
		faulty := mustLint(t, program(examples[0][2])).findings
		if len(faulty) == 0 || slices.ContainsFunc(faulty, func(f check.Finding) bool { return f.Check != pass.Name || f.StrictOnly }) {
			t.Errorf("%s: the faulty example gives %v", pass.Name, faulty)
		}
		if corrected := mustLint(t, program(examples[1][2])).findings; len(corrected) > 0 {
			t.Errorf("%s: the corrected example gives %v", pass.Name, corrected)
		}
	}
}

func TestFixesKeepTheFileAsItWasSaved(t *testing.T) {
	const call = `func F(q string) string {return "https://h/?q="+q}`
	const fixedCall = `func F(q string) string {return "https://h/?q="+url.QueryEscape(q)}`
	for _, imports := range [][2]string{
		{"package a // doc\n", "package a // doc\n\nimport \"net/url\"\n"},
		{"package a\nimport _ \"os\"\n", "package a\nimport (\n\t\"net/url\"\n\t_ \"os\"\n)\n"},
		{"package a\nimport _ \"os\" // why\n", "package a\nimport _ \"os\" // why\n\nimport \"net/url\"\n"},
		{"package a\nimport (_ \"os\"; _ \"io\")\n", "package a\nimport (_ \"os\"; _ \"io\")\n\nimport \"net/url\"\n"},
		{"package a\nimport (\n  _ \"io\"\n  // why\n  _ \"os\"\n)\n", "package a\nimport (\n  _ \"io\"\n\t\"net/url\"\n  // why\n  _ \"os\"\n)\n"},
	} {
		for name, save := range map[string]func(string) string{
			"no final newline": func(s string) string { return s },
			"CRLF":             func(s string) string { return strings.ReplaceAll(s+"\n", "\n", "\r\n") },
			"byte-order mark":  func(s string) string { return "\ufeff" + s + "\n" },
		} {
			if got, want := mustLint(t, save(imports[0]+call)).fixed(), save(imports[1]+fixedCall); got != want {
				t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
			}
		}
	}
}

func TestMessagesQuoteNoSecret(t *testing.T) {
	l := mustLint(t, program(`
const token = "hunter2&x"

func F(pick func(string) string) {
	http.Get("https://h/?token=" + token)
	http.Get("https://u:" + url.QueryEscape("hunter2 x") + "@h/")
	http.Get("https://u:hunter2#@h/")
	http.Get("https://u:hunter2%@h/")
	http.Get("https://h/?key=" + os.ExpandEnv("hunter2"))
}`))
	if len(l.findings) != 5 {
		t.Errorf("got %d findings: %v", len(l.findings), l.findings)
	}
	for _, finding := range l.findings {
		if strings.Contains(finding.Message, "hunter2") {
			t.Errorf("line %d: %s", l.line(finding), finding.Message)
		}
	}
}

func TestMemberOfMissingPackageIsDoubtful(t *testing.T) {
	l := lint(t, `package a

import (
	"net/http"

	"example.com/gone"
)

func F(item gone.Item) { http.Get("https://h/?a=" + gone.Custom + "&b=" + item.Title) }
`)
	if len(l.findings) != 2 || !l.findings[0].StrictOnly || l.findings[1].StrictOnly {
		t.Errorf("want a strict finding and then a default one, got %+v", l.findings)
	}
}

func TestVerdictOfMissingPackageMayPassAnything(t *testing.T) {
	for result, use := range map[string][2]string{"bool": {"true", "check(v)"}, "error": {"nil", "check(v) == nil"}} {
		l := lint(t, `package a

import (
	"net/http"

	"example.com/gone"
)

func check(s string) `+result+` {
	if s == "" {
		return `+use[0]+`
	}
	return gone.Short(s)
}

func F(v string) {
	if `+use[1]+` {
		http.Get("https://h/?q=" + v)
	}
}
`)
		if len(l.findings) != 1 {
			t.Errorf("%s: got %d findings, want 1", result, len(l.findings))
		}
	}
}

// numbered repeats text n times, with its number for each # and the next for each @.
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

// extremes maps a name to a program of size n and the findings that it must give.
var extremes = map[string]func(n int) (string, int){
	"one sum": func(n int) (string, int) {
		return `func F(v string) { http.Get("https://h/?a=1"` + numbered(n, `+"&k="+v`) + `) }`, n
	},
	"appends": func(n int) (string, int) {
		return `func F(v string) { u := "https://h/?a=1"` + numbered(n, `; u += "&k#=" + v`) + `; http.Get(u) }`, n
	},
	"checks": func(n int) (string, int) {
		return `func ok(s string) bool { return s == "a" || !strings.Contains(s, "#") }
func F(v string, m map[string]string) {` + numbered(n, `
	if ok(v) && ok(m["k"]) { http.Get("https://h/?a=" + v + "&b=" + m["k"]) }`) + `}`, 2 * n
	},
	"branches": func(n int) (string, int) {
		return `func F(v string, c []bool) { u := "https://h/?a=1"` + numbered(n, `; if c[#] { u += "&k#=" + v }`) + `; http.Get(u) }`, n
	},
	"list": func(n int) (string, int) {
		return `func F(v string, c []bool) { var p []string` + numbered(n, `; if c[#] { p = append(p, "k#=" + v) }`) + `; http.Get("https://h/?" + strings.Join(p, "&")) }`, n
	},
	"nested loops": func(n int) (string, int) {
		return `func F(v string, c []bool) { u := "https://h/?a=1";` + numbered(n/50, `for range c { u += "&k=" + v;`) + strings.Repeat("}", n/50) + `; http.Get(u) }`, n / 50
	},
	"callers": func(n int) (string, int) {
		return `func get(route string) { http.Get("https://h" + route) }` + numbered(n, "\nfunc F#(v string) { get(\"/#?q=\" + v) }"), n
	},
	"recursion": func(n int) (string, int) {
		ring := numbered(n/10, "\nfunc f#(v string) string { http.Get(v); return f@(v + \"&a=1\") + f0(v) }")
		return `func F(v string) { f0("https://h/?q=" + v) }` + ring + fmt.Sprintf("\nfunc f%d(v string) string { return v }", n/10), 1
	},
	"dense recursion": func(n int) (string, int) {
		var web strings.Builder
		size := n / 20
		for i := range size {
			fmt.Fprintf(&web, "\nfunc f%d(v string) string { http.Get(v); return f%d(v+\"&a=1\") + f%d(v) }", i, (i+1)%size, (7*i+3)%size)
		}
		// The web must leave enough of the budget for the function after it.
		return web.String() + "\nfunc F(v string) { http.Get(\"https://h/?q=\" + v) }", 1
	},
}

func TestExtremeCode(t *testing.T) {
	for name, generate := range extremes {
		t.Run(name, func(t *testing.T) {
			declarations, want := generate(5000)
			if got := len(mustLint(t, program(declarations)).findings); got != want {
				t.Errorf("got %d findings, want %d", got, want)
			}
		})
	}
}

func BenchmarkExtremeCode(b *testing.B) {
	for name, generate := range extremes {
		for _, n := range []int{500, 5000} {
			declarations, _ := generate(n)
			source := program(declarations)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					mustLint(b, source)
				}
			})
		}
	}
}
