package shape

import "reflect"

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

// OwnOptions tells what the CodingOptions of a type say. It is a part of [Rules], and so
// must be comparable.
type OwnOptions interface {
	// StatesByStructure reports whether the CodingOptions of t have ByStructure for t itself.
	StatesByStructure(t reflect.Type) bool
}

// isByStructure reports whether the call or the type's own CodingOptions turn its coding methods off.
func (r Rules) isByStructure(t GoType) bool {
	goType, isReflected := t.(reflected)
	if !isReflected {
		return false
	}
	return r.ByStructure.Has(goType.t) || r.OwnOptions != nil && t.Methods().Has(CodingOptions) && r.OwnOptions.StatesByStructure(goType.t)
}
