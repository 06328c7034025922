package flow

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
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

func findDeclarations(files *inspector.Inspector, info *types.Info) *declarations {
	d := &declarations{
		functions: map[types.Object]*ast.FuncDecl{},
		Values:    map[types.Object]ast.Expr{},
		Types:     map[types.Object]ast.Expr{},
		Results:   map[types.Object]ast.Expr{},
		Exposed:   map[types.Object]bool{},
	}
	for at := range files.Root().Preorder((*ast.FuncDecl)(nil), (*ast.ValueSpec)(nil), (*ast.Field)(nil)) {
		switch n := at.Node().(type) {
		case *ast.FuncDecl:
			d.functions[info.Defs[n.Name]] = n
		case *ast.ValueSpec:
			for i, name := range n.Names {
				if c, ok := info.Defs[name].(*types.Const); ok && len(n.Values) == len(n.Names) {
					d.Values[c] = n.Values[i]
				}
			}
		case *ast.Field:
			d.addField(at, n, info)
		}
	}
	return d
}

func (d *declarations) addField(at inspector.Cursor, field *ast.Field, info *types.Info) {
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
		if v.IsField() && v.Exported() {
			d.Exposed[v] = field.Tag != nil
			for owner := range at.Enclosing((*ast.TypeSpec)(nil)) {
				d.Exposed[v] = d.Exposed[v] || owner.Node().(*ast.TypeSpec).Name.IsExported()
			}
		}
	}
}
