package anycodec

import (
	"cmp"
	"encoding"
	"errors"
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

type entry struct {
	name       string
	isInt      bool
	key, value reflect.Value
}

// object writes the entries of a map in the order of their keys' text.
func (r *reader) object(v reflect.Value) error {
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		if key.Kind() == reflect.Interface {
			key = key.Elem()
		}
		name, isInt, err := r.keyText(key)
		if err != nil {
			return r.asFault(err)
		}
		entries = append(entries, entry{name, isInt, key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.name != b.name {
			return cmp.Compare(a.name, b.name)
		}
		return cmp.Compare(a.key.Type().String(), b.key.Type().String()) // as for 1 and "1"
	})
	if err := r.b.BeginObject(); err != nil {
		return err
	}
	for _, e := range entries {
		writeKey := r.b.Key
		if e.isInt {
			writeKey = r.b.IntKey
		}
		if err := writeKey(e.name); err != nil {
			return err
		}
		if err := r.value(e.value); err != nil {
			return err
		}
	}
	return r.b.EndObject()
}

var errKeyType = &codable.EncodingError{Err: codable.ErrUnsupported, Detail: "a key is not a string, a number or a bool"}

// keyText returns a key as the encoder writes it. A source may have further kinds of
// keys, such as the bools and floats that a YAML parser makes.
func (r *reader) keyText(key reflect.Value) (text string, isInt bool, err error) {
	switch {
	case !key.IsValid() || key.Kind() == reflect.Pointer && key.IsNil():
		return "", false, errKeyType
	case hasMethods(key.Type()) || key.Kind() == reflect.Pointer || key.Kind() == reflect.Struct:
		if text, isInt, err = r.encodedKey(key); err == nil {
			return text, isInt, nil
		}
	case key.Kind() == reflect.String:
		return key.String(), false, nil
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), true, nil
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), true, nil
	}
	switch marshaler, ok := key.Interface().(encoding.TextMarshaler); {
	case err != nil && !errors.Is(err, codable.ErrUnsupported): // which says that the encoder takes no such keys
		return "", false, err
	case ok:
		data, err := marshaler.MarshalText()
		if err != nil {
			return "", false, &codable.EncodingError{Err: err}
		}
		return string(data), false, nil
	case key.Kind() == reflect.Bool:
		return strconv.FormatBool(key.Bool()), false, nil
	case key.CanFloat():
		return storage.FloatScalar(key.Float(), key.Type().Bits()).Literal(), false, nil
	}
	return "", false, errKeyType
}

// encodedKey has the encoder write a map with just that key.
func (r *reader) encodedKey(key reflect.Value) (text string, isInt bool, err error) {
	alone := reflect.MakeMap(reflect.MapOf(key.Type(), reflect.TypeFor[bool]()))
	alone.SetMapIndex(key, reflect.ValueOf(true))
	doc, err := storage.Build(r.b.Settings(), func(w storage.Writer) error { return r.codec.Emit(w, alone.Interface()) })
	if err != nil {
		return "", false, err
	}
	return string(doc.Text(1)), doc.IsIntKey(1), nil
}
