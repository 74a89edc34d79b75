package mirror

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

func addressOf(v reflect.Value) mem.Ptr { return v.Addr().UnsafePointer() }

// fieldOf returns a field of an addressable struct. It may be unexported, as an
// embedded struct or the content of an Optional can be.
func fieldOf(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), addressOf(f)).Elem()
}

// asValue returns the address of a codable.Value, or of a type defined as one.
func asValue(v reflect.Value) *codable.Value { return mem.At[codable.Value](addressOf(v)) }

// isOptional reports whether the type is a pointer or a codable.Optional.
func isOptional(t *model.Type) bool {
	return t.GoType.Kind() == reflect.Pointer || t.Kind == model.Optional
}

// content returns what an addressable pointer or Optional holds, if anything.
func content(v reflect.Value, t *model.Type) (held reflect.Value, ok bool) {
	if t.Kind == model.Optional {
		return fieldOf(v, 0), t.Presence(addressOf(v)) == model.Present
	}
	return v.Elem(), !v.IsNil()
}

// holding returns a pointer or an Optional that holds the addressable value.
func holding(held reflect.Value, t *model.Type) reflect.Value {
	if t.Kind != model.Optional {
		return held.Addr()
	}
	v := reflect.New(t.GoType).Elem()
	fieldOf(v, 0).Set(held)
	t.SetPresence(addressOf(v), model.Present)
	return v
}
