package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzers"
)

// version1 must load in every later release.
const version1 = `version: 1
checks: [all, -rawplus]
strict: true
tests: true
generated: true
unsafe-fixes: true
exclude:
  - "**/café"
safe:
  - gopkg.in/a.v2.User.ID
multi-segment:
  - repo
escapers:
  - func: example.com/a.Escape
    as: query
sinks:
  - {func: example.com/a.Client.Do, arg: 1}
`

func load(t *testing.T, content string) (analyzers.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "c.yml")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	cfg, err := Load(path)
	cfg.Root = ""
	return cfg, err
}

func TestFilesAsSaved(t *testing.T) {
	want := analyzers.Config{
		Checks: []string{"all", "-rawplus"},
		Strict: true, Tests: true, Generated: true, UnsafeFixes: true,
		Exclude:      []string{"**/café"},
		Safe:         []string{"gopkg.in/a.v2.User.ID"},
		MultiSegment: []string{"repo"},
		Escapers:     []analyzers.Escaper{{Func: "example.com/a.Escape", As: "query"}},
		Sinks:        []analyzers.Sink{{Func: "example.com/a.Client.Do", Arg: 1}},
	}
	for _, content := range []string{
		version1,
		"\ufeff" + version1,
		"\ufeff# A comment.\r\n" + strings.ReplaceAll(version1, "\n", "\r\n"),
		strings.TrimSpace(version1),
		"---\n" + version1 + "---\n",
		strings.TrimPrefix(version1, "version: 1\n"),
	} {
		if got, err := load(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", content, got, err)
		}
	}
}

func TestEmpty(t *testing.T) {
	for _, content := range []string{"", "# Nothing yet.\n", "---\n", "exclude:\n"} {
		if got, err := load(t, content); err != nil || !reflect.DeepEqual(got, analyzers.Config{}) {
			t.Errorf("%q gave %+v, %v", content, got, err)
		}
	}
}

func TestErrors(t *testing.T) {
	tests := map[string]string{
		"\nstrcit: true":                            `:2: unknown key "strcit"; did you mean "strict"?`,
		"unsafe_fixes: true":                        `:1: unknown key "unsafe_fixes"; did you mean "unsafe-fixes"?`,
		"sinks:\n- func: a.B\n  args: 1":            `:3: unknown key "args"; did you mean "arg"?`,
		"strict: true\nstrict: false":               `:2: key "strict" is given twice`,
		"checks:\n- all\n- -rawplsu":                `:3: checks: unknown check "rawplsu"; did you mean "rawplus"?`,
		"checks: [-all]":                            `:1: checks: every check is switched off`,
		"checks: rawplus":                           `:1: checks must be a list`,
		"strict: sometimes":                         `:1: strict must be true or false`,
		"sinks:\n- a.B":                             `:2: each entry of sinks must be a mapping`,
		"sinks:\n- func: a.B\n  arg: 1.5":           `:3: arg must be a whole number`,
		"sinks:\n- func: a.B\n  arg: -1":            `:3: sinks: arg is -1`,
		"safe:\n-\n- a.B":                           `:2: safe has an empty entry`,
		"safe:\n- a.B\n- (*example.com/a.T).Get":    `:3: safe: malformed name "(*example.com/a.T).Get"; did you mean "example.com/a.T.Get"?`,
		"safe: [example.com/a/ID]":                  `:1: safe: malformed name "example.com/a/ID"; did you mean "example.com/a.ID"?`,
		"safe: [ID]":                                `:1: safe: malformed name "ID"; write "import/path.Name"`,
		"escapers:\n- func: a.B\n  as: segments":    `:3: escapers: unknown encoding "segments"; did you mean "segment"?`,
		"escapers:\n- func: a.B":                    `:2: escapers: missing encoding; give one of query, segment, path, anywhere`,
		"escapers:\n\n- as: query":                  `:3: escapers: malformed name ""`,
		"exclude: ['a[']":                           `:1: exclude: malformed pattern "a["`,
		"exclude: [./old/...]":                      `:1: exclude: "./old/..." is a package pattern, not a glob; did you mean "./old"?`,
		"future: true\nversion: 2":                  `:2: version 2 is not supported`,
		"just words":                                `:1: the configuration must be a mapping`,
		"strict: true\nexclude:\n\t- a":             `: not valid YAML: line 3`,
		"strict: true\n---\ntests: true":            `: holds more than one YAML document`,
		"safe: &loop [*loop]":                       `:1: each entry of safe must be text`,
		"strict: true\n<<<<<<< HEAD\ntests: true\n": `: not valid YAML: line 2`,
	}
	for content, want := range tests {
		if _, err := load(t, content); !strings.Contains(fmt.Sprint(err), "c.yml"+want) {
			t.Errorf("%q:\n got %v\nwant %s", content, err, want)
		}
	}
}

func TestFromSettings(t *testing.T) {
	got, err := FromSettings(map[string]any{"strict": true, "sinks": []any{map[string]any{"func": "a.B", "arg": 2}}})
	if want := (analyzers.Config{Strict: true, Sinks: []analyzers.Sink{{Func: "a.B", Arg: 2}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := FromSettings(nil); err != nil {
		t.Errorf("no settings: %v", err)
	}
	const want = `unknown key "test"; did you mean "tests"?`
	if _, err := FromSettings(map[string]any{"test": true}); fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestDocumentedExamples(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no example")
	}
	for _, example := range examples {
		if _, err := parse(example[1]); err != nil {
			t.Errorf("%s: %v", example[1], err)
		}
	}
}
