package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"
)

var packages = []string{
	`package p; const a, B = iota, 2; const ( c = iota * 10; d; E )`,
	`package p; var A = [...]string{"}", "{", k: "x"}; const k = 7; var B = [...][2]int{{1, 2}, {3}}`,
	`package p; var A = [ ... /* */ ]struct{ x, y int }{{1, 2}, {3, 4}}; var B = []int{1}`,
	"package p\ntype T struct /* { */ {\n\tA int `json:\"}\"` // }\n\tb interface{ M() struct{} }\n}",
	"package p\nfunc F() interface{} { _ = '}'; _ = \"\\\"}\"; _ = `\\`; /* } */ return 1 / 2 // }\n}\nfunc G() {}",
	`package p; var A = f(); var B = func() int { return 1 }(); func f() *t { return nil }; type t struct{ u }; type u int; func (u) m() {}`,
	`package p; type t struct{}; type alias = t; func (alias) M() {}; func New() t { return t{} }`,
	`package p; type L[E any] struct{ next *L[E] }; func (l *L[_]) Len() int { return 0 }; func Max[N number](a ...N) N { return a[0] }; type number interface{ ~int | ~uint }`,
	`package p; type mystruct struct{ A int }; var A = mystruct{A: 1}; var B = map[string]interface{}{"a": 1}`,
	"\ufeffpackage p\r\n\r\nconst A = `a\r\nb` /*\r\n*/ const B = 6 / 2\r\nvar Été = 1",
}

// describe type-checks a file, and lists what an importer could learn of it.
func describe(src []byte) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		typ := object.Type()
		if signature, ok := typ.(*types.Signature); ok && signature.Results().Len() > 0 {
			typ = signature.Results().At(0).Type()
		}
		lines = append(lines, object.String(), typ.Underlying().String(), types.NewMethodSet(typ).String())
		if constant, ok := object.(*types.Const); ok {
			lines = append(lines, constant.Val().String())
		}
	}
	return strings.Join(lines, "\n"), nil
}

func outlineOf(src string) *Outline {
	b := NewBuilder()
	b.Add("p.go", []byte(src))
	return b.Outline(path.Base)
}

func FuzzOutlineKeepsTheAPI(f *testing.F) {
	for _, src := range packages {
		if _, err := describe([]byte(src)); err != nil {
			f.Fatal(err)
		}
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		outline := outlineOf(src)
		want, err := describe([]byte(src))
		if err != nil || want == "" {
			return
		}
		if got, err := describe(outline.Files[0].Text); got != want {
			t.Errorf("outline\n%s\ngives %v\n%s\nwant\n%s", outline.Files[0].Text, err, got, want)
		}
	})
}

func TestOutlineDropsWhatImportersCannotSee(t *testing.T) {
	outline := outlineOf(`// Package p is documented.
package p

import (
	"io"
	"log"
	u "net/url"
	_ "embed"
	"os"
)

var table = []string{"a", "b"}

type private struct{ f *os.File }

func (private) Exported() {}

// Get is documented.
func Get(table io.Reader) *u.URL { log.Print(private{}); return nil }
`)
	const want = "package p\nimport  \"io\"\nimport u \"net/url\"\nfunc Get(table io.Reader) *u.URL {}\n"
	if got := string(outline.Files[0].Text); got != want || !slices.Equal(outline.Imports, []string{"io", "net/url"}) {
		t.Errorf("got imports %q and\n%s", outline.Imports, got)
	}
}
