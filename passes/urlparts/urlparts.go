// Package urlparts defines an analyzer that reports mistakes in putting a URL together from its parts.
package urlparts

import (
	_ "embed"
	"go/ast"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports mistakes in putting a URL together from its parts.
var Analyzer = check.New("urlparts", doc, find)

func find(pass *check.Pass) {
	parsed := parsedLiterals(pass)
	for _, p := range pass.Flow.Placements {
		switch {
		case p.Literal != nil:
			delimiterInPath(pass, p, parsed[p.Literal.Source])
		case p.Use.Slot == model.RawPath: // see lostRawPaths
		case p.BeforePort:
			bareHost(pass, p)
		default:
			dotSegment(pass, p)
		}
	}
	for _, mark := range pass.Flow.Marks {
		if mark.Hop.Kind == flow.PathJoined {
			pass.Report(mark.Hop.Expr, false, nil, `path.Join is given a whole URL, and merges its slashes: "https://h/a" becomes "https:/h/a"`)
		}
	}
	lostRawPaths(pass)
	for _, function := range pass.Flow.Candidates {
		changedCopies(pass, function)
	}
}

// parsedLiterals returns the literals that are seen to be parsed as part of a URL.
func parsedLiterals(pass *check.Pass) map[*ast.BasicLit]bool {
	parsed := map[*ast.BasicLit]bool{}
	for _, p := range pass.Flow.Placements {
		if p.Literal != nil && p.Literal.Source != nil && p.Use.Row().Does == model.ParsesURL {
			parsed[p.Literal.Source] = true
		}
	}
	return parsed
}

// delimiterInPath reports a query or fragment that is written into a path which an API will encode.
// Text that is parsed as well is likely to go there only if that fails.
func delimiterInPath(pass *check.Pass, p *flow.Placement, isParsed bool) {
	i := strings.IndexAny(p.Literal.Text, "?#")
	if i < 0 || p.Syntax || p.Use.Slot != model.RawPath && p.Position != codec.JoinedSegment {
		return
	}
	sample := "/a" + p.Literal.Text[i:i+1] + "b"
	pass.Report(check.Within(p, i, i+1), isParsed, nil, "this %s is taken for part of the path by %s: %q is sent as %q",
		p.Literal.Text[i:i+1], check.API(p.Use), sample, codec.Path.Remedy().Encode(sample))
}

// bareHost reports a host that is joined to its port by hand.
func bareHost(pass *check.Pass, p *flow.Placement) {
	if !p.IsMySQL() && p.Value.Role == model.Data && p.Value.Alphabet.Has(':') && p.Value.Alphabet != model.HostAndPort.Alphabet {
		pass.Report(p.Expr(), true, nil, `%s is joined to a port by hand, without the brackets of net.JoinHostPort: "::1" gives "::1:80"`, check.Name(p.Expr()))
	}
}

// dotSegment reports request input that may be "..", which no escaper changes.
func dotSegment(pass *check.Pass, p *flow.Placement) {
	isChecked := slices.ContainsFunc(p.Hops(), func(hop *flow.Hop) bool { return hop.Kind&flow.Altered != 0 })
	if p.FillsSegment && !p.Syntax && !isChecked && p.Value.Origin == model.Request && p.Value.Role == model.Data && p.Value.Alphabet.Has('.') && p.Chain().Encode("..") == ".." {
		pass.ReportLatent(p.Expr(), `%s is request input in %s, which escaping does not keep from being "..": "/a/../b" is resolved to "/b"`, check.Name(p.Expr()), check.Place(p))
	}
}
