package codable

import (
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// The engine stands below this package, so it cannot name the interfaces that users' methods take.
// Each Codec gives it a caller, which calls those methods with the right view of the engine's state.
type caller struct{}

func (caller) DecodeFrom(v any, f *decode.Frame) error {
	return v.(Decodable).DecodeFrom((*decoder)(f))
}

func (caller) EncodeTo(v any, out *encode.Output) error {
	return v.(Encodable).EncodeTo((*encoder)(out))
}

func (caller) ValidateDecoded(v any, r *check.Reporter) error {
	return v.(Validatable).ValidateDecoded((*validator)(r))
}

func (caller) CodingOptions(v any) (options []model.Option) {
	for _, o := range v.(Customized).CodingOptions() {
		options = append(options, model.Option(o))
	}
	return options
}

// Decode lets the encoder, which does not import the decoder, read a value back.
func (caller) Decode(call *model.Call, doc *storage.Document, t *model.Type, p mem.Ptr) error {
	return decode.Document(call, doc, t, p)
}
