package main

import (
	"encoding/json"
	"go/types"
	"math/big"
	"net/url"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/shape"
)

// A modeler makes a model of a type: a reflect.Type that takes the same tag options.
// The engine needs one, as the generator cannot link the user's own types.
type modeler struct {
	goTypes *typeSet
	// likeness is that of the least faithful part of the model so far.
	likeness likeness
	visiting map[types.Type]bool
}

// A likeness says how far a model reads data as the real type does.
type likeness uint8

const (
	exact likeness = iota
	// unlessOverridden is for a named type, which a DecodeFunc may read from more texts.
	unlessOverridden
	// structureOnly is for a type that methods, fields or a union read.
	structureOnly
)

var codablePath = reflect.TypeFor[codable.Value]().PkgPath()

var basicModels = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Float32: float32(0), types.Float64: 0.0,
	// An int may be wider where the code runs than here.
	types.Int: int64(0), types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint64(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
}

// ownModels are the named types that the engine knows, which serve as their own models.
var ownModels = map[string]any{
	"time.Time": time.Time{}, "time.Duration": time.Duration(0), "encoding/json.Number": json.Number(""), "net/url.URL": url.URL{},
	"math/big.Int": big.Int{}, "math/big.Float": big.Float{}, "math/big.Rat": big.Rat{},
}

// modelOf returns nil for a type whose tags can be judged only at run time.
func (m *modeler) modelOf(t types.Type) reflect.Type {
	if t = types.Unalias(t); isUnknown(t) || m.visiting[t] {
		return nil
	}
	m.visiting[t] = true
	if _, isNamed := t.(*types.Named); isNamed && optionalContent(t) == nil {
		m.likeness = max(m.likeness, unlessOverridden)
	}
	if own, ok := ownModels[qualifiedName(t)]; ok {
		return reflect.TypeOf(own)
	}
	hasMethods := m.goTypes.of(t).Methods().Has(shape.Coding)
	if hasMethods {
		m.likeness = structureOnly
	}
	switch structure := t.Underlying().(type) {
	case *types.Basic:
		if structure.Kind() == types.Uint8 && hasMethods {
			return reflect.TypeFor[uint16]() // a list of them is not bytes
		}
		return reflect.TypeOf(basicModels[structure.Kind()])
	case *types.Interface:
		m.likeness = structureOnly
		return reflect.TypeFor[any]()
	case *types.Struct:
		return m.modelOfStruct(t, structure)
	case interface{ Elem() types.Type }:
		if element := m.modelOf(structure.Elem()); element != nil && !hasMethods {
			return modelOfHolder(t, element)
		}
	}
	return nil
}

func (m *modeler) modelOfStruct(t types.Type, st *types.Struct) reflect.Type {
	if content := optionalContent(t); content != nil {
		return m.modelOf(types.NewPointer(content))
	}
	if st.NumFields() > 0 && st.Field(0).Pkg() != nil {
		// A type that is defined as one of ownModels has its very struct.
		declaring := st.Field(0).Pkg()
		for _, own := range ownModels {
			model := reflect.TypeOf(own)
			if obj := declaring.Scope().Lookup(model.Name()); declaring.Path() == model.PkgPath() && obj != nil && types.Identical(obj.Type().Underlying(), st) {
				return model
			}
		}
	}
	if m.likeness = structureOnly; onlyEmbeds(m.goTypes.of(t)) {
		return nil
	}
	return reflect.TypeFor[struct{}]()
}

// modelOfHolder returns the model of a pointer or a collection, given that of its element.
func modelOfHolder(t types.Type, element reflect.Type) reflect.Type {
	const maxArrayLength = 1 << 10 // a default is decoded into the model
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return reflect.PointerTo(element)
	case *types.Slice:
		return reflect.SliceOf(element)
	case *types.Map:
		return reflect.MapOf(reflect.TypeFor[string](), element)
	case *types.Array:
		if t.Len() >= 0 && t.Len() <= maxArrayLength {
			return reflect.ArrayOf(int(t.Len()), element)
		}
	}
	return nil
}
