package driver_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/urllint/urllint/internal/driver"
)

// TestScenarios runs the archives in testdata. Their comments hold commands,
// "$ [VAR=value] [-tests] [-tags=x] [-C=dir] patterns", each followed by its outcome.
func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no scenarios")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			f := newFixture(t, string(txtar.Format(archive)))
			for _, step := range strings.Split("\n"+string(archive.Comment), "\n$")[1:] {
				lines := strings.Split(strings.TrimRight(step, "\n"), "\n")
				t.Run(strings.TrimSpace(lines[0]), func(t *testing.T) {
					step := &fixture{t: t, Options: f.Options}
					patterns := step.configure(strings.Fields(lines[0]))
					expect(t, step.run(patterns...), lines[1:]...)
					expect(t, step.run(patterns...), lines[1:]...) // now from the cache
				})
			}
		})
	}
}

func (f *fixture) configure(words []string) (patterns []string) {
	for _, word := range words {
		switch name, value, assigns := strings.Cut(word, "="); {
		case name == "-tests":
			f.Tests = true
		case name == "-tags":
			f.Tags = value
		case name == "-C":
			f.Dir = f.path(value)
		case assigns:
			f.t.Setenv(name, value)
		default:
			patterns = append(patterns, word)
		}
	}
	return patterns
}

const oneFinding = `
-- go.mod --
module m
go 1.26
-- a.go --
package m

type Client[T any] struct{}

func (c *Client[T]) Get() { println("raw") }
`

func TestPositions(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"plain":            func(s string) string { return s },
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"byte-order mark":  func(s string) string { return "\ufeff" + s },
		"no final newline": strings.TrimSpace,
		"line directive":   func(s string) string { return strings.Replace(s, "\n\n", "\n//line other.y:100\n", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, oneFinding)
			content := save(f.read("a.go"))
			f.write("a.go", content)
			result, err := driver.Run(t.Context(), f.Options)
			f.must(err)
			expect(t, f.describe(result), "a.go:5: raw at depth 1")
			got := result.Findings[0]
			if text := content[got.Start.Offset:got.End.Offset]; text != `println("raw")` || got.Start.Column != 29 || got.Function != "Client.Get" {
				t.Errorf("finding covers %q at column %d of %q", text, got.Start.Column, got.Function)
			}
			expect(t, result.Files, f.path("a.go"))
		})
	}
}

func TestStandardLibraryIsFirstPartyWhenNamed(t *testing.T) {
	f := newFixture(t, oneFinding)
	f.Tests = true
	expect(t, f.run("net", "os/user", "unsafe"))
	expect(t, f.analysed, "net", "net_test", "os/user", "unsafe")
}

func TestAnyNumberOfProcessorsAgree(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	f := newFixture(t, "-- go.mod --\nmodule m\ngo 1.26\n")
	f.CacheDir = ""
	for i := range 40 {
		f.write(fmt.Sprintf("p%d/f%d.go", i%4, i), `package p; func Twice() { println("raw") }`)
	}
	want := f.run()
	for _, processors := range []int{1, 3, 16} {
		runtime.GOMAXPROCS(processors)
		expect(t, f.run(), want...)
	}
}

func TestFileSavedDuringRun(t *testing.T) {
	f := newFixture(t, oneFinding+"-- b/b.go --\npackage b\nimport _ \"m\"\n")
	toy := *f.Analyzer
	run := toy.Run
	toy.Run = func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Path() == "m" { // b is yet to be read
			f.write("b/b.go", "package b\nimport _ \"m\"\nfunc _() { println(\"raw\") }\n")
		}
		return run(pass)
	}
	f.Analyzer = &toy
	expect(t, f.run(), "a.go:5: raw at depth 1", "b/b.go:3: raw at depth 1")
	f.write("b/b.go", "package b\nimport _ \"m\"\n")
	expect(t, f.run(), "a.go:5: raw at depth 1")
}

func TestProgressAndCancellation(t *testing.T) {
	f := newFixture(t, oneFinding+"-- b/b.go --\npackage b\n")
	var calls []string
	f.Progress = func(done, total int) { calls = append(calls, fmt.Sprint(done, "/", total)) }
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := driver.Run(ctx, f.Options); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled run returned %v", err)
	}
	calls = nil
	f.run()
	expect(t, calls, "0/0", "1/2", "2/2")
}

func TestUnreadableFile(t *testing.T) {
	f := newFixture(t, oneFinding)
	f.run()
	f.must(os.Symlink("nowhere", f.path("b.go")))
	got := strings.Join(f.run(), "\n")
	if !strings.Contains(got, "a.go:5: raw") || !strings.Contains(got, "b.go: no such file") {
		t.Errorf("want the finding and the cause, got:\n%s", got)
	}
}
