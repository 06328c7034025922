package proof

import (
	"context"
	"errors"
	"maps"
	"os/exec"
	"slices"
	"strings"
)

// A verdict is all that was observed of one program.
type verdict struct {
	*program
	// corruption is "" if the program delivers every input.
	corruption string
	findings   []string

	fixedFiles      map[string]string
	fixedCorruption string
	fixedFindings   []string
	// refixed means that a second run of the fixes changed it again.
	refixed bool
}

func (v verdict) corrupts() bool  { return v.corruption != "" }
func (v verdict) reported() bool  { return len(v.findings) > 0 }
func (v verdict) rewritten() bool { return !maps.Equal(v.files, v.fixedFiles) }
func (v verdict) repaired() bool  { return v.corrupts() && v.fixedCorruption == "" }

// aboutEncoding returns the program's findings, less a true warning about "..".
// Dot segments are not among the inputs, so that warning is neither a hit nor a
// false alarm.
func (p *program) aboutEncoding(findings map[string][]string) []string {
	return slices.DeleteFunc(findings[p.name], func(finding string) bool {
		return p.mayClimb && strings.Contains(finding, `".."`) && strings.HasSuffix(finding, "(urlparts)")
	})
}

// lint runs the linter on the programs, and returns the findings of each.
func (m *module) lint(ctx context.Context, linter string, flags ...string) (map[string][]string, error) {
	output, err := m.run(ctx, linter, append(flags, "-strict", "./programs/...")...)
	const foundFaults = 1
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == foundFaults {
		err = nil
	}
	return messagesByProgram(output), err
}

// fix applies every fix, and returns the files of each program.
func (m *module) fix(ctx context.Context, linter string) (map[string]map[string]string, error) {
	if _, err := m.lint(ctx, linter, "-fix", "-unsafe-fixes"); err != nil {
		return nil, err
	}
	return m.read()
}

// try runs and lints the programs, fixes them, and runs and lints them again.
func (m *module) try(ctx context.Context, linter string) ([]verdict, error) {
	corruptions, err := m.execute(ctx)
	if err != nil {
		return nil, err
	}
	findings, err := m.lint(ctx, linter)
	if err != nil {
		return nil, err
	}
	fixedFiles, err := m.fix(ctx, linter)
	if err != nil {
		return nil, err
	}
	fixedCorruptions, err := m.executeFixed(ctx)
	if err != nil {
		return nil, err
	}
	fixedFindings, err := m.lint(ctx, linter)
	if err != nil {
		return nil, err
	}
	refixedFiles, err := m.fix(ctx, linter)
	if err != nil {
		return nil, err
	}
	verdicts := make([]verdict, len(m.programs))
	for i, p := range m.programs {
		verdicts[i] = verdict{
			program: p, corruption: corruptions[p.name], findings: p.aboutEncoding(findings),
			fixedFiles: fixedFiles[p.name], fixedCorruption: fixedCorruptions[p.name], fixedFindings: p.aboutEncoding(fixedFindings),
			refixed: !maps.Equal(fixedFiles[p.name], refixedFiles[p.name]),
		}
	}
	return verdicts, nil
}
