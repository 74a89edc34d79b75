package dialect

import (
	"reflect"

	"github.com/gocodable/gocodable/storage/foreign"
)

// IsEmpty is the test of omitempty where all libraries agree, which is for anything
// but a struct or an array.
func IsEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	case reflect.Float32, reflect.Float64:
		return v.Float() == 0
	}
	return v.IsZero()
}

// AskIsZero returns the answer of the IsZero method of v, if its type has one. A nil
// pointer is zero without being asked.
func AskIsZero(v reflect.Value) (isZero, hasMethod bool) {
	type zeroer interface{ IsZero() bool }
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	if !v.CanInterface() || !v.Type().Implements(reflect.TypeFor[zeroer]()) {
		return false, false
	}
	isNil := (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil()
	return isNil || v.Interface().(zeroer).IsZero(), true
}

// OmitsAllFields reports whether a struct would be written without members, if isEmpty is the
// test of omitempty.
func OmitsAllFields(v foreign.Value, isEmpty func(foreign.Value) bool) bool {
	for field, omitEmpty := range v.Fields() {
		if field.Go.IsValid() && (!omitEmpty || !isEmpty(field)) {
			return false
		}
	}
	return true
}
