package msgpackcodec

import (
	"errors"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// DecodeMsgpack and EncodeMsgpack take an argument that only their own library can make. So they
// are looked up only to be refused.
var methods = &dialect.Format{
	Bind: bindMethods,
	Decoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMsgpack") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("DecodeMsgpack") },
	},
	Encoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalMsgpack") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("EncodeMsgpack") },
	},
}

type (
	marshaler   interface{ MarshalMsgpack() ([]byte, error) }
	unmarshaler interface{ UnmarshalMsgpack([]byte) error }
)

func bindMethods(t reflect.Type) (c model.ForeignCoding) {
	if t.Name() == "RawMessage" && t.Kind() == reflect.Slice && strings.Contains(t.PkgPath(), "vmihailenco/msgpack") {
		return model.ForeignCoding{Decode: decode.Func(decodeRawMessage), Encode: encode.Func(encodeRawMessage)}
	}
	dialect.DecodeBy(&c, t, func(f *decode.Frame, u unmarshaler) error {
		data, err := packed.RawValue(f, measure, backend{}.Encode)
		if err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalMsgpack(data))
	})
	dialect.EncodeBy(&c, t, func(m marshaler) (any, error) { return checked(m.MarshalMsgpack()) })
	return c
}

func decodeRawMessage(f *decode.Frame, p mem.Ptr) (err error) {
	*mem.At[[]byte](p), err = packed.RawValue(f, measure, backend{}.Encode)
	return err
}

func encodeRawMessage(out *encode.Output, p mem.Ptr) error {
	data := *mem.At[[]byte](p)
	if len(data) == 0 {
		return out.Encode(nil)
	}
	value, err := checked(data, nil)
	if err != nil {
		return err
	}
	return out.Encode(value)
}

// A rawValue is the result of a MarshalMsgpack. It is written as it is.
type rawValue struct{ Data []byte }

func checked(data []byte, err error) (rawValue, error) {
	if err == nil && !packed.IsOneValue(data, measure) {
		err = errors.New("the encoding that the type gives is not one MessagePack value")
	}
	return rawValue{data}, err
}

func (rawValue) Kind() storage.Kind { return storage.KindBytes }
func (rawValue) Opaque()            {}

func (r rawValue) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.BytesScalar(r.Data), nil
}

// Parse implements encode.Encoded.
func (r rawValue) Parse(b *storage.Builder) error { return backend{}.Parse(r.Data, b) }
