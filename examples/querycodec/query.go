// Package querycodec is a backend for URL query strings, written with the
// public API alone. It is an example to copy, and may change.
//
// A key is a path, and a key that is repeated makes an array:
//
//	q=go&page.size=20&tag=a&tag=b&sort[0].by=name
//
// Values are text, and the target gives them their type. There is no null, and
// no empty array or object, so a field that may be one needs omitempty. A slice
// that may be given once needs oneormany.
package querycodec

import "github.com/gocodable/gocodable/codable"

var codec = codable.New(Backend())

// Backend returns the backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "query" }

// Decode returns the T that a query, without its "?", holds.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes a query into what dst points to.
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as a query.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }
