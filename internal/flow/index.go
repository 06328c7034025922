package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urllint/urllint/internal/model"
)

// An entry tells where the package mentions one object that is not a local variable.
type entry struct {
	clue       clue
	isBuilder  bool        // so any mention may write to it
	mentioners []*function // in the order of the source
	writers    []*function // those of them that may store to it
}

// entryOf returns the entry for an object, which is shared by its instances.
func (e *engine) entryOf(object types.Object) *entry {
	found := e.index[object]
	if found != nil {
		return found
	}
	if origin := originOf(object); origin != object {
		found = e.entryOf(origin)
	} else {
		found = &entry{clue: e.clueInObject(object), isBuilder: kindOf(object.Type()) == kindBuilder}
		if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type()) {
			e.abstractMethods[method.Name()] = append(e.abstractMethods[method.Name()], found)
		}
	}
	e.index[object] = found
	return found
}

func originOf(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Func:
		return object.Origin()
	case *types.Var:
		return object.Origin()
	}
	return object
}

// A scanner takes one quick look at a declaration, for its clues and for the objects that it mentions.
type scanner struct {
	*engine
	fn             *function
	inExportedType bool
}

func (s *scanner) Visit(n ast.Node) ast.Visitor {
	switch n := n.(type) {
	case nil, *ast.CommentGroup:
		return nil
	case *ast.Ident:
		s.name(n)
		return nil
	case *ast.BasicLit:
		if n.Kind == token.STRING || n.Kind == token.CHAR {
			s.fn.clues |= clueInText(n.Value[1:max(len(n.Value)-1, 1)])
		}
		return nil
	case *ast.BinaryExpr:
		if n.Op == token.ADD && s.fn.clues&buildsText == 0 && s.kindOf(n).mayBeText() {
			s.fn.clues |= buildsText
		}
	case *ast.AssignStmt:
		if n.Tok == token.ADD_ASSIGN && s.kindOf(n.Lhs[0]).mayBeText() {
			s.fn.clues |= buildsText
		}
		if n.Tok != token.DEFINE {
			s.written(n.Lhs...)
		}
	case *ast.SendStmt:
		s.written(n.Chan)
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			s.written(n.X)
		}
	case *ast.CompositeLit:
		s.composite(n)
	case *ast.ValueSpec:
		for _, name := range n.Names {
			s.stored(s.info.Defs[name])
		}
		s.declarations.addConstants(n, s.info)
	case *ast.Field:
		s.declarations.addField(n, s.info, s.inExportedType)
	case *ast.TypeSpec:
		return &scanner{s.engine, s.fn, s.inExportedType || n.Name.IsExported()}
	}
	return s
}

func (s *scanner) name(name *ast.Ident) {
	object := s.info.Uses[name]
	if object == nil {
		defined, ok := s.info.Defs[name]
		if s.fn.clues |= clueInName(name.Name); !ok {
			s.fn.clues |= mentionsURL // it is missing, and could be anything
		} else if v, ok := defined.(*types.Var); ok {
			s.fn.clues |= clueInFunctionValue(v)
		}
		return
	}
	v, isVar := object.(*types.Var)
	if _, isPackage := object.(*types.PkgName); isPackage || isVar && isLocalVariable(v) {
		return
	}
	found := s.entryOf(object)
	s.fn.clues |= found.clue
	found.mentioners = appendNew(found.mentioners, s.fn)
	if isVar && found.isBuilder {
		s.stored(v)
	}
}

func (s *scanner) composite(literal *ast.CompositeLit) {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			s.written(pair.Key)
			continue
		}
		if t := s.info.TypeOf(literal); t != nil {
			if fields, ok := pointee(t).Underlying().(*types.Struct); ok {
				for field := range fields.Fields() {
					s.fn.clues |= s.entryOf(field).clue
					s.stored(field)
				}
			}
		}
		return
	}
}

// written notes the field or package variable that each of the targets of an assignment is, or is an element of.
func (s *scanner) written(targets ...ast.Expr) {
	for _, target := range targets {
		switch target := target.(type) {
		case *ast.Ident:
			s.stored(s.info.Uses[target])
		case *ast.SelectorExpr:
			s.stored(s.info.Uses[target.Sel])
		case *ast.ParenExpr:
			s.written(target.X)
		case *ast.StarExpr:
			s.written(target.X)
		case *ast.IndexExpr:
			s.written(target.X)
		}
	}
}

func (s *scanner) stored(object types.Object) {
	switch v, ok := object.(*types.Var); {
	case !ok || isLocalVariable(v):
	case v.Pkg() == s.pass.Pkg:
		found := s.entryOf(v)
		found.writers = appendNew(found.writers, s.fn)
	case model.Describes(model.ImportPath(pathOf(v))):
		s.fn.clues |= mentionsURL
	}
}

func isLocalVariable(v *types.Var) bool { return !v.IsField() && !isGlobal(v) }

// appendNew appends fn unless it is the last, as functions are scanned one by one.
func appendNew(functions []*function, fn *function) []*function {
	if len(functions) > 0 && functions[len(functions)-1] == fn {
		return functions
	}
	return append(functions, fn)
}
