// Package wrongescape defines an analyzer that reports an escaper that is wrong for the place where its result goes.
package wrongescape

import (
	_ "embed"
	"slices"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports an escaper that is wrong for the place where its result goes.
var Analyzer = check.New("wrongescape", doc, find)

func find(pass *check.Pass) {
	for _, fault := range pass.Flow.Faults {
		switch fault.Kind {
		case flow.WrongEscaper:
			pass.ReportFault(fault, "is "+escaping(fault.Chain())+" in")
		case flow.EscapedWhole:
			pass.Report(fault.At, fault.Weak, pass.Edit.Encoding(fault),
				"%s is %s as a whole, separators included: %q is sent as %q",
				check.Name(fault.Subject), escaping(fault.Chain()), fault.Witness.Input, fault.Witness.Wire)
		default:
		}
	}
}

// escaping names the last escaper in a chain.
func escaping(chain codec.Chain) string {
	for _, step := range slices.Backward(chain) {
		switch {
		case model.IsHTMLEscape(step):
			return "HTML-escaped"
		case step.IsReplacement():
		case step.Dialect == codec.GoQuery:
			return "query-escaped"
		case step.Dialect == codec.GoSegment, step.Dialect == codec.GoPath:
			return "path-escaped"
		}
	}
	return "escaped"
}
