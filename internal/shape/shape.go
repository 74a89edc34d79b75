package shape

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Shape describes one type with the value options that reach it from a tag.
// So a time.Time with format=unix has another Shape than one without.
type Shape struct {
	Type reflect.Type
	// Kind is what the type is by its structure. Its Methods come first.
	Kind    Kind
	Methods Methods
	// Declared also has the methods that do not count under the rules.
	Declared Methods
	// Foreign has the functions that ForeignDecode and ForeignEncode stand for.
	Foreign ForeignCoding
	// Options are the value options that the Shape was made from.
	Options ValueOptions

	// Elem is what a pointer, Optional, wrapper, slice, array or map holds.
	Elem *Shape
	// Key is the key of a map.
	Key *MapKey
	// Struct has the fields of a struct.
	Struct *Struct
	// Keyed is set for a wrapper that also has fields which are not coded. It has the
	// embedded field under its key, a form in which such a struct is read too.
	Keyed *Struct
	// TextForm is set for the few types that have one.
	TextForm *TextForm

	// The format from the tag. Each is nil if that of the call holds.
	TimeFormat     *formats.Time
	DurationFormat *formats.Duration
	BytesFormat    *formats.Bytes
	FloatFormat    *formats.Float

	// IsBytes marks a slice or array that is coded as bytes, not as a list.
	IsBytes bool
	// Lossy marks a slice or map that drops its bad elements.
	Lossy bool
	// OneOrMany marks a slice that is also read from a single value.
	OneOrMany bool
	// Coerce marks a wrapper whose embedded field is tagged coerce.
	Coerce bool
	// Secret marks a wrapper whose embedded field is tagged secret.
	Secret bool

	// The options below go around the coding of the type, whether that is by its
	// structure, by its methods or by a function of the call. If there are any,
	// Inner is the Shape without them.
	Inner *Shape
	// Masked means that a mask is written in place of the value. See [Set.Masked].
	Masked bool
	// JSONText means that the value is held as JSON text inside a string.
	JSONText bool
	// Quoted means that a scalar stands inside a string: the string option.
	Quoted bool
	// Enum lists the only values allowed, as the tag spells them.
	Enum        []string
	Constraints []Constraint

	// OptionErr says why an option cannot apply, or a method cannot work. The Shape is
	// then of no use.
	OptionErr error
	// StructureErr says why the type cannot be coded by its structure. Its methods
	// or a function of the call may still code it.
	StructureErr error
}

// A Kind is the structure of a type's data.
type Kind uint8

// The kinds.
const (
	Unsupported Kind = iota // a channel, a function or a complex number
	Bool
	Int
	Uint
	Float
	String

	Number // json.Number
	BigInt
	BigFloat
	BigRat
	Time
	Duration
	URL
	Value // codable.Value

	Pointer
	Optional // codable.Optional
	Wrapper  // a struct that is coded as the one field that it embeds
	Slice
	Array
	Map
	Object // a struct, whose fields go by key
	Tuple  // a struct, whose fields go by position
	Interface
)

// A MapKey says how the keys of a map become text and come back.
type MapKey struct {
	*Shape
	Decoding, Encoding KeyCoding
}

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

// KeyAsGoValue returns key n as [KeyAsAny] has it: as an int64 or a uint64 if it
// was written as an integer that fits one, and otherwise as a string.
func KeyAsGoValue(doc *storage.Document, n int) any {
	text := string(doc.Text(n))
	if !doc.IsIntKey(n) {
		return text
	}
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return i
	}
	if u, err := strconv.ParseUint(text, 10, 64); err == nil {
		return u
	}
	return text
}

// MayCollide reports whether two different keys can have the same text.
func (k *MapKey) MayCollide() bool {
	return k.HasCodingMethods() || k.Type.Kind() == reflect.Struct || k.Kind == Interface
}

// HasCodingMethods reports whether a method reads or writes the type.
func (s *Shape) HasCodingMethods() bool { return s.Methods.Has(Coding) }

// DecodesItself reports whether a method reads the type.
func (s *Shape) DecodesItself() bool { return s.Methods.Has(Decoding) }

// UnmarshalsNativeBytes reports whether the bytes of a binary format go to the type's
// UnmarshalBinary. They do not if the type is itself written as its own bytes.
func (s *Shape) UnmarshalsNativeBytes() bool {
	isWrittenAsItsBytes := s.IsBytes && !s.Methods.Has(Encoding)
	return s.Declared.Has(UnmarshalBinary) && !s.Methods.Has(DecodeFrom|ForeignDecode) && !isWrittenAsItsBytes
}

// MayReadObject reports whether the type could be read from an object. For one with a
// method, only that method knows.
func (s *Shape) MayReadObject() bool {
	for i := 0; i < maxIndirections && s.Bare().Kind == Wrapper && !s.Bare().DecodesItself(); i++ {
		s = s.Bare().Elem
	}
	if s = s.Bare(); s.DecodesItself() {
		return s.Methods.Has(Decoding &^ (UnmarshalText | UnmarshalBinary))
	}
	return s.Kind == Value || s.Kind == Map || s.Kind == Object || s.Kind == Interface
}

// CanBeNil reports whether the type is a pointer, an interface, a slice or a map.
func (s *Shape) CanBeNil() bool {
	switch s.Type.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		return true
	}
	return false
}

// TakesNull reports whether null is one of the type's values.
func (s *Shape) TakesNull() bool {
	return s.CanBeNil() || s.Kind == Optional || s.Type == public.Value || s.Foreign.TakesNull
}

// maxIndirections ends the walk through a type such as "type P *P".
const maxIndirections = 100

// Bare returns s without the pointers and Optionals around it.
func (s *Shape) Bare() *Shape {
	for i := 0; i < maxIndirections && (s.Kind == Pointer || s.Kind == Optional); i++ {
		s = s.Elem
	}
	return s
}

// TakesEmptyDocument reports whether an empty document is an object without
// members to the type. To any other type it is null.
func (s *Shape) TakesEmptyDocument() bool {
	t := s.Bare().Type
	return t.Kind() == reflect.Map || t.Kind() == reflect.Struct && !IsBuiltin(t)
}

// ScalarKind returns what a plain string, bool or number is read from. It
// returns KindInvalid for any other type, and for one with methods.
func (s *Shape) ScalarKind() storage.Kind {
	if s.HasCodingMethods() {
		return storage.KindInvalid
	}
	switch s.Kind {
	case Bool:
		return storage.KindBool
	case Int, Uint, Float, Number:
		return storage.KindNumber
	case String:
		return storage.KindString
	}
	return storage.KindInvalid
}

// EnumHasDuration reports whether the value at p is a duration that the Enum allows.
// A duration has many spellings, so its text need not be that of the tag.
func (s *Shape) EnumHasDuration(p mem.Ptr) bool {
	return s.Kind == Duration && slices.ContainsFunc(s.Enum, func(text string) bool {
		d, err := s.parseDuration(text)
		return err == nil && d == *mem.At[time.Duration](p)
	})
}

// HoldsDefaults reports whether the type is a struct with defaults inside it,
// which it gets even when its own key is absent.
func (s *Shape) HoldsDefaults() bool {
	if s.Kind == Wrapper {
		return s.Elem.HoldsDefaults()
	}
	return s.anyDirectField(func(f *Field) bool { return f.HasDefault || f.Shape.HoldsDefaults() })
}

// ExposesAddress reports whether a method of the user's gets the address of the
// value, or of a part that lies inside its memory. The method may keep that
// address, so the engine must not move or reuse such a value.
func (s *Shape) ExposesAddress() bool {
	if s.Declared|s.Methods != 0 {
		return true
	}
	if s.Kind == Optional || s.Kind == Wrapper || s.Kind == Array {
		return s.Elem.ExposesAddress()
	}
	if s.Struct != nil && slices.ContainsFunc(s.Struct.Flattened, func(f Field) bool { return f.Shape.Methods.Has(ValidateDecoded) }) {
		return true
	}
	return s.anyDirectField(func(f *Field) bool { return f.Shape.ExposesAddress() })
}

// anyDirectField tests the fields that do not lie behind an embedded pointer.
func (s *Shape) anyDirectField(test func(*Field) bool) bool {
	if s.Struct == nil {
		return false
	}
	for i := range s.Struct.Fields {
		if f := &s.Struct.Fields[i]; f.Section == nil && test(f) {
			return true
		}
	}
	return false
}
