// Package rawplus defines an analyzer that reports a plus sign that the receiver reads as a space, or the reverse.
package rawplus

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports a plus sign that the receiver reads as a space, or the reverse.
var Analyzer = check.New("rawplus", doc, find)

var plus = codec.Value{Samples: []string{"a+b"}}

func find(pass *check.Pass) {
	for _, fault := range pass.Flow.Faults {
		w := fault.Witness
		switch {
		case fault.Kind == flow.Unescaped && !w.Lost && w.Read == strings.ReplaceAll(w.Input, "+", " "):
			pass.ReportFault(fault, "is not escaped in")
		case fault.Kind == flow.Doubled && fault.Position == codec.Verbatim && onlySpacesToPlus(fault.Chain()):
			pass.ReportFault(fault, "has + for its spaces, and is encoded again by")
		}
	}
	for _, p := range pass.Flow.Placements {
		switch {
		case p.Literal == nil || p.Syntax || !strings.Contains(p.Literal.Text, "+"):
		case p.Position == codec.QueryValue || p.Position == codec.FormValue:
			plusReadAsSpace(pass, p)
		case strings.HasPrefix(p.Use.API, "net/url.Values") && p.Use.Slot == model.Raw:
			plusMeantAsSpace(pass, p)
		}
	}
}

func onlySpacesToPlus(chain codec.Chain) bool {
	return len(chain) == 1 && slices.Equal(chain[0].Pairs, []string{" ", "+"})
}

// plusReadAsSpace reports constants such as q=C++.
func plusReadAsSpace(pass *check.Pass, p *flow.Placement) {
	offsets := p.Literal.MeantPlus()
	witness, breaks := codec.FindWitness(plus, nil, p.Position)
	if len(offsets) == 0 || !breaks {
		return
	}
	remedy := pass.Edit.Literal("Escape the plus sign", false, p.Literal, splices(offsets, p.Position.Remedy().Encode("+"))...)
	pass.Report(check.Within(p, offsets[0], offsets[0]+1), p.Use.Evidence == flow.Faint, remedy,
		"this plus sign is not escaped in %s: %v", check.Place(p), witness)
}

// A plus that is all there is between two values, or that comes before a search term such as is:open.
var betweenTerms = regexp.MustCompile(`^\+$|\+-?[A-Za-z_]+:(?:[^/]|$)`)

// plusMeantAsSpace reports a plus between words that url.Values will send as a plus sign.
func plusMeantAsSpace(pass *check.Pass, p *flow.Placement) {
	var offsets []int
	for _, match := range betweenTerms.FindAllStringIndex(p.Literal.Text, -1) {
		if start := match[0]; (start > 0 || !p.Literal.Opens) && (len(p.Literal.Text) > 1 || !p.Literal.Closes) && !strings.Contains(p.Literal.Text, " ") {
			offsets = append(offsets, start)
		}
	}
	if len(offsets) == 0 {
		return
	}
	witness, _ := codec.FindWitness(codec.Value{Samples: []string{"a b"}}, codec.Chain{codec.Replace(" ", "+")}, p.Position)
	remedy := pass.Edit.Literal("Write a space", false, p.Literal, splices(offsets, " ")...)
	pass.Report(check.Within(p, offsets[0], offsets[0]+1), false, remedy,
		"this plus sign stands for a space, and is encoded again by %s: %v", check.API(p.Use), witness)
}

func splices(offsets []int, text string) []fix.Splice {
	all := make([]fix.Splice, len(offsets))
	for i, offset := range offsets {
		all[i] = fix.Splice{Offset: offset, Length: 1, Text: text}
	}
	return all
}
