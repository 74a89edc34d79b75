// Package tomlcodec reads and writes TOML 1.1 with package codable.
//
//	config, err := tomlcodec.Decode[Config](data)
//	data, err = tomlcodec.Marshal(config)
//
// Its struct tag is toml.
//
// # Reading
//
// The whole input is validated, ignored tables too. A UTF-8 or UTF-16
// byte-order mark is honoured, although TOML itself allows only UTF-8. A CRLF in
// a multi-line string is read as LF. An empty document is an empty table.
//
// TOML forbids defining a key or table twice, so that is a
// [codable.ErrDuplicateKey] even with [codable.LastKeyWins]. An integer beyond
// int64 or a float beyond float64 is a [codable.ErrRange]. Arrays and inline
// tables nest at most 10,000 deep, whatever [codable.MaxDepth] allows.
//
// # Dates and times
//
// All four kinds are [codable.KindTime]. A string, or a type with
// UnmarshalText, gets them in the form of RFC 3339.
//
//	TOML                   in an any        in a time.Time
//	1979-05-27T07:32:00Z   time.Time        with its offset
//	1979-05-27T07:32:00    LocalDateTime    in time.Local
//	1979-05-27             LocalDate        the day's start in time.Local
//	07:32:00               LocalTime        on January 1 of year 0 in time.Local
//
// For another zone, decode a [LocalDateTime] or [LocalDate] and call its In
// method. A [codable.Value] keeps the kind, and other formats get the three
// local kinds as strings. Digits beyond nanoseconds are cut off. A leap second
// is refused, since a time.Time cannot hold one.
//
// # Writing
//
// A table's plain values come first and its sub-tables after them, each in
// field order. The output is also valid TOML 1.0. A long array has a line for
// each element, indented as [codable.Indent] says. Bytes are a base64 string, and
// a time.Time has its offset, unless a format makes it a string or number.
//
// TOML has no null. A nil slice or map is written as an empty one, and a field
// that is nil is left out if it would be read back as nil. These are a
// [codable.ErrUnsupported]: any other null, such as a nil pointer with a default
// or in a map, a number beyond int64 or float64, and a top value that is not a table.
//
// # Types that were written for other libraries
//
// These methods are called. [LikeGoTOML] also follows go-toml in its other rules.
//
//	UnmarshalTOML(value any) error    // github.com/BurntSushi/toml
//	UnmarshalTOML(text []byte) error  // github.com/pelletier/go-toml/v2
//	MarshalTOML() ([]byte, error)     // both
package tomlcodec

import "github.com/gocodable/gocodable/codable"

var codec = codable.New(backend{})

// Backend returns the TOML backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "toml" }

func (backend) Defaults() []codable.Option { return []codable.Option{methods.Option()} }

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as a TOML document.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }
