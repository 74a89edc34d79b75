package shape

import (
	"reflect"
	"sync"
)

// This file is codable.ByStructure. A type that it names has a Shape without coding
// methods, so nothing that reads shapes needs to know of the option.

// A TypeSet is an immutable set of types that can be compared with ==, as [Rules] must be.
// The zero TypeSet is empty.
type TypeSet struct {
	last reflect.Type
	// earlier is the TypeSet of the other types. An interface is compared by its
	// content, where a pointer would be compared by its address.
	earlier any
}

// With returns the set that also has t.
func (s TypeSet) With(t reflect.Type) TypeSet {
	if s.Has(t) {
		return s
	}
	return TypeSet{t, s}
}

// Has reports whether t is in the set.
func (s TypeSet) Has(t reflect.Type) bool {
	return s.last != nil && (s.last == t || s.earlier.(TypeSet).Has(t))
}

// isByStructure reports whether the call or the type's own CodingOptions turn its coding methods off.
func (r Rules) isByStructure(t GoType) bool {
	goType, isReflected := t.(reflected)
	return isReflected && (r.ByStructure.Has(goType.t) || statesByStructure(goType.t))
}

func statesByStructure(t reflect.Type) bool {
	return implementsPublic(&public.Customized)(reflect.PointerTo(t)) && declaredMethods(t).Has(CodingOptions) && public.StatesByStructure(t)
}

var askedTypes sync.Map // reflect.Type to true

// askCodingOptions has the CodingOptions of t and of the types in it called, whose results are
// kept. A Set does this before it takes its lock, because such a method may use the library.
func askCodingOptions(t reflect.Type) {
	if _, wasAsked := askedTypes.LoadOrStore(t, true); wasAsked {
		return
	}
	statesByStructure(t)
	switch t.Kind() {
	case reflect.Map:
		askCodingOptions(t.Key())
		askCodingOptions(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		askCodingOptions(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() || field.Anonymous || isOptional(t) {
				askCodingOptions(field.Type)
			}
		}
	}
}
