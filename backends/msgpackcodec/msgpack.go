// Package msgpackcodec reads and writes MessagePack with package codable.
//
// Its struct tag is msgpack. The option as_array, on a field _msgpack, makes a struct an array.
// The position of an error is a byte offset.
//
// # Reading
//
// The input is one value. [Stream] reads values that follow each other.
//
//	MessagePack         Kind     Into an any
//	int, uint           number   int64 or uint64
//	float 32, float 64  number   float64
//	str                 string   string
//	bin                 bytes    []byte
//	timestamp           time     time.Time, in UTC
//	other extension     bytes    Extension
//	bool                bool     bool
//	nil                 null     nil
//	array               array    []any
//	map                 object   map[string]any
//
// A str must be UTF-8. A []byte gets its bytes, unless it is given a format such as base64.
//
// An integer key fills an integer key of a Go map, and is
// its decimal text to a struct or a map of strings. So 1 and "1" in one map are
// duplicates. A key that is a bin of UTF-8, a float, a bool or nil is read as
// text, such as 1.5, true or null. Any other key is refused.
//
// # Writing
//
// Integers, strings and containers take their shortest form, and a float keeps
// its width. Fields keep their order. The keys of an integer map are integers.
// A time is a timestamp, which keeps its nanoseconds but not its zone.
//
// An integer beyond 64 bits, or a number with more digits than a float64
// holds, is a [codable.ErrUnsupported].
//
// # Types that were written for vmihailenco/msgpack
//
// MarshalMsgpack and UnmarshalMsgpack are called, and that library's RawMessage works.
// EncodeMsgpack and DecodeMsgpack cannot be called without the library, so a type that has
// only those needs a [codable.EncodeFunc] and a [codable.DecodeFunc], or [codable.ByStructure].
// [LikeVmihailenco] also follows the library in its other rules.
package msgpackcodec

import (
	"sync"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

var codec = codable.New(backend{})

// Backend returns the MessagePack backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as MessagePack.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

type backend struct{}

func (backend) Name() string { return "msgpack" }

// Defaults lets a str fill a []byte, because MessagePack had no bin at first, and some
// libraries still write bytes as a str.
func (backend) Defaults() []codable.Option {
	return []codable.Option{methods.Option(), foreign.Policies(policy.Types{}, policy.Values{StringsFillBytes: true})}
}

func (backend) Parse(data []byte, b *storage.Builder) error { return syntax.Parse(data, b) }

var writers = sync.Pool{New: func() any { return newWriter() }}

func (backend) Encode(dst []byte, _ *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	defer w.Reset(nil) // the pool must not keep the output
	w.Reset(dst)
	if err := emit(w); err != nil {
		return nil, err
	}
	return w.Finish(), nil
}
