package flow

import (
	"go/ast"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A directive is one verb of a format, with what comes between it and its percent sign.
type directive struct {
	end     int // the offset after it
	verb    rune
	flags   string
	padded  bool // to a width
	operand int
	next    int // the operand that the next directive takes
}

// parseDirective reads the directive at format[start], as package fmt does.
// operand is the number of the next operand.
func parseDirective(format string, start, operand int) directive {
	d := directive{end: start + 1, next: operand}
	skip := func(bytes string) string {
		rest := format[d.end:]
		taken := rest[:len(rest)-len(strings.TrimLeft(rest, bytes))]
		d.end += len(taken)
		return taken
	}
	indexEnd := -1 // one index cannot follow another
	index := func() {
		if inside, ok := strings.CutPrefix(format[d.end:], "["); ok && d.end != indexEnd {
			number, _, closed := strings.Cut(inside, "]")
			if d.end++; closed && len(inside) > 1 {
				d.end += len(number) + 1
			}
			if n, err := strconv.ParseUint(number, 10, 16); closed && err == nil {
				d.next, indexEnd = max(int(n)-1, 0), d.end
			}
		}
	}
	size := func() bool {
		index()
		if strings.HasPrefix(format[d.end:], "*") {
			d.end, d.next = d.end+1, d.next+1
			return true
		}
		return skip("0123456789") != ""
	}
	d.flags = skip("#0+- ")
	d.padded = size()
	if strings.HasPrefix(format[d.end:], ".") {
		d.end++
		size()
	}
	index()
	verb, width := utf8.DecodeRuneInString(format[d.end:])
	d.verb, d.end, d.operand = verb, d.end+width, d.next
	if verb != '%' {
		d.next++
	}
	return d
}

// A formatter fills in the verbs of one printf-like call.
type formatter struct {
	call     ast.Expr
	literals map[*ast.BasicLit]bool // that are formats
	operands []*term
	known    bool // operands is complete
	done     map[formatted]formatted
}

// formatted is a part of a format with the number of its first operand, or its text with that of the next.
type formatted struct {
	t       *term
	operand int
}

// format reduces fmt.Sprintf(pattern, list...).
func (e *engine) format(pattern, list *term, call ast.Expr) *term {
	f := &formatter{call: call, literals: e.formats, done: map[formatted]formatted{}}
	f.operands, f.known = items(list)
	return f.fill(formatted{pattern, 0}).t
}

func (f *formatter) fill(in formatted) formatted {
	t := in.t.bare()
	switch {
	case t.op == opText:
		return f.fillText(t, in.operand)
	case t.op != opConcat && t.op != opChoice || t.shaped().bytes.IsEmpty():
		return formatted{via(&Hop{Kind: FormatString, Expr: f.call}, in.t), in.operand}
	}
	if out, ok := f.done[in]; ok {
		return out
	}
	parts, next := make([]*term, len(t.args)), in.operand
	for i, part := range t.args {
		first := next
		if t.op == opChoice {
			first = in.operand
		}
		out := f.fill(formatted{part, first})
		parts[i], next = out.t, max(next, out.operand)
	}
	f.done[in] = formatted{t.with(parts...), next}
	return f.done[in]
}

func (f *formatter) fillText(t *term, operand int) formatted {
	f.literals[t.literal] = true
	t = &term{op: opText, text: t.text, literal: t.literal, index: t.index, inFormat: true}
	var parts []*term
	at := 0
	for {
		length := strings.IndexByte(t.text[at:], '%')
		if length < 0 {
			return formatted{concat(append(parts, t.cut(at, len(t.text)))...), operand}
		}
		start := at + length
		d := parseDirective(t.text, start, operand)
		verb := &Verb{Text: t.text[start:d.end], Literal: t.literal, Offset: t.index + start}
		parts = append(parts, t.cut(at, start))
		switch {
		case d.verb == '%' && d.end == start+2:
			// The second sign stays with the text after it, as in %%20.
			end := d.end + strings.IndexByte(t.text[d.end:]+"%", '%')
			parts, at = append(parts, t.cut(start+1, end)), end
		case f.isMistakenEscape(t.text, start, d):
			verb.Text, at = t.text[start:start+3], start+3
			parts = append(parts, via(&Hop{Kind: FormatString, Expr: f.call, Verb: verb}, text(verb.Text)))
		default:
			parts, at, operand = append(parts, f.operand(d, verb)), d.end, d.next
		}
	}
}

// isMistakenEscape reports whether the directive at start was meant as a percent escape.
func (f *formatter) isMistakenEscape(format string, start int, d directive) bool {
	if _, err := codec.Unescape(format[start:min(start+3, len(format))], codec.Percent); err != nil {
		return false
	}
	if !strings.ContainsRune("vTtbcdoOqxXUeEfFgGsp", d.verb) {
		return true
	}
	// It is a verb too, as %20s and %2F are. It is meant as one if it has an operand to spare.
	needed := d.next
	for at := d.end; strings.Contains(format[at:], "%"); {
		later := parseDirective(format, at+strings.IndexByte(format[at:], '%'), needed)
		at, needed = later.end, max(needed, later.next)
	}
	return f.known && needed > len(f.operands)
}

// cut returns part of a constant text.
func (t *term) cut(start, end int) *term {
	if start == end {
		return empty
	}
	return node(term{op: opText, text: t.text[start:end], literal: t.literal, index: t.index + start, inFormat: t.inFormat})
}

func sampled(sample string) *term {
	return hole(&model.Value{Value: codec.Value{Samples: []string{sample}}}, "")
}

// operand returns the text that a directive makes of its operand.
func (f *formatter) operand(d directive, verb *Verb) *term {
	if d.operand >= len(f.operands) {
		return opaque
	}
	value := f.operands[d.operand]
	if value.op != opVia {
		return value
	}
	hop := *value.hop
	hop.Verb = verb
	has := func(flag string) bool { return strings.Contains(d.flags, flag) }
	isNumeric := strings.ContainsRune("dfFeEgG", d.verb)
	switch inner := value.args[0]; {
	case inner.op == opHole && inner.value == printedList && d.verb != 'x':
		value = inner
	case d.padded && !has("0") && d.verb != 'x' && d.verb != 'X', has(" ") && d.verb != 's':
		value = sampled("  7")
	case has("+") && isNumeric:
		value = sampled("+7")
	case d.verb == 'c' && hop.character:
		value = inner
	case d.verb == 'q', d.verb == 'v' && has("#"):
		value = mapAlternatives(inner, quoted)
	case d.verb == 'v':
		value = printedAny(value).args[0]
	case d.verb == 's':
		value = inner
	case strings.ContainsRune("eE", d.verb):
		value = sampled("1.5e+00")
	case strings.ContainsRune("gG", d.verb):
		value = float
	case d.verb == 'U':
		value = sampled("U+0041")
	case d.verb == 'c':
		value = opaque
	default:
		value = digits
	}
	return via(&hop, value)
}

// quoted returns the text that %q makes of t: the quotes are data, and so are its backslashes.
func quoted(t *term) *term {
	if t.op == opHole || t.shaped().constant {
		return t
	}
	return opaque
}

// printedAny returns an operand as %v prints it. One of a missing type may be a number.
func printedAny(operand *term) *term {
	switch {
	case operand.op != opVia:
	case operand.hop.character:
		return operand.with(digits)
	case operand.hop.untyped:
		return operand.with(narrowed(&term{value: doubtfulText}, operand.args))
	}
	return operand
}
