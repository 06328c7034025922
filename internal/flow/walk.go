package flow

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

const (
	// Each encoder that is applied on a condition doubles the chains, and so counts for many steps.
	optionalEncoderSteps = 1000
	// maxTrail bounds the hops between an operand and the concatenations within it.
	maxTrail = 64
)

// A walker runs the URL state machine over one template.
type walker struct {
	*survey
	use   *Use
	steps int // that are left
	done  map[visit]state
}

type visit struct {
	t       *term
	from    state
	ahead   lookahead
	operand *Hop
	encoder *link
}

// place records where each hole and literal of a template lands.
func (s *survey) place(use *Use, t *term) {
	// What these slots are given depends on its shape, which may differ for each caller.
	if use.Slot == model.Body || use.Slot == model.DSN {
		if all := t.alternatives(); len(all) > 1 {
			for _, alternative := range all {
				s.place(use, alternative)
			}
			return
		}
	}
	if start, ok := s.startOf(use, t); ok {
		isURL := start.part != inArgument && (t.likeness == veryLike || use.Evidence == Sunk && t.likeness != unlike)
		s.budget.fund(isURL, func(steps int) int {
			w := &walker{survey: s, use: use, steps: steps}
			w.walk(t, route{}, start, lookahead{})
			return w.steps
		})
	}
}

// walk returns the state after t.
func (w *walker) walk(t *term, r route, s state, ahead lookahead) state {
	if w.steps--; w.steps < 0 {
		return state{part: nowhere}
	}
	switch t.op {
	case opText:
		return w.text(t, r, s, ahead)
	case opHole:
		return w.hole(t.value, r, s, ahead)
	case opVia:
		w.pass(t, r, s)
		return w.walk(t.args[0], r.through(t.hop, nil), s, ahead)
	case opEncode:
		return w.encoded(t, r, s, ahead)
	case opItem:
		for _, arg := range t.args {
			w.walk(arg, route{helper: r.helper, anchor: r.restart().anchor}, s, lookahead{})
		}
		s.routed = true
		return s
	case opConcat, opChoice:
		return w.branch(t, r, s, ahead)
	}
	return w.hole(model.Opaque, r, s, ahead)
}

// branch walks a term that others may share, once for each way of coming to it.
func (w *walker) branch(t *term, r route, s state, ahead lookahead) state {
	if t == empty {
		return s
	}
	structural := w.isStructural(t, r, s)
	key := visit{t, s, ahead, r.operand, r.encoder}
	if structural && (t.op == opConcat || t.shaped().joined) {
		key.operand = nil
	}
	if end, ok := w.done[key]; ok {
		return end
	}
	var end state
	switch {
	case t.op == opChoice:
		if r.encoder != nil && t.shaped().encoded {
			w.steps -= optionalEncoderSteps
		}
		end = w.walk(t.args[0], r, s, ahead)
		for _, alternative := range t.args[1:] {
			end = end.join(w.walk(alternative, r, s, ahead))
		}
	case w.isNested(t, r, s, ahead):
		end = w.hole(nested(t), r, s, ahead)
	case structural:
		end = w.sequence(t.args, r.restart(), s, ahead)
	default:
		r = r.through(&Hop{Kind: Joined}, nil)
		r.joined = true
		end = w.sequence(t.args, r, s, ahead)
	}
	if w.done == nil {
		w.done = map[visit]state{}
	}
	w.done[key] = end
	return end
}

func (w *walker) sequence(parts []*term, r route, s state, ahead lookahead) state {
	aheads := make([]lookahead, len(parts))
	for i, part := range slices.Backward(parts) {
		outline := outlineOfPart(part)
		if part.op == opVia && isAbsolute(outline) && i > 0 {
			outline = gap
		}
		aheads[i], ahead = ahead, ahead.before(outline)
	}
	for i, part := range parts {
		s = w.walk(part, r, s, aheads[i])
	}
	return s
}

var (
	alreadyEncoded = codec.SetOf("%+")
	nestedURL      = &model.Value{Value: codec.Value{Alphabet: codec.AllBytes(), Samples: []string{"https://h/?a=1&b=2"}}, Role: model.WholeURL}
)

// isStructural reports whether t is a part of the URL's syntax, and not one value that is built from pieces.
func (w *walker) isStructural(t *term, r route, s state) bool {
	switch {
	case r.encoder != nil && escapes(r.chain()):
		return false
	case r.trail != nil && r.trail.depth > maxTrail:
		return true
	case s.part == inArgument:
		return false
	case r.operand == nil, t.shaped().encoded:
		return true
	case s.part == inValue:
		// Punctuation that is written in place is the receiver's own syntax, as in symbol@ticker.
		if r.trail.up == nil && t.shaped().holds(codec.GenDelims().Union(codec.SubDelims())) && !t.shaped().holds(codec.SetOf(` "`)) {
			return true
		}
		return t.shaped().holds(codec.QueryValue.Delimiters().Union(alreadyEncoded))
	case s.part == inPath, s.part == inFragment:
		return t.shaped().holds(codec.GenDelims().Union(alreadyEncoded))
	}
	return true
}

// isNested reports whether t is a URL or query of its own that is used as one value of another.
func (w *walker) isNested(t *term, r route, s state, ahead lookahead) bool {
	outline := t.shaped().outline
	isEscaped := r.encoder != nil && escapes(r.chain())
	switch {
	case w.use.Slot == model.Raw, isEscaped && s.part != inPath && s.part != inArgument:
		return nestedShape.MatchString(outline)
	case isEscaped && s.part == inPath:
		return strings.Contains(outline, "://") || queryShape.MatchString(outline)
	case r.operand == nil || r.joined:
	case s.part == inPath && s.last == '/', s.part == inKey && ahead.next == '=', s.part == inUser, s.part == inPassword, s.part == inFragment:
		return isAbsolute(outline)
	case s.part == inValue && (s.last == '=' || isAbsolute(outline)):
		before, _, hasQuery := strings.Cut(outline, "?")
		return hasQuery && strings.Contains(before, "/") && !strings.Contains(before, "&")
	}
	return false
}

func isAbsolute(outline string) bool {
	return strings.Contains(outline, "://") && !strings.HasPrefix(outline, gap) && schemeShape.MatchString(outline)
}

// nested describes a URL that is built to be the value of another.
func nested(t *term) *model.Value {
	spaced := t.shaped().bytes.Has(' ')
	t.visit(func(t *term) bool {
		spaced = spaced || t.op == opHole && t.value.Alphabet.Has(' ')
		return t.op != opEncode || !escapes(t.chain)
	})
	value := *nestedURL
	if !spaced {
		value.Alphabet = codec.Unreserved().Union(codec.GenDelims()).Union(codec.SetOf("%+&="))
	}
	return &value
}

// encoded walks the text that an encoder is given.
func (w *walker) encoded(t *term, r route, s state, ahead lookahead) state {
	inner := t.args[0]
	isHTML := model.IsHTMLEscape(t.chain[0])
	if s.part == inValue && t.hop.Expr != nil {
		w.encodesValue[t.hop.Expr] = true
	}
	switch {
	case isHTML && s.quote != 0, isHTML && s.part == atStart && (w.use.Evidence != Sunk || !inner.shaped().holds(codec.SetOf("&"))):
		return w.walk(inner, r, s, ahead) // a link on its way into a page
	case s.part == atStart && w.use.Evidence < Routed && (t.chain.Encode("/?=") != "/?=" || w.encodesValue[t.hop.Expr]):
		return w.hole(model.Opaque, r, s, ahead) // it is being made into a value
	case t.hop.guessed && (s.part == atStart || w.isWhole(inner, s, ahead)):
		return w.hole(model.Opaque, r, s, ahead)
	case r.encoder == nil && (isHTML && s.part == atStart || escapesSlash(t.chain) && w.isWhole(inner, s, ahead)):
		sample := "/a/b?c=1&d=2"
		if s.part == inKey {
			sample = "c=1&d=2"
		}
		whole := &Placement{Position: codec.Verbatim, Whole: true, Value: model.Value{Value: codec.Value{Samples: []string{sample}}}}
		w.add(whole, r.through(t.hop, t.chain), s)
		if t.hop.Expr == nil {
			return w.hole(model.Opaque, r, s, ahead) // its parts must wait until the other package is repaired
		}
		return w.walk(inner, route{helper: r.restart().helper, anchor: t.hop}, s, ahead)
	}
	return w.walk(inner, r.through(t.hop, t.chain), s, ahead)
}

func escapesSlash(chain codec.Chain) bool { return escapes(chain) && chain.Encode("/") != "/" }

// isWhole reports whether t has the syntax that belongs at this place, which escaping would destroy.
func (w *walker) isWhole(t *term, s state, ahead lookahead) bool {
	outline := t.shaped().outline
	role, hints := model.Data, model.Hint(0)
	for t.op == opVia {
		hints, t = hints|w.hintsOf(t.hop.Name), t.args[0]
	}
	if t.op == opHole {
		role = t.value.Role
	}
	switch {
	case s.part == atStart:
		isSyntax := role == model.WholeURL || hints&model.NamesURL != 0 || strings.ContainsAny(outline, "/?")
		return w.use.Evidence >= Routed && isSyntax && (ahead.next == 0 || ahead.next == '?' || strings.Contains(outline, "://"))
	case s.part == inBase, s.part == inHost && s.last != '/', s.part == inPath && s.last != '/':
		return strings.HasPrefix(outline, "/") || strings.HasPrefix(outline, "?") || role == model.WholePath && t.value.Origin != model.File
	case s.part == inPath:
		return !strings.Contains(outline, "://") && s.dialect != joined && !s.routed &&
			(queryShape.MatchString(outline) || ahead.next == 0 && startsRoute.MatchString(outline))
	case s.part == inKey:
		return ahead.next != '=' && (role == model.WholeQuery || pairShape.MatchString(outline))
	}
	return false
}
