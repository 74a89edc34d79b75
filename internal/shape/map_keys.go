package shape

import "reflect"

// A KeyCoding is one way to turn a map's key into text, or text into a key.
type KeyCoding uint8

// The ways to code a key.
const (
	NoKeyCoding KeyCoding = iota // the type cannot be a key
	KeyAsString
	KeyAsInteger
	KeyByTextMethod // UnmarshalText or MarshalText
	KeyByOwnMethod  // DecodeFrom or EncodeTo, as an enum has, or a foreign method
	KeyAsAny        // a string or an integer in an any
	KeyAsFloat
)

// KeyCoding returns the way in which map keys of type t are coded in one direction, whose
// methods are [Decoding] or [Encoding].
func (r Rules) KeyCoding(t reflect.Type, direction Methods) KeyCoding {
	var plain KeyCoding
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		plain = KeyAsString
	case zero.CanInt() || zero.CanUint():
		plain = KeyAsInteger
	case t == reflect.TypeFor[any]() && r.AnyKeys:
		plain = KeyAsAny
	case zero.CanFloat() && r.FloatKeys:
		plain = KeyAsFloat
	}
	switch {
	case r.hasMethodForAll(reflected{t}, direction&(UnmarshalText|TextEncoding)):
		return KeyByTextMethod
	case plain != NoKeyCoding && r.classify(t, ValueOptions{}).Methods.Has(direction&(DecodeFrom|EncodeTo|ForeignDecode|ForeignEncode)):
		return KeyByOwnMethod
	}
	return plain
}

// hasMethodForAll reports whether the method stands for all of t. One that is
// promoted from a field beside others does not.
func (r Rules) hasMethodForAll(t GoType, method Methods) bool {
	field, _, isWrapper := Wrapped(t, r)
	return r.MethodsOf(t).Has(method) || isWrapper && r.hasMethodForAll(field.Type, method)
}
