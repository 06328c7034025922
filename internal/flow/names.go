package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/model"
)

// names is what the names on a value's way say about it.
type names struct {
	origin  model.Hint // the first that says anything
	operand model.Hint // the last that says anything
	any     model.Hint
	// isRecordID means that it is first seen in a field called ID, which a program or a service has issued.
	isRecordID bool
	isSpecific bool // it has a name that would not suit just anything
	joins      int  // the concatenations so far
	isPiece    bool // it has a name that does not suggest free text, and is then joined to other text
}

// add takes in the next hop, whose name gives the hint.
func (n *names) add(hop *Hop, hint model.Hint) {
	isVague := hint&model.NamesAnything != 0
	if hop.is(Read) && len(hop.Name) > 1 && !isVague {
		if n.any&model.NamesAnything != 0 {
			*n = names{}
		}
		n.isSpecific = true
	}
	if hop.is(Joined) {
		// A version or a hash is no freer for being part of what is called a file name.
		n.joins, n.isPiece = n.joins+1, n.isPiece || n.isSpecific && n.any&model.NamesFreeText == 0
	}
	if hint == 0 || hint&model.NamesFreeText != 0 && (n.isPiece || isVague && n.isSpecific) {
		return
	}
	if n.origin == 0 {
		field, _ := hop.object.(*types.Var)
		n.origin, n.isRecordID = hint, field != nil && field.IsField() && strings.EqualFold(field.Name(), "id")
	}
	n.operand, n.any = hint, n.any|hint
}

// isOnly reports whether the operand's name has one of the hints, and does not suggest free text as well.
func (n *names) isOnly(hints model.Hint) bool {
	return n.operand&hints != 0 && n.operand&model.NamesFreeText == 0
}

// isIdentifier reports whether the names say that the value is an identifier: the last of them, or any where none suggests free text.
func (n *names) isIdentifier() bool {
	const restricted = model.NamesSlug | model.NamesToken
	return n.isOnly(restricted) || n.any&restricted != 0 && n.any&model.NamesFreeText == 0
}

// memberName returns written, unless the member is the Name of a type whose names are restricted, as a repository's are.
func (e *engine) memberName(owner types.Type, member, written string) string {
	if named, ok := pointee(owner).(*types.Named); ok && member == "Name" {
		if typed := named.Obj().Name() + "_Name"; e.hintsOf(typed)&(model.NamesSlug|model.NamesHandle) != 0 {
			return typed
		}
	}
	return written
}

func (w *walker) namesOn(r route) names {
	type argument struct {
		hop    *Hop
		before names
	}
	var n names
	var arguments []argument
	for l := r.trail; l != nil; l = l.up {
		// A function that a value only passes through has names that say nothing of it.
		if l.hop.is(Handover) {
			arguments = append(arguments, argument{l.hop, n})
		} else if l.hop.is(Returned) {
			if i := slices.IndexFunc(arguments, func(a argument) bool { return a.hop.isArgumentOf(l.hop) }); i >= 0 {
				isJoined := n.joins > arguments[i].before.joins
				if n, arguments = arguments[i].before, arguments[:i]; isJoined {
					n.add(&Hop{Kind: Joined}, 0)
				}
			}
		}
		hint := w.hintsOf(l.hop.Name)
		if l.hop.segments {
			hint = model.NamesSegments
		}
		n.add(l.hop, hint)
	}
	return n
}
