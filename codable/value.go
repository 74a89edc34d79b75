package codable

import (
	"context"
	stderrors "errors"
	"fmt"
	"iter"

	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Value is data of any shape, from any format. It is immutable, and safe to
// keep and share.
//
// As a field it defers decoding: [Value.Decode] later has the options of the
// call that made it, and its errors have the original paths and lines.
//
// A look-up or an edit that fails returns a Value that carries the error, and
// so does everything done to that one. The zero Value holds nothing; it is
// written as null.
type Value struct {
	doc    *storage.Document
	node   int
	config *config
	err    error
	// standstill carries the count of calls at one value over into Decode.
	standstill int
}

// ValueOf returns the Value that v encodes to.
func ValueOf(v any, opts ...Option) Value {
	c := newConfig(nil)
	c.apply(opts)
	return valueOf(&c, v)
}

func valueOf(c *config, v any) Value {
	if value, ok := v.(Value); ok && (value.doc != nil || value.err != nil) {
		return value
	}
	whole := *c
	whole.Start = nil
	doc, err := storage.Build(&c.Settings, func(w storage.Writer) error { return emit(&whole, w, v) })
	return Value{doc: doc, config: c, err: err}
}

func decodeValue(s *decoding, n int, p mem.Ptr) {
	v := Value{doc: s.doc, node: n, config: s.config}
	if n == s.standstill.node {
		v.standstill = s.standstill.calls
	}
	if !s.frozen {
		v.doc, v.node = s.extract(n), 0
	}
	*mem.At[Value](p) = v
}

// extract copies n out of the call's document. Repeated keys are judged now, so
// that a Value never has any.
func (s *decoding) extract(n int) *storage.Document {
	doc, repeats := s.doc, false
	for object, end := n, doc.Next(n); object < end; object++ {
		if !doc.Is(object, KindObject) || doc.Distinct(object) {
			continue
		}
		repeats = true
		for key := range doc.Members(object) {
			if first := doc.Find(object, string(doc.Text(key))).First; first != key && !s.lastKeyWins && !s.halted {
				s.duplicate(key, first)
			}
		}
	}
	if !repeats {
		return doc.Extract(n)
	}
	return Value{doc: doc, node: n, config: s.config}.rebuild(func(b *storage.Builder) error { return copyLastKeys(b, doc, n) }).doc
}

func encodeValue(e *encoding, p mem.Ptr) error {
	switch v := mem.At[Value](p); {
	case v.err != nil:
		return &EncodingError{Err: v.err}
	case v.doc == nil:
		return e.w.Null()
	default:
		return e.document(v.doc, v.node)
	}
}

var errZeroValue = ErrorList{{Kind: ErrValueNotFound, Detail: "the Value is zero"}}

// Err returns the error of the first look-up or edit that failed. For the zero
// Value it is an [ErrValueNotFound].
func (v Value) Err() error {
	if v.err == nil && v.doc == nil {
		return errZeroValue
	}
	return v.err
}

// Kind returns what the value is, or KindInvalid if it has an error.
func (v Value) Kind() Kind {
	switch {
	case v.Err() != nil:
		return KindInvalid
	case v.doc.IsBlank(v.node):
		return KindNull
	}
	return v.doc.Kind(v.node)
}

// CodingPath returns where the value lay in its document.
func (v Value) CodingPath() Path {
	if v.Err() != nil {
		return nil
	}
	return v.doc.Path(v.node)
}

// Position returns where the value stood in its input.
func (v Value) Position() Position {
	if v.Err() != nil {
		return Position{}
	}
	return v.doc.Position(v.node)
}

// Len returns the number of elements or members, and 0 for a scalar.
func (v Value) Len() int {
	if v.Kind() < KindArray {
		return 0
	}
	return v.doc.Len(v.node)
}

func (v Value) at(n int) Value { return Value{doc: v.doc, node: n, config: v.config} }

// Elements yields the elements of an array, and nothing for any other value.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() == KindArray {
			v.doc.Elements(v.node)(func(i, element int) bool { return yield(i, v.at(element)) })
		}
	}
}

// Members yields the members of an object in document order, and nothing for
// any other value.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() == KindObject {
			v.doc.Members(v.node)(func(key, value int) bool { return yield(string(v.doc.Text(key)), v.at(value)) })
		}
	}
}

// Get returns the value at a path, whose steps are strings for keys, ints for
// indexes, or Paths.
func (v Value) Get(steps ...any) Value {
	path, err := pathOf(steps)
	if err = firstOf(v.Err(), err); err != nil {
		return Value{err: err}
	}
	s := v.decoding(v.config)
	n, _ := s.reach(v.node, path)
	if err := s.finish(); err != nil {
		return Value{err: err}
	}
	return v.at(n)
}

func firstOf(err, other error) error {
	if err != nil {
		return err
	}
	return other
}

func pathOf(steps []any) (path Path, err error) {
	for _, step := range steps {
		switch step := step.(type) {
		case string:
			path = append(path, CodingKey{Name: step})
		case int:
			path = append(path, CodingKey{Index: step, IsIndex: true})
		case Path:
			path = append(path, step...)
		default:
			return nil, fmt.Errorf("codable: a step of a path is a string, an int or a Path, not %T", step)
		}
	}
	return path, nil
}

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

// String returns the value as JSON, or its error in angle brackets.
func (v Value) String() string {
	text, err := v.MarshalJSON()
	if err != nil {
		return "<" + err.Error() + ">"
	}
	return string(text)
}

// MarshalJSON serves encoding/json.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.err != nil {
		return nil, v.err
	}
	var w jsonevents.Writer
	if err := emit(plansFor("json").neutral, &w, v); err != nil {
		return nil, err
	}
	return w.Text(), nil
}

// UnmarshalJSON serves encoding/json. The Value has no positions.
func (v *Value) UnmarshalJSON(data []byte) error {
	c := plansFor("json").neutral
	doc, err := storage.Build(&c.Settings, func(w storage.Writer) error { return jsonevents.Replay(data, w) })
	if e, ok := stderrors.AsType[*EncodingError](err); ok {
		return ErrorList{{Kind: ErrDataCorrupted, Err: e.Err, Detail: e.Detail}}
	} else if err == nil {
		*v = Value{doc: doc, config: c}
	}
	return err
}
