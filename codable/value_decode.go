package codable

import "context"

func (v Value) decoding(c *config) *decoding {
	s := newDecoding(c)
	s.doc, s.frozen = v.doc, true
	s.standstill.node, s.standstill.calls = v.node, v.standstill
	return s
}

// Decode decodes the value into what dst points to, with the options of the
// call that made it and then opts.
func (v Value) Decode(dst any, opts ...Option) error {
	if err := v.Err(); err != nil {
		return err
	}
	c := v.config
	if len(opts) > 0 || c.Start != nil || c.Context.Done() != nil {
		later := *c
		later.Start, later.Context = nil, context.WithoutCancel(c.Context)
		if later.apply(opts); later.err != nil {
			return later.err
		}
		c = &later
	}
	s := v.decoding(c)
	if pl, p, ok := s.target(dst, false); ok {
		s.run(pl, v.node, c.Start, p)
	}
	return s.finish()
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
