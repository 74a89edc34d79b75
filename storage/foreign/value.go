package foreign

import (
	"iter"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A Value is one that omitempty may leave out.
type Value struct {
	// Go is addressable. It is invalid for a field that lies behind a nil embedded pointer.
	Go reflect.Value
	t  *model.Type
}

func valueAt(t *model.Type, p mem.Ptr) Value {
	if p == nil {
		return Value{t: t}
	}
	return Value{reflect.NewAt(t.GoType, p).Elem(), t}
}

// HasMethod reports whether a [Coding] writes the value.
func (v Value) HasMethod() bool { return v.t.Methods.Has(model.ForeignEncode) }

// HasFields reports whether the value is a struct that is written by its fields.
func (v Value) HasFields() bool {
	return v.t.Struct() != nil && !v.t.Methods.Has(model.EncodingMethods)
}

// IsTuple reports whether those fields are written as a list.
func (v Value) IsTuple() bool { return v.t.Kind == model.Tuple }

// Fields yields the fields that are coded, with those of embedded structs, and whether each has omitempty.
func (v Value) Fields() iter.Seq2[Value, bool] {
	return func(yield func(field Value, omitEmpty bool) bool) {
		for i, s := 0, v.t.Struct(); s != nil && i < len(s.Fields); i++ {
			if f := &s.Fields[i]; !yield(valueAt(f.Type, f.Find(v.Go.Addr().UnsafePointer())), f.OmitEmpty) {
				return
			}
		}
	}
}
