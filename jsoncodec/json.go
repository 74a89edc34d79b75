// Package jsoncodec reads and writes JSON (RFC 8259) with package codable.
//
//	team, err := jsoncodec.Decode[Team](data)
//	data, err = jsoncodec.Marshal(team)
//
// The whole input is validated, ignored members too. A UTF-8 or UTF-16
// byte-order mark is honoured. For comments and trailing commas, use
// backends/json5codec.
package jsoncodec

import (
	"io"

	"github.com/gocodable/gocodable/codable"
)

var codec = codable.New(backend{})

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Read decodes the one document in r into what dst points to. See
// [codable.Codec.Read].
func Read(r io.Reader, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Read(r, dst)
}

// Marshal returns v as JSON, without a final newline.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

// Append appends v to dst as JSON. On failure it returns dst.
func Append(dst []byte, v any, opts ...codable.Option) ([]byte, error) {
	return codec.With(opts...).Append(dst, v)
}

// Write writes v to w as JSON, without a final newline. See [codable.Codec.Write].
func Write(w io.Writer, v any, opts ...codable.Option) error { return codec.With(opts...).Write(w, v) }
