package shape

import (
	"encoding"
	"encoding/json"
	"reflect"
	"runtime"
	"slices"

	"github.com/gocodable/gocodable/internal/json/jsonv2"
	"github.com/gocodable/gocodable/storage"
)

// Methods is a set of the methods by which a type takes part in its own coding.
// A method that is promoted from an embedded field is not in it, because it
// belongs to that field.
type Methods uint64

// The methods.
const (
	DecodeFrom Methods = 1 << iota
	EncodeTo
	UnmarshalJSON
	MarshalJSON
	UnmarshalText
	MarshalText
	AppendText
	UnmarshalJSONFrom
	MarshalJSONTo
	UnmarshalBinary
	MarshalBinary
	// Box stands for the methods of a backend's storage.Box.
	Box
	ValidateDecoded
	CodingOptions
	// ForeignDecode and ForeignEncode stand for [FormatMethods], and those of a dialect's [Library].
	ForeignDecode
	ForeignEncode
)

// The methods that do the same job.
const (
	JSONDecoding = UnmarshalJSONFrom | UnmarshalJSON
	JSONEncoding = MarshalJSONTo | MarshalJSON
	TextEncoding = MarshalText | AppendText
	Binary       = UnmarshalBinary | MarshalBinary
)

// The methods that read a type, those that write it, and both.
const (
	Decoding = DecodeFrom | ForeignDecode | JSONDecoding | UnmarshalText | UnmarshalBinary
	Encoding = EncodeTo | ForeignEncode | JSONEncoding | TextEncoding | MarshalBinary
	Coding   = Decoding | Encoding | Box
)

// Has reports whether m holds any of the given methods.
func (m Methods) Has(any Methods) bool { return m&any != 0 }

// A methodRow says how to find one method in a type.
type methodRow struct {
	method Methods
	name   string
	// signature is set if the name alone is a sign that the method is meant to be called.
	signature string
	// hasSignature reports whether the receiver's method of that name has the right signature.
	hasSignature func(receiver, method reflect.Type) bool
	// lookup spells the name out. If it were a variable, the linker would keep
	// every method of every type in the user's program.
	lookup func(reflect.Type) (reflect.Method, bool)
}

// A format's own methods, such as UnmarshalYAML, are not in this table. See [FormatMethods].
var methodTable = []methodRow{
	{DecodeFrom, "DecodeFrom", "(codable.Decoder) error", takesPublic("Decoder"),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("DecodeFrom") }},
	{EncodeTo, "EncodeTo", "(codable.Encoder) error", takesPublic("Encoder"),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("EncodeTo") }},
	{UnmarshalJSON, "UnmarshalJSON", "([]byte) error", satisfies(implements[json.Unmarshaler]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalJSON") }},
	{MarshalJSON, "MarshalJSON", "() ([]byte, error)", satisfies(implements[json.Marshaler]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalJSON") }},
	{UnmarshalText, "UnmarshalText", "([]byte) error", satisfies(implements[encoding.TextUnmarshaler]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalText") }},
	{MarshalText, "MarshalText", "() ([]byte, error)", satisfies(implements[encoding.TextMarshaler]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalText") }},
	{AppendText, "AppendText", "", satisfies(implements[encoding.TextAppender]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("AppendText") }},
	{UnmarshalJSONFrom, "UnmarshalJSONFrom", "", satisfies(jsonv2.IsUnmarshaler),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalJSONFrom") }},
	{MarshalJSONTo, "MarshalJSONTo", "", satisfies(jsonv2.IsMarshaler),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalJSONTo") }},
	{UnmarshalBinary, "UnmarshalBinary", "", satisfies(implements[encoding.BinaryUnmarshaler]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalBinary") }},
	{MarshalBinary, "MarshalBinary", "", satisfies(implements[encoding.BinaryMarshaler]),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalBinary") }},
	{ValidateDecoded, "ValidateDecoded", "(codable.Validator) error", takesPublic("Validator"),
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("ValidateDecoded") }},
	{CodingOptions, "CodingOptions", "() []codable.Option", returnsOptions,
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingOptions") }},
}

// implemented reports whether t has the method with the right signature, declared or promoted.
func (row methodRow) implemented(t reflect.Type) bool {
	method, exists := row.lookup(t)
	return exists && row.hasSignature(t, method.Type)
}

func satisfies(test func(receiver reflect.Type) bool) func(receiver, method reflect.Type) bool {
	return func(receiver, _ reflect.Type) bool { return test(receiver) }
}

func implements[I any](t reflect.Type) bool { return t.Implements(reflect.TypeFor[I]()) }

// MethodNamed returns the method with the given name, or the empty set.
func MethodNamed(name string) Methods {
	for _, row := range methodTable {
		if row.name == name {
			return row.method
		}
	}
	return 0
}

// MethodsOf returns those of the type's own methods that count under the rules.
//
// A binary method counts only where nothing else would code the type. Many types
// have one for a cache or for gob, and are still meant to be coded by their fields.
func (r Rules) MethodsOf(t GoType) Methods {
	declared := r.declaredMethods(t) &^ r.IgnoredMethods
	methods := declared &^ Binary
	if declared.Has(Binary) && !hasCodedStructure(t) {
		for _, direction := range []Methods{Decoding, Encoding} {
			if !methods.Has(direction) {
				methods |= declared & direction
			}
		}
	}
	return methods
}

// declaredMethods returns the type's own methods, without those that ByStructure turns off.
func (r Rules) declaredMethods(t GoType) Methods {
	methods := t.Methods()
	if methods.Has(Decoding|Encoding) && r.isByStructure(t) {
		return methods &^ (Decoding | Encoding)
	}
	return methods
}

// hasCodedStructure reports whether coding t without its methods would keep its data.
func hasCodedStructure(t GoType) bool {
	switch t.Kind() {
	case reflect.Struct:
		r, isReflected := t.(reflected)
		hasFields := slices.ContainsFunc(t.Fields(), GoField.IsVisible) || generatedFields(t) != nil
		return hasFields || t.IsOpaque() || isReflected && KindOf(r.t) != Object
	case reflect.Chan, reflect.Func, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return false
	}
	return true
}

// declaredMethods returns the methods that t or *t has of its own.
func declaredMethods(t reflect.Type) (methods Methods) {
	// From Go 1.27 a json.Number has methods, but the engine's own rules for it come first.
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || t == reflect.TypeFor[json.Number]() {
		return 0
	}
	for _, row := range methodTable {
		if row.implemented(reflect.PointerTo(t)) && !IsPromoted(t, row.lookup) {
			methods |= row.method
		}
	}
	if isBox(t) {
		methods |= Box
	}
	if t.Kind() == reflect.Struct && methods.Has(DecodeFrom|EncodeTo) {
		methods &^= GeneratedOf(t).Methods
	}
	return methods
}

// MarshalsACopy reports whether the type is written by a MarshalJSON or MarshalText
// with a value receiver, which cannot keep the value's address.
func (s *Shape) MarshalsACopy() bool {
	has := s.Methods.Has
	return has(MarshalJSON|MarshalText) && !has(Encoding&^(MarshalJSON|MarshalText)|CodingOptions) &&
		(!has(MarshalJSON) || implements[json.Marshaler](s.GoType)) &&
		(!has(MarshalText) || implements[encoding.TextMarshaler](s.GoType))
}

// ValidatesACopy reports whether the type's ValidateDecoded has a value receiver.
func (s *Shape) ValidatesACopy() bool {
	_, exists := s.GoType.MethodByName("ValidateDecoded")
	return exists
}

// IsPromoted reports whether the method that lookup finds in t or *t comes from
// an embedded field.
func IsPromoted(t reflect.Type, lookup func(reflect.Type) (reflect.Method, bool)) bool {
	hasMethod := func(t reflect.Type) bool {
		_, byValue := lookup(t)
		_, byPointer := lookup(reflect.PointerTo(t))
		return byValue || byPointer
	}
	return Embeds(t, hasMethod) && !hasSource(lookup(t)) && !hasSource(lookup(reflect.PointerTo(t)))
}

// Embeds reports whether t is a struct with an embedded field whose type passes the test.
func Embeds(t reflect.Type, test func(reflect.Type) bool) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if field := t.Field(i); field.Anonymous && test(field.Type) {
			return true
		}
	}
	return false
}

// OwnMethod returns a pointer to a zero value of t as an I, if t declares the method of I itself.
func OwnMethod[I any](t reflect.Type, lookup func(reflect.Type) (reflect.Method, bool)) (zero I, ok bool) {
	if !implements[I](reflect.PointerTo(t)) || IsPromoted(t, lookup) {
		return zero, false
	}
	return reflect.New(t).Interface().(I), true
}

// hasSource tells a method with source code from the wrapper that the compiler
// makes for a promoted one. The wrapper's file name is undocumented, so a test
// guards it.
func hasSource(method reflect.Method, exists bool) bool {
	if !exists {
		return false
	}
	function := runtime.FuncForPC(method.Func.Pointer())
	if function == nil {
		return false
	}
	file, _ := function.FileLine(function.Entry())
	return file != "<autogenerated>"
}

// isBox reports whether t is a storage.Box, and not by embedding one.
func isBox(t reflect.Type) bool {
	return implements[storage.Box](t) && !Embeds(t, implements[storage.Box])
}
