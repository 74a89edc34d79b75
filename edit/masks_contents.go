package edit

import (
	"maps"
	"math"
	"reflect"
	"time"
)

// contents is the set of the texts and numbers that a Go value holds, also in unexported fields. It has no
// order, since a type may well sort or index what it holds.
type contents map[part]bool

// A part is one text that is not empty, a number, or the bool that a whole type is.
type part struct {
	field field
	value any
	// isAmongOthers is set for a float, and for an integer that is not all that its type holds.
	// Such a value is often a counter or rounded, so it may differ once it is read back. A
	// difference is a fault only if the field's old value did not come back from its encoding either.
	isAmongOthers bool
}

// A field is the innermost struct field that a part lies in. Outside any, it has only the value's type.
type field struct {
	owner reflect.Type
	index int
}

func (c contents) without(other contents) (parts []part) {
	for p := range c {
		if !other[p] {
			parts = append(parts, p)
		}
	}
	return parts
}

func union(all []contents) contents {
	sum := contents{}
	for _, each := range all {
		maps.Copy(sum, each)
	}
	return sum
}

func contentsOf(v reflect.Value) contents {
	w, top := contentsWalker{found: contents{}, seen: map[reflect.Value]bool{}}, field{owner: v.Type()}
	for v.Kind() == reflect.Struct && v.NumField() == 1 && !hasSeveralForms(v.Type()) {
		v = v.Field(0)
	}
	switch {
	case v.Kind() == reflect.Bool:
		w.found[part{field: top, value: v.Bool()}] = true
	case v.CanInt():
		w.found[part{field: top, value: v.Int()}] = true
	case v.CanUint():
		w.found[part{field: top, value: v.Uint()}] = true
	default:
		w.walk(v, top)
	}
	return w.found
}

type contentsWalker struct {
	found contents
	// seen has the values that have been walked, as they may form a cycle.
	seen map[reflect.Value]bool
}

func (w contentsWalker) walk(v reflect.Value, in field) {
	if !v.IsValid() || v.IsZero() || w.seen[v] || hasSeveralForms(v.Type()) {
		return
	}
	switch w.seen[v] = true; v.Kind() {
	case reflect.String:
		w.found[part{field: in, value: v.String()}] = true
	case reflect.Pointer, reflect.Interface:
		w.walk(v.Elem(), in)
	case reflect.Struct:
		for i := range v.NumField() {
			w.walk(v.Field(i), field{v.Type(), i})
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			w.walk(entry.Key(), in)
			w.walk(entry.Value(), in)
		}
	case reflect.Slice, reflect.Array:
		var text []byte
		for i := range v.Len() {
			if element := v.Index(i); element.Kind() == reflect.Uint8 {
				text = append(text, byte(element.Uint()))
			} else {
				w.walk(element, in)
			}
		}
		w.walk(reflect.ValueOf(string(text)), in)
	default:
		if v.CanInt() {
			w.found[part{in, v.Int(), true}] = true
		} else if v.CanUint() {
			w.found[part{in, v.Uint(), true}] = true
		} else if v.CanFloat() {
			w.found[part{in, math.Float64bits(v.Float()), true}] = true
		}
	}
}

// hasSeveralForms reports whether equal values of t may hold different things. That goes for the
// types that have an order, such as times, decimals and versions, none of which is a secret.
func hasSeveralForms(t reflect.Type) bool {
	switch t.String() {
	case "net.IP", "json.RawMessage", "jsontext.Value", "codable.Value", "yaml.Node":
		return true
	}
	pointer := reflect.PointerTo(t)
	// A method that comes from an embedded field compares only that, and a password's gives a bool or an error.
	orders := func(m reflect.Method, ok bool) bool {
		return ok && m.Type.NumIn() == 2 && (m.Type.In(1) == t || m.Type.In(1) == pointer) &&
			m.Type.NumOut() == 1 && m.Type.Out(0).Kind() == reflect.Int
	}
	return t.ConvertibleTo(reflect.TypeFor[time.Time]()) || orders(pointer.MethodByName("Compare")) || orders(pointer.MethodByName("Cmp"))
}
