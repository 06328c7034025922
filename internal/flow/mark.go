package flow

import (
	"strings"

	"github.com/urllint/urllint/internal/model"
)

// A Mark is a hop that damages the URL that passes through it.
type Mark struct {
	Hop *Hop
	Use *Use
}

// pass notes that the URL depends on the hop of t.
func (w *walker) pass(t *term, r route, s state) {
	hop := t.hop
	if hop.Expr == nil {
		return
	}
	inURL := s.part != inArgument || w.use.Slot == model.Raw || w.use.Slot == model.RawPath
	if inURL && hop.is(Read|Returned) {
		w.passed[hop.Expr] = true
	}
	if hop.is(Operand|Handover) && w.use.Evidence == Sunk && (inURL && s.part == inArgument || len(r.outer) > 0) {
		w.encodedLater[hop.Expr] = w.use
	}
	damaged := false
	switch inner := t.args[0]; {
	case s.part == inArgument && w.use.Slot != model.RawPath, s.part == inProse:
	case hop.is(FormatString):
		damaged = hop.Verb != nil || holdsEscapes(inner)
	case hop.is(Truncated):
		damaged = holdsEscapes(inner) && s.part != atStart
	case hop.is(PathJoined):
		damaged = s.part == atStart && startsWithScheme(inner)
	}
	if damaged && w.isOwn(hop.Expr) {
		w.result.Marks = append(w.result.Marks, Mark{hop, w.use})
	}
}

func holdsEscapes(t *term) bool {
	return t.has(func(t *term) bool {
		return t.op == opEncode && escapes(t.chain) || t.op == opHole && t.value.Coding.IsEncoded() && t.value.Role != model.WholeURL
	})
}

func startsWithScheme(t *term) bool {
	outline := t.shaped().outline
	for ; t != empty && (t.op == opVia || t.op == opConcat); t = t.args[0] {
		if t.op == opVia && t.hop.is(Unschemed) {
			return false
		}
	}
	if strings.Contains(outline, "://") {
		return schemeShape.MatchString(outline)
	}
	return t.op == opHole && t.value.Role == model.WholeURL && t.value.Absolute
}
