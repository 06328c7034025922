package flow

import (
	"go/ast"
	"go/types"
)

// declarations leads from a package's objects back to their source.
type declarations struct {
	functions map[types.Object]*ast.FuncDecl
	// Values holds the expression of each constant.
	Values map[types.Object]ast.Expr
	// Types holds the written type of each parameter and field whose type is missing.
	Types map[types.Object]ast.Expr
	// Results holds the name of each named result that may be text.
	Results map[types.Object]ast.Expr
	// Exposed holds the fields that other packages or decoders can set.
	Exposed map[types.Object]bool
}

// Function returns the declaration of a function, or nil.
func (d *declarations) Function(object types.Object) *ast.FuncDecl { return d.functions[object] }

func newDeclarations() *declarations {
	return &declarations{
		functions: map[types.Object]*ast.FuncDecl{},
		Values:    map[types.Object]ast.Expr{},
		Types:     map[types.Object]ast.Expr{},
		Results:   map[types.Object]ast.Expr{},
		Exposed:   map[types.Object]bool{},
	}
}

func (d *declarations) addConstants(spec *ast.ValueSpec, info *types.Info) {
	for i, name := range spec.Names {
		if c, ok := info.Defs[name].(*types.Const); ok && len(spec.Values) == len(spec.Names) {
			d.Values[c] = spec.Values[i]
		}
	}
}

func (d *declarations) addField(field *ast.Field, info *types.Info, inExportedType bool) {
	for _, name := range field.Names {
		v, ok := info.Defs[name].(*types.Var)
		if !ok {
			continue
		}
		if kindOf(v.Type()) == kindMissing {
			d.Types[v] = field.Type
		}
		if v.Kind() == types.ResultVar && kindOf(v.Type()) == kindText {
			d.Results[v] = name
		}
		if v.IsField() && v.Exported() && (field.Tag != nil || inExportedType) {
			d.Exposed[v] = true
		}
	}
}
