package shape

import (
	"reflect"
	"slices"
	"time"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Shape describes one type with the value options that reach it from a tag.
// So a time.Time with format=unix has another Shape than one without. It names the
// types that it is made of, but does not describe them.
type Shape struct {
	GoType reflect.Type
	// Kind is what the type is by its structure. Its Methods come first.
	Kind    Kind
	Methods Methods
	// Declared also has the methods that do not count under the rules.
	Declared Methods
	// Foreign has the functions that ForeignDecode and ForeignEncode stand for.
	Foreign ForeignCoding
	// TagOptions are the value options that the Shape was made from.
	TagOptions ValueOptions

	// ElemType is what a pointer, Optional, wrapper, slice, array or map holds, and
	// ElemOptions are those of the TagOptions that go on to it.
	ElemType    reflect.Type
	ElemOptions ValueOptions
	// KeyOptions has the rules of a validate tag for the keys of a map.
	KeyOptions ValueOptions
	// Layout has the fields of an Object or a Tuple.
	Layout *Layout
	// TextForm is set for the few types that have one.
	TextForm *TextForm

	// The format from the tag, or nil.
	TimeFormat     *formats.Time
	DurationFormat *formats.Duration
	BytesFormat    *formats.Bytes
	FloatFormat    *formats.Float

	// IsBytes marks a slice or array that is coded as bytes, not as a list.
	IsBytes bool
	// IsSQLNull marks an Optional that is one of database/sql, and so is never absent.
	IsSQLNull bool
	// Lossy marks a slice or map that drops its bad elements.
	Lossy bool
	// OneOrMany marks a slice that is also read from a single value.
	OneOrMany bool
	// Coerce marks a wrapper whose embedded field is tagged coerce.
	Coerce bool
	// Secret marks a wrapper whose embedded field is tagged secret.
	Secret bool

	// The options below go around the coding of the type, whether that is by its
	// structure, by its methods or by a function of the call. UnwrappedOptions are
	// the TagOptions without them.
	UnwrappedOptions ValueOptions
	// JSONText means that the value is held as JSON text inside a string.
	JSONText bool
	// Quoted means that a scalar stands inside a string: the string option.
	Quoted bool
	// Enum lists the only values allowed, as the tag spells them.
	Enum        []string
	Constraints []Constraint
	// ChecksText means that the Constraints on strings and numbers are for the text of the type's methods.
	ChecksText bool
	// CallsRules means that a codable.Rule takes part in the Constraints.
	CallsRules bool
	// ValidatorZero leaves out the rules inside a struct.
	ValidatorZero ZeroVerdict

	refusesNilElements bool
	presenceOffset     uintptr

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
	Optional // codable.Optional, and sql.NullString with its like
	Wrapper  // a struct that is coded as the one field that it embeds
	Slice
	Array
	Map
	Object // a struct, whose fields go by key
	Tuple  // a struct, whose fields go by position
	Interface
)

// HasCodingMethods reports whether a method reads or writes the type.
func (s *Shape) HasCodingMethods() bool { return s.Methods.Has(Coding) }

// UnmarshalsNativeBytes reports whether the bytes of a binary format go to the type's
// UnmarshalBinary. They do not if the type is itself written as its own bytes.
func (s *Shape) UnmarshalsNativeBytes() bool {
	isWrittenAsItsBytes := s.IsBytes && !s.Methods.Has(Encoding)
	return s.Declared.Has(UnmarshalBinary) && !s.Methods.Has(DecodeFrom|ForeignDecode) && !isWrittenAsItsBytes
}

// CanBeNil reports whether the type is a pointer, an interface, a slice or a map.
func (s *Shape) CanBeNil() bool {
	switch s.GoType.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		return true
	}
	return false
}

// TakesNull reports whether null is one of the type's values.
func (s *Shape) TakesNull() bool {
	return s.CanBeNil() || s.Kind == Optional || IsValue(s.GoType) || s.Foreign.TakesNull
}

// MaxIndirections ends the walk through a type such as "type P *P".
const MaxIndirections = 100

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
