// Package cborcodec reads and writes CBOR (RFC 8949) with package codable.
//
// Its struct tag is cbor, with the options keyasint and toarray. The position
// of an error is a byte offset.
//
// # Reading
//
// The input is one data item, of definite or indefinite length. [Stream] reads a
// sequence of them.
//
//	CBOR                        Kind     Into an any
//	integer, bignum (tag 2, 3)  number   int64, uint64 or *big.Int
//	float of 16, 32 or 64 bits  number   float64
//	decimal fraction (tag 4)    number   float64; exact in a big.Rat
//	text string                 string   string
//	byte string                 bytes    []byte
//	time (tag 0, 1)             time     time.Time; in UTC for tag 1
//	false, true                 bool     bool
//	null, undefined             null     nil
//	other simple value          number   Simple
//	array                       array    []any
//	map                         object   map[string]any
//
// Any other tag stays on its content, as its number: "32" for a URI, or "24 32" for
// one tag around another. A [codable.Value] keeps it, and DecodeFrom can ask for it. For
// any other target it is a fault, unless the call has [codable.IgnoreTags]. Tag 55799 only
// says that the data is CBOR, and is dropped. References to strings and shared values (tags
// 25 and 29) are refused.
//
// An integer key fills an integer key of a Go map, and is its decimal text to
// a struct or a map of strings. So 1 and "1" in one map are duplicates. A key
// of any other type is read as its diagnostic notation, such as h'00ff' or
// [1, 2], and may take up to 4 KiB.
//
// # Writing
//
// Output is in the preferred serialization: definite lengths, and the shortest
// form that holds each integer and float exactly. Fields keep their order.
// The keys of an integer map and of keyasint fields are integers. A
// [codable.Value] keeps the type of a key that is a number, a simple value or a
// byte string of definite length. Any other key is written as text.
//
// A time has tag 0, which keeps its nanoseconds and its offset; its year must
// be from 0 to 9999. An integer beyond 64 bits is a bignum, and a number with
// more digits than a float64 holds is a decimal fraction. A [codable.Value]
// is written with the tags that it was read with.
//
// # Types that were written for fxamacker/cbor
//
// MarshalCBOR and UnmarshalCBOR are called, the latter also for a null, and that library's
// Tag, RawTag and RawMessage work. [LikeFxamacker] also follows it in its other rules.
package cborcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var codec = codable.New(backend{})

// Backend returns the CBOR backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as CBOR.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

type backend struct{}

func (backend) Name() string { return "cbor" }

func (backend) Defaults() []codable.Option { return []codable.Option{methods.Option()} }

func (backend) Parse(data []byte, b *storage.Builder) error { return syntax.Parse(data, b) }

func (b backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	return b.EncodeReusing(new(storage.Writer), dst, settings, emit)
}

// EncodeReusing is Encode for the engine, which keeps the writer from one call to the next.
func (backend) EncodeReusing(kept *storage.Writer, dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	w, ok := (*kept).(*writer)
	if !ok {
		w = newWriter()
		*kept = w
	}
	defer w.Reset(nil) // the engine must not keep the output
	w.Reset(dst)
	_, w.likeFxamacker = storage.Setting[fxamackerForms](settings)
	if err := emit(w); err != nil {
		return nil, err
	}
	return w.Finish(), nil
}
