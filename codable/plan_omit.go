package codable

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/mem"
)

// omission returns the test for leaving a field out, or nil. A value is left
// out only where its absence reads back as that value.
func omission(f *field) func(p mem.Ptr) bool {
	pl := f.plan
	isZero := func(p mem.Ptr) bool { return pl.Value(p).IsZero() }
	refusesZero := f.Enum != "" && !canBeNil(f.Type) && !slices.ContainsFunc(strings.Split(f.Enum, "|"), func(allowed string) bool {
		return allowed == "" || allowed == "0" || allowed == "false"
	})
	switch {
	case pl.recordsAbsent:
		return pl.isAbsent
	case !f.mayBeAbsent || f.HasDefault || f.holdsDefaults:
		return nil
	case f.OmitEmpty && f.OmitZero:
		isEmpty, isZero := emptiness(pl), zeroness(pl)
		return func(p mem.Ptr) bool { return isEmpty(p) || isZero(p) }
	case f.OmitZero:
		return zeroness(pl)
	case f.Type == valueType || refusesZero && !pl.hasMethods:
		return isZero
	case f.OmitEmpty:
		return emptiness(pl)
	}
	return nil
}

// emptiness is the test of omitempty, as encoding/json has it.
func emptiness(pl *plan) func(p mem.Ptr) bool {
	switch pl.Kind() {
	case reflect.String:
		return func(p mem.Ptr) bool { return *mem.At[string](p) == "" }
	case reflect.Slice:
		return func(p mem.Ptr) bool { return mem.At[mem.Slice](p).Len == 0 }
	case reflect.Pointer, reflect.Interface:
		return func(p mem.Ptr) bool { return *mem.At[mem.Ptr](p) == nil }
	case reflect.Bool:
		return func(p mem.Ptr) bool { return !*mem.At[bool](p) }
	case reflect.Int:
		return func(p mem.Ptr) bool { return *mem.At[int](p) == 0 }
	case reflect.Int64:
		return func(p mem.Ptr) bool { return *mem.At[int64](p) == 0 }
	case reflect.Map, reflect.Array:
		return func(p mem.Ptr) bool { return pl.Value(p).Len() == 0 }
	case reflect.Struct:
		return func(mem.Ptr) bool { return false }
	}
	return func(p mem.Ptr) bool { return pl.Value(p).IsZero() }
}

// zeroness is the test of omitzero, which asks the type's IsZero if it has one.
func zeroness(pl *plan) func(p mem.Ptr) bool {
	type zeroer interface{ IsZero() bool }
	switch asks := reflect.TypeFor[zeroer](); {
	case reflect.PointerTo(pl.Type.Type).Implements(asks):
		return func(p mem.Ptr) bool { return pl.Pointer(p).(zeroer).IsZero() }
	case pl.Implements(asks): // a pointer or an interface
		return func(p mem.Ptr) bool {
			v := pl.Value(p)
			return v.IsNil() || v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil() ||
				v.Interface().(zeroer).IsZero()
		}
	case pl.Kind() == reflect.Slice || pl.Kind() == reflect.Map:
		return pl.isNil
	case pl.Kind() == reflect.Struct || pl.Kind() == reflect.Array:
		return func(p mem.Ptr) bool { return pl.Value(p).IsZero() }
	}
	return emptiness(pl)
}
