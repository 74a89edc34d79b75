// Package json5codec reads JSON5 with package codable, and so also JSON with
// comments and trailing commas, as in tsconfig.json and devcontainer.json.
//
//	config, err := json5codec.Decode[Config](data)
//
// Its struct tag is json.
//
// # Reading
//
// Beyond JSON, it takes all that JSON5 1.0 adds:
//
//   - line and block comments, and Unicode's spaces
//   - a comma after the last element or member
//   - keys without quotes, and strings in single quotes
//   - JavaScript's escapes, and a backslash that continues a string on the next line
//   - numbers such as 0xFF, +1, .5 and 5., and Infinity and NaN
//
// A backslash before a letter that names no escape is dropped, so 'C:\Users'
// needs two. Half of a surrogate pair is refused. Numbers are exact, hexadecimal
// ones too.
//
// The whole input is validated, ignored members too. A UTF-8 or UTF-16
// byte-order mark is honoured. A repeated key is a [codable.ErrDuplicateKey],
// unless [codable.LastKeyWins] asks for JavaScript's rule. A file that is empty
// or holds only comments is an empty object to a struct or map, and a
// [codable.ErrSyntax] to other targets.
//
// UnmarshalJSON receives its value as plain JSON. A type that also has
// UnmarshalText reads strings with that.
//
// # Writing
//
// The output is plain JSON, except that NaN, Infinity and -Infinity are written
// rather than refused. Comments are not kept, not even by a [codable.Value].
package json5codec

import (
	"github.com/gocodable/gocodable/codable"
)

var codec = codable.New(backend{})

// Backend returns the JSON5 backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "json5" }
func (backend) Tag() string  { return "json" }

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as JSON5, without a final newline.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }
