package codable

import (
	"cmp"
	"fmt"
	"iter"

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

// Tag returns the tag that the input gave the value, such as YAML's !Ref, or ""
// if it has none. A format that has tags writes it back.
func (v Value) Tag() string {
	if v.Err() != nil {
		return ""
	}
	return v.doc.Tag(v.node)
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
	if err = cmp.Or(v.Err(), err); err != nil {
		return Value{err: err}
	}
	s := v.decoding(v.config)
	n, _ := s.reach(v.node, path)
	if err := s.finish(); err != nil {
		return Value{err: err}
	}
	return v.at(n)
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
