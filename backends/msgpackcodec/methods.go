package msgpackcodec

import (
	"errors"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// DecodeMsgpack and EncodeMsgpack take an argument that only their own library can make. So they
// are looked up only to be refused.
var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMsgpack") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("DecodeMsgpack") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalMsgpack") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("EncodeMsgpack") },
	},
}

type (
	marshaler   interface{ MarshalMsgpack() ([]byte, error) }
	unmarshaler interface{ UnmarshalMsgpack([]byte) error }
)

func bindMethods(t reflect.Type) (c foreign.Coding) {
	if t.Name() == "RawMessage" && t.Kind() == reflect.Slice && strings.Contains(t.PkgPath(), "vmihailenco/msgpack") {
		return foreign.Coding{Decode: decodeRawMessage, Encode: encodeRawMessage}
	}
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u unmarshaler) error {
		data, err := packed.RawValue(f, &syntax, backend{}.Encode)
		if err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalMsgpack(data))
	})
	foreign.EncodeBy(&c, t, func(m marshaler) (any, error) { return checked(m.MarshalMsgpack()) })
	return c
}

func decodeRawMessage(f *foreign.Input, dst any) error {
	data, err := packed.RawValue(f, &syntax, backend{}.Encode)
	reflect.ValueOf(dst).Elem().SetBytes(data)
	return err
}

func encodeRawMessage(src any) (any, error) {
	if data := reflect.ValueOf(src).Elem().Bytes(); len(data) > 0 {
		return checked(data, nil)
	}
	return nil, nil
}

// A rawValue is the result of a MarshalMsgpack. It is written as it is.
type rawValue struct{ Data []byte }

func checked(data []byte, err error) (rawValue, error) {
	if err == nil && !packed.IsOneValue(data, &syntax) {
		err = errors.New("the encoding that the type gives is not one MessagePack value")
	}
	return rawValue{data}, err
}

func (rawValue) Kind() storage.Kind { return storage.KindBytes }
func (rawValue) Opaque()            {}

func (r rawValue) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.BytesScalar(r.Data), nil
}

// Parse lets the encoder look into the value, as it must for a key or an embedded struct.
func (r rawValue) Parse(b *storage.Builder) error { return backend{}.Parse(r.Data, b) }
