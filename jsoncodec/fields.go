package jsoncodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/access"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/storage"
)

// UnmarshalFields is [Unmarshal] for the body of an UnmarshalJSON method, so that a
// type keeps its rules under a framework that calls encoding/json:
//
//	func (u *User) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, u) }
//
// It does not call the coding methods of what dst points to, which would never end.
// The type's tags, constraints, CodingOptions and ValidateDecoded all hold, as do the
// methods of its fields. A null is a fault for a struct, as it is in Unmarshal.
//
// When this library is the one that calls UnmarshalJSON, ValidateDecoded still runs
// once, and faults get their paths and lines in the whole input. Of the options of
// that outer call, only the context reaches the fields.
func UnmarshalFields(data []byte, dst any, opts ...codable.Option) error {
	parse := func(b *storage.Builder) error { return backend{}.Parse(data, b) }
	return decode.LoadFields(access.Config(codec.With(opts...)), len(data), parse, dst)
}

// MarshalFields is [Marshal] for the body of a MarshalJSON method. It does not call
// the coding methods of v. See [UnmarshalFields].
//
//	func (u User) MarshalJSON() ([]byte, error) { return jsoncodec.MarshalFields(u) }
func MarshalFields(v any, opts ...codable.Option) ([]byte, error) {
	return encode.MarshalFields(access.Config(codec.With(opts...)), backend{}, v)
}
