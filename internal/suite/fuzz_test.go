package suite_test

import (
	"go/ast"
	"go/types"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzChecks mutates the bytes of the checks' test data.
func FuzzChecks(f *testing.F) {
	for _, source := range testSources(f) {
		f.Add(source)
	}
	f.Fuzz(mustHold)
}

// FuzzGrafts copies expressions and statements of the test data to other places
// where they fit, which unlike a change of bytes gives a program that compiles.
func FuzzGrafts(f *testing.F) {
	var sources []string
	for _, source := range testSources(f) {
		if l := lint(f, source); len(l.errors) == 0 {
			f.Add(uint8(len(sources)), uint64(len(sources)))
			sources = append(sources, source)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := lint(t, sources[int(which)%len(sources)])
		for range 8 {
			if grafted := lint(t, l.graft(random)); grafted != nil && len(grafted.errors) == 0 {
				l = grafted
			}
		}
		mustHold(t, l.source)
	})
}

// graft returns the source with one part of a function put in or beside another.
func (l *linted) graft(random *rand.Rand) string {
	file := l.pass.Files[0]
	var texts, statements []ast.Node
	for n := range ast.Preorder(file.Decls[random.IntN(len(file.Decls))]) {
		switch n := n.(type) {
		case ast.Expr:
			if tv := l.pass.TypesInfo.Types[n]; tv.IsValue() && types.Identical(types.Default(tv.Type), types.Typ[types.String]) {
				texts = append(texts, n)
			}
		case *ast.AssignStmt, *ast.ExprStmt, *ast.IfStmt, *ast.RangeStmt:
			statements = append(statements, n)
		}
	}
	nodes, shapes := texts, []string{"DONOR", "HOST + DONOR", "DONOR + HOST", "(HOST)", "func() string { return HOST }()", "[]string{DONOR, HOST}[1]"}
	if random.IntN(3) == 0 {
		nodes, shapes = statements, []string{"DONOR; HOST", "HOST; DONOR", "for range 3 { HOST }", "if recover() == nil { HOST } else { DONOR }", "defer func() { HOST }()"}
	}
	if len(nodes) == 0 {
		return l.source
	}
	host, donor := nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]
	offset := l.pass.Fset.File(file.FileStart).Offset
	fill := strings.NewReplacer("HOST", l.source[offset(host.Pos()):offset(host.End())], "DONOR", l.source[offset(donor.Pos()):offset(donor.End())])
	return l.source[:offset(host.Pos())] + fill.Replace(shapes[random.IntN(len(shapes))]) + l.source[offset(host.End()):]
}

func testSources(tb testing.TB) []string {
	tb.Helper()
	paths, err := filepath.Glob("../../passes/*/testdata/*/*.go")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no test data: %v", err)
	}
	var sources []string
	for _, path := range append(paths, "testdata/language.go") {
		source, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		sources = append(sources, string(source))
	}
	return sources
}

// mustHold checks that the source causes no panic or internal failure, and that if it compiles it does so once fixed.
func mustHold(t *testing.T, source string) {
	before := lint(t, source)
	if before == nil || len(before.errors) > 0 {
		return
	}
	after := lint(t, before.fixed())
	if after == nil {
		t.Fatalf("the fixed source does not parse:\n%s", before.fixed())
	}
	for _, err := range after.errors {
		// The driver removes the imports that are left unused.
		if !strings.Contains(err.Msg, "imported") || !strings.HasSuffix(err.Msg, "not used") {
			t.Fatalf("%v in the fixed source:\n%s", err, after.source)
		}
	}
}
