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
		data, err := syntax.RawValue(f, backend{})
		if err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalCBOR(data))
	})
	if t.Name() == "Tag" && strings.Contains(t.PkgPath(), "fxamacker/cbor") {
		c.Decode = func(f *foreign.Input, tag any) error { return decodeTag(f, reflect.ValueOf(tag).Elem()) }
	}
	foreign.EncodeBy(&c, t, func(m marshaler) (any, error) { return syntax.Raw(m.MarshalCBOR()) })
	return c
}

// decodeTag fills a cbor.Tag, which has a method only for writing.
func decodeTag(f *foreign.Input, tag reflect.Value) error {
	data, err := syntax.RawValue(f, backend{})
	if err != nil {
		return err
	}
	r := packed.Reader{Input: packed.Input{B: new(storage.Builder), Data: data}, Syntax: &syntax}
	h, err := r.Head()
	if err != nil || h.Type != packed.Tag {
		return errors.New("expected a tag")
	}
	tag.FieldByName("Number").SetUint(h.Argument)
	fill := func(b *storage.Builder) error { return backend{}.Parse(r.Rest(), b) }
	return f.Load(len(r.Rest()), fill, tag.FieldByName("Content").Addr().Interface())
}
