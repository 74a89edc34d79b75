package main

import (
	"errors"
	"go/types"
	"reflect"
	"slices"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/jsoncodec"
)

// checkTags has the engine judge a struct's tags, on a model of the struct made
// by reflection. So no rule about tags is written a second time here.
func (f *file) checkTags(s *subject, st *types.Struct) error {
	var model []reflect.StructField
	var failures []error
	for field, text := range tagged(st) {
		// The lines depend on no type but that of an embedded field.
		if field.Embedded() && indirect(field.Type()).Underlying() == types.Typ[types.Invalid] {
			failures = append(failures, f.blame(s, field, errors.New("its type does not compile")))
		}
		if !isVisible(field) && field.Name() != "_" && !slices.Contains(s.Unexported, field.Name()) {
			continue
		}
		if tag, err := fields.ParseTag(text, "json"); err != nil {
			failures = append(failures, f.blame(s, field, err))
		} else if t := modelOfField(field, tag); t != nil {
			sf := reflect.StructField{Name: field.Name(), Type: t, Tag: text}
			if !field.Exported() {
				sf.PkgPath = "model"
			}
			model = append(model, sf)
		}
	}
	if failures != nil {
		return errors.Join(failures...)
	}
	mistake, ok := errors.AsType[*shape.FieldError](jsoncodec.Unmarshal([]byte("{}"), &probe{model}))
	for field := range st.Fields() {
		if ok && field.Name() == mistake.Field {
			return f.blame(s, field, mistake.Err)
		}
	}
	return nil
}

// A probe opens a container for a struct, which is when its tags are checked.
type probe struct{ fields []reflect.StructField }

func (p *probe) DecodeFrom(d codable.Decoder) error {
	var unexported []string
	for _, sf := range p.fields {
		if !sf.IsExported() && sf.Name != "_" {
			unexported = append(unexported, sf.Name)
		}
	}
	_, err := d.KeyedBy(reflect.New(reflect.StructOf(p.fields)).Interface(), unexported...)
	return err
}

// modelOfField returns nil for a field that can be judged only at run time.
func modelOfField(field *types.Var, tag fields.Tag) reflect.Type {
	t := modelOf(field.Type(), tag)
	dependsOnType := tag.HasDefault || tag.Format != "" || tag.OneOrMany || tag.Inline || tag.Rest || field.Embedded() && tag.Name == ""
	if t == nil && !dependsOnType {
		return reflect.TypeFor[any]()
	}
	return t
}

var basicModels = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Float32: float32(0), types.Float64: 0.0,
	// An int may be wider where the code runs than here.
	types.Int: int64(0), types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint64(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
}

var namedModels = map[string]any{"time.Time": time.Time{}, "time.Duration": time.Duration(0)}

// modelOf returns nil for a type that methods or a call's options may code.
func modelOf(t types.Type, tag fields.Tag) reflect.Type {
	var element reflect.Type
	if holder, ok := types.Unalias(t).(interface{ Elem() types.Type }); ok {
		if element = modelOf(holder.Elem(), tag); element == nil {
			return nil
		}
	}
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return reflect.TypeOf(basicModels[t.Kind()])
	case *types.Pointer:
		return reflect.PointerTo(element)
	case *types.Slice:
		return reflect.SliceOf(element)
	case *types.Map:
		return reflect.MapOf(reflect.TypeFor[string](), element)
	case *types.Named:
		if !tag.HasDefault { // which a DecodeFunc may read
			return reflect.TypeOf(namedModels[t.String()])
		}
	}
	return nil
}
