// Package doubleescape defines an analyzer that reports encoded text that is encoded again.
package doubleescape

import (
	_ "embed"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports encoded text that is encoded again.
var Analyzer = check.New("doubleescape", doc, find)

func find(pass *check.Pass) {
	for _, fault := range pass.Flow.Faults {
		switch {
		case fault.Kind != flow.Doubled:
		case fault.Position == codec.Verbatim:
			pass.ReportFault(fault, "is encoded, and is encoded again by")
		default:
			pass.ReportFault(fault, "is escaped twice in")
		}
	}
	for _, p := range pass.Flow.Placements {
		if p.Literal != nil && !p.Syntax && (p.Use.Slot == model.Raw || p.Use.Slot == model.RawPath) {
			encodedLiteral(pass, p)
		}
	}
}

// encodedLiteral reports an escape such as %20 in a constant that an API will encode.
func encodedLiteral(pass *check.Pass, p *flow.Placement) {
	text := p.Literal.Text
	decoded, err := codec.Decode(text, codec.Percent)
	if err != nil || decoded == text || p.Use.Slot == model.Raw && flow.IsNestedURL(text) {
		return
	}
	var splices []fix.Splice
	for at := strings.IndexByte(text, '%'); at >= 0 && at < len(text); at++ {
		if text[at] != '%' {
			continue
		}
		plain, _ := codec.Unescape(text[at:at+3], codec.Percent) // Decode has checked it
		if codec.Alphanumeric().HasAll(plain) {
			return // nobody escapes a letter, so this is a pattern such as %41%
		}
		splices = append(splices, fix.Splice{Offset: at, Length: 3, Text: plain})
	}
	first := splices[0]
	var remedy *fix.Fix
	// A slash would become a separator in a path, and other bytes need quoting in Go.
	if codec.Unreserved().Union(codec.SubDelims()).Union(codec.SetOf(" :@?#[]")).HasAll(join(splices)) && !p.Literal.InFormat {
		remedy = pass.Edit.Literal("Write the text unencoded", false, p.Literal, splices...)
	}
	escape := text[first.Offset : first.Offset+3]
	pass.Report(check.Within(p, first.Offset, first.Offset+3), false, remedy,
		"this constant is encoded, and is encoded again by %s: %q is sent as %q", check.API(p.Use), escape, codec.RFC3986.Encode(escape))
}

func join(splices []fix.Splice) string {
	var all strings.Builder
	for _, splice := range splices {
		all.WriteString(splice.Text)
	}
	return all.String()
}
