package shape

import (
	"cmp"
	"reflect"
)

// The methods here describe a type to people and tools. They take no part in coding,
// so they are not among a Shape's Methods, and are looked up only on request.

// A StatedSchema is what a method or an option says of a type's data. One of Text and
// Like is set.
type StatedSchema struct {
	Type reflect.Type
	// Text is a JSON Schema.
	Text string
	// Like is a type with the same data. If it is Type itself, the data is that of
	// the type's structure, whatever its methods.
	Like reflect.Type
}

type (
	statesSchema interface{ CodingSchema() string }
	statesLike   interface{ CodingSchemaLike() any }
	statesDocs   interface{ CodingDocs() map[string]string }
)

// ownMethod returns a pointer to a zero value of t as an I, if t declares the
// method of I itself.
func ownMethod[I any](t reflect.Type, lookup func(reflect.Type) (reflect.Method, bool)) (zero I, ok bool) {
	if !implements[I](reflect.PointerTo(t)) || IsPromoted(t, lookup) {
		return zero, false
	}
	return reflect.New(t).Interface().(I), true
}

// StatedSchema calls the type's CodingSchema or CodingSchemaLike method, if it has one.
func (s *Shape) StatedSchema() (stated StatedSchema, ok bool) {
	if v, ok := ownMethod[statesSchema](s.Type, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingSchema") }); ok {
		return StatedSchema{Type: s.Type, Text: v.CodingSchema()}, true
	}
	if v, ok := ownMethod[statesLike](s.Type, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingSchemaLike") }); ok {
		return StatedSchema{Type: s.Type, Like: cmp.Or(reflect.TypeOf(v.CodingSchemaLike()), reflect.TypeFor[any]())}, true
	}
	return stated, false
}

// docsOf returns what the CodingDocs method of t gives: the description of each field by
// its Go name, and under "" that of the type.
func docsOf(t reflect.Type) map[string]string {
	if v, ok := ownMethod[statesDocs](t, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingDocs") }); ok {
		return v.CodingDocs()
	}
	return nil
}

// Doc returns the description of the type: the doc tag of a blank field, or else what
// its CodingDocs method gives.
func (s *Shape) Doc() string {
	if s.Type.Kind() == reflect.Struct {
		for field := range s.Type.Fields() {
			if doc := field.Tag.Get("doc"); field.Name == "_" && doc != "" {
				return doc
			}
		}
	}
	return docsOf(s.Type)[""]
}

// DocOf returns the description of one of the struct's fields: its doc tag, or else what
// the CodingDocs method of the struct that declares it gives.
func (s *Struct) DocOf(f *Field) string {
	owner := reflected{s.Type}
	for _, i := range f.Index[:len(f.Index)-1] {
		owner = indirect(reflected{owner.t.Field(i).Type}).(reflected)
	}
	return cmp.Or(f.Doc, docsOf(owner.t)[f.GoName])
}

// A Probe is a Decoder or Encoder without data, which package schema passes to a type's method to
// learn what the method does. The functions that generated methods call report to it.
type Probe interface {
	// ProbeEnum stands for DecodeEnum and EncodeEnum. The pointer, which may be nil, is
	// to the type that has the values.
	ProbeEnum(pointer any, allowed []string) error
	// ProbeFields stands for DecodeFields and EncodeFields.
	ProbeFields(v any) error
}
