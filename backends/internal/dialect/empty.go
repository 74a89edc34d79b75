package dialect

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// ValueAt returns the addressable value at p.
func ValueAt(s *model.Type, p mem.Ptr) reflect.Value { return reflect.NewAt(s.GoType, p).Elem() }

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

// OmitsAllFields reports whether the struct at p would be written without members, if
// isEmpty is the test of omitempty.
func OmitsAllFields(s *model.Struct, p mem.Ptr, isEmpty func(*model.Type, mem.Ptr) bool) bool {
	for i := range s.Fields {
		f := &s.Fields[i]
		if field := f.Find(p); field != nil && (!f.OmitEmpty || !isEmpty(f.Type, field)) {
			return false
		}
	}
	return true
}

// Emptiness returns a test as a model.Library has it.
func Emptiness(isEmpty func(*model.Type, mem.Ptr) bool) func(any, mem.Ptr) bool {
	return func(t any, p mem.Ptr) bool { return isEmpty(t.(*model.Type), p) }
}
