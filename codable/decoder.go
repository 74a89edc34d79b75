package codable

import (
	"context"

	"github.com/gocodable/gocodable/internal/decode"
)

// A Decodable type reads itself from a [Decoder], in any format. The method
// needs a pointer receiver.
//
// DecodeFrom should go on after a fault and return all of them, as errors.Join
// does. Faults keep their locations through %w and errors.Join; any other error
// becomes an [ErrDataCorrupted] at the value.
type Decodable interface {
	DecodeFrom(Decoder) error
}

// A Decoder stands at one value of the input, and offers three views of it.
// Any of them may be asked for, and more than once.
//
// A Decoder and its containers serve one goroutine, until the DecodeFrom that
// got them returns. To keep a value for later, decode it into a [Value].
type Decoder interface {
	// Kind returns what the value is.
	Kind() Kind
	// CodingPath returns the path to the value.
	CodingPath() Path
	// Position returns where the value starts.
	Position() Position
	// Tag returns the tag that the input gives the value, such as YAML's !Ref,
	// or "" if it has none. A tag that is not asked for is a fault. See [IgnoreTags].
	Tag() string
	// Context returns the context that [WithContext] gave to the call.
	Context() context.Context

	// Keyed views the value as an object. Of the receiver's tags only the
	// constraints and enums count, and they are checked after DecodeFrom returns.
	Keyed() (KeyedContainer, error)
	// KeyedBy is Keyed with the tags of the struct that v points to. Its
	// Decode reads a field as [DecodeFields] would, with aliases, default,
	// format and all. A field goes by its name in the codable or json tag, or
	// else by its Go name; other keys are read as Keyed reads them. Unexported
	// fields count only if their Go names are given.
	KeyedBy(v any, unexported ...string) (KeyedContainer, error)
	// Unkeyed views the value as an array, from its first element.
	Unkeyed() (UnkeyedContainer, error)
	// SingleValue views the value as a whole.
	SingleValue() SingleValueContainer

	// Mismatch returns an [ErrTypeMismatch] at this value.
	Mismatch(want ...Kind) error
	// Errorf returns an [ErrDataCorrupted] at this value. It takes %w.
	Errorf(format string, args ...any) error

	frame() *decode.Frame
}

// A KeyedContainer reads the members of an object, in any order. Keys match
// exactly.
type KeyedContainer interface {
	// CodingPath returns the path to the object.
	CodingPath() Path
	// Keys returns the object's keys in document order, each once.
	Keys() []string
	// Contains reports whether the key is there, even with a null.
	Contains(key string) bool
	// Decode reads a member into what dst points to. The key is required,
	// unless dst points to an [Optional] or the call has [AllowMissing].
	Decode(key string, dst any) error
	// DecodeIfPresent treats dst as an optional field: an absent key leaves it
	// as it is, and so does a null that it cannot hold.
	DecodeIfPresent(key string, dst any) error
	// Nested returns a Decoder for a member.
	Nested(key string) (Decoder, error)
	// NestedKeyed views a member as an object.
	NestedKeyed(key string) (KeyedContainer, error)
	// NestedUnkeyed views a member as an array.
	NestedUnkeyed(key string) (UnkeyedContainer, error)
	// Errorf returns an [ErrDataCorrupted] at a member. It takes %w.
	Errorf(key, format string, args ...any) error

	frame() *decode.Frame
}

// An UnkeyedContainer reads the elements of an array in order. Each read moves
// on, even when it fails. Reading past the end is [ErrValueNotFound].
type UnkeyedContainer interface {
	// CodingPath returns the path to the array.
	CodingPath() Path
	// Len returns the number of elements.
	Len() int
	// Index returns the index of the next element.
	Index() int
	// More reports whether an element is left.
	More() bool
	// Decode reads the next element into what dst points to.
	Decode(dst any) error
	// Nested returns a Decoder for the next element: to look at it, to try
	// several types on it, or to skip it.
	Nested() (Decoder, error)
	// NestedKeyed views the next element as an object.
	NestedKeyed() (KeyedContainer, error)
	// NestedUnkeyed views the next element as an array.
	NestedUnkeyed() (UnkeyedContainer, error)
	// Errorf returns an [ErrDataCorrupted] at the element last read, or before
	// the first at the array. It takes %w.
	Errorf(format string, args ...any) error

	frame() *decode.Frame
}

// A SingleValueContainer reads a value as a whole, as often as needed.
type SingleValueContainer interface {
	// CodingPath returns the path to the value.
	CodingPath() Path
	// IsNull reports whether the value is null.
	IsNull() bool
	// Decode reads the value into what dst points to.
	Decode(dst any) error

	frame() *decode.Frame
}

// Get returns a member as a T, under the rules of [KeyedContainer.Decode]. The result
// is a new value, so even under [Patch] it must be there and be whole.
func Get[T any](c KeyedContainer, key string) (v T, err error) {
	if c == nil {
		return v, errNil
	}
	return decode.Get[T](c.frame(), key)
}

// DecodeFields decodes into dst as if its type had no methods. A DecodeFrom
// calls it on its own receiver, to add defaults or checks around the usual
// decoding.
func DecodeFields(d Decoder, dst any) error {
	if d == nil {
		return errNil
	}
	return d.frame().DecodeFields(dst)
}
