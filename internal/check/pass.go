package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
)

// A Pass is what a check works with in one package.
type Pass struct {
	*analysis.Pass
	Flow *flow.Result
	Edit *fix.Editor

	findings []Finding
}

// New returns the analyzer for a check. Its result is a *Result with all that
// find reports; by itself it shows what urllint shows by default.
//
// It reads the engine through Requires[0], so that a copy can be given one that is configured.
func New(name, doc string, find func(*Pass)) *analysis.Analyzer {
	analyzer := &analysis.Analyzer{
		Name:             name,
		Doc:              doc,
		URL:              "https://github.com/urllint/urllint/blob/main/docs/checks/" + name + ".md",
		Requires:         []*analysis.Analyzer{flow.Analyzer},
		ResultType:       reflect.TypeFor[*Result](),
		RunDespiteErrors: true,
	}
	strict := analyzer.Flags.Bool("strict", false, "also report what there is less evidence for")
	unsafe := analyzer.Flags.Bool("unsafe-fixes", false, "also suggest fixes that may change what working inputs mean")
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		engine := pass.ResultOf[pass.Analyzer.Requires[0]].(*flow.Result)
		result := &Result{}
		for _, failure := range engine.Failures {
			result.Failures = append(result.Failures, Failure(failure))
		}
		if engine.Analysed {
			p := &Pass{Pass: pass, Flow: engine, Edit: fix.NewEditor(pass, engine)}
			find(p)
			result.Findings = onePerSite(p.findings)
		}
		if pass.Analyzer.Requires[0] == flow.Analyzer { // whoever configures a copy shows its result
			show(pass, result, *strict, *unsafe)
		}
		return result, nil
	}
	return analyzer
}

// Report records a finding at a node, which is its site.
func (p *Pass) Report(at ast.Node, strictOnly bool, remedy *fix.Fix, format string, args ...any) {
	p.findings = append(p.findings, Finding{
		Check: p.Analyzer.Name, Pos: at.Pos(), End: at.End(), Site: at.Pos(),
		Message: fmt.Sprintf(format, args...), StrictOnly: strictOnly, Fix: remedy,
	})
}

// ReportLatent records a finding for -strict that no change of encoding causes or cures.
func (p *Pass) ReportLatent(at ast.Node, format string, args ...any) {
	p.Report(at, true, nil, format, args...)
	p.findings[len(p.findings)-1].Latent = true
}

// ReportFault records a fault as "<value> <problem> <place>: <witness>".
func (p *Pass) ReportFault(fault *flow.Fault, problem string) {
	p.Report(fault.At, fault.Weak, p.Edit.Encoding(fault), "%s %s %s: %v", Name(fault.Subject), problem, Place(fault.Placement), fault.Witness)
}

// Within returns the part of a placement's literal at the given offsets, or else its whole expression.
func Within(p *flow.Placement, start, end int) ast.Node {
	if literal := p.Literal; literal.Source != nil {
		from, to := fix.SourcePos(literal.Source, literal.Offset+start), fix.SourcePos(literal.Source, literal.Offset+end)
		if from.IsValid() && to.IsValid() {
			return span{from, to}
		}
	}
	return p.Expr()
}

type span struct{ start, end token.Pos }

func (s span) Pos() token.Pos { return s.start }
func (s span) End() token.Pos { return s.end }

// onePerSite keeps, for each site, the finding with the best evidence. Its fix is safe only if the others' are.
func onePerSite(findings []Finding) []Finding {
	rank := func(f Finding) int {
		rank := 0
		if f.StrictOnly {
			rank += 4
		}
		if f.Fix == nil {
			rank += 2
		} else if f.Fix.Safe {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.Site, b.Site), cmp.Compare(rank(a), rank(b))) })
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Site == b.Site })
}

func show(pass *analysis.Pass, result *Result, strict, unsafe bool) {
	shown := slices.DeleteFunc(slices.Clone(result.Findings), func(f Finding) bool { return f.StrictOnly && !strict })
	fixes := make([]*fix.Fix, len(shown))
	for i, finding := range shown {
		if finding.Fix != nil && (finding.Fix.Safe || unsafe) {
			fixes[i] = finding.Fix
		}
	}
	for i, suggestions := range fix.Suggest(pass, fixes, false) {
		pass.Report(analysis.Diagnostic{Pos: shown[i].Pos, End: shown[i].End, Message: shown[i].Message, SuggestedFixes: suggestions})
	}
	for _, failure := range result.Failures {
		pass.Reportf(failure.Pos, "not analysed: %s", failure.Reason)
	}
}
