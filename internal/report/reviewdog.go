package report

import (
	"io"

	"github.com/urllint/urllint/internal/project"
)

type rdDiagnostic struct {
	Message     string         `json:"message"`
	Location    rdLocation     `json:"location"`
	Severity    string         `json:"severity"`
	Source      rdSource       `json:"source"`
	Code        rdCode         `json:"code"`
	Suggestions []rdSuggestion `json:"suggestions,omitempty"`
}

type rdLocation struct {
	Path  string  `json:"path"`
	Range rdRange `json:"range"`
}

type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end"`
}

type rdPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

type rdSource struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

type rdCode struct {
	Value string `json:"value"`
	URL   string `json:"url"`
}

type rdSuggestion struct {
	Range rdRange `json:"range"`
	Text  string  `json:"text"`
}

// writeRDJSONL writes reviewdog's diagnostic format, one object to a line.
func (r *Report) writeRDJSONL(w io.Writer) error {
	for _, f := range r.Findings {
		err := encodeJSON(w, rdDiagnostic{
			Message:     f.Message,
			Location:    rdLocation{project.Rel(r.Dir, f.Path), newRDRange(f.Start, f.End)},
			Severity:    "WARNING",
			Source:      rdSource{"urllint", r.Home},
			Code:        rdCode{f.Check, r.url(f.Check)},
			Suggestions: r.suggestions(f),
		}, "")
		if err != nil {
			return err
		}
	}
	return nil
}

// suggestions returns the fix of f if a review comment can hold all of it.
// On GitHub, a suggestion must replace exactly the lines that the comment is on.
func (r *Report) suggestions(f Finding) []rdSuggestion {
	if !r.attaches(f) || len(f.Fix.Imports) > 0 || len(f.Fix.Edits) == 0 {
		return nil
	}
	edit := r.sources.merged(f.Path, f.Fix.Edits)
	if edit.Start.Line != f.Start.Line || edit.End.Line != f.End.Line {
		return nil
	}
	return []rdSuggestion{{newRDRange(edit.Start, edit.End), edit.Text}}
}

func newRDRange(start, end Point) rdRange {
	return rdRange{rdPosition{start.Line, start.Column}, rdPosition{end.Line, end.Column}}
}
