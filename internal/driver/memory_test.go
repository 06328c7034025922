package driver_test

import (
	"go/types"
	"runtime"
	"strconv"
	"testing"
	"weak"

	"golang.org/x/tools/go/analysis"
)

// beforeEach calls visit, after a collection, whenever a package is about to be analysed.
func (f *fixture) beforeEach(visit func(*analysis.Pass)) {
	run := f.Analyzer.Run
	f.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		runtime.GC()
		visit(pass)
		return run(pass)
	}
}

// tower is a module whose packages can only be analysed one after another.
// All use the type of package base, which top does not import.
func tower(length int) string {
	archive := `
-- go.mod --
module m
go 1.26
-- base/base.go --
package base
type T struct{}
func (T) Raw() string { return "raw" }
-- p0/p.go --
package p0
import "m/base"
func Get() base.T { return base.T{} }
func Put(base.T) {}
`
	for n := 1; n < length; n++ {
		own, below := "p"+strconv.Itoa(n), "p"+strconv.Itoa(n-1)
		archive += "-- " + own + "/p.go --\npackage " + own + "\nimport (\"m/base\"; \"m/" + below + "\")\n" +
			"func Get() base.T { return " + below + ".Get() }\nfunc Put(t base.T) { " + below + ".Put(t) }\n"
	}
	last := "p" + strconv.Itoa(length-1)
	return archive + "-- top/top.go --\npackage top\nimport p \"m/" + last + "\"\nfunc _() { p.Put(p.Get()); println(p.Get().Raw()) }\n"
}

func TestTypesGoOnceNothingNeedsThem(t *testing.T) {
	f := newFixture(t, tower(6))
	var first weak.Pointer[types.Package]
	f.beforeEach(func(pass *analysis.Pass) {
		for _, imported := range pass.Pkg.Imports() {
			if imported.Path() == "m/p0" {
				first = weak.Make(imported)
			}
		}
		if pass.Pkg.Path() == "m/top" && (first == weak.Pointer[types.Package]{} || first.Value() != nil) {
			t.Error("the types of m/p0 were never seen, or outlived its importers")
		}
	})
	expect(t, f.run(), "top/top.go:3: raw at depth 2")
}
