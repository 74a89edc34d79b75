package anycodec

import (
	"errors"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A reader copies a Go value into a document. It walks plain containers itself,
// since the encoder takes no map whose keys are of type any. It leaves every other
// value to the encoder.
type reader struct {
	b     *storage.Builder
	codec *codable.Codec
	// keepsNumberTypes is set under LikeMapstructure.
	keepsNumberTypes bool
	// enclosing has the pointers, maps and slices that the current value is inside.
	enclosing map[reference]bool
}

// A reference is the same for two pointers, maps or slices of the same data.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func read(c *codable.Codec, src any, b *storage.Builder) error {
	if v := reflect.ValueOf(src); v.Kind() == reflect.Map && v.IsNil() && !hasMethods(v.Type()) {
		return b.Blank()
	}
	r := reader{b: b, codec: c.With(codable.StartAt("")), enclosing: map[reference]bool{}}
	_, r.keepsNumberTypes = storage.Setting[keepNumberTypes](b.Settings())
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
	case r.keepsNumberTypes && keepsItsType(t):
		_, err := r.b.Box(typedNumber{v.Interface()})
		return err
	case hasMethods(t):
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
		return r.follow(v, 0, func(v reflect.Value) error { return r.value(v.Elem()) })
	case kind == reflect.Map:
		return r.follow(v, 0, r.object)
	case kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return r.follow(v, v.Len(), r.list)
	}
	return r.encoded(v)
}

// hasMethods reports whether t has any method. The encoder knows which ones count.
func hasMethods(t reflect.Type) bool {
	return t.PkgPath() != "" && reflect.PointerTo(t).NumMethod() > 0
}

// follow calls read on a pointer, map or slice, unless it is nil or part of a cycle.
func (r *reader) follow(v reflect.Value, length int, read func(reflect.Value) error) error {
	ref := reference{v.Type(), v.Pointer(), length}
	switch {
	case v.IsNil():
		return r.b.Null()
	case r.enclosing[ref]:
		return r.b.Fault(0, codable.ErrLimit, "the value holds itself")
	case len(r.enclosing) > 4*r.b.Settings().MaxDepth: // pointers, which the Builder does not see
		return r.b.TooDeep(0)
	}
	r.enclosing[ref] = true
	defer delete(r.enclosing, ref)
	return read(v)
}

// encoded writes v as the engine encodes it.
func (r *reader) encoded(v reflect.Value) error {
	// A pointer keeps the type of an interface, which may be a Union.
	if !v.CanAddr() {
		v = mem.AddressableCopy(v)
	}
	return r.asFault(r.codec.Emit(r.b, v.Addr().Interface()))
}

// asFault turns an error of the encoder into a fault at the current place in the source.
func (r *reader) asFault(err error) error {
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
