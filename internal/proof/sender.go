package proof

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/proof/harness"
)

// A sender is a program that encodes a value, places it and sends it.
type sender struct {
	*draft
	value    value
	isFree   bool
	encoder  snippet
	position position
	sink     sink
	// formatted is the value as a builder may hand it to fmt.
	formatted piece
}

// parameterNames say nothing about a value being encoded, or being URL syntax.
var parameterNames = []string{"$name", "$term", "$id", "$subject", "$x"}

// writeSender writes a sender, and returns the expression of its harness.Case.
func writeSender(d *draft) string {
	s := chooseSender(d)
	b := &body{draft: d, file: &d.app}
	param := d.declare(parameterNames[d.rand.IntN(len(parameterNames))])
	bound := bindings{"$in": param}
	text := b.write(s.value.snippet, bound)
	s.formatted = piece{expr: text, verb: s.value.verb, operand: d.expand(s.value.operand, bound)}

	made := s.encodeAndPlace(b, b.carry("value via", text))
	if s.position.product != formValues {
		made = b.carry("text via", made)
	}
	result := b.apply(s.sink.snippet, made)
	entry, end := d.declare("@Send"), s.sink.ending
	d.app.add(fmt.Sprintf("func %s(%s%s %s) %s {\n%s\n}", entry, end.params, param,
		d.expand(cmp.Or(s.value.param, s.value.input.goType), bound), end.results,
		strings.TrimSpace(b.code(end.failed)+"\nreturn "+result)))

	bound["$in"] = "in"
	want := d.expand(cmp.Or(s.value.want, s.value.expr), bound)
	run := d.expand(end.run, bindings{"$entry": "app." + entry, "$in": d.expand(cmp.Or(s.value.argument, "$in"), bound)})
	return fmt.Sprintf("harness.Sender(%s, harness.%s, func(in %s) string { return %s }, func(in %[3]s) error { return %[5]s })",
		d.specCode(s.position.spec), s.value.input.list, s.value.input.goType, want, run)
}

func (d *draft) specCode(spec harness.Spec) string {
	spec.Branches = d.branches
	return fmt.Sprintf("%#v", spec)
}

func chooseSender(d *draft) *sender {
	s := &sender{draft: d, isFree: d.chance(55)}
	if s.isFree {
		s.value = choose(d, "value", freeValues)
	} else {
		s.value = choose(d, "value", shapedValues)
	}
	switch roll := d.rand.IntN(100); {
	case roll < 4 && s.isFree:
		s.position = choose(d, "position", misusedPositions)
		s.position.usual, s.encoder = noEncoder, noEncoder
	case roll < 36:
		s.position = choose(d, "position", slotPositions, func(p position) bool { return !p.spec.WholePath || !s.value.isURL })
		s.encoder = s.chooseEncoder()
	default:
		s.position = choose(d, "position", textPositions)
		s.encoder = s.chooseEncoder()
	}
	d.mayClimb = s.value.param == "*http.Request" && strings.Contains(s.position.spec.URL+"/", "/"+hole+"/")
	takes := s.position.product
	if takes == route && d.chance(65) {
		takes = link
	}
	s.sink = choose(d, "sink", sinks, func(k sink) bool { return k.takes == takes })
	return s
}

func (s *sender) chooseEncoder() snippet {
	options := homeMadeEncoders
	switch roll := s.rand.IntN(100); {
	case roll < 28:
		options = []snippet{noEncoder}
	case roll < 50:
		options = []snippet{s.position.usual}
	case roll < 76:
		options = libraryEncoders
	case roll < 84:
		options = doubledEncoders
	}
	return choose(s.draft, "encoder", options)
}

// encodeAndPlace makes the product, in the function itself or in a home.
// Another package cannot see its callers, so what is written there must be
// right or wrong for any string.
func (s *sender) encodeAndPlace(b *body, text string) string {
	encode := func(b *body, in string) string {
		allowImported := s.isFree || !slices.Contains(doubledEncoders, s.encoder)
		return b.carry("encoded via", b.recode(s.encoder, in, allowImported, true))
	}
	place := step{result: "string", canFail: s.position.canFail(), write: s.place}
	if s.position.product == formValues {
		place.result = "url.Values"
	}
	switch roll := s.rand.IntN(100); {
	case roll < 70:
		return s.place(b, encode(b, text))
	case roll < 85:
		place.write = func(b *body, in string) string { return s.place(b, encode(b, in)) }
		return b.call(s.chooseHome("encoded and placed in", place, s.isFree), place, text)
	}
	encoded := encode(b, text)
	h := s.chooseHome("placed in", place, true)
	if h.imported {
		place.write = func(b *body, in string) string { return s.place(b, b.apply(s.position.usual, in)) }
	}
	return b.call(h, place, encoded)
}

// place puts the encoded text in its position, as the product that the sink takes.
func (s *sender) place(b *body, encoded string) string {
	needsOrigin := s.position.product != s.sink.takes
	if s.position.pattern == "" {
		made := b.apply(s.position.snippet, encoded)
		if needsOrigin {
			return s.base(b).code() + " + " + made
		}
		return made
	}

	pieces := []piece{{literal: s.position.pattern}}
	if needsOrigin {
		if base := s.base(b); base.expr == "" {
			pieces[0].literal = base.literal + s.position.pattern
		} else {
			pieces = slices.Insert(pieces, 0, base)
		}
	}
	value := piece{expr: encoded}
	if encoded == s.formatted.expr {
		value = s.formatted
	}
	value.isValue = true
	if strings.Contains(s.position.pattern, "page=1") && s.chance(40) {
		page := b.apply(snippet{decls: "var @Page = 1", expr: "@Page"}, "")
		pieces = splice(pieces, "1", piece{expr: "strconv.Itoa(" + page + ")", verb: "%d", operand: page})
	}
	return choose(s.draft, "builder", builders).build(b, splice(pieces, hole, value))
}

func (s *sender) base(b *body) piece {
	if s.chance(50) {
		return piece{literal: origin}
	}
	return piece{expr: b.apply(choose(s.draft, "base", bases), "")}
}
