package proof

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A piece is part of a text to build: a literal, or else an expression.
type piece struct {
	literal string
	expr    string
	// verb, if set, formats operand to the same text as expr.
	verb, operand string
	isValue       bool
}

func (p piece) code() string {
	if p.expr == "" {
		return strconv.Quote(p.literal)
	}
	return p.expr
}

// splice replaces the first marker in the literals of pieces.
func splice(pieces []piece, marker string, replacement ...piece) []piece {
	for i, p := range pieces {
		if before, after, found := strings.Cut(p.literal, marker); found {
			pieces = slices.Concat(pieces[:i], []piece{{literal: before}}, replacement, []piece{{literal: after}}, pieces[i+1:])
			break
		}
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return p == piece{} })
}

func codes(pieces []piece) []string {
	list := make([]string, len(pieces))
	for i, p := range pieces {
		list[i] = p.code()
	}
	return list
}

// A builder puts pieces together, using the placeholders of bindPieces.
type builder struct {
	snippet
	// each is a statement to repeat for every $piece but the first.
	each string
}

var builders = []builder{
	{snippet: snippet{name: "+", expr: "$sum"}},
	{snippet: snippet{name: "+=", stmts: "$built := $first", expr: "$built"}, each: "$built += $piece"},
	{snippet: snippet{name: "Sprintf", expr: "fmt.Sprintf($format, $operands)"}},
	{snippet: snippet{name: "Sprintf of a constant", stmts: "const $layout = $format", expr: "fmt.Sprintf($layout, $operands)"}},
	{snippet: snippet{name: "Sprintf with indexes", expr: "fmt.Sprintf($indexed, $reversed)"}},
	{snippet: snippet{name: "Sprint", expr: "fmt.Sprint($printed)"}},
	{snippet: snippet{name: "Appendf", expr: "string(fmt.Appendf(nil, $format, $operands))"}},
	{snippet: snippet{name: "Fprintf", stmts: "var $sb strings.Builder\nfmt.Fprintf(&$sb, $format, $operands)", expr: "$sb.String()"}},
	{snippet: snippet{name: "Fprint", stmts: "$buf := new(bytes.Buffer)\nfmt.Fprint($buf, $printed)", expr: "$buf.String()"}},
	{snippet: snippet{name: "Builder", stmts: "var $sb strings.Builder\n$sb.WriteString($first)", expr: "$sb.String()"}, each: "$sb.WriteString($piece)"},
	{snippet: snippet{name: "Buffer", stmts: "$buf := bytes.NewBufferString($first)", expr: "$buf.String()"}, each: "$buf.WriteString($piece)"},
	{snippet: snippet{name: "Join", expr: `strings.Join([]string{$list}, "")`}},
	{snippet: snippet{name: "append and Join", stmts: "$parts := []string{$first}", expr: `strings.Join($parts, "")`}, each: "$parts = append($parts, $piece)"},
	{snippet: snippet{name: "Replace", expr: `strings.Replace($template, "{value}", $value, 1)`}},
	{snippet: snippet{name: "ReplaceAll", stmts: "$built := $template\n$built = strings.ReplaceAll($built, \"{value}\", $value)", expr: "$built"}},
	{snippet: snippet{name: "Replacer", expr: `strings.NewReplacer("{value}", $value).Replace($template)`}},
}

func (bl builder) build(b *body, pieces []piece) string {
	bound := bindPieces(pieces)
	built := b.write(bl.snippet, bound)
	for _, p := range pieces[1:] {
		bound["$piece"] = p.code()
		b.write(snippet{stmts: bl.each}, bound)
	}
	return built
}

// bindPieces spells the pieces in each way that a builder takes them.
func bindPieces(pieces []piece) bindings {
	bound := bindings{
		"$first": pieces[0].code(),
		"$sum":   strings.Join(codes(pieces), " + "),
		"$list":  strings.Join(codes(pieces), ", "),
	}
	printed := codes(pieces)
	var template []string
	for i, p := range pieces {
		if p.verb == "%v" {
			printed[i] = p.operand
		}
		if p.isValue {
			bound["$value"] = p.expr
			p = piece{literal: "{value}"}
		}
		template = append(template, p.code())
	}
	bound["$printed"] = strings.Join(printed, ", ")
	bound["$template"] = strings.ReplaceAll(strings.Join(template, " + "), `" + "`, "")
	bindFormats(bound, pieces)
	return bound
}

func bindFormats(bound bindings, pieces []piece) {
	var format, indexed string
	var reversed []string
	for _, p := range slices.Backward(pieces) {
		if p.expr == "" {
			literal := strings.ReplaceAll(p.literal, "%", "%%")
			format, indexed = literal+format, literal+indexed
			continue
		}
		if p.verb == "" {
			p.verb, p.operand = "%s", p.expr
		}
		reversed = append(reversed, p.operand)
		letter := len(p.verb) - 1
		format = p.verb + format
		indexed = fmt.Sprintf("%s[%d]%s%s", p.verb[:letter], len(reversed), p.verb[letter:], indexed)
	}
	bound["$format"], bound["$indexed"] = strconv.Quote(format), strconv.Quote(indexed)
	bound["$reversed"] = strings.Join(reversed, ", ")
	slices.Reverse(reversed)
	bound["$operands"] = strings.Join(reversed, ", ")
}
