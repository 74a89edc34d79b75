package codable

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// The engine stands below this package, so it cannot name the public interfaces. It
// is given them here, along with the functions that call their methods.
func init() {
	shape.Register(shape.PublicTypes{
		Decodable:   reflect.TypeFor[Decodable](),
		Encodable:   reflect.TypeFor[Encodable](),
		Validatable: reflect.TypeFor[Validatable](),
		Customized:  reflect.TypeFor[Customized](),
		Value:       reflect.TypeFor[Value](),
		Optional:    reflect.TypeFor[Optional[int]](),

		StatesByStructure: options.StatesByStructure,
	})
	decode.CallDecodeFrom = func(v any, f *decode.Frame) error { return v.(Decodable).DecodeFrom((*decoder)(f)) }
	encode.CallEncodeTo = func(v any, out *encode.Output) error { return v.(Encodable).EncodeTo((*encoder)(out)) }
	check.CallValidateDecoded = func(v any, r *check.Reporter) error { return v.(Validatable).ValidateDecoded((*validator)(r)) }
	options.CallCodingOptions = func(v any) (changes []options.Change) {
		for _, o := range v.(Customized).CodingOptions() {
			changes = append(changes, o.change)
		}
		return changes
	}
}
