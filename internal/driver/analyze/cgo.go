package analyze

import (
	"errors"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// errCgo makes the type checker lenient with pseudoC. It is never shown.
var errCgo = errors.New("cgo is not run")

// pseudoC stands in for the package that cgo would make, which takes a C
// compiler. It has the functions by which C's text reaches Go. Every other
// name in it is of unknown type, and passes unchecked.
func pseudoC() *types.Package {
	pkg := types.NewPackage("C", "C")
	anything := types.Universe.Lookup("any").Type()
	declare := func(name string, arity int, result types.Type) {
		params := make([]*types.Var, arity)
		for i := range params {
			params[i] = types.NewParam(token.NoPos, pkg, "", anything)
		}
		results := types.NewTuple(types.NewParam(token.NoPos, pkg, "", result))
		signature := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), results, false)
		pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, name, signature))
	}
	declare("GoString", 1, types.Typ[types.String])
	declare("GoStringN", 2, types.Typ[types.String])
	declare("GoBytes", 2, types.NewSlice(types.Universe.Lookup("byte").Type()))
	return pkg
}

// excuses reports whether a type error may be no fault of the code's, but come
// of types that are unknown here: those of C, or of a missing package.
func (imp *importer) excuses(message string) bool {
	switch {
	case !imp.partial || strings.HasPrefix(message, "undefined: "):
		return false
	case imp.cgo:
		return true
	}
	// The first two are how go/types itself knows a follow-on error.
	if strings.Index(message, "invalid type") > 0 || strings.Index(message, "invalid operand") > 0 || strings.Contains(message, "duplicate key unknown") {
		return true
	}
	return slices.ContainsFunc(imp.cgoPackages, func(name string) bool { return strings.Contains(message, name+".") })
}
