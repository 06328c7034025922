package probe

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestFindings lints code that uses the real libraries. A line that should be
// reported ends in "// want" and the check's name. Any other must not be.
func TestFindings(t *testing.T) {
	files, err := filepath.Glob("testdata/*/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("no testdata: %v", err)
	}
	wanted := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			if _, check, ok := strings.Cut(line, "// want "); ok {
				wanted[finding{Path: file, Start: point{i + 1}, Check: strings.TrimSpace(check)}.String()] = true
			}
		}
	}
	for _, found := range lint(t, "./testdata/defaults", "./testdata/settings") {
		if !wanted[found.String()] {
			t.Errorf("unexpected %s: %s", found, found.Message)
		}
		delete(wanted, found.String())
	}
	for missing := range wanted {
		t.Errorf("missing %s", missing)
	}
}

type finding struct {
	Path, Check, Message string
	Start                point
}

type point struct{ Line int }

func (f finding) String() string {
	return fmt.Sprintf("%s:%d (%s)", filepath.ToSlash(f.Path), f.Start.Line, f.Check)
}

func lint(t *testing.T, patterns ...string) []finding {
	t.Helper()
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "-C", "../../..", "build", "-o", bin, "./cmd/urllint")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("cannot build urllint: %v\n%s", err, output)
	}
	arguments := append([]string{"-no-cache", "-format", "json"}, patterns...)
	urllint := exec.CommandContext(t.Context(), filepath.Join(bin, "urllint"), arguments...)
	urllint.Stderr = t.Output()
	output, err := urllint.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		t.Fatalf("urllint ended with %v, want exit status 1", err)
	}
	var report struct{ Findings []finding }
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatal(err)
	}
	return report.Findings
}
