// Package badliteral defines an analyzer that reports constants that are malformed as a URL, and escapes that formatting or cutting destroys.
package badliteral

import (
	_ "embed"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/check"
	"github.com/urllint/urllint/internal/fix"
	"github.com/urllint/urllint/internal/flow"
	"github.com/urllint/urllint/internal/model"
)

//go:embed doc.md
var doc string

// Analyzer reports constants that are malformed as a URL, and escapes that formatting or cutting destroys.
var Analyzer = check.New("badliteral", doc, find)

func find(pass *check.Pass) {
	for _, p := range pass.Flow.Placements {
		switch {
		case p.Literal == nil || p.IsDecoded() || p.Use.Evidence == flow.Faint:
		case p.Literal.Complete:
			unparsable(pass, p)
		case p.Position != codec.Verbatim:
			rawSpace(pass, p)
			malformedEscape(pass, p)
			doubledEscape(pass, p)
		}
	}
	for _, mark := range pass.Flow.Marks {
		switch hop := mark.Hop; {
		case hop.Kind == flow.Truncated:
			witness, _ := codec.FindWitness(codec.Value{Samples: []string{"a%2"}}, nil, codec.Segment)
			pass.Report(hop.Expr, false, nil, "%s is cut at a fixed length after it is encoded, which can split an escape: %v", check.Name(hop.Expr), witness)
		case hop.Kind == flow.FormatString && hop.Verb != nil:
			p := &flow.Placement{Use: mark.Use, Literal: &flow.Literal{Text: hop.Verb.Text, Source: hop.Verb.Literal, Offset: hop.Verb.Offset}}
			remedy := pass.Edit.Literal("Double the percent sign", true, p.Literal, fix.Splice{Text: "%"})
			pass.Report(check.Within(p, 0, len(hop.Verb.Text)), false, remedy, "the escape %s is in a format, where it is read as a verb and never arrives", hop.Verb.Text)
		case hop.Kind == flow.FormatString:
			pass.Report(hop.Expr, false, nil, `encoded text is part of the format of %s, where its escapes are read as verbs: "a%%2Fb" becomes "a%%!F(MISSING)b"`, check.Name(hop.Expr))
		}
	}
}

// unparsable reports a constant URL that net/url refuses for a reason that no other rule gives.
func unparsable(pass *check.Pass, p *flow.Placement) {
	text := p.Literal.Text
	scheme, _, _ := strings.Cut(text, "://")
	_, err := url.Parse(text)
	// A list of hosts is for the driver to parse, and a placeholder for the client to fill.
	isUnfinished := p.Use.Slot == model.DSN && strings.Contains(text, ",") || strings.Contains(text, "{")
	if err == nil || errors.As(err, new(url.EscapeError)) || !model.IsScheme(scheme) || isUnfinished {
		return
	}
	// The error is not quoted, as it may show a password.
	cause := "its host or port is malformed"
	if strings.Contains(text, "@") {
		cause = "its user name or password has a byte that must be escaped, or " + cause
	} else if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		cause = "it has a control character"
	}
	pass.Report(p.Expr(), false, nil, "this URL is rejected by url.Parse: %s", cause)
}

func rawSpace(pass *check.Pass, p *flow.Placement) {
	text := p.Literal.Text
	witness, breaks := codec.FindWitness(codec.Value{Samples: []string{"a b"}}, nil, p.Position)
	// These parse a query without sending it, and so accept a space.
	isOnlyParsed := p.Use.Slot == model.DSN || p.Use.Row().Reparses
	if !breaks || !strings.Contains(text, " ") || isOnlyParsed && p.Position.Mode() == codec.Form {
		return
	}
	var splices []fix.Splice
	for i := range len(text) {
		if text[i] == ' ' {
			splices = append(splices, fix.Splice{Offset: i, Length: 1, Text: p.Position.Remedy().Encode(" ")})
		}
	}
	first := splices[0].Offset
	pass.Report(check.Within(p, first, first+1), false, pass.Edit.Literal("Escape the space", true, p.Literal, splices...),
		"this space is not escaped in %s: %v", check.Place(p), witness)
}

var (
	openEscape    = regexp.MustCompile(`(?:%[89A-Fa-f][0-9A-Fa-f])*(?:%[0-9A-Fa-f]?)?$`)
	messageFormat = regexp.MustCompile(` %[sdvqw]\b`)
	formatVerb    = regexp.MustCompile(`^%[sdv]\b`)
	twiceEscaped  = regexp.MustCompile(`%25(?:2[0-9A-Fa-f]|3[A-Fa-f]|40|5[BbDd]|7[B-Db-d]|[C-Fc-f][0-9A-Fa-f]%25)`)
)

func malformedEscape(pass *check.Pass, p *flow.Placement) {
	text := p.Literal.Text
	if !p.Literal.Closes {
		// A hole may complete the last escape, or the last character.
		text = text[:len(text)-len(openEscape.FindString(text))]
	}
	_, err := codec.Decode(text, codec.Percent)
	var fault *codec.DecodeError
	if !errors.As(err, &fault) {
		return
	}
	at := check.Within(p, fault.Offset, fault.Offset+1)
	if errors.Is(err, codec.ErrInvalidUTF8) {
		if text[fault.Offset] == '%' {
			pass.Report(at, false, nil, "the escape %s in %s is not UTF-8: it arrives as a byte that is no character", fault.Text, check.Place(p))
		}
		return
	}
	// Prose, and text that is not known to be sent, may be a template, with its verbs yet to be filled.
	if p.Use.Evidence != flow.Sunk || messageFormat.MatchString(text) {
		return
	}
	var splices []fix.Splice
	for i := range len(text) {
		if _, err := codec.Unescape(text[i:min(i+3, len(text))], codec.Percent); text[i] == '%' && err != nil {
			splices = append(splices, fix.Splice{Offset: i + 1, Text: "25"})
		}
	}
	witness, _ := codec.FindWitness(codec.Value{Samples: []string{"100%"}}, nil, p.Position)
	// A format that comes from elsewhere is most likely filled in on the way.
	isFormat := formatVerb.MatchString(text[fault.Offset:]) && pass.Flow.Declaration(at.Pos()) != pass.Flow.Declaration(p.Use.Expr.Pos())
	pass.Report(at, isFormat, pass.Edit.Literal("Escape the percent sign", false, p.Literal, splices...), "this percent sign starts no escape in %s: %v", check.Place(p), witness)
}

func doubledEscape(pass *check.Pass, p *flow.Placement) {
	text := p.Literal.Text
	matches := twiceEscaped.FindAllStringIndex(text, -1)
	// Beside single escapes, a double one belongs to a URL that is nested here.
	if len(matches) == 0 || strings.Count(text, "%") != strings.Count(text, "%25") {
		return
	}
	var splices []fix.Splice
	for i := range len(text) {
		if _, err := codec.Unescape("%"+text[min(i+3, len(text)):min(i+5, len(text))], codec.Percent); text[i] == '%' && err == nil {
			splices = append(splices, fix.Splice{Offset: i + 1, Length: 2})
		}
	}
	start := matches[0][0]
	escape := text[start : start+5]
	read, _ := p.Position.Read(escape)
	pass.Report(check.Within(p, start, start+5), false, pass.Edit.Literal("Escape it once", false, p.Literal, splices...),
		"this constant is escaped twice in %s: %q arrives as %q", check.Place(p), escape, read)
}
