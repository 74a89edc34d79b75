package codable

import (
	"context"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
)

// Decode decodes the value into what dst points to, with the options of the
// call that made it and then opts.
func (v Value) Decode(dst any, opts ...Option) error {
	if err := v.Err(); err != nil {
		return err
	}
	if c := v.content.Scope; len(opts) > 0 || c.Start != nil || c.Patch || c.Context.Done() != nil {
		// These were about the call that made the Value, and are over.
		later := c.Config()
		later.Start, later.Patch, later.Context = nil, false, context.WithoutCancel(c.Context)
		if model.Apply(&later, opts...); later.Err() != nil {
			return later.Err()
		}
		v.content.Scope = later.Scope()
	}
	return decode.Value(v.content, dst)
}

// As returns the value as a T.
func As[T any](v Value, opts ...Option) (T, error) {
	var result, zero T
	if err := v.Decode(&result, opts...); err != nil {
		return zero, err
	}
	return result, nil
}

// AsString returns a string's value.
func (v Value) AsString() (string, error) { return As[string](v) }

// AsInt returns a number's value, if it is an int64 exactly.
func (v Value) AsInt() (int64, error) { return As[int64](v) }

// AsFloat returns a number's value.
func (v Value) AsFloat() (float64, error) { return As[float64](v) }

// AsBool returns a bool's value.
func (v Value) AsBool() (bool, error) { return As[bool](v) }

// StringOr is [Value.AsString] with fallback for any error.
func (v Value) StringOr(fallback string) string { return or(v, fallback) }

// IntOr is [Value.AsInt] with fallback for any error.
func (v Value) IntOr(fallback int64) int64 { return or(v, fallback) }

// FloatOr is [Value.AsFloat] with fallback for any error.
func (v Value) FloatOr(fallback float64) float64 { return or(v, fallback) }

// BoolOr is [Value.AsBool] with fallback for any error.
func (v Value) BoolOr(fallback bool) bool { return or(v, fallback) }

func or[T any](v Value, fallback T) T {
	if result, err := As[T](v); err == nil && v.Kind() != KindNull {
		return result
	}
	return fallback
}
