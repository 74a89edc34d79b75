package model

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A GoValue is a [storage.Box] that a type with its own decoding code takes as it is, under
// [Options.TakesGoValues]. To any other target it is the Text.
type GoValue struct {
	Value reflect.Value
	Text  string
}

// Kind implements [storage.Box].
func (GoValue) Kind() storage.Kind { return storage.KindString }

// Unbox implements [storage.Box].
func (v GoValue) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.StringScalar(v.Text), nil
}

// IsGivenAsGoValue reports whether the type is written as a [GoValue]. Under GivesGoValues that is
// so if the user's code decodes it, and it has no parts that could be merged. Such a type may
// have no method to write it, or one that writes a mask.
func (t *Type) IsGivenAsGoValue() bool {
	if !t.Set.GivesGoValues || t.IsWrapped() {
		return false
	}
	read := t.In(Decoding)
	hasParts := read.Kind == Map || read.Struct() != nil && len(read.Struct().Fields) > 0
	return read.IsByUserCode() && (!hasParts || read.Place().Kind().IsScalar())
}

// GoValueAt returns a copy of the value at p.
func (t *Type) GoValueAt(p mem.Ptr) GoValue {
	v := reflect.New(t.GoType)
	v.Elem().Set(reflect.NewAt(t.GoType, p).Elem())
	text := fmt.Append(nil, v.Elem())
	if marshaler, ok := reflect.TypeAssert[encoding.TextMarshaler](v); ok {
		text, _ = marshaler.MarshalText() // only an enum in a tag looks at the text
	}
	return GoValue{v.Elem(), string(text)}
}
