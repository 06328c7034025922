// Package urlconcat defines an analyzer that reports raw data that is put in a URL or form by hand.
package urlconcat

import (
	_ "embed"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/flow"
)

//go:embed doc.md
var doc string

// Analyzer reports raw data that is put in a URL or form by hand.
var Analyzer = check.New("urlconcat", doc, find)

func find(pass *check.Pass) {
	for _, fault := range pass.Flow.Faults {
		switch fault.Kind {
		case flow.Unescaped:
			pass.ReportFault(fault, "is not escaped in")
		case flow.HomeMade:
			pass.ReportFault(fault, "is not fully escaped in")
		default:
		}
	}
}
