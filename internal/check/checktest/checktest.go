// Package checktest runs a check on the module in its testdata folder.
package checktest

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// Run checks the findings against the want comments, and the fixes against the golden files.
// The package strict runs with -strict and -unsafe-fixes, and those under defaults with neither.
func Run(t *testing.T, analyzer *analysis.Analyzer) {
	t.Helper()
	dir := analysistest.TestData()
	for _, mode := range []struct{ folder, flags string }{{"defaults", "false"}, {"strict", "true"}} {
		if _, err := os.Stat(filepath.Join(dir, mode.folder)); err != nil {
			continue
		}
		for _, flag := range []string{"strict", "unsafe-fixes"} {
			if err := analyzer.Flags.Set(flag, mode.flags); err != nil {
				t.Fatal(err)
			}
		}
		for _, result := range analysistest.RunWithSuggestedFixes(t, dir, analyzer, "./"+mode.folder+"/...") {
			// The checks run despite errors, and are quiet about what they cannot resolve.
			for _, err := range result.Action.Package.Errors {
				t.Errorf("the test data does not compile: %v", err)
			}
		}
	}
}
