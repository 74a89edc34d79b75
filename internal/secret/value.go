package secret

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// NewValueFilter is [NewFilter] for a Go value that is being encoded or validated. If an
// interface in it holds a type with a secret, what is in any interface counts as secret.
func NewValueFilter(set *model.Set, v any, depth int) *Filter {
	if v == nil {
		return nil
	}
	t := set.Of(reflect.TypeOf(v), model.Decoding)
	if !BehindInterface(set, reflect.ValueOf(v)) {
		return NewFilter(t, depth)
	}
	top := Top(t.Place())
	top.Holds, top.distrustsInterfaces = true, true
	return &Filter{top: top, depth: depth}
}

// BehindInterface reports whether an interface in v holds a type with a field tagged secret.
// The type of v cannot tell that.
func BehindInterface(set *model.Set, v reflect.Value) bool {
	type reference struct {
		t       reflect.Type
		address uintptr
		length  int
	}
	seen := map[reference]bool{}
	for pending := []reflect.Value{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !v.IsValid() || !set.Of(v.Type(), model.Encoding).Secrets().Interface {
			continue
		}
		if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			ref := reference{t: v.Type(), address: v.Pointer()}
			if kind == reflect.Slice {
				ref.length = v.Len()
			}
			if seen[ref] {
				continue
			}
			seen[ref] = true
		}
		switch v.Kind() {
		case reflect.Interface:
			isCase := set.Of(v.Type(), model.Encoding).Coder == model.ByUnion
			if !v.IsNil() && !isCase && set.Of(v.Elem().Type(), model.Encoding).Secrets().Tagged {
				return true
			}
			pending = append(pending, v.Elem())
		case reflect.Pointer:
			pending = append(pending, v.Elem())
		case reflect.Slice, reflect.Array:
			for i := range v.Len() {
				pending = append(pending, v.Index(i))
			}
		case reflect.Map:
			for _, element := range mem.Entries(v) {
				pending = append(pending, element)
			}
		case reflect.Struct:
			for i := range v.NumField() {
				// A field that is not coded may be in use by another goroutine. An Optional's is not.
				field := v.Type().Field(i)
				if field.IsExported() || field.Anonymous || model.IsBuiltin(v.Type()) || slices.Contains(model.GeneratedFields(v.Type()), field.Name) {
					pending = append(pending, v.Field(i))
				}
			}
		}
	}
	return false
}
