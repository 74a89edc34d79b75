package anycodec

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/encode"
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
	case key.Type() == reflect.TypeFor[string](): // by far the most common
		return key.String(), false, nil
	}
	write, known := r.keyFuncs[key.Type()]
	if !known {
		write = encode.KeyFuncFor(r.config.Scope(), key.Type())
		r.keyFuncs[key.Type()] = write
	}
	if write != nil {
		return write(key)
	}
	switch marshaler, ok := key.Interface().(encoding.TextMarshaler); {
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
