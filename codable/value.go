package codable

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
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
	content model.Datum // the only field, so that the engine can read and write it in place
}

// ValueOf returns the Value that v encodes to. It takes time linear in the size of v.
// A Value has no tags, so to hide secret fields, give [RedactSecrets] to ValueOf itself.
func ValueOf(v any, opts ...Option) Value {
	c := withoutBackend("json", opts).config()
	if c.Err() != nil {
		return failedValue(c.Err())
	}
	return valueOf(c.Scope(), v)
}

func valueOf(options model.Scope, v any) Value {
	if value, ok := v.(Value); ok && !value.isZero() {
		return value
	}
	whole := options.Config()
	whole.Start = nil
	doc, err := storage.Build(&options.Settings, func(w storage.Writer) error {
		w.(*storage.Builder).KeepTags()
		return encode.Emit(&whole, w, v)
	})
	return Value{model.Datum{Doc: doc, Scope: options, Err: err}}
}

func failedValue(err error) Value { return Value{model.Datum{Err: err}} }

func (v Value) isZero() bool    { return v.content.Doc == nil && v.content.Err == nil }
func (v Value) node() tree.Node { return tree.Node{Doc: v.content.Doc, N: v.content.Node} }

var errZeroValue = ErrorList{{Kind: ErrValueNotFound, Detail: "the Value is zero"}}

// Err returns the error of the first look-up or edit that failed. For the zero
// Value it is an [ErrValueNotFound].
func (v Value) Err() error {
	if v.isZero() {
		return errZeroValue
	}
	return v.content.Err
}

// Kind returns what the value is, or KindInvalid if it has an error.
func (v Value) Kind() Kind {
	if v.Err() != nil {
		return KindInvalid
	}
	return v.node().Kind()
}

// CodingPath returns where the value lay in its document.
func (v Value) CodingPath() Path {
	if v.Err() != nil {
		return nil
	}
	return v.content.Doc.Path(v.content.Node)
}

// Position returns where the value stood in its input.
func (v Value) Position() Position {
	if v.Err() != nil {
		return Position{}
	}
	return v.content.Doc.Position(v.content.Node)
}

// Tag returns the tag that the input gave the value, such as "!Ref" in YAML or "32" in
// CBOR, or "" if it has none. That format writes it back. To write the value in another,
// or to decode it into a type that cannot keep the tag, takes [IgnoreTags].
func (v Value) Tag() string {
	if v.Err() != nil {
		return ""
	}
	return v.content.Doc.Tag(v.content.Node)
}

// Len returns the number of elements or members, and 0 for a scalar.
func (v Value) Len() int {
	if v.Kind() < KindArray {
		return 0
	}
	return v.content.Doc.Len(v.content.Node)
}

func (v Value) at(n int) Value {
	return Value{model.Datum{Doc: v.content.Doc, Node: n, Scope: v.content.Scope}}
}

// Elements yields the elements of an array, and nothing for any other value.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() == KindArray {
			v.content.Doc.Elements(v.content.Node)(func(i, element int) bool { return yield(i, v.at(element)) })
		}
	}
}

// Members yields the members of an object in document order, and nothing for
// any other value.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() == KindObject {
			v.content.Doc.Members(v.content.Node)(func(key, value int) bool { return yield(string(v.content.Doc.Text(key)), v.at(value)) })
		}
	}
}

// Get returns the value at a path, whose steps are strings for keys, ints for
// indexes, or Paths.
func (v Value) Get(steps ...any) Value {
	path, err := pathOf(steps)
	if err = cmp.Or(v.Err(), err); err != nil {
		return failedValue(err)
	}
	n, err := decode.Lookup(v.content, path)
	if err != nil {
		return failedValue(err)
	}
	return v.at(n)
}

// Equal reports whether two values hold the same data. The order of members
// does not count, nor how a number is written. A Value with an error equals
// nothing; two zero Values are equal.
func (v Value) Equal(w Value) bool {
	return v.content.Err == nil && w.content.Err == nil && tree.Equal(v.node(), w.node())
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
