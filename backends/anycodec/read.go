package anycodec

import (
	"cmp"
	"encoding"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A reader walks plain containers itself, since the engine encodes no map whose
// keys are of type any. It leaves every other value to the engine.
type reader struct {
	b     *storage.Builder
	codec *codable.Codec
	open  map[reference]bool // those that the current value is inside
}

// A reference is the same for two pointers, maps or slices of the same data.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func read(c *codable.Codec, src any, b *storage.Builder) error {
	if v := reflect.ValueOf(src); v.Kind() == reflect.Map && v.IsNil() && !codesItself(v.Type()) {
		return b.Blank()
	}
	r := reader{b, c.With(codable.StartAt("")), map[reference]bool{}}
	return r.value(reflect.ValueOf(&src).Elem())
}

func (r *reader) value(v reflect.Value) error {
	if v.Kind() == reflect.Interface && v.NumMethod() == 0 {
		v = v.Elem()
	}
	if !v.IsValid() {
		return r.b.Null()
	}
	switch t, kind := v.Type(), v.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		return r.b.Time(v.Interface().(time.Time)) // whole, whatever the TimeFormat
	case codesItself(t):
		return r.encoded(v)
	case kind == reflect.String:
		return r.b.String(v.String())
	case kind == reflect.Bool:
		return r.b.Bool(v.Bool())
	case v.CanInt():
		return r.b.Int(v.Int())
	case v.CanUint():
		return r.b.Uint(v.Uint())
	case v.CanFloat():
		return r.b.Float(v.Float(), t.Bits())
	case kind == reflect.Array:
		return r.list(v)
	case kind == reflect.Pointer:
		return r.inside(v, 0, func(v reflect.Value) error { return r.value(v.Elem()) })
	case kind == reflect.Map:
		return r.inside(v, 0, r.object)
	case kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return r.inside(v, v.Len(), r.list)
	}
	return r.encoded(v)
}

// codesItself reports whether t has methods, which may say how it is encoded.
func codesItself(t reflect.Type) bool {
	return t.PkgPath() != "" && reflect.PointerTo(t).NumMethod() > 0
}

// inside has read write what a pointer, map or slice refers to.
func (r *reader) inside(v reflect.Value, length int, read func(reflect.Value) error) error {
	ref := reference{v.Type(), v.Pointer(), length}
	switch {
	case v.IsNil():
		return r.b.Null()
	case r.open[ref]:
		return r.b.Fault(0, codable.ErrLimit, "the value holds itself")
	case len(r.open) > 4*r.b.Settings().MaxDepth: // pointers, which the Builder does not see
		return r.b.TooDeep(0)
	}
	r.open[ref] = true
	defer delete(r.open, ref)
	return read(v)
}

// encoded writes v as the engine encodes it.
func (r *reader) encoded(v reflect.Value) error {
	// A pointer keeps the type of an interface, which may be a Union.
	if !v.CanAddr() {
		held := v
		v = reflect.New(v.Type()).Elem()
		v.Set(held)
	}
	err := r.codec.Emit(r.b, v.Addr().Interface())
	if e, ok := errors.AsType[*codable.EncodingError](err); ok && codable.Errors(err) == nil {
		return r.b.Fault(0, e.Err, e.Detail)
	}
	return err
}

func (r *reader) list(v reflect.Value) error {
	err := r.b.BeginArray()
	for i := 0; i < v.Len() && err == nil; i++ {
		err = r.value(v.Index(i))
	}
	if err != nil {
		return err
	}
	return r.b.EndArray()
}

type member struct {
	name       string
	key, value reflect.Value
}

func (r *reader) object(v reflect.Value) error {
	members := make([]member, 0, v.Len())
	for key, value := range v.Seq2() {
		if key.Kind() == reflect.Interface {
			key = key.Elem()
		}
		name, ok := nameOf(key)
		if !ok {
			return r.b.Fault(0, codable.ErrUnsupported, "a key is not a string, a number or a bool")
		}
		members = append(members, member{name, key, value})
	}
	slices.SortFunc(members, func(a, b member) int {
		if a.name != b.name {
			return cmp.Compare(a.name, b.name)
		}
		return cmp.Compare(a.key.Type().String(), b.key.Type().String()) // as of 1 and "1"
	})
	if err := r.b.BeginObject(); err != nil {
		return err
	}
	for _, m := range members {
		writeKey := r.b.Key
		if isInteger(m.key) {
			writeKey = r.b.IntKey
		}
		if err := writeKey(m.name); err != nil {
			return err
		}
		if err := r.value(m.value); err != nil {
			return err
		}
	}
	return r.b.EndObject()
}

func isInteger(key reflect.Value) bool {
	return (key.CanInt() || key.CanUint()) && !key.Type().Implements(textMarshaler)
}

var textMarshaler = reflect.TypeFor[encoding.TextMarshaler]()

func nameOf(key reflect.Value) (name string, ok bool) {
	switch {
	case !key.IsValid() || key.Kind() == reflect.Pointer && key.IsNil():
	case key.Type().Implements(textMarshaler):
		text, err := key.Interface().(encoding.TextMarshaler).MarshalText()
		return string(text), err == nil
	case key.Kind() == reflect.String:
		return key.String(), true
	case key.Kind() == reflect.Bool:
		return strconv.FormatBool(key.Bool()), true
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), true
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), true
	case key.CanFloat():
		return storage.FloatScalar(key.Float(), key.Type().Bits()).Literal(), true
	}
	return "", false
}
