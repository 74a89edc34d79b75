package codable

import (
	"errors"
	"reflect"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// DecodeFunc has f decode every T, for a type that you do not own. Inside f,
// d.SingleValue().Decode(dst) runs the decoding that f replaces.
//
// If T is an interface with methods, f also decodes each type whose pointer has them. *dst is then
// that pointer, for f to decode into. A function for the type itself comes first.
//
// As for DecodeFrom, a null reaches f only if T cannot be nil.
func DecodeFunc[T any](f func(d Decoder, dst *T) error) Option {
	if f == nil {
		return badOption(errors.New("DecodeFunc needs a function, not nil"))
	}
	call := func(frame *decode.Frame, p mem.Ptr) error { return f((*decoder)(frame), (*T)(p)) }
	return funcOption[T](model.ForDecoding, decode.Func(call))
}

// EncodeFunc has f encode every T, for a type that you do not own. Inside f,
// e.SingleValue().Encode(v) runs the encoding that f replaces.
func EncodeFunc[T any](f func(e Encoder, v T) error) Option {
	if f == nil {
		return badOption(errors.New("EncodeFunc needs a function, not nil"))
	}
	call := func(out *encode.Output, p mem.Ptr) error { return f((*encoder)(out), *(*T)(p)) }
	return funcOption[T](model.ForEncoding, encode.Func(call))
}

func funcOption[T any](purpose model.Purpose, f any) Option {
	given := &model.Func{GoType: reflect.TypeFor[T](), Purpose: purpose, Func: f}
	return option(func(c *model.Config) { c.AddFunc(given) })
}
