package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/urllint/urllint/internal/baseline"
	"github.com/urllint/urllint/internal/driver"
	"github.com/urllint/urllint/internal/manual"
	"github.com/urllint/urllint/internal/project"
	"github.com/urllint/urllint/internal/report"
)

func (c *command) printFindings(out *outcome) error {
	r := report.Report{
		Findings:    out.Findings,
		Dir:         c.dir,
		Repository:  cmp.Or(project.RepositoryRoot(c.dir), c.dir),
		UnsafeFixes: out.unsafeFixes,
		Terminal:    isTerminal(c.stdout),
		Colour:      takesEscapes(c.stdout) && os.Getenv("NO_COLOR") == "",
		Version:     version(),
		Home:        manual.Home,
	}
	for _, problem := range out.Problems {
		r.Problems = append(r.Problems, c.describe(problem))
	}
	for _, page := range manual.Pages() {
		r.Rules = append(r.Rules, report.Rule{Check: page.Check, Summary: page.Summary(), Help: page.Doc, URL: manual.URL(page.Check)})
	}
	if err := r.Write(c.stdout, c.format); err != nil {
		return fmt.Errorf("writing findings: %w", err)
	}
	if r.Terminal && len(out.Findings) > 0 {
		c.notef("%s", c.summary(out.Findings))
	}
	return nil
}

// summary tells a person at a terminal what to do next.
func (c *command) summary(findings []report.Finding) string {
	safe, unsafe := 0, 0
	for _, f := range findings {
		if f.Fix != nil && f.Fix.Safe {
			safe++
		} else if f.Fix != nil {
			unsafe++
		}
	}
	text := count(len(findings), "finding")
	if safe > 0 && !c.fix {
		text += fmt.Sprintf(", %d fixable with -fix", safe)
	}
	if unsafe > 0 {
		text += fmt.Sprintf(", %d with -fix -unsafe-fixes", unsafe)
	}
	return text + "; for more, run urllint -explain " + findings[0].Check
}

func (c *command) printPatch(out *outcome) error {
	for _, change := range out.Changes {
		name := project.Rel(c.dir, change.Path)
		if strings.Contains(name, " ") {
			name += "\t" // shows patch(1) where the name ends
		}
		patch := udiff.Unified("a/"+name, "b/"+name, string(change.Old), string(change.New))
		if _, err := io.WriteString(c.stdout, patch); err != nil {
			return fmt.Errorf("writing the patch: %w", err)
		}
	}
	if len(out.Findings) > 0 {
		c.notef("%s would be left; run without -diff to list findings", count(len(out.Findings), "finding"))
	}
	return nil
}

func (c *command) printNotes(out *outcome, known *baseline.Baseline) {
	for _, note := range out.Notes {
		c.notef("%s", note)
	}
	for _, dropped := range out.Dropped {
		f := dropped.Finding
		c.notef("%s", c.describe(driver.Problem{
			Path: f.Path, Line: f.Start.Line, Column: f.Start.Column, Message: "fix left out: " + dropped.Reason,
		}))
	}
	// After an incomplete run, a finding that is absent may only have been missed.
	if known != nil && len(out.Problems) == 0 {
		stale := known.Stale(out.searched)
		for _, entry := range stale {
			c.notef("stale baseline entry, no longer found: %s: %s (%s)", entry.Path, entry.Message, entry.Check)
		}
		if len(stale) > 0 {
			c.notef("drop stale entries with -write-baseline %s", c.baseline)
		}
	}
	for _, problem := range out.Problems {
		c.notef("%s", c.describe(problem))
	}
}

func (c *command) describe(problem driver.Problem) string {
	if problem.Path == "" {
		return problem.Message
	}
	place := project.Rel(c.dir, problem.Path)
	if problem.Line > 0 {
		place += fmt.Sprintf(":%d", problem.Line)
	}
	if problem.Column > 0 {
		place += fmt.Sprintf(":%d", problem.Column)
	}
	return place + ": " + problem.Message
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
