package shape

import (
	"reflect"
	"strings"
)

// Package codable imports this one, so its types are known here only by their names.

var publicPackage = strings.TrimSuffix(reflect.TypeFor[Presence]().PkgPath(), "internal/shape") + "codable"

func isPublic(t reflect.Type, name string) bool {
	return t.Name() == name && t.PkgPath() == publicPackage
}

// IsValue reports whether t is codable.Value.
func IsValue(t reflect.Type) bool { return isPublic(t, "Value") }

// isDefinedAsValue reports whether struct t has the underlying type of codable.Value.
func isDefinedAsValue(t reflect.Type) bool {
	return t.NumField() == 1 && t.Field(0).Name == "content" && t.Field(0).PkgPath == publicPackage
}

// takesPublic returns the test for a method that takes the named interface of package
// codable, and returns an error.
func takesPublic(name string) func(receiver, method reflect.Type) bool {
	return func(_, method reflect.Type) bool {
		return method.NumIn() == 2 && isPublic(method.In(1), name) && method.NumOut() == 1 && method.Out(0) == reflect.TypeFor[error]()
	}
}

func returnsOptions(_, method reflect.Type) bool {
	if method.NumIn() != 1 || method.NumOut() != 1 {
		return false
	}
	result := method.Out(0)
	return result.Kind() == reflect.Slice && result.Name() == "" && isPublic(result.Elem(), "Option")
}
