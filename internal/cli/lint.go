package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/urllint/urllint/internal/atomicfile"
	"github.com/urllint/urllint/internal/baseline"
	"github.com/urllint/urllint/internal/driver"
	"github.com/urllint/urllint/internal/manual"
	"github.com/urllint/urllint/internal/project"
	"github.com/urllint/urllint/internal/report"
	"github.com/urllint/urllint/internal/since"
)

// An outcome is what all jobs found and, with -fix or -diff, would change.
type outcome struct {
	driver.Repair
	// checksRun holds the enabled checks of each file that was covered.
	checksRun   map[string]map[string]bool
	unsafeFixes bool
}

// searched tells whether the run covered file without switching check off.
func (o *outcome) searched(file, check string) bool {
	enabled, covered := o.checksRun[file]
	return covered && (enabled[check] || !slices.Contains(manual.CheckNames(), check))
}

func (c *command) lint(ctx context.Context) (int, error) {
	jobs, err := c.plan()
	if err != nil {
		return exitTrouble, err
	}
	narrow, err := c.loadNarrowing(ctx)
	if err != nil {
		return exitTrouble, err
	}
	out, err := c.analyse(ctx, jobs, narrow)
	if err != nil {
		return exitTrouble, err
	}
	switch {
	case c.writeBaseline != "":
		err = c.saveBaseline(out)
	case c.diff:
		err = c.printPatch(out)
	case c.fix:
		c.writeChanges(out)
		err = c.printFindings(out)
	default:
		err = c.printFindings(out)
	}
	c.printNotes(out, narrow.known)
	switch {
	case len(out.Problems) > 0:
		return exitTrouble, err
	case len(out.Findings) > 0 && c.writeBaseline == "", len(out.Changes) > 0 && c.diff:
		return exitFindings, err
	}
	return exitClean, err
}

// narrowing is what -baseline and -since leave out. Either part may be nil.
type narrowing struct {
	known   *baseline.Baseline
	changes *since.Changes
}

func (c *command) loadNarrowing(ctx context.Context) (n narrowing, err error) {
	if c.baseline != "" {
		if n.known, err = baseline.Load(project.Abs(c.dir, c.baseline), c.dir); err != nil {
			return n, err
		}
	}
	if c.since != "" {
		if n.changes, err = since.Load(ctx, c.dir, c.since); err != nil {
			return n, fmt.Errorf("-since %s: %w", c.since, err)
		}
	}
	return n, nil
}

func (n narrowing) apply(findings []report.Finding) []report.Finding {
	if n.changes != nil {
		// Findings on old lines claim their entries first. A new copy of a known
		// fault then stays new, even if it comes earlier in the function.
		var old []report.Finding
		findings, old = n.changes.Split(findings)
		if n.known != nil {
			n.known.Filter(old)
		}
	}
	if n.known != nil {
		findings = n.known.Filter(findings)
	}
	return findings
}

func (c *command) analyse(ctx context.Context, jobs []job, narrow narrowing) (*outcome, error) {
	out := &outcome{checksRun: make(map[string]map[string]bool)}
	for _, job := range jobs {
		repair, err := c.runJob(ctx, job, narrow)
		if err != nil {
			return nil, err
		}
		out.add(job, repair)
	}
	slices.SortStableFunc(out.Findings, func(a, b report.Finding) int { return cmp.Compare(a.Path, b.Path) })
	return out, nil
}

func (c *command) runJob(ctx context.Context, job job, narrow narrowing) (*driver.Repair, error) {
	if takesEscapes(c.stderr) {
		meter := startProgress(c.stderr)
		defer meter.stop()
		job.Progress = meter.update
	}
	if c.fix || c.diff {
		return driver.Fix(ctx, job.Options, narrow.apply)
	}
	result, err := driver.Run(ctx, job.Options)
	if err != nil {
		return nil, err
	}
	result.Findings = narrow.apply(result.Findings)
	return &driver.Repair{Result: *result}, nil
}

func (o *outcome) add(job job, repair *driver.Repair) {
	o.Findings = append(o.Findings, repair.Findings...)
	o.Notes = append(o.Notes, repair.Notes...)
	o.Changes = append(o.Changes, repair.Changes...)
	o.Dropped = append(o.Dropped, repair.Dropped...)
	o.Fixed += repair.Fixed
	o.unsafeFixes = o.unsafeFixes || job.UnsafeFixes
	for _, problem := range repair.Problems {
		if problem.Path == "" || !job.config.Excludes(problem.Path) {
			o.Problems = append(o.Problems, problem)
		}
	}
	enabled := job.config.Enabled()
	for _, file := range repair.Files {
		o.checksRun[file] = enabled
	}
}

func (c *command) writeChanges(out *outcome) {
	failed := 0
	for _, change := range out.Changes {
		if err := change.Write(); err != nil {
			failed++
			out.Problems = append(out.Problems, driver.Problem{Message: err.Error()})
		}
	}
	if failed > 0 {
		c.notef("could not write %d of the %s with fixes", failed, count(len(out.Changes), "file"))
	} else if len(out.Changes) > 0 {
		c.notef("fixed %s in %s", count(out.Fixed, "finding"), count(len(out.Changes), "file"))
	}
}

func (c *command) saveBaseline(out *outcome) error {
	if len(out.Problems) > 0 {
		return errors.New("the baseline was not written, because some code could not be analysed")
	}
	file := project.Abs(c.dir, c.writeBaseline)
	content, err := baseline.New(file, c.dir).Encode(out.Findings)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(file, content); err != nil {
		return err
	}
	c.notef("recorded %s in %s", count(len(out.Findings), "finding"), c.writeBaseline)
	return nil
}
