package flow

import (
	"go/ast"
	"slices"
	"strings"
	"time"

	"github.com/urllint/urllint/internal/model"
)

// operate returns the result of a call of an API that the model describes.
func (e *engine) operate(t *term, b *binding) *term {
	api := t.callee.api
	if api.Does == model.Nothing {
		if key := keyOr(t.args, ""); key != "" {
			return via(&Hop{Kind: Read, Name: key}, hole(api.Gives, ""))
		}
		return hole(api.Gives, "")
	}
	if api.From >= len(t.args) {
		return opaque
	}
	if api.Does == model.PrintsURL {
		return e.printURL(t, b)
	}
	all := e.reduceAll(t.args, b)
	args := all[api.From:]
	x := args[0]
	hop := func(kind HopKind) *Hop { return &Hop{Kind: kind, Expr: t.hop.Expr} }

	// These need not wait to see what x is.
	switch api.Does {
	case model.Passes:
		return x
	case model.Alters:
		if strings.HasSuffix(keyOr(args[1:], ""), "://") {
			return via(hop(Altered|Unschemed), x)
		}
		return via(hop(Altered), x)
	case model.Decodes:
		return via(hop(Decoder), hole(model.DecodedText, ""))
	case model.Empties:
		return empty
	case model.ParsesURL:
		return apply(opParsed, x)
	case model.Encodes:
		if x.op == opItem {
			x = x.args[0]
		}
		return encode(&Hop{Kind: Encoder, Expr: t.hop.Expr, Arg: operandOf(x)}, api.Chain, x)
	}
	if anyFree(args) {
		return waiting(t, all)
	}
	second := empty
	if len(args) > 1 {
		second = args[1]
	}
	switch api.Does {
	case model.Formats:
		return appended(t, all, e.format(x, second, t.hop.Expr))
	case model.Prints:
		return appended(t, all, join(x, empty, t.hop.Expr))
	case model.Joins:
		return join(x, second, t.hop.Expr)
	case model.JoinsPath:
		return via(hop(PathJoined), join(x, text("/"), t.hop.Expr))
	case model.JoinsFile:
		return joinFile(x)
	case model.Splits, model.Cuts:
		return e.split(t, args)
	case model.Slices:
		return via(hop(Altered), e.piece(x, "", anyPiece))
	case model.BaseName:
		return via(hop(Altered), withOrigin(e.piece(x, "/", wholePiece), api.Gives))
	case model.Replaces:
		return replaceCall(hop(Encoder), args)
	case model.ReplacesAll:
		return replacerCall(hop(Encoder), x, second)
	case model.FormatsTime:
		return formatTime(x, second)
	case model.FormatsFloat:
		if verb, _ := second.constant(); verb == "f" {
			return digits
		}
		return float
	case model.Shows:
		// What the method does is unknown, so only what comes from outside is taken for free text.
		return mapAlternatives(x, func(t *term) *term {
			if t.op == opHole && t.value.Role == model.Data {
				return t
			}
			return opaque
		})
	case model.Chooses:
		return element([]*term{x}, 0)
	case model.Keys:
		return keys(x)
	}
	return opaque
}

// appended returns result, after argument zero for an API such as fmt.Appendf.
func appended(t *term, args []*term, result *term) *term {
	if t.callee.api.From > 0 && !model.Writes(t.callee.fullName) {
		return concat(args[0], result)
	}
	return result
}

// operandOf returns the source of an argument, or nil.
func operandOf(arg *term) ast.Expr {
	switch {
	case arg.op == opVia && arg.hop.is(Operand|Handover):
		return arg.hop.Expr
	case arg.literal != nil:
		return arg.literal
	}
	return nil
}

func joinFile(elements *term) *term {
	if path := join(elements, text("/"), nil); path.shaped().constant || path.shaped().encoded {
		return path
	}
	return hole(model.FileName, "")
}

// withOrigin gives the holes of t the origin of like, if there is one.
func withOrigin(t *term, like *model.Value) *term {
	return mapAlternatives(t, func(t *term) *term {
		if t.op != opHole || like == nil || t.value.Origin != model.Unstated {
			return t
		}
		value := *t.value
		value.Origin = like.Origin
		return hole(&value, t.text)
	})
}

// formatTime returns the text of a time, by formatting a sample of one.
func formatTime(moment, layouts *term) *term {
	sample := time.Date(2030, time.January, 2, 15, 4, 5, 0, time.FixedZone("EET", 2*60*60))
	if !slices.ContainsFunc(moment.alternatives(), func(t *term) bool { return t.op != opHole || t.value.Role != model.UTC }) {
		sample = sample.UTC()
	}
	var value model.Value
	for _, t := range layouts.alternatives() {
		layout, ok := t.constant()
		if !ok {
			return hole(doubtfulText, "")
		}
		value.Samples = append(value.Samples, sample.Format(layout))
	}
	return hole(&value, "")
}
