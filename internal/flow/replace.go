package flow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

var percentEscape = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)

// replaceCall reduces strings.Replace or strings.ReplaceAll.
func replaceCall(hop *Hop, args []*term) *term {
	if len(args) < 3 {
		return opaque
	}
	limit := 0
	if len(args) > 3 && args[3] == one {
		limit = 1
	}
	return replace(hop, args[0], args[1:3], limit)
}

// replacerCall reduces the Replace method of a strings.Replacer.
func replacerCall(hop *Hop, replacer, subject *term) *term {
	pairs, ok := items(replacer)
	if !ok || len(pairs)%2 != 0 {
		return opaque
	}
	return replace(hop, subject, pairs, 0)
}

// replace tells apart the three jobs that replacements do: filling in
// placeholders, encoding, and removing unwanted characters.
func replace(hop *Hop, subject *term, pairs []*term, limit int) *term {
	hop.Arg = operandOf(subject)
	var constants []string
	encodes := false
	for i := 0; i < len(pairs); i += 2 {
		old, oldIsConstant := pairs[i].constant()
		now, nowIsConstant := pairs[i+1].constant()
		switch isConstant := oldIsConstant && nowIsConstant; {
		case isConstant && now == "%%":
			return opaque // it is being made into a format
		case isConstant && (percentEscape.MatchString(now) || old == " " && now == "+"),
			isConstant && (old == "+" || strings.HasPrefix(old, "%")) && isEncoded(subject):
			constants, encodes = append(constants, old, now), true
		case len(pairs[i].shaped().outline) > 1 && fills(&subject, pairs[i], pairs[i+1], limit):
		case isConstant && old != "":
			constants = append(constants, old, now)
		case !oldIsConstant && pairs[i+1].shaped().holds(codec.SetOf("%")):
			return opaque // an encoder that is driven by a table
		}
	}
	switch {
	case encodes:
		return encode(hop, codec.Chain{{Pairs: constants, Limit: limit}}, subject)
	case len(constants) > 0 && limit == 0:
		return via(&Hop{Kind: Altered, Expr: hop.Expr}, sanitize(subject, constants))
	}
	return subject
}

func isEncoded(t *term) bool {
	return slices.ContainsFunc(t.alternatives(), func(t *term) bool {
		return t.op == opEncode || t.op == opHole && t.value.Coding.IsEncoded() && t.value.Role == model.Data
	})
}

// fills puts value in the place of each placeholder in the literal text of template.
// A placeholder with a hole, such as "{" + name + "}", stands for any name.
func fills(template **term, placeholder, value *term, limit int) bool {
	outline := placeholder.shaped().outline
	pattern, err := regexp.Compile(strings.ReplaceAll(regexp.QuoteMeta(outline), gap, `[\w.-]+`))
	if err != nil {
		return false
	}
	matches := func(t *term) bool { return t.op == opText && pattern.MatchString(t.text) }
	if !(*template).has(matches) {
		return false
	}
	if limit == 0 {
		limit = -1
	}
	// The template's own hops lead to the whole of it, not to the value.
	*template = mapParts((*template).bare(), func(t *term) *term {
		if !matches(t) {
			return t
		}
		var parts []*term
		at := 0
		for _, match := range pattern.FindAllStringIndex(t.text, limit) {
			parts, at = append(parts, t.cut(at, match[0]), value), match[1]
			if limit > 0 {
				limit--
			}
		}
		return concat(append(parts, t.cut(at, len(t.text)))...)
	})
	return true
}

// sanitize applies replacements that change a text on purpose.
func sanitize(subject *term, pairs []string) *term {
	replacer := strings.NewReplacer(pairs...)
	return mapParts(subject, func(t *term) *term {
		switch t.op {
		case opText:
			if changed := replacer.Replace(t.text); changed != t.text {
				return text(changed)
			}
		case opHole:
			value := *t.value
			value.Samples = nil
			for _, sample := range t.value.Samples {
				value.Samples = append(value.Samples, replacer.Replace(sample))
			}
			var removed, added codec.Set
			for i := 0; i < len(pairs); i += 2 {
				if len(pairs[i]) == 1 {
					removed = removed.Union(codec.SetOf(pairs[i]))
				}
				if t.value.Alphabet.HasAll(pairs[i]) {
					added = added.Union(codec.SetOf(pairs[i+1]))
				}
			}
			value.Alphabet = value.Alphabet.Without(removed).Union(added)
			return hole(&value, t.text)
		}
		return t
	})
}
