package msgpackcodec

import (
	"reflect"
	"strings"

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
		data, err := syntax.RawValue(f, backend{})
		if err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalMsgpack(data))
	})
	foreign.EncodeBy(&c, t, func(m marshaler) (any, error) { return syntax.Raw(m.MarshalMsgpack()) })
	return c
}

func decodeRawMessage(f *foreign.Input, dst any) error {
	data, err := syntax.RawValue(f, backend{})
	reflect.ValueOf(dst).Elem().SetBytes(data)
	return err
}

func encodeRawMessage(src any) (any, error) {
	if data := reflect.ValueOf(src).Elem().Bytes(); len(data) > 0 {
		return syntax.Raw(data, nil)
	}
	return nil, nil
}
