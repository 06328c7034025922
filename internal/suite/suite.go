// Package suite lists the checks.
package suite

import (
	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/passes/badliteral"
	"github.com/urllint/urllint/passes/doubledecode"
	"github.com/urllint/urllint/passes/doubleescape"
	"github.com/urllint/urllint/passes/handescape"
	"github.com/urllint/urllint/passes/rawplus"
	"github.com/urllint/urllint/passes/urlconcat"
	"github.com/urllint/urllint/passes/urlparts"
	"github.com/urllint/urllint/passes/wrongdecode"
	"github.com/urllint/urllint/passes/wrongescape"
)

// Passes holds every check, the most specific first: of the findings for one site, the first wins.
var Passes = []*analysis.Analyzer{
	doubledecode.Analyzer,
	wrongdecode.Analyzer,
	rawplus.Analyzer,
	doubleescape.Analyzer,
	wrongescape.Analyzer,
	handescape.Analyzer,
	badliteral.Analyzer,
	urlconcat.Analyzer,
	urlparts.Analyzer,
}
