// Package analyzers runs all of urllint's checks as one [analysis.Analyzer],
// for use in any go/analysis driver.
//
// Compared with running the analyzers under passes/ side by side, it applies a
// [Config], reports each fault once, from the most specific check, and honours
// //urllint:ignore and //nolint comments. Each diagnostic's Category is the
// name of its check.
package analyzers

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/manual"
	"github.com/urllint/urllint/internal/suite"
	"github.com/urllint/urllint/internal/suppress"
)

// New returns the analyzer for cfg, or the error of [Config.Validate].
// The analyzer's flags, those of [Config.RegisterFlags], override cfg.
func New(cfg Config) (*analysis.Analyzer, error) {
	return (&umbrella{cfg: cfg}).analyzer()
}

// NewHosted is like [New], for a host such as golangci-lint that handles
// //nolint comments itself and does not remove the imports a fix leaves unused.
func NewHosted(cfg Config) (*analysis.Analyzer, error) {
	return (&umbrella{cfg: cfg, hosted: true}).analyzer()
}

type umbrella struct {
	cfg    Config
	hosted bool
	engine *analysis.Analyzer
	checks []*analysis.Analyzer
}

func (u *umbrella) analyzer() (*analysis.Analyzer, error) {
	if err := u.cfg.Validate(); err != nil {
		return nil, err
	}
	a := &analysis.Analyzer{
		Name:             "urllint",
		Doc:              "find URL percent-encoding bugs",
		URL:              manual.Home,
		Run:              u.run,
		RunDespiteErrors: true,
		ResultType:       reflect.TypeFor[*check.Result](),
	}
	// Checks that are switched off run too: only all of them can tell that an
	// ignore comment matches nothing.
	u.engine = flow.New(u.cfg.project(), &u.cfg.Tests) // a flag may yet set it
	for _, pass := range suite.Passes {
		configured := *pass
		configured.Requires = []*analysis.Analyzer{u.engine}
		u.checks = append(u.checks, &configured)
	}
	a.Requires = append(slices.Clip(u.checks), u.engine)
	u.cfg.RegisterFlags(&a.Flags)
	return a, nil
}

func (u *umbrella) run(pass *analysis.Pass) (any, error) {
	result := new(check.Result)
	if !pass.ResultOf[u.engine].(*flow.Result).Analysed {
		return result, nil // a dependency
	}
	found := u.resultsByFile(pass)
	if unplaced := found[nil]; unplaced != nil {
		result.Failures = unplaced.Failures
	}
	for _, syntax := range pass.Files {
		file := describe(pass.Fset, syntax)
		if !u.cfg.reports(file) {
			continue
		}
		file.muted = !u.cfg.Strict && !u.cfg.Tests && supportsTests(pass, syntax)
		all := cmp.Or(found[pass.Fset.File(syntax.FileStart)], new(check.Result))
		comments := suppress.Read(pass.Fset, syntax, manual.CheckNames())
		complete := len(pass.TypeErrors) == 0 && len(all.Failures) == 0
		findings := append(u.choose(all.Findings, comments, file), comments.Faults(all.Findings, complete)...)
		if !u.hosted {
			findings = slices.DeleteFunc(findings, func(f check.Finding) bool { return comments.NoLint(f.Pos) })
		}
		slices.SortStableFunc(findings, func(a, b check.Finding) int { return cmp.Compare(a.Pos, b.Pos) })
		result.Findings = append(result.Findings, findings...)
		result.Failures = append(result.Failures, all.Failures...)
	}
	u.report(pass, result)
	return result, nil
}

// resultsByFile merges the passes' results, keeping the passes' order.
// Failures without a position are under nil.
func (u *umbrella) resultsByFile(pass *analysis.Pass) map[*token.File]*check.Result {
	byFile := make(map[*token.File]*check.Result)
	at := func(pos token.Pos) *check.Result {
		file := pass.Fset.File(pos)
		if byFile[file] == nil {
			byFile[file] = new(check.Result)
		}
		return byFile[file]
	}
	seen := make(map[check.Failure]bool) // each pass repeats the engine's failures
	for _, required := range u.checks {
		result := pass.ResultOf[required].(*check.Result)
		for _, finding := range result.Findings {
			merged := at(finding.Pos)
			merged.Findings = append(merged.Findings, finding)
		}
		for _, failure := range result.Failures {
			if !seen[failure] {
				seen[failure] = true
				merged := at(failure.Pos)
				merged.Failures = append(merged.Failures, failure)
			}
		}
	}
	return byFile
}

// choose returns the first enabled finding of each site that is not ignored.
func (u *umbrella) choose(all []check.Finding, comments *suppress.Comments, file sourceFile) []check.Finding {
	enabled := u.cfg.Enabled()
	taken := comments.IgnoredSites(all)
	var chosen []check.Finding
	for _, finding := range all {
		if taken[finding.Site] || !enabled[finding.Check] || file.muted || finding.StrictOnly && !u.cfg.Strict {
			continue
		}
		taken[finding.Site] = true
		// A host drops a //nolint finding later, and with it the fix. The other
		// fixes must not bring in the imports that only this one needs.
		if !file.editable() || comments.NoLint(finding.Pos) {
			finding.Fix = nil
		}
		chosen = append(chosen, finding)
	}
	return chosen
}

func (u *umbrella) report(pass *analysis.Pass, result *check.Result) {
	fixes := make([]*fix.Fix, len(result.Findings))
	for i, finding := range result.Findings {
		if finding.Fix != nil && (finding.Fix.Safe || u.cfg.UnsafeFixes) {
			fixes[i] = finding.Fix
		}
	}
	suggested := fix.Suggest(pass, fixes, u.hosted)
	for i, finding := range result.Findings {
		pass.Report(analysis.Diagnostic{
			Pos:            finding.Pos,
			End:            finding.End,
			Category:       finding.Check,
			Message:        finding.Message + " (" + finding.Check + ")",
			URL:            manual.URL(finding.Check),
			SuggestedFixes: suggested[i],
		})
	}
	// Returning an error instead would make drivers discard the findings above.
	for _, failure := range result.Failures {
		pass.Report(analysis.Diagnostic{
			Pos:      cmp.Or(failure.Pos, pass.Files[0].Package),
			Category: "incomplete",
			Message:  "not analysed in full: " + failure.Reason,
		})
	}
}
