package analyzers_test

import (
	"fmt"
	"log"
	"path/filepath"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/urllint/urllint/analyzers"
)

// This runs the analyzer in a program of your own. For a command, pass it to
// singlechecker.Main or multichecker.Main instead.
func ExampleNew() {
	analyzer, err := analyzers.New(analyzers.Config{Checks: []string{"-rawplus"}})
	if err != nil {
		log.Fatal(err)
	}
	// Facts need the syntax of imports, and the module tells your code from theirs.
	mode := packages.LoadAllSyntax | packages.NeedModule
	pkgs, err := packages.Load(&packages.Config{Mode: mode, Dir: "../testdata/shop"}, "./links")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, pkgs, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, action := range graph.Roots {
		for _, diagnostic := range action.Diagnostics {
			position := action.Package.Fset.Position(diagnostic.Pos)
			fmt.Println(filepath.Base(position.Filename), position.Line, diagnostic.Category)
		}
	}
	// Output: links.go 18 urlconcat
}

func ExampleConfig_Validate() {
	cfg := analyzers.Config{Safe: []string{"(*example.com/shop.User).ID"}}
	fmt.Println(cfg.Validate())
	// Output: safe: malformed name "(*example.com/shop.User).ID"; did you mean "example.com/shop.User.ID"?
}
