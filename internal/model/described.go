package model

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/shape"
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

// StatedSchema returns what the latest option states of the type, or else its CodingSchema or
// CodingSchemaLike method.
func (t *Type) StatedSchema(call *Call) (stated StatedSchema, ok bool) {
	if options := t.Set.overridesFor(t.GoType, ForDescribing); options != nil {
		return call.Func(options[len(options)-1].ref).(StatedSchema), true
	}
	// The methods say what the type's coding methods do. So they do not hold where an option
	// replaces those, nor for a direction that has none while the other has.
	isReplaced := t.Coder != t.Method || t.Set.Rules.ByStructure.Has(t.GoType)
	if isReplaced || t.Coder == ByStructure && t.HasCodingMethods() {
		return stated, false
	}
	if v, ok := shape.OwnMethod[statesSchema](t.GoType, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingSchema") }); ok {
		return StatedSchema{Type: t.GoType, Text: v.CodingSchema()}, true
	}
	if v, ok := shape.OwnMethod[statesLike](t.GoType, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingSchemaLike") }); ok {
		return StatedSchema{Type: t.GoType, Like: cmp.Or(reflect.TypeOf(v.CodingSchemaLike()), reflect.TypeFor[any]())}, true
	}
	return stated, false
}

// GeneratedEnum returns the values that the method of a generated enum allows, as text. It returns
// nil for any other type, and if something else codes this one.
func (t *Type) GeneratedEnum() (texts []string) {
	if t.Coder != ByOwnMethod {
		return nil
	}
	generated := shape.GeneratedOf(t.GoType)
	if generated.Values == nil || !generated.Methods.Has(t.Direction.methods()) {
		return nil
	}
	for _, value := range reflect.ValueOf(generated.Values).Seq2() {
		if value.Kind() == reflect.String {
			texts = append(texts, value.String())
		} else {
			texts = append(texts, fmt.Sprintf("%d", value.Interface()))
		}
	}
	return texts
}

// docsOf returns what the CodingDocs method of t gives: the description of each field by
// its Go name, and under "" that of the type.
func docsOf(t reflect.Type) map[string]string {
	if v, ok := shape.OwnMethod[statesDocs](t, func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingDocs") }); ok {
		return v.CodingDocs()
	}
	return nil
}

// Doc returns the description of the type: the doc tag of a blank field, or else what
// its CodingDocs method gives.
func (t *Type) Doc() string {
	if t.GoType.Kind() == reflect.Struct {
		for field := range t.GoType.Fields() {
			if doc := field.Tag.Get("doc"); field.Name == "_" && doc != "" {
				return doc
			}
		}
	}
	return docsOf(t.GoType)[""]
}

// Description returns the field's doc tag, or else what the CodingDocs method of the struct that
// declares it gives.
func (f *Field) Description() string {
	owner := f.Owner
	for _, i := range f.Index[:len(f.Index)-1] {
		if owner = owner.Field(i).Type; owner.Kind() == reflect.Pointer {
			owner = owner.Elem()
		}
	}
	return cmp.Or(f.Doc, docsOf(owner)[f.GoName])
}
