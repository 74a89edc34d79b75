// Package dialect holds what the backends share to call the methods that types have for
// another library, and to act as that library does.
package dialect

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// DecodeBy gives t the decoder call, if *t implements I and c has none yet. So a
// backend names its methods in order of rank.
func DecodeBy[I any](c *model.ForeignCoding, t reflect.Type, call func(*decode.Frame, I) error) {
	if c.Decode == nil && Implements[I](t) {
		c.Decode = decode.Func(func(f *decode.Frame, p mem.Ptr) error { return call(f, reflect.NewAt(t, p).Interface().(I)) })
	}
}

// EncodeBy is [DecodeBy] for the encoder. The method returns what is to be encoded
// in the place of its receiver.
func EncodeBy[I any](c *model.ForeignCoding, t reflect.Type, method func(I) (any, error)) {
	if c.Encode != nil || !Implements[I](t) {
		return
	}
	c.Encode = encode.Func(func(out *encode.Output, p mem.Ptr) error {
		v, err := method(reflect.NewAt(t, p).Interface().(I))
		if err != nil {
			return err
		}
		return out.Encode(v)
	})
}

// Implements reports whether *t implements the interface I.
func Implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// IntIfFits returns an int64 as an int, and any other value as it is.
func IntIfFits(v any) any {
	if i, ok := v.(int64); ok && int64(int(i)) == i {
		return int(i)
	}
	return v
}

// A Retyping is a library's choice of Go types for what an any gets.
type Retyping struct {
	// Scalar returns the library's value for v, which was read from key or value n.
	Scalar func(v any, doc *storage.Document, n int) any
	// HasAnyKeys reports whether object n becomes a map[any]any. If it is nil, none does.
	HasAnyKeys func(doc *storage.Document, n int) bool
}

// Apply is a model.Library's Retype.
func (r Retyping) Apply(v any, doc *storage.Document, n int) any {
	switch v := v.(type) {
	case []any:
		for i, element := range doc.Elements(n) {
			v[i] = r.Apply(v[i], doc, element)
		}
		return v
	case map[string]any:
		return r.applyToMembers(v, doc, n)
	}
	return r.Scalar(v, doc, n)
}

func (r Retyping) applyToMembers(members map[string]any, doc *storage.Document, n int) any {
	var byAnyKey map[any]any
	if r.HasAnyKeys != nil && r.HasAnyKeys(doc, n) {
		byAnyKey = make(map[any]any, len(members))
	}
	hasRepeats := len(members) < doc.Len(n)
	for key, value := range doc.Members(n) {
		name := string(doc.Text(key))
		if hasRepeats && doc.Find(n, name).Last != key {
			continue
		}
		if member := r.Apply(members[name], doc, value); byAnyKey == nil {
			members[name] = member
		} else {
			byAnyKey[r.Scalar(model.KeyAsGoValue(doc, key), doc, key)] = member
		}
	}
	if byAnyKey != nil {
		return byAnyKey
	}
	return members
}

// HasIntKey reports whether a key of object n was written as an integer.
func HasIntKey(doc *storage.Document, n int) bool {
	for key := range doc.Members(n) {
		if doc.IsIntKey(key) {
			return true
		}
	}
	return false
}
