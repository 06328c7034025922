package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urllint/urllint/internal/model"
)

// A HopKind says what happens to a value at one place in the source.
type HopKind uint16

// The kinds of hop. Each is a bit, so that they form sets.
const (
	Operand      HopKind = 1 << iota // an expression whose value is used, and that could be wrapped
	Handover                         // like Operand, as an argument or as the value of a field or element
	Read                             // a read of a variable, parameter or field
	Returned                         // the result of a first-party function
	Encoder                          // a call that encodes Arg
	Altered                          // a change other than encoding, such as trimming
	Joined                           // concatenation with other text
	FormatString                     // use as the format of a printf-like call
	Truncated                        // a cut at a fixed length
	Split                            // a cut at a separator
	PathJoined                       // use as the first element of path.Join
	Unschemed                        // the removal of a URL's scheme
	Decoder                          // the result of a decoding call
)

// A Hop is one place that a value passes on its way to a URL.
type Hop struct {
	Kind HopKind
	Expr ast.Expr // nil if the place is in another package
	Arg  ast.Expr // of an Encoder: the text that it encodes
	Verb *Verb    // of an operand of a printf-like call
	// Printed means that the operand is passed as an interface, for package fmt to print.
	Printed bool
	Name    string // what the source calls the value here

	object    types.Object // of a Read
	callee    *function    // of a Returned
	character bool         // an operand that is a byte or rune, which only %c prints as text
	guessed   bool         // an Encoder that is known only by its name
	placed    bool         // in another package, which has found it to be in a URL
	judged    bool         // in another package, which has also taken it for data and judged it
	untyped   bool         // an operand whose type is missing, and so may be a number
	segments  bool         // declared to hold slashes on purpose
}

// A Verb is the directive that formats an operand.
type Verb struct {
	Text    string        // such as "%5d"
	Literal *ast.BasicLit // the format, if it is written in the package
	Offset  int           // of Text in the literal's value
}

func (h *Hop) is(kinds HopKind) bool { return h.Kind&kinds != 0 }

// print is equal for hops that are at the same place.
func (h *Hop) print() uint64 {
	if h.Expr == nil {
		return uint64(h.Kind) + uint64(len(h.Name))<<16
	}
	var start token.Pos
	if sum, ok := h.Expr.(*ast.BinaryExpr); ok {
		start = sum.OpPos // its Pos would walk the whole sum
	} else {
		start = h.Expr.Pos()
	}
	return uint64(h.Kind) + uint64(start)<<16 + uint64(h.Expr.End())<<40
}

// isArgumentOf reports whether the hop leaves the body of a called function for one of the call's arguments.
func (h *Hop) isArgumentOf(result *Hop) bool {
	call, ok := result.Expr.(*ast.CallExpr)
	return ok && h.is(Handover) && slices.Contains(call.Args, h.Expr)
}

func (e *engine) hintsOf(name string) model.Hint {
	if name == "" {
		return 0
	}
	hint, ok := e.hints[name]
	if !ok {
		hint = model.Hints(name)
		e.hints[name] = hint
	}
	return hint
}
