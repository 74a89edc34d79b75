package shape

import (
	"encoding/json"
	"math/big"
	"net/url"
	"reflect"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A Presence is the state of a codable.Optional. It is the Optional's second
// field, after the value.
type Presence uint8

// The states of an Optional.
const (
	Absent Presence = iota
	Null
	Present
)

// Presence returns the state of the Optional at p. Its value lies at offset 0.
func (s *Shape) Presence(p mem.Ptr) Presence {
	switch at := mem.Add(p, s.presenceOffset); {
	case !s.IsSQLNull:
		return *mem.At[Presence](at)
	case *mem.At[bool](at):
		return Present
	}
	return Null
}

// SetPresence changes the state of the Optional at p.
func (s *Shape) SetPresence(p mem.Ptr, state Presence) {
	if at := mem.Add(p, s.presenceOffset); s.IsSQLNull {
		*mem.At[bool](at) = state == Present
	} else {
		*mem.At[Presence](at) = state
	}
}

// CanBeAbsent reports whether the type is an Optional that tells an absent key from a null.
func (s *Shape) CanBeAbsent() bool { return s.Kind == Optional && !s.IsSQLNull }

// isSQLNull goes by name, so that no program links database/sql for this.
func isSQLNull(t reflect.Type) bool {
	return t.PkgPath() == "database/sql" && strings.HasPrefix(t.Name(), "Null") && t.Kind() == reflect.Struct && t.NumField() == 2
}

// isOptional reports whether t is a codable.Optional, or is defined as one and
// has no methods to be coded by.
func isOptional(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() != 2 || t.Field(1).Type != reflect.TypeFor[Presence]() {
		return false
	}
	return t.PkgPath() == publicPackage || !declaredMethods(t).Has(Coding&^Binary)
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
	return known || IsValue(t) || isOptional(t)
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
	case isDefinedAsValue(t):
		return Value
	case isOptional(t):
		return Optional
	}
	return Object
}
