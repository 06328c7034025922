package suite_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzChecks mutates the checks' test data. No input may cause a panic or an
// internal failure, and what compiles must compile once it is fixed.
func FuzzChecks(f *testing.F) {
	paths, err := filepath.Glob("../../passes/*/testdata/*/*.go")
	if err != nil || len(paths) == 0 {
		f.Fatalf("no test data: %v", err)
	}
	for _, path := range append(paths, "testdata/language.go") {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source))
	}
	f.Fuzz(func(t *testing.T, source string) {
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
	})
}
