package codable

import (
	"context"

	"github.com/gocodable/gocodable/internal/encode"
)

// An Encodable type writes itself to an [Encoder], in any format. The receiver
// may be a value or a pointer.
type Encodable interface {
	EncodeTo(Encoder) error
}

// A Codable type both reads and writes itself.
type Codable interface {
	Decodable
	Encodable
}

// An Encoder takes one value, through exactly one of its three containers.
// Output is written in the order of the calls, and brackets close by
// themselves, so it cannot be malformed.
//
// The first error ends the encoding: every later call returns it, and so does
// the whole call even if EncodeTo does not. Misuse, such as two kinds of
// container, a repeated key or no value at all, is such an error.
//
// An Encoder and its containers serve one goroutine, until the EncodeTo or
// callback that got them returns.
type Encoder interface {
	// CodingPath returns the path to the value.
	CodingPath() Path
	// Context returns the context that [WithContext] gave to the call.
	Context() context.Context

	// Keyed makes the value an object. Asking again goes on with the same one.
	Keyed() (KeyedEncodingContainer, error)
	// KeyedBy is Keyed with the tags of the struct that v points to. Given a
	// field's name and address, its Encode writes the field as [EncodeFields]
	// would. See [Decoder] for the names.
	KeyedBy(v any, unexported ...string) (KeyedEncodingContainer, error)
	// Unkeyed makes the value an array. Asking again goes on with the same one.
	Unkeyed() (UnkeyedEncodingContainer, error)
	// SingleValue takes the value as a whole.
	SingleValue() SingleValueEncodingContainer

	// Errorf returns an [EncodingError] at this value. It takes %w.
	Errorf(format string, args ...any) error

	output() *encode.Output
}

// A KeyedEncodingContainer writes the members of an object.
type KeyedEncodingContainer interface {
	// CodingPath returns the path to the object.
	CodingPath() Path
	// Encode writes a member. An absent [Optional] is left out.
	Encode(key string, v any) error
	// EncodeIfPresent also leaves out a nil pointer, slice, map or interface.
	EncodeIfPresent(key string, v any) error
	// Nested has write encode a member.
	Nested(key string, write func(Encoder) error) error
	// NestedKeyed has write fill a member that is an object.
	NestedKeyed(key string, write func(KeyedEncodingContainer) error) error
	// NestedUnkeyed has write fill a member that is an array.
	NestedUnkeyed(key string, write func(UnkeyedEncodingContainer) error) error

	output() *encode.Output
}

// An UnkeyedEncodingContainer writes the elements of an array.
type UnkeyedEncodingContainer interface {
	// CodingPath returns the path to the array.
	CodingPath() Path
	// Len returns the number of elements so far.
	Len() int
	// Encode writes the next element.
	Encode(v any) error
	// Nested has write encode the next element.
	Nested(write func(Encoder) error) error
	// NestedKeyed has write fill an element that is an object.
	NestedKeyed(write func(KeyedEncodingContainer) error) error
	// NestedUnkeyed has write fill an element that is an array.
	NestedUnkeyed(write func(UnkeyedEncodingContainer) error) error

	output() *encode.Output
}

// A SingleValueEncodingContainer writes a value as a whole, once.
type SingleValueEncodingContainer interface {
	// CodingPath returns the path to the value.
	CodingPath() Path
	// Encode writes the value. A nil is null.
	Encode(v any) error

	output() *encode.Output
}

// EncodeFields encodes v as if its type had no methods. An EncodeTo calls it on
// its own receiver. For a struct, [Encoder.Keyed] can add members before and
// after.
func EncodeFields(e Encoder, v any) error {
	if e == nil {
		return errNil
	}
	return e.output().EncodeFields(v)
}
