package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	source  = "package a\r\n\r\n\tu := \"é😀?q=\" + name // x\r\n"
	message = `name, at 100%: "{a}" é`
)

// sample returns a report on one finding in the module "sub" of a repository.
func sample(t *testing.T) *Report {
	t.Helper()
	repository := t.TempDir()
	path := filepath.Join(repository, "sub", "a b,100%é.go")
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	start, end := Point{33, 3, 21}, Point{37, 3, 25}
	return &Report{
		Dir:        filepath.Dir(path),
		Repository: repository,
		Rules:      []Rule{{Check: "other"}, {Check: "urlconcat", Summary: "Short.", Help: "Long.", URL: "https://example.com/c"}},
		Findings: []Finding{{
			Path: path, Start: start, End: end, Check: "urlconcat", Message: message, Function: "F",
			Fix: &Fix{Title: "Escape it", Safe: true, Edits: []Edit{{end, end, ")"}, {start, start, "esc("}}},
		}},
	}
}

func write(t *testing.T, r *Report, format string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// at returns, as JSON, the value at a dotted path in a JSON document. A list stands for its first element.
func at(t *testing.T, document, path string) string {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		t.Fatal(err)
	}
	for key := range strings.SplitSeq(path, ".") {
		if list, ok := value.([]any); ok {
			value = list[0]
		}
		value = value.(map[string]any)[key]
	}
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestText(t *testing.T) {
	const line = "a b,100%é.go:3:21: " + message + " (urlconcat)\n"
	r := sample(t)
	if got := write(t, r, Text); got != line {
		t.Errorf("got %q, want %q", got, line)
	}
	r.Terminal = true
	want := line + `     3 |     u := "é😀?q=" + name // x
       |                    ^^^^
  fix: Escape it
     3 |     u := "é😀?q=" + esc(name) // x

`
	if got := write(t, r, Text); got != want {
		t.Errorf("on a terminal, got\n%s\nwant\n%s", got, want)
	}
}

func TestTextStaysText(t *testing.T) {
	r := sample(t)
	r.Findings[0].Message = "a\x1b[2J\n::error::\u202e"
	if got, want := write(t, r, Text), `a\x1b[2J\n::error::\u202e (urlconcat)`+"\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end with %q", got, want)
	}
}

func TestGitHub(t *testing.T) {
	r := sample(t)
	r.Findings = append(r.Findings, Finding{
		Path: filepath.Join(r.Dir, "b.go"), Start: Point{Line: 1}, End: Point{Line: 2}, Check: "other", Message: "a\r\nb",
	})
	r.Problems = []string{"50%\nread"}
	want := `::warning file=sub/a b%2C100%25é.go,line=3,endLine=3,col=21,endColumn=25,title=urllint urlconcat::name, at 100%25: "{a}" é (urlconcat)
::warning file=sub/b.go,line=1,endLine=2,title=urllint other::a%0D%0Ab (other)
::error title=urllint could not analyse everything::50%25%0Aread
`
	if got := write(t, r, "github"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestStructuredFormats(t *testing.T) {
	const physical = "runs.results.locations.physicalLocation."
	unsafe := func(r *Report) { r.Findings[0].Fix.Safe = false }
	tests := []struct {
		format, path, want string
		change             func(*Report)
	}{
		{"json", "findings.path", `"a b,100%é.go"`, nil},
		{"json", "findings.fix.edits.text", `"esc("`, nil},
		{"json", "findings.fix.safe", `false`, unsafe},
		{"json", "findings", `[]`, func(r *Report) { r.Findings = nil }},
		{"json", "problems", `["broken"]`, func(r *Report) { r.Problems = []string{"broken"} }},
		{"sarif", physical + "artifactLocation.uri", `"sub/a%20b,100%25%C3%A9.go"`, nil},
		{"sarif", physical + "region", `{"endColumn":22,"endLine":3,"startColumn":18,"startLine":3}`, nil},
		{"sarif", "runs.results.ruleIndex", `1`, nil},
		{"sarif", "runs.results.message.text", `"name, at 100%: \"{{a}}\" é"`, nil},
		{"sarif", "runs.results.message.text", `"f\\[i\\](x)"`, func(r *Report) { r.Findings[0].Message = "f[i](x)" }},
		{"sarif", "runs.results.fixes.artifactChanges.replacements.insertedContent.text", `"esc("`, nil},
		{"sarif", "runs.results.fixes", `null`, unsafe},
		{"sarif", "runs.results.fixes.description.text", `"Escape it"`, func(r *Report) { unsafe(r); r.UnsafeFixes = true }},
		{"sarif", "runs.results", `[]`, func(r *Report) { r.Findings = nil }},
		{"sarif", "runs.invocations.executionSuccessful", `false`, func(r *Report) { r.Problems = []string{"broken"} }},
		{"gitlab", "location", `{"lines":{"begin":3,"end":3},"path":"sub/a b,100%é.go"}`, nil},
		{"rdjsonl", "location.path", `"a b,100%é.go"`, nil},
		{"rdjsonl", "suggestions", `[{"range":{"end":{"column":25,"line":3},"start":{"column":21,"line":3}},"text":"esc(name)"}]`, nil},
		{"rdjsonl", "suggestions", `null`, unsafe},
		{"rdjsonl", "suggestions", `null`, func(r *Report) { r.Findings[0].Fix.Imports = []Edit{{Text: "import"}} }},
	}
	for _, test := range tests {
		r := sample(t)
		if test.change != nil {
			test.change(r)
		}
		if got := at(t, write(t, r, test.format), test.path); got != test.want {
			t.Errorf("%s %s = %s, want %s", test.format, test.path, got, test.want)
		}
	}
}

func TestGitLabFingerprints(t *testing.T) {
	fingerprints := func(r *Report) (string, string) {
		var issues []gitlabIssue
		if err := json.Unmarshal([]byte(write(t, r, "gitlab")), &issues); err != nil {
			t.Fatal(err)
		}
		return issues[0].Fingerprint, issues[1].Fingerprint
	}
	r := sample(t)
	r.Findings = append(r.Findings, r.Findings[0])
	first, second := fingerprints(r)
	if first == second {
		t.Errorf("two copies of a fault share the fingerprint %s", first)
	}
	r.Findings[0].Start.Line += 10
	if moved, _ := fingerprints(r); moved != first {
		t.Errorf("moving a fault changed its fingerprint from %s to %s", first, moved)
	}
}
