package dialect

import (
	"encoding"
	"reflect"
	"strconv"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// UseBinaryMethods adds the binary methods of t to c. As in the libraries, UnmarshalBinary
// gets the kinds that isForMethod accepts, and any other goes to the type's structure.
func UseBinaryMethods(c *foreign.Coding, t reflect.Type, isForMethod func(storage.Kind) bool) {
	foreign.DecodeBy(c, t, func(f *foreign.Input, u encoding.BinaryUnmarshaler) error {
		if doc, n := f.Place(); !isForMethod(doc.Kind(n)) && !isOpaque(t) {
			return f.DecodeFields(u)
		}
		var data []byte
		if err := f.Decode(&data); err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalBinary(data))
	})
	foreign.EncodeBy(c, t, func(m encoding.BinaryMarshaler) (any, error) { return NotNil(m.MarshalBinary()) })
}

// isOpaque reports whether t is a struct that has no fields to be decoded by.
func isOpaque(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || foreign.IsBuiltin(t) {
		return false
	}
	for field := range t.Fields() {
		if field.IsExported() {
			return false
		}
	}
	return true
}

// NotNil returns the result of a method as bytes that are not written as null.
func NotNil(data []byte, err error) ([]byte, error) {
	if data == nil {
		data = []byte{}
	}
	return data, err
}

// UseTextOrStructure adds UnmarshalText to c, for a library in which that method does
// not keep other values out: 4 fills a slog.Level as it would an int. A number or a
// bool that the structure cannot take goes to the method as text.
func UseTextOrStructure(c *foreign.Coding, t reflect.Type) {
	if foreign.IsBuiltin(t) {
		return
	}
	hasScalarStructure := t.Kind() >= reflect.Bool && t.Kind() <= reflect.Float64
	foreign.DecodeBy(c, t, func(f *foreign.Input, u encoding.TextUnmarshaler) error {
		doc, n := f.Place()
		var text string
		switch v, _ := doc.Scalar(n, storage.KindInvalid); {
		case doc.Kind(n) >= storage.KindArray && !isOpaque(t), hasScalarStructure && v.Kind() != storage.KindString:
			return f.DecodeFields(u)
		case v.Kind() == storage.KindNumber:
			text = v.Literal()
		case v.Kind() == storage.KindBool:
			text = strconv.FormatBool(v.Bool())
		default:
			if err := f.Decode(&text); err != nil {
				return err
			}
		}
		return f.Relocate(u.UnmarshalText([]byte(text)))
	})
}
