package flow

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/internal/model"
)

// A clue is a set of signs, seen without interpreting a function, that it may put text in a URL.
type clue uint8

const (
	hasDelimiter clue = 1 << iota // a constant with a slash or the like
	buildsText                    // or sends it, which means little without a delimiter
	mentionsURL
)

// suffices reports whether the search for uses must begin in a function with these clues.
// Any other function is interpreted only if one of those uses depends on it.
func (c clue) suffices() bool { return c&mentionsURL != 0 || c&hasDelimiter != 0 && c&buildsText != 0 }

func clueInText(text string) clue {
	switch likeness := likenessOf(opText, text); {
	case likeness == veryLike, model.IsMethod(text), strings.HasPrefix(text, model.FormContentType),
		strings.HasPrefix(text, "%") && percentEscape.MatchString(text):
		return mentionsURL
	case likeness == somewhatLike:
		return hasDelimiter
	}
	return 0
}

func clueInName(name string) clue {
	if model.IsLink(name) {
		return mentionsURL
	}
	return 0
}

// clueInObject returns what a mention of anything but a local variable says.
func (e *engine) clueInObject(object types.Object) clue {
	if pathOf(object) == "net/url" {
		return mentionsURL
	}
	found := clueInName(object.Name())
	switch object := object.(type) {
	case *types.Const:
		if object.Val().Kind() == constant.String {
			found |= clueInText(constant.StringVal(object.Val()))
		}
	case *types.Func:
		found |= e.clueInCallee(e.calleeOf(object))
	case *types.TypeName:
		found |= clueInAPI(e.lookup(qualifiedName(model.ImportPath(pathOf(object)), nil, object.Name())))
	case *types.Var:
		found |= clueInFunctionValue(object)
		if isGlobal(object) && object.Pkg() != e.pass.Pkg {
			found |= clueInFact(e.functionOf(&callee{object: object}))
		}
	}
	return found
}

func (e *engine) clueInCallee(c *callee) clue {
	if model.Writes(c.fullName) {
		return buildsText
	}
	if c.api != nil {
		return clueInAPI(c.api)
	}
	var found clue
	if c.object.Pkg() != e.pass.Pkg {
		found = clueInFact(e.functionOf(c))
	}
	if c.purpose == model.Requests || c.purpose == model.MayRequest {
		found |= buildsText
	}
	for param := range c.signature.Params().Variables() {
		if kindOf(param.Type()).mayBeText() && (param.Name() == "method" || clueInName(param.Name()) != 0) {
			found |= mentionsURL
		}
	}
	return found
}

func clueInAPI(api *model.API) clue {
	switch {
	case api == nil:
		return 0
	case api.Takes != nil && api.Takes[0] != model.Cut:
		return mentionsURL
	case api.Does.Builds():
		return buildsText
	}
	return 0
}

func clueInFact(fn *function) clue {
	if fn != nil && (len(fn.sinks) > 0 || fn.givesURL()) {
		return mentionsURL
	}
	return 0
}

// clueInFunctionValue allows for a variable that holds a function which takes a URL.
func clueInFunctionValue(v *types.Var) clue {
	if signature, ok := v.Type().Underlying().(*types.Signature); ok {
		for param := range signature.Params().Variables() {
			if kindOf(elementOf(param.Type())) == kindText {
				return mentionsURL
			}
		}
	}
	return 0
}

// givesURL reports whether a result has the literal text of a URL.
func (fn *function) givesURL() bool {
	return fn.value.isURL() || slices.ContainsFunc(fn.results, (*term).isURL)
}

func (t *term) isURL() bool { return t != nil && t.likeness == veryLike }
