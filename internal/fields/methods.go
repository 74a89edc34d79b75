package fields

import (
	"encoding"
	"encoding/json"
	"net/url"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/storage"
)

// A Method is one of the methods by which a type codes itself.
type Method uint8

// The methods. Each decoding one is followed by its encoding twin.
const (
	DecodeFrom Method = iota
	EncodeTo
	UnmarshalJSON
	MarshalJSON
	UnmarshalText
	MarshalText
	methodCount
)

var allMethods = []Method{DecodeFrom, EncodeTo, UnmarshalJSON, MarshalJSON, UnmarshalText, MarshalText}

// lookup spells the names out, because the linker keeps every method of every
// type once one is looked up by a variable name.
func (m Method) lookup(t reflect.Type) (reflect.Method, bool) {
	switch m {
	case DecodeFrom:
		return t.MethodByName("DecodeFrom")
	case EncodeTo:
		return t.MethodByName("EncodeTo")
	case UnmarshalJSON:
		return t.MethodByName("UnmarshalJSON")
	case MarshalJSON:
		return t.MethodByName("MarshalJSON")
	case UnmarshalText:
		return t.MethodByName("UnmarshalText")
	}
	return t.MethodByName("MarshalText")
}

var interfaces = [methodCount]reflect.Type{
	UnmarshalJSON: reflect.TypeFor[json.Unmarshaler](),
	MarshalJSON:   reflect.TypeFor[json.Marshaler](),
	UnmarshalText: reflect.TypeFor[encoding.TextUnmarshaler](),
	MarshalText:   reflect.TypeFor[encoding.TextMarshaler](),
}

// in reports whether *t has the method, declared or promoted.
func (m Method) in(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	if interfaces[m] != nil {
		return pointer.Implements(interfaces[m])
	}
	// Package codable stands above this one, so its interfaces go by name.
	method, ok := m.lookup(pointer)
	if !ok || method.Type.NumIn() != 2 || method.Type.NumOut() != 1 || method.Type.Out(0) != reflect.TypeFor[error]() {
		return false
	}
	parameter := method.Type.In(1)
	return isOurs(parameter) && parameter.Name() == [...]string{DecodeFrom: "Decoder", EncodeTo: "Encoder"}[m]
}

// DeclaredBy reports whether t or *t has the method of its own, and not from
// an embedded field.
func (m Method) DeclaredBy(t reflect.Type) bool {
	return m.in(t) && (!m.embeddedIn(t) || m.written(t) || m.written(reflect.PointerTo(t)))
}

func (m Method) embeddedIn(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for field := range t.Fields() {
		_, direct := m.lookup(field.Type)
		if field.Anonymous && (direct || m.in(field.Type)) {
			return true
		}
	}
	return false
}

func (m Method) written(t reflect.Type) bool {
	method, ok := m.lookup(t)
	return ok && HasSource(method)
}

// codesItself reports whether t has any of the methods that count for it: its
// own, or those of its sole embedded field.
func codesItself(t reflect.Type, methods ...Method) bool {
	for seen := map[reflect.Type]bool{}; !seen[t]; {
		seen[t] = true
		for _, m := range methods {
			if m.DeclaredBy(t) {
				return true
			}
		}
		if t.Kind() != reflect.Struct || t.NumField() != 1 || !t.Field(0).Anonymous {
			break
		}
		t = indirect(t.Field(0).Type)
	}
	return false
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// An embedding is the part that an embedded field plays in its struct.
type embedding uint8

const (
	flattened embedding = iota // its fields are the outer struct's
	sharing                    // it codes itself, in the outer struct's object
	named                      // it is a field, named after its type
)

func embeddingOf(t reflect.Type) embedding {
	switch {
	case t.Kind() == reflect.Map && codesItself(t, DecodeFrom, EncodeTo):
		return sharing
	case t.Kind() != reflect.Struct, isScalar(t):
		return named
	case codesItself(t, DecodeFrom, EncodeTo):
		return sharing
	case codesItself(t, UnmarshalText):
		return named
	case !codesItself(t, UnmarshalJSON, MarshalJSON, MarshalText):
		return flattened
	// With only the other methods, exported fields are the sign of an object.
	case !hasExportedField(t):
		return named
	case codesItself(t, UnmarshalJSON, MarshalJSON):
		return sharing
	}
	return flattened
}

func hasExportedField(t reflect.Type) bool {
	for field := range t.Fields() {
		if field.IsExported() {
			return true
		}
	}
	return false
}

// isScalar knows the structs that the engine reads as one value, whatever
// their methods.
func isScalar(t reflect.Type) bool {
	return t == reflect.TypeFor[url.URL]() || IsBox(t) || isOurs(t) || IsOptional(t)
}

func isOurs(t reflect.Type) bool { return strings.HasSuffix(t.PkgPath(), "/gocodable/codable") }

// Sole returns the embedded field that stands for all of struct t: its only
// field, if that has no key of its own and is coded by methods.
func Sole(t reflect.Type, backend string) (field reflect.StructField, ok bool) {
	if t.Kind() != reflect.Struct || t.NumField() != 1 || !t.Field(0).Anonymous {
		return field, false
	}
	field = t.Field(0)
	tag, err := ParseTag(field.Tag, backend)
	inner := indirect(field.Type)
	methods := codesItself(inner, allMethods...)
	return field, err == nil && tag.Name == "" && tag.Path == nil && inner != t && (methods || isScalar(inner))
}

// IsBox reports whether t is a storage.Box, and not by embedding one.
func IsBox(t reflect.Type) bool {
	box := reflect.TypeFor[storage.Box]()
	if !t.Implements(box) || t.Kind() != reflect.Struct {
		return t.Implements(box)
	}
	for field := range t.Fields() {
		if field.Anonymous && field.Type.Implements(box) {
			return false
		}
	}
	return true
}
