package report

import (
	"io"

	"github.com/urllint/urllint/internal/project"
)

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Problems []string      `json:"problems"`
}

type jsonFinding struct {
	Path     string    `json:"path"`
	Start    jsonPoint `json:"start"`
	End      jsonPoint `json:"end"`
	Check    string    `json:"check"`
	Message  string    `json:"message"`
	Function string    `json:"function,omitempty"`
	URL      string    `json:"url"`
	Fix      *jsonFix  `json:"fix,omitempty"`
}

type jsonPoint struct {
	Offset int `json:"offset"`
	Line   int `json:"line"`
	Column int `json:"column"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Start jsonPoint `json:"start"`
	End   jsonPoint `json:"end"`
	Text  string    `json:"text"`
}

func (r *Report) writeJSON(w io.Writer) error {
	out := jsonReport{Version: 1, Findings: []jsonFinding{}, Problems: append([]string{}, r.Problems...)}
	for _, f := range r.Findings {
		finding := jsonFinding{
			Path:     project.Rel(r.Dir, f.Path),
			Start:    jsonPoint(f.Start),
			End:      jsonPoint(f.End),
			Check:    f.Check,
			Message:  f.Message,
			Function: f.Function,
			URL:      r.url(f.Check),
		}
		if f.Fix != nil {
			finding.Fix = &jsonFix{Title: f.Fix.Title, Safe: f.Fix.Safe}
			for _, edit := range f.Fix.allEdits() {
				finding.Fix.Edits = append(finding.Fix.Edits, jsonEdit{jsonPoint(edit.Start), jsonPoint(edit.End), edit.Text})
			}
		}
		out.Findings = append(out.Findings, finding)
	}
	return encodeJSON(w, out, "  ")
}
