package mirror

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
)

var valueType = reflect.TypeFor[codable.Value]()

// copyOf returns an addressable copy of v.
func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// fieldOf returns a field of an addressable struct. It may be unexported, as an
// embedded struct or the content of an Optional can be.
func fieldOf(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// The fields of a codable.Optional.
const (
	optionalValue = iota
	optionalPresence
)

var present = fieldOf(copyOf(reflect.ValueOf(codable.Some(0))), optionalPresence)

// content returns what an addressable pointer or Optional holds, if anything.
func content(v reflect.Value) (held reflect.Value, ok bool) {
	if v.Kind() == reflect.Pointer {
		return v.Elem(), !v.IsNil()
	}
	return fieldOf(v, optionalValue), v.Field(optionalPresence).Equal(present)
}

func isOptional(t reflect.Type) bool { return t.Kind() == reflect.Pointer || fields.IsOptional(t) }

// contentType returns the type that a pointer or an Optional holds.
func contentType(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t.Field(optionalValue).Type
}

// fill has a pointer or an Optional hold the addressable value held.
func fill(v, held reflect.Value) {
	if v.Kind() == reflect.Pointer {
		v.Set(held.Addr())
		return
	}
	fieldOf(v, optionalValue).Set(held)
	fieldOf(v, optionalPresence).Set(present)
}
