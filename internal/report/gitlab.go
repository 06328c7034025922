package report

import (
	"fmt"
	"io"

	"github.com/urllint/urllint/internal/project"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a Code Quality report.
func (r *Report) writeGitLab(w io.Writer) error {
	issues := make([]gitlabIssue, len(r.Findings))
	occurrences := make(map[string]int)
	for i, f := range r.Findings {
		// GitLab merges equal fingerprints, and takes a changed one for a new
		// issue. So copies are told apart by their number, not by their line.
		path := project.Rel(r.Repository, f.Path)
		identity := fmt.Sprintf("%q %q %q %q", path, f.Function, f.Check, r.sources.Fingerprint(f))
		occurrences[identity]++
		issue := gitlabIssue{
			Description: f.Message,
			CheckName:   f.Check,
			Fingerprint: shortHash(fmt.Sprint(identity, occurrences[identity])),
			Severity:    "major",
		}
		issue.Location.Path = path
		issue.Location.Lines.Begin, issue.Location.Lines.End = f.Start.Line, f.End.Line
		issues[i] = issue
	}
	return encodeJSON(w, issues, "  ")
}
