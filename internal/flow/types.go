package flow

import (
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"github.com/urllint/urllint/internal/model"
)

// A kind is how the engine treats the values of a type.
type kind uint8

const (
	kindOther     kind = iota // structs, lists, maps and functions
	kindText                  // strings and byte slices
	kindBuilder               // strings.Builder and bytes.Buffer
	kindCharacter             // bytes and runes
	kindInteger               // booleans too
	kindFloat
	kindInterface
	kindMissing // the type could not be checked
)

// pointee returns the type that t points to, or t. It looks through aliases.
func pointee(t types.Type) types.Type {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		return types.Unalias(pointer.Elem())
	}
	return t
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := pointee(t).(*types.Named)
	return ok && named.Obj().Name() == name && pathOf(named.Obj()) == path
}

func isError(t types.Type) bool { return isNamed(t, "", "error") }

// kindOf treats a pointer as what it points to.
func kindOf(t types.Type) kind {
	if t == nil {
		return kindMissing
	}
	t = pointee(t)
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		switch info := underlying.Info(); {
		case info&types.IsString != 0:
			return kindText
		case underlying.Kind() == types.Byte, underlying.Name() == "rune", underlying.Kind() == types.UntypedRune:
			return kindCharacter
		case info&(types.IsInteger|types.IsBoolean) != 0:
			return kindInteger
		case info&types.IsFloat != 0:
			return kindFloat
		case underlying.Kind() == types.Invalid:
			return kindMissing
		}
	case *types.Slice:
		if element, ok := underlying.Elem().Underlying().(*types.Basic); ok && element.Kind() == types.Byte {
			return kindText
		}
	case *types.Struct:
		if isNamed(t, "strings", "Builder") || isNamed(t, "bytes", "Buffer") {
			return kindBuilder
		}
	case *types.Interface:
		if parameter, ok := t.(*types.TypeParam); ok {
			return kindOfConstraint(parameter.Constraint())
		}
		return kindInterface
	}
	return kindOther
}

// kindOfConstraint returns the kind of the first type that a constraint lists.
func kindOfConstraint(constraint types.Type) kind {
	switch t := constraint.Underlying().(type) {
	case *types.Interface:
		if t.NumEmbeddeds() == 0 {
			return kindInterface
		}
		return kindOfConstraint(t.EmbeddedType(0))
	case *types.Union:
		return kindOfConstraint(t.Term(0).Type())
	}
	return kindOf(constraint)
}

// mayBeText reports whether a value of the kind may itself be text.
func (k kind) mayBeText() bool {
	return k == kindText || k == kindBuilder || k == kindInterface || k == kindMissing
}

// elementOf returns the type of the innermost elements of a list or map, or t.
func elementOf(t types.Type) types.Type {
	for range 4 { // a type may contain itself
		if t == nil || kindOf(t) != kindOther {
			break
		}
		if isNamed(t, "iter", "Seq") || isNamed(t, "iter", "Seq2") {
			if args := pointee(t).(*types.Named).TypeArgs(); args.Len() > 0 {
				t = args.At(args.Len() - 1)
				continue
			}
		}
		container, ok := pointee(t).Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
	}
	return t
}

var doubtfulText = &model.Value{Value: model.FreeText.Value, Doubtful: true}

// anyValue returns the term for a value that nothing is known of but its type and name.
func (e *engine) anyValue(t types.Type, name string) *term {
	if isNamed(t, "net/url", "Values") {
		return hole(model.DecodedText, name)
	}
	element := elementOf(t)
	switch kindOf(element) {
	case kindText:
		if named, ok := pointee(element).(*types.Named); ok {
			if members := e.constantsOf(named); members != nil {
				return members
			}
			if checksItself(named) {
				return hole(doubtfulText, name)
			}
		}
		return hole(model.FreeText, name)
	case kindInterface, kindBuilder, kindMissing:
		return hole(model.FreeText, name)
	case kindInteger:
		if _, isMap := pointee(t).Underlying().(*types.Map); isMap {
			return hole(model.FreeText, name) // its keys
		}
		return digits
	case kindFloat:
		return float
	case kindCharacter:
		if element == t && !types.Identical(t.Underlying(), types.Typ[types.Byte]) {
			return hole(model.FreeText, name)
		}
	}
	return opaque
}

// tagOf returns the tag of a field that the struct owner declares.
func (e *engine) tagOf(field *types.Var, owner types.Type) reflect.StructTag {
	if _, ok := e.tags[field.Origin()]; !ok && owner != nil {
		fields, _ := pointee(owner).Underlying().(*types.Struct)
		for i := 0; fields != nil && i < fields.NumFields(); i++ {
			e.tags[fields.Field(i).Origin()] = reflect.StructTag(fields.Tag(i))
		}
	}
	return e.tags[field.Origin()]
}

// checksItself reports whether a string type has a method that turns away bad values.
func checksItself(named *types.Named) bool {
	for method := range named.Methods() {
		if model.IsSelfCheck(method.Name()) {
			return true
		}
	}
	return false
}

// constantsOf returns the choice of a string type's constants, or nil if it is not an enumeration.
func (e *engine) constantsOf(named *types.Named) *term {
	pkg := named.Obj().Pkg()
	if pkg == nil {
		return nil
	}
	if pkg != e.pass.Pkg {
		if fn := e.functionOf(&callee{object: named.Obj()}); fn != nil {
			return fn.value
		}
		// Under go vet, the constants of a package that is not imported directly cannot be seen.
		if !slices.Contains(e.pass.Pkg.Imports(), pkg) {
			return nil
		}
	}
	members, ok := e.enumerations[pkg]
	if !ok {
		members = map[types.Type][]*term{}
		for _, name := range pkg.Scope().Names() {
			// Other drivers see only the exported constants of an imported package.
			if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && c.Val().Kind() == constant.String && (c.Exported() || pkg == e.pass.Pkg && !e.isInTest(c.Pos())) {
				members[c.Type()] = append(members[c.Type()], text(constant.StringVal(c.Val())))
			}
		}
		e.enumerations[pkg] = members
	}
	if len(members[named]) == 0 {
		return nil
	}
	return choice(members[named]...)
}

// printer returns the method that fmt calls to print a value of type t, or nil.
func printer(t types.Type) *types.Func {
	if _, ok := pointee(t).(*types.Named); !ok {
		return nil
	}
	for _, name := range []string{"Error", "String"} {
		object, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
		if method, ok := object.(*types.Func); ok {
			if s := method.Signature(); s.Params().Len() == 0 && s.Results().Len() == 1 && kindOf(s.Results().At(0).Type()) == kindText {
				return method
			}
		}
	}
	return nil
}
