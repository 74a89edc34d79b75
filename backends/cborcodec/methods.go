package cborcodec

import (
	"errors"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalCBOR") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalCBOR") },
	},
}

type (
	marshaler   interface{ MarshalCBOR() ([]byte, error) }
	unmarshaler interface{ UnmarshalCBOR([]byte) error }
)

func bindMethods(t reflect.Type) (c foreign.Coding) {
	c.TakesNull = foreign.Implements[unmarshaler](t)
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u unmarshaler) error {
		data, err := packed.RawValue(f, &syntax, backend{}.Encode)
		if err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalCBOR(data))
	})
	if t.Name() == "Tag" && strings.Contains(t.PkgPath(), "fxamacker/cbor") {
		c.Decode = func(f *foreign.Input, tag any) error { return decodeTag(f, reflect.ValueOf(tag).Elem()) }
	}
	foreign.EncodeBy(&c, t, func(m marshaler) (any, error) {
		data, err := m.MarshalCBOR()
		if err == nil && !packed.IsOneValue(data, &syntax) {
			err = errors.New("the result of MarshalCBOR is not one data item")
		}
		return rawItem{data}, err
	})
	return c
}

// decodeTag fills a cbor.Tag, which has a method only for writing.
func decodeTag(f *foreign.Input, tag reflect.Value) error {
	data, err := packed.RawValue(f, &syntax, backend{}.Encode)
	if err != nil {
		return err
	}
	r := reader{packed.Input{B: new(storage.Builder), Data: data}}
	h, err := r.head()
	if err != nil || h.major != majorTag {
		return errors.New("expected a tag")
	}
	tag.FieldByName("Number").SetUint(h.arg)
	fill := func(b *storage.Builder) error { return backend{}.Parse(r.Rest(), b) }
	return f.Load(len(r.Rest()), fill, tag.FieldByName("Content").Addr().Interface())
}

// A rawItem is the result of a MarshalCBOR. It is written as it is, with its tags.
type rawItem struct{ Data []byte }

func (rawItem) Kind() storage.Kind { return storage.KindBytes }
func (rawItem) Opaque()            {}

func (r rawItem) Unbox(storage.Kind) (storage.Scalar, error) { return storage.BytesScalar(r.Data), nil }

// Parse lets the encoder look into the value, as it must for a key or an embedded struct.
func (r rawItem) Parse(b *storage.Builder) error { return backend{}.Parse(r.Data, b) }
