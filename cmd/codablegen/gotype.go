package main

import (
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/gocodable/gocodable/internal/shape"
)

// A goType presents a type of go/types as a shape.GoType, so that the library's own
// rules lay out the structs that the generator sees.
type goType struct {
	types.Type
	set *typeSet
}

// A typeSet gives identical types the same goType, as package shape compares them with ==.
type typeSet struct{ known typeutil.Map }

func (set *typeSet) of(t types.Type) *goType {
	if set.known.At(t) == nil {
		set.known.Set(t, &goType{types.Unalias(t), set})
	}
	return set.known.At(t).(*goType)
}

// Kind tells apart only the kinds that matter to a layout. A type parameter, and a
// type that does not compile, count as interfaces.
func (t *goType) Kind() reflect.Kind {
	switch t.Underlying().(type) {
	case *types.Struct:
		return reflect.Struct
	case *types.Pointer:
		return reflect.Pointer
	case *types.Map:
		return reflect.Map
	case *types.Interface:
		return reflect.Interface
	}
	if isUnknown(t.Type) {
		return reflect.Interface
	}
	return reflect.Invalid
}

func (t *goType) Elem() shape.GoType { return t.set.of(indirect(t.Type)) }

func (t *goType) Fields() (fields []shape.GoField) {
	st := t.Underlying().(*types.Struct)
	for i := range st.NumFields() {
		field, tags := st.Field(i), reflect.StructTag(st.Tag(i))
		fieldType := field.Type()
		if tag, _ := shape.ParseTag(tags, shape.JSONRules); tag.Rest && isUnknown(fieldType) {
			fieldType = types.NewMap(types.Typ[types.String], fieldType) // it may well be a map
		}
		fields = append(fields, shape.GoField{
			Name: field.Name(), Type: t.set.of(fieldType), Tag: tags, Embedded: field.Embedded(), Exported: field.Exported(),
		})
	}
	return fields
}

// Methods goes by their names, since their signatures may not compile yet.
func (t *goType) Methods() (methods shape.Methods) {
	if named, ok := t.Type.(*types.Named); ok {
		for method := range named.Methods() {
			methods |= shape.MethodNamed(method.Name())
		}
	}
	return methods
}

func (t *goType) IsOpaque() bool {
	_, isBox := ownMember(t.Type, "Unbox").(*types.Func)
	name := qualifiedName(t.Type)
	return isBox || name == "net/url.URL" || name == codablePath+".Value" || optionalContent(t.Type) != nil
}

func (t *goType) String() string { return types.TypeString(t.Type, (*types.Package).Name) }

// field returns the field that a shape.Placement's Index leads to.
func (t *goType) field(index []int) (field *types.Var) {
	holder := t.Type
	for _, i := range index {
		field = indirect(holder).Underlying().(*types.Struct).Field(i)
		holder = field.Type()
	}
	return field
}

// typeOf returns the type of go/types that a field of a layout has.
func typeOf(p *shape.Placement) types.Type { return p.GoType.(*goType).Type }

// isUnknown reports whether t is a type parameter, or does not compile.
func isUnknown(t types.Type) bool {
	_, isParameter := types.Unalias(t).(*types.TypeParam)
	return isParameter || t.Underlying() == types.Typ[types.Invalid]
}

// optionalContent returns the T of a codable.Optional[T] or of a type defined as one,
// and otherwise nil.
func optionalContent(t types.Type) types.Type {
	presence := reflect.TypeFor[shape.Presence]()
	if st, ok := t.Underlying().(*types.Struct); ok && st.NumFields() == 2 &&
		qualifiedName(st.Field(1).Type()) == presence.PkgPath()+"."+presence.Name() {
		return st.Field(0).Type()
	}
	return nil
}

// qualifiedName returns a name such as net/url.URL.
func qualifiedName(t types.Type) string { return types.Unalias(t).String() }

// ownMember returns the field or method of t, unless it is only promoted.
func ownMember(t types.Type, name string) types.Object {
	if obj, index, _ := types.LookupFieldOrMethod(t, true, nil, name); len(index) == 1 {
		return obj
	}
	return nil
}

// indirect returns what t points to, or t if it is not a pointer.
func indirect(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
