// Package anycodec decodes from and encodes to Go values that are already in
// memory, such as the map[string]any of another parser or a plug-in.
//
//	server, err := anycodec.Decode[Server](settings["server"])
//	plain, err := anycodec.Marshal(server)
//
// Its own struct tag is mapstructure, with squash, remain and omitempty, and
// UnmarshalMapstructure is called. Unlike that library
// it requires keys and converts nothing, unless it is given
// [codable.AllowMissing] or [codable.Coerce]. [LikeMapstructure] follows its rules.
//
// # Sources
//
// Maps, slices, arrays, pointers and scalars may be of any type. A map's keys
// are numbers, bools or whatever [Marshal] can write as a key, also inside an any. A
// struct, or a type with methods, is read as what it encodes to, so a
// time.Duration is text such as 1m30s, also to a target of type any.
//
// A source that is a nil map is like an empty file: a struct gets its defaults.
//
// Numbers are exact: the float64 8080 fills an int, and 1.5 or an int64 that is
// too large gives [codable.ErrRange]. The result shares no memory with the source.
//
// A map is read in the order of its keys' text, so errors always come in one
// order. They have paths, but no positions.
//
// # Results of Marshal
//
// They hold map[string]any, []any, string, bool, int64 (uint64, then *big.Int,
// when larger), float64, []byte, time.Time and nil. A backend's own scalar, such
// as a tomlcodec.LocalDate, stays as it is.
//
// # Limits
//
// The whole source is checked, ignored members too. A function, a channel, a
// cycle or a string that is not UTF-8 is refused.
//
// Decoding and [Marshal] work on a copy, which takes 16 bytes for each key and
// value plus their text. What is referred to twice is copied twice. A source has no size
// in bytes, so [codable.MaxMemory] is 256 MiB by default: a few million keys and values.
package anycodec

import (
	"cmp"
	"errors"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var codec = codable.New(backend{}, codable.MaxMemory(256<<20), methods.Option())

// backend is not exported, as a Codec could give it only bytes.
type backend struct{}

func (backend) Name() string { return "any" }
func (backend) Tag() string  { return "mapstructure" }

func (backend) Parse([]byte, *storage.Builder) error { return errors.ErrUnsupported }

// Decode returns the T that src holds, or the zero T and an error.
func Decode[T any](src any, opts ...codable.Option) (T, error) {
	var v, zero T
	if err := Unmarshal(src, &v, opts...); err != nil {
		return zero, err
	}
	return v, nil
}

// Unmarshal decodes src into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(src, dst any, opts ...codable.Option) error {
	c := codec.With(opts...)
	return load(c, func(b *storage.Builder) error { return read(c, src, b) }, dst)
}

// Marshal returns v as plain maps, slices and scalars.
func Marshal(v any, opts ...codable.Option) (any, error) {
	c := codec.With(opts...)
	plain, err := collect(c, func(w storage.Writer) error { return c.Emit(w, v) })
	return plain, c.HideSecrets(v, err)
}

// load decodes what fill writes. An error of fill that is not about the data,
// such as a bad tag, is returned as it is.
func load(c *codable.Codec, fill func(*storage.Builder) error, dst any) error {
	var fillErr error
	err := c.Load(-1, func(b *storage.Builder) error {
		b.KeepTags() // decoding judges them
		fillErr = fill(b)
		return fillErr
	}, dst)
	if fillErr != nil && codable.Errors(fillErr) == nil {
		return fillErr
	}
	return err
}

// collect returns what emit writes, as an any receives it.
func collect(c *codable.Codec, emit func(storage.Writer) error) (result any, err error) {
	err = load(c.With(codable.StartAt("")), func(b *storage.Builder) error { return emit(resultWriter{b}) }, &result)
	if faults := codable.Errors(err); faults != nil { // such as a number that no float64 holds
		err = &codable.EncodingError{Path: faults[0].Path, Err: cmp.Or[error](faults[0].Err, faults[0].Kind), Detail: faults[0].Detail}
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// A resultWriter refuses the numbers that the float64 in a result would round.
type resultWriter struct{ *storage.Builder }

func (resultWriter) Lacks() storage.Lacks { return storage.LacksDecimals }

func (w resultWriter) Number(literal string) error {
	if number, _ := storage.NumberScalar(literal); number.IsInteger() {
		return w.Builder.Number(literal)
	}
	return packed.Number(w, literal, "Go")
}
