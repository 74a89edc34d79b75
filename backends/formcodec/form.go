package formcodec

import (
	"net/url"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var codec = codable.New(backend{})

// Backend returns the backend for query strings and form bodies, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "form" }

func (backend) UntypedRules() codable.UntypedRules {
	return codable.UntypedRules{SingleIsList: true, EmptyIsAbsent: true, AbsentIsFalse: true}
}

// Defaults has the limit that net/http sets for the body of a form.
func (backend) Defaults() []codable.Option { return []codable.Option{codable.MaxSize(10 << 20)} }

// Decode returns the T that a query string or form body holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as a query string, without a question mark.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

// DecodeValues is [Decode] for a form that has been parsed.
func DecodeValues[T any](values url.Values, opts ...codable.Option) (T, error) {
	var v, zero T
	if err := UnmarshalValues(values, &v, opts...); err != nil {
		return zero, err
	}
	return v, nil
}

// UnmarshalValues is [Unmarshal] for a form that has been parsed. It takes the keys in
// sorted order, so the same values always give the same faults.
func UnmarshalValues(values url.Values, dst any, opts ...codable.Option) error {
	t := trees.Get().(*tree)
	size := t.sortKeys(values)
	err := codec.With(opts...).Load(size, func(b *storage.Builder) error { return t.readValues(values, b) }, dst)
	t.release()
	return err
}

// MarshalValues returns v as [url.Values].
func MarshalValues(v any, opts ...codable.Option) (url.Values, error) {
	c := codec.With(opts...)
	settings, err := c.Settings()
	if err != nil {
		return nil, err
	}
	values := url.Values{}
	err = flatten(&settings, func(w storage.Writer) error { return c.Emit(w, v) }, func(key []byte, value string) {
		name := string(key)
		values[name] = append(values[name], strings.Clone(value))
	}, func(b *storage.Builder) error { return backend{}.Parse([]byte(values.Encode()), b) })
	if err != nil {
		return nil, c.HideSecrets(v, err)
	}
	return values, nil
}
