package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/urllint/urllint/internal/report"
)

// version1 must load in every later release.
const version1 = `{
  "version": 1,
  "findings": [
    {
      "path": "a.go",
      "function": "F",
      "check": "urlconcat",
      "message": "café & co",
      "fingerprint": "bd29a9fd7a02fee4"
    }
  ]
}
`

func save(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// finding writes a file, and returns a finding on all of it.
func finding(t *testing.T, path, function, code, message string) report.Finding {
	t.Helper()
	return report.Finding{
		Path: save(t, path, code), End: report.Point{Offset: len(code)}, Function: function, Check: "urlconcat", Message: message,
	}
}

func load(t *testing.T, dir, content string) *Baseline {
	t.Helper()
	b, err := Load(save(t, filepath.Join(dir, "baseline.json"), content), dir)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestEncode(t *testing.T) {
	dir := t.TempDir()
	known := finding(t, filepath.Join(dir, "a.go"), "F", "f(a, b)", "café & co")
	got, err := New(filepath.Join(dir, "baseline.json"), dir).Encode([]report.Finding{known})
	if err != nil || string(got) != version1 {
		t.Errorf("got %s, %v; want %s", got, err, version1)
	}
}

func TestFilter(t *testing.T) {
	type fault struct{ file, function, code, message string }
	tests := []struct {
		name   string
		faults []fault
		left   []string
	}{
		{"unchanged", []fault{{"a.go", "F", "f(a, b)", "café & co"}}, nil},
		{"reformatted", []fault{{"a.go", "F", "f(\r\n\ta,\r\n\tb,\r\n)", "café & co"}}, nil},
		{"reworded", []fault{{"a.go", "F", "f(a, b)", "new words"}}, nil},
		{"moved within the package", []fault{{"b.go", "F", "f(a, b)", "café & co"}}, nil},
		{"another function", []fault{{"a.go", "G", "f(a, b)", "new"}}, []string{"new"}},
		{"another value", []fault{{"a.go", "F", "f(a, c)", "new"}}, []string{"new"}},
		{"a second copy", []fault{{"a.go", "F", "f(a, b)", "new"}, {"a.go", "F", "f(a, b)", "café & co"}}, []string{"new"}},
	}
	for _, test := range tests {
		dir := t.TempDir()
		var findings []report.Finding
		for _, f := range test.faults {
			findings = append(findings, finding(t, filepath.Join(dir, f.file), f.function, f.code, f.message))
		}
		var left []string
		for _, f := range load(t, dir, version1).Filter(findings) {
			left = append(left, f.Message)
		}
		if !slices.Equal(left, test.left) {
			t.Errorf("%s: left %q, want %q", test.name, left, test.left)
		}
	}
}

func TestStale(t *testing.T) {
	dir := t.TempDir()
	b := load(t, dir, version1)
	stale := func(searched bool) int { return len(b.Stale(func(_, _ string) bool { return searched })) }
	if stale(false) != 1 {
		t.Error("the entry of a deleted file is not stale")
	}
	known := finding(t, filepath.Join(dir, "a.go"), "F", "f(a, b)", "")
	if stale(false) != 0 || stale(true) != 1 {
		t.Error("an unused entry must be stale exactly if its file was searched")
	}
	if b.Filter([]report.Finding{known}); stale(true) != 0 {
		t.Error("a used entry is stale")
	}
}

func TestFilesAsSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(version1)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	want := load(t, dir, version1).entries
	for _, content := range []string{"\ufeff" + version1, strings.ReplaceAll(version1, "\n", "\r\n"), strings.TrimSpace(version1), utf16} {
		if got := load(t, dir, content).entries; !slices.Equal(got, want) {
			t.Errorf("%q gave %v, want %v", content, got, want)
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	tests := map[string]string{
		"":             "line 1: not valid JSON",
		version1[:60]:  "line 5: not valid JSON",
		"[]":           "not written by -write-baseline",
		`{"runs": []}`: "not written by -write-baseline",
		strings.Replace(version1, "    {", "<<<<<<< HEAD", 1): "line 4: not valid JSON",
		`{"version": 2, "findings": {}}`:                      "version 2 is not supported",
		`{"version": 1, "findings": [{"path": "a.go"}]}`:      "entry 1 lacks",
	}
	for content, want := range tests {
		if _, err := parse([]byte(content)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave the error %v, want %q", content, err, want)
		}
	}
}
