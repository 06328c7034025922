// Package handescape defines an analyzer that reports home-made escaping that misses a byte.
package handescape

import (
	_ "embed"

	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/flow"
)

//go:embed doc.md
var doc string

// Analyzer reports home-made escaping that misses a byte.
var Analyzer = check.New("handescape", doc, find)

func find(pass *check.Pass) {
	for _, fault := range pass.Flow.Faults {
		if fault.Kind == flow.HomeMade {
			pass.ReportFault(fault, "is escaped by hand, and not well enough for")
		}
	}
}
