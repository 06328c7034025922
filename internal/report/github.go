package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/urllint/urllint/internal/project"
)

// writeGitHub writes workflow commands, which GitHub Actions shows as annotations.
func (r *Report) writeGitHub(w io.Writer) error {
	escapes := []string{"%", "%25", "\r", "%0D", "\n", "%0A"}
	message := strings.NewReplacer(escapes...)
	property := strings.NewReplacer(append(escapes, ":", "%3A", ",", "%2C")...)
	for _, f := range r.Findings {
		path := property.Replace(project.Rel(r.Repository, f.Path))
		fmt.Fprintf(w, "::warning file=%s,line=%d,endLine=%d", path, f.Start.Line, f.End.Line)
		if f.Start.Line == f.End.Line { // GitHub refuses columns on several lines
			fmt.Fprintf(w, ",col=%d,endColumn=%d", f.Start.Column, f.End.Column)
		}
		fmt.Fprintf(w, ",title=urllint %s::%s (%[1]s)\n", f.Check, message.Replace(f.Message))
	}
	for _, problem := range r.Problems {
		fmt.Fprintf(w, "::error title=urllint could not analyse everything::%s\n", message.Replace(problem))
	}
	return nil
}
