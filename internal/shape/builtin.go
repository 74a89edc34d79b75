package shape

import (
	"encoding/json"
	"math/big"
	"net/url"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/internal/mem"
)

// PublicTypes are the types of package codable that shapes refer to. That
// package stands above this one, so it hands them down with [Register].
type PublicTypes struct {
	// The interfaces of those names.
	Decodable, Encodable, Validatable, Customized reflect.Type

	Value reflect.Type
	// Optional is any one instance of the generic type.
	Optional reflect.Type

	// StatesByStructure reports whether the CodingOptions of t have ByStructure for t itself.
	StatesByStructure func(t reflect.Type) bool
}

var public PublicTypes

// Register is called once, while package codable is initialized.
func Register(types PublicTypes) { public = types }

// A Presence is the state of a codable.Optional. It is the Optional's second
// field, after the value.
type Presence uint8

// The states of an Optional.
const (
	Absent Presence = iota
	Null
	Present
)

// PresenceOffset returns where an Optional holds its [Presence]. Its value lies
// at offset 0.
func (s *Shape) PresenceOffset() uintptr { return s.Type.Field(1).Offset }

// PresenceAt returns the address of the [Presence] of the Optional at p.
func (s *Shape) PresenceAt(p mem.Ptr) *Presence {
	return mem.At[Presence](mem.Add(p, s.PresenceOffset()))
}

// isOptional reports whether t is a codable.Optional, or is defined as one and
// has no methods to be coded by.
func isOptional(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() != 2 || t.Field(1).Type != reflect.TypeFor[Presence]() {
		return false
	}
	return t.PkgPath() == public.Optional.PkgPath() || !declaredMethods(t).Has(Coding&^Binary)
}

// builtinStructs are the structs that the engine codes as one value.
var builtinStructs = map[reflect.Type]Kind{
	reflect.TypeFor[time.Time](): Time,
	reflect.TypeFor[url.URL]():   URL,
	reflect.TypeFor[big.Int]():   BigInt,
	reflect.TypeFor[big.Float](): BigFloat,
	reflect.TypeFor[big.Rat]():   BigRat,
}

// IsBuiltin reports whether the engine's own knowledge of t comes before t's methods.
func IsBuiltin(t reflect.Type) bool {
	_, known := builtinStructs[t]
	return known || t == public.Value || isOptional(t)
}

// KindOf returns Object for every struct with fields. Its layout may then show
// it to be a Wrapper or a Tuple.
func KindOf(t reflect.Type) Kind {
	switch t {
	case reflect.TypeFor[time.Duration]():
		return Duration
	case reflect.TypeFor[json.Number]():
		return Number
	}
	switch t.Kind() {
	case reflect.Bool:
		return Bool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Int
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return Uint
	case reflect.Float32, reflect.Float64:
		return Float
	case reflect.String:
		return String
	case reflect.Pointer:
		return Pointer
	case reflect.Slice:
		return Slice
	case reflect.Array:
		return Array
	case reflect.Map:
		return Map
	case reflect.Interface:
		return Interface
	case reflect.Struct:
		return kindOfStruct(t)
	}
	return Unsupported
}

// kindOfStruct treats "type Day time.Time" as a time, since such a type has
// nothing else to be read by.
func kindOfStruct(t reflect.Type) Kind {
	for builtin, kind := range builtinStructs {
		if t.ConvertibleTo(builtin) {
			return kind
		}
	}
	switch {
	case t.ConvertibleTo(public.Value):
		return Value
	case isOptional(t):
		return Optional
	}
	return Object
}
