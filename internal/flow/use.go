package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/model"
)

// A Use is a place where text is taken to be a URL, a form or a part of one.
type Use struct {
	Slot     model.Slot
	Evidence Evidence
	API      string        // the function or field that takes the text, as the model names it
	Expr     ast.Expr      // the text, or the call that hands it to another package
	Call     *ast.CallExpr // of the API, if it is called in this package
	Target   ast.Expr      // the field that is assigned, if one is

	imported      bool // it is within a function of another package
	sent          bool // it is given to a function whose name says that it makes requests
	form, notForm bool // what content types on the way to it say of a body
}

// Row returns the model's row for the API, which is empty if it has none.
func (u *Use) Row() model.API {
	if api := model.Lookup(u.API); api != nil {
		return *api
	}
	return model.API{}
}

// isRequested reports whether the code is seen to request or parse the URL, and does not just hand out a link.
func (u *Use) isRequested() bool { return u.sent || u.Evidence >= Routed && !u.Row().Redirects }

// Site returns the call of the API if it is in this package, and otherwise Expr.
func (u *Use) Site() ast.Expr {
	if u.Call != nil {
		return u.Call
	}
	return u.Expr
}

// Evidence is the reason to take a text for a URL.
type Evidence uint8

// The kinds of evidence, weakest first.
const (
	NoEvidence Evidence = iota
	Faint               // too little to report by default
	Shaped              // it has a scheme or a query
	Named               // the code calls it a URL
	Routed              // it follows an HTTP method in a call
	Sunk                // it reaches an API that the model knows
)

type pendingUse struct {
	use  *Use
	text *term
	in   *function
}

// An escape is built text that leaves a function for somewhere that cannot be followed.
type escape struct {
	expr    ast.Expr
	text    *term
	in      *function
	name    string        // of the parameter, field or function that it goes to
	purpose model.Purpose // of that function, if it may send requests
	result  bool          // it is returned
	display bool          // it is the result of a String method
}

func (in *interpreter) use(use *Use, value *term) {
	if !in.summarising {
		in.fn.uses = append(in.fn.uses, pendingUse{use, value, in.fn})
	}
}

// escape records a value that is handed on, if it might be a URL built here.
func (in *interpreter) escape(expr ast.Expr, value *term, name string) *escape {
	switch built := value.bare(); {
	case expr == nil || in.summarising || in.inert || built == empty:
		return nil
	case built.op == opText && !strings.Contains(built.text, "://"):
		return nil
	case built.op != opText && built.op != opConcat && built.op != opChoice && built.op != opCall && built.op != opEncode:
		return nil
	}
	if isWritten := value.callee != nil && model.Writes(value.callee.fullName); !isWritten && !in.kindOf(expr).mayBeText() {
		return nil
	}
	in.fn.escapes = append(in.fn.escapes, escape{expr: expr, text: value, in: in.fn, name: name})
	return &in.fn.escapes[len(in.fn.escapes)-1]
}

func (in *interpreter) escapeAsResult(expr ast.Expr, value *term, function string) {
	if recorded := in.escape(expr, value, function); recorded != nil {
		recorded.result = true
		recorded.display = function == "String" || function == "Error" || function == "GoString"
	}
}

// record notes what a call does with its arguments, as far as its callee alone tells.
func (in *interpreter) record(site *callSite, operands []ast.Expr) {
	c := site.callee
	switch {
	case in.summarising:
		return
	case c != nil && c.api != nil && c.api.Takes != nil:
		in.fn.uses = append(in.fn.uses, usesOf(site, c, site.args)...)
		return
	case c == nil || in.functionOf(c) != nil || len(in.implementations(c)) > 0:
		in.link(site)
	case c.api != nil && c.api.Does != model.Encodes && c.api.Does != model.Replaces:
		return
	}
	purpose := model.NoPurpose
	switch {
	case c == nil:
	case c.purpose == model.Routes, c.purpose == model.Signs:
		return
	case c.purpose == model.Requests, c.purpose == model.MayRequest:
		if slices.ContainsFunc(operands, in.isHandler) {
			return
		}
		if !in.isStandard(c.path) {
			purpose = c.purpose
		}
	}
	afterMethod := false
	for i, operand := range operands {
		if operand == nil || i == 0 && c != nil && c.hasReceiver() || !in.kindOf(operand).mayBeText() {
			continue
		}
		name := paramName(c, i)
		method, _ := site.args[i].constant()
		switch {
		case model.IsMethod(method) && !isGitHead(method, name, operand) || name == "method" && i+1 < len(operands) && in.hintsOf(paramName(c, i+1))&model.NamesRoute != 0:
			afterMethod = true
		case afterMethod && !in.inert && in.kindOf(operand) != kindInterface:
			afterMethod = false
			if !slices.ContainsFunc(operands, in.isHandler) {
				in.use(&Use{Slot: model.URL, Evidence: Routed, Expr: operand}, site.args[i])
			}
		default:
			if recorded := in.escape(operand, site.args[i], name); recorded != nil {
				recorded.purpose = purpose
			}
		}
	}
}

// isGitHead reports whether HEAD is more likely to be a revision than a method. name is that of its parameter.
func isGitHead(text, name string, expr ast.Expr) bool {
	return text == "HEAD" && name != "method" && name != "verb" && nameOf(expr) != "MethodHead"
}

// isHandler reports whether an argument looks like an HTTP handler, which makes the path beside it a pattern.
func (in *interpreter) isHandler(expr ast.Expr) bool {
	if expr == nil {
		return false
	}
	t := in.info.TypeOf(expr)
	if t == nil {
		return false
	}
	_, isFunc := t.Underlying().(*types.Signature)
	return isFunc || isNamed(t, "net/http", "Handler")
}

func paramName(c *callee, index int) string {
	if c != nil && c.hasReceiver() {
		index--
	}
	if c == nil || c.signature == nil || index < 0 || index >= c.signature.Params().Len() {
		return ""
	}
	return c.signature.Params().At(index).Name()
}

// usesOf returns a use for each argument of a call that the model gives a slot.
func usesOf(site *callSite, c *callee, args []*term) []pendingUse {
	var uses []pendingUse
	for i, arg := range args {
		slot := c.api.Takes[i]
		switch slot {
		case model.NoSlot:
			continue
		case model.Cut:
			if separator, _ := args[min(i+1, len(args)-1)].constant(); !strings.HasSuffix(separator, "=") {
				continue
			}
		case model.HeaderValue:
			if header, _ := args[max(i-1, 0)].constant(); !model.IsURLHeader(header) {
				continue
			}
			slot = model.URL
		}
		use := &Use{Slot: slot, Evidence: Sunk, API: c.fullName, Expr: operandOf(arg), Call: site.expr}
		if use.Expr == nil {
			use.Expr = site.expr
		}
		// A slot that is given a struct applies to its fields.
		for ; arg.bare().op == opWith; arg = arg.bare().args[0] {
			uses = append(uses, pendingUse{use, arg.bare().args[1], site.in})
		}
		uses = append(uses, pendingUse{use, arg, site.in})
	}
	return uses
}
