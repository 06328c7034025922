package driver_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/urllint/urllint/internal/driver"
)

var (
	editSeed  = flag.Uint64("seed", 1, "seed of the random edits")
	editCount = flag.Int("edits", 80, "number of random edits")
)

// An editor makes random changes to a module of packages p0 to p4, in which
// each may import those before it, and its tests any.
type editor struct {
	*fixture
	*rand.Rand
}

const editedPackages = 5

func (e editor) pick(choices ...string) string { return choices[e.IntN(len(choices))] }

func (e editor) toggle(name, content string) {
	if os.Remove(e.path(name)) != nil {
		e.write(name, content)
	}
}

// writePackage keeps the imports of a package fixed, so that rewriting it is
// invisible to go list.
func (e editor) writePackage(n int) {
	imported := "example.com/dep"
	if n > 0 {
		imported = fmt.Sprint("m/p", n-1)
	}
	value := func() string { return e.pick(`"raw"`, `"row"`, "up.F()", "up.C", "up.V.M()") }
	e.write(fmt.Sprintf("p%d/p.go", n), fmt.Sprintf(`package p%d
import up %q
%s
const C = %s
type T struct{}
var V = %s
func F() string { return %s }
func (T) M() string { return %s }
func _() { println(up.F()); println(up.C); println(up.V.M()) }
`, n, imported, e.pick("", "\n", "var Extra int"), e.pick(`"raw"`, `"row"`, "up.C"), e.pick("T{}", "up.V"), value(), value()))
}

func (e editor) writeDependency(dir string) {
	e.write(dir+"/dep.go", fmt.Sprintf(`package dep
const C = %s
type T struct{}
var V T
func F() string { return "" }
func (T) M() string { return %s }
`, e.pick(`"raw"`, `"row"`), e.pick(`"raw"`, `"row"`)))
}

func (e editor) writeGoMod() {
	e.write("go.mod", fmt.Sprintf("module m\ngo %s\nrequire example.com/dep v1.0.0\nreplace example.com/dep => %s\n",
		e.pick("1.21", "1.24"), e.pick("./one", "./two")))
}

func (e editor) edit() string {
	n, other := e.IntN(editedPackages), e.IntN(editedPackages)
	in := func(name string) string { return fmt.Sprintf("p%d/%s", n, name) }
	finding := fmt.Sprintf("package p%d\nfunc _() { println(F()); println(\"raw\") }\n", n)
	edits := []struct {
		name string
		do   func()
	}{
		{"body", func() { e.writePackage(n) }},
		{"bodies", func() { e.writePackage(n); e.writePackage(other) }},
		{"leaf body", func() { e.writePackage(0) }},
		{"dependency", func() { e.writeDependency(e.pick("one", "two")) }},
		{"go.mod", e.writeGoMod},
		{"go.work", func() { e.toggle("go.work", "go 1.24\nuse .\nuse ./one\n") }},
		{"file", func() { e.toggle(in("more.go"), finding) }},
		{"constraint", func() { e.write(in("tagged.go"), e.pick("//go:build x\n\n", "//go:build y\n\n", "")+finding) }},
		{"system", func() { e.toggle(in("p_windows.go"), finding); e.t.Setenv("GOOS", e.pick("linux", "windows")) }},
		{"language", func() { e.toggle(in("loop.go"), fmt.Sprintf("package p%d\nfunc _() { for range 2 {} }\n", n)) }},
		{"syntax", func() { e.toggle("p2/broken.go", "package p2\nfunc (") }},
		{"import", func() {
			e.write("top/top.go", fmt.Sprintf("package top\nimport p \"m/p%d\"\nfunc _() { println(p.F()) }\n", n))
		}},
		{"package", func() { e.toggle(in("sub/sub.go"), "package sub\nfunc _() { println(\"raw\") }\n") }},
		{"nested module", func() { e.toggle("top/go.mod", "module top\n") }},
		{"test", func() {
			e.toggle(in("p_test.go"), fmt.Sprintf("package p%d%s\nimport p \"m/p%d\"\nfunc _() { println(p.F()) }\n", n, e.pick("", "_test"), other))
		}},
		{"tags", func() { e.Tags = e.pick("", "x") }},
		{"tests", func() { e.Tests = !e.Tests }},
	}
	chosen := edits[e.IntN(len(edits))]
	chosen.do()
	return chosen.name
}

func TestCachedEqualsUncached(t *testing.T) {
	e := editor{newFixture(t, "-- one/go.mod --\nmodule example.com/dep\n-- two/go.mod --\nmodule example.com/dep\n"), rand.New(rand.NewPCG(*editSeed, 0))}
	e.Tests = true
	e.writeGoMod()
	e.writeDependency("one")
	e.writeDependency("two")
	for n := range editedPackages {
		e.writePackage(n)
	}
	outputs := map[string]bool{}
	for step := range *editCount {
		name := e.edit()
		e.age()
		pattern := e.pick("./...", "./...", "./...", "./p4", "p3/p.go")
		uncached := &fixture{t: t, Options: e.Options}
		uncached.CacheDir = ""
		want := uncached.run(pattern)
		if got := e.run(pattern); !slices.Equal(got, want) {
			t.Fatalf("after edit %d (%s), %s gives\n%s\nbut without the cache\n%s", step, name, pattern, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		outputs[strings.Join(want, "\n")] = true
	}
	if len(outputs) < *editCount/4 {
		t.Errorf("%d edits gave only %d different results", *editCount, len(outputs))
	}
}

const chain = `
-- go.mod --
module m
go 1.26
-- a/a.go --
package a
func F() string { return "raw" }
-- b/b.go --
package b
import "m/a"
func _() { println(a.F()) }
-- c/c.go --
package c
import _ "m/b"
`

func TestOnlyWhatAnEditReachesIsAnalysed(t *testing.T) {
	f := newFixture(t, chain)
	for _, step := range []struct {
		content string
		want    []string
	}{
		{`func F() string { return "raw" }`, nil},
		{"// Moved.\n" + `func F() string { g(); return "raw" }; func g() {}`, []string{"m/a"}},
		{`func F() string { return "safe" }`, []string{"m/a", "m/b"}},
		{`func F(...int) string { return "safe" }`, []string{"m/a", "m/b"}},
	} {
		f.run()
		f.write("a/a.go", "package a\n"+step.content+"\n")
		f.run()
		expect(t, f.analysed, step.want...)
	}
	f.Salt = "other settings"
	f.run()
	expect(t, f.analysed, "m/a", "m/b", "m/c")
}

func TestGoListRunsOnlyWhenItsAnswerMayDiffer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("wraps go in a shell script")
	}
	f := newFixture(t, chain)
	goCommand, err := exec.LookPath("go")
	f.must(err)
	bin := t.TempDir()
	f.must(os.WriteFile(filepath.Join(bin, "go"), fmt.Appendf(nil, "#!/bin/sh\necho $1 >>'%s'\nexec '%s' \"$@\"\n", f.path("calls"), goCommand), 0o777))
	t.Setenv("PATH", bin)
	calls := func(content string) []string {
		f.write("a/a.go", content)
		f.write("calls", "")
		f.age()
		f.run()
		return strings.Fields(f.read("calls"))
	}
	expect(t, calls("package a\nfunc F() int"), "env", "list")
	expect(t, calls("package a\nfunc F() string"), "env")
	expect(t, calls("package a\nimport _ \"errors\"\nfunc F() string"), "env", "list")
}

func TestVendoredEditIsSeen(t *testing.T) {
	archive, err := os.ReadFile("testdata/dependencies.txtar")
	if err != nil {
		t.Fatal(err)
	}
	f := newFixture(t, string(archive))
	expect(t, f.run("."), "a.go:6: raw at depth 1")
	const file = "vendor/example.com/dep/dep.go"
	f.write(file, strings.ReplaceAll(f.read(file), "raw", "row"))
	f.age()
	expect(t, f.run("."))
}

func TestBadCacheOnlyCostsTime(t *testing.T) {
	f := newFixture(t, chain)
	const want = "b/b.go:3: raw at depth 2"
	for _, damage := range []func([]byte) []byte{
		func(b []byte) []byte { return b[:len(b)/2] },
		func(b []byte) []byte { return []byte(strings.ReplaceAll(string(b), "raw", "row")) },
		func([]byte) []byte { return nil },
	} {
		f.run()
		entries, _ := filepath.Glob(filepath.Join(f.CacheDir, "*"))
		for _, path := range entries {
			content, err := os.ReadFile(path)
			f.must(err)
			f.must(os.WriteFile(path, damage(content), 0o666))
		}
		expect(t, f.run(), want)
	}
	f.CacheDir = f.path("go.mod/cache")
	expect(t, f.run(), want)
}

func TestConcurrentRunsShareACache(t *testing.T) {
	f := newFixture(t, chain)
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() {
			result, err := driver.Run(t.Context(), f.Options)
			if err != nil {
				t.Error(err)
				return
			}
			expect(t, f.describe(result), "b/b.go:3: raw at depth 2")
		})
	}
	runs.Wait()
}
