// Package target tells a backend what the Go type of a call looks like. It is for
// formats without types of their own, where the target must lead: which line of a
// CSV file is the header, or where DB_MAX_IDLE splits into keys.
//
//	root := target.Of(b.Target()) // in Parse, or in the function given to Codec.Load
//	for _, f := range root.Fields() {
//		fmt.Println(f.Key, f.Shape.Kind())
//	}
//
// To encode, a backend asks the Document that it has built for its Target, or
// gives its Writer the method of storage.TargetWriter.
//
// A [Shape] is a small value that points into the engine's own description, under the
// options of the call. Nothing is worked out until a backend asks. A type may hold
// itself, so a walk over all of it must stop at a [Shape.Type] that it is inside.
package target

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Kind is the kind of data that a type is read from, or written as.
type Kind uint8

// The kinds. Pointers and Optionals have the kind of what they hold.
const (
	// Unknown is a type whose own code decides, such as DecodeFrom. See [Shape.UnderlyingKind].
	Unknown = Kind(model.UnknownData)
	// Any takes every value, as an any and a codable.Value do.
	Any    = Kind(model.AnyData)
	Bool   = Kind(model.BoolData)
	Number = Kind(model.NumberData)
	// Text is a string, or a type that is read from one, as by UnmarshalText.
	Text     = Kind(model.TextData)
	Bytes    = Kind(model.BytesData)
	Time     = Kind(model.TimeData)
	Duration = Kind(model.DurationData)
	// List is a slice or an array. See [Shape.Elem].
	List = Kind(model.ListData)
	// Tuple is a list whose elements are the [Shape.Fields].
	Tuple = Kind(model.TupleData)
	// Map is an object with any keys. See [Shape.Elem].
	Map = Kind(model.MapData)
	// Struct is an object whose members are the [Shape.Fields].
	Struct = Kind(model.StructData)
	// Union is one of the [Shape.Cases].
	Union = Kind(model.UnionData)
)

// IsScalar reports whether the kind is that of one piece of text.
func (k Kind) IsScalar() bool { return model.DataKind(k).IsScalar() }

// A Shape describes the data of one type. The zero Shape is [Unknown] and has no parts.
type Shape struct {
	place model.Place
}

// Of returns the shape of the top value of the document. Under codable.StartAt, that
// is a struct or tuple with the one field that leads on to the Go value.
func Of(t storage.Target) Shape { return Shape{model.PlaceOf(t)} }

// Target returns the Target whose [Of] is s.
func (s Shape) Target() storage.Target { return s.place.Target() }

// Type returns the Go type, without the pointers and Optionals around it. It is nil
// if no type stands for the data.
func (s Shape) Type() reflect.Type {
	if content := s.place.Content(); content != nil {
		return content.GoType
	}
	return nil
}

// Kind returns the kind of data.
func (s Shape) Kind() Kind { return Kind(s.place.Kind()) }

// UnderlyingKind returns the kind that the type would have without its methods. A type
// with DecodeFrom mostly reads what its fields suggest, so [Shape.Fields], [Shape.Member]
// and [Shape.Elem] answer for it too.
func (s Shape) UnderlyingKind() Kind { return Kind(s.place.UnderlyingKind()) }

// HasMethods reports whether the type, or what it points to, has methods of its own that code it.
// It is false under codable.ByStructure.
func (s Shape) HasMethods() bool {
	return s.Type() != nil && s.place.Declared().Bare().HasCodingMethods()
}

// Nullable reports whether null is one of the type's values.
func (s Shape) Nullable() bool { return s.Type() != nil && s.place.Declared().TakesNull() }

// IsBehindPointer reports whether a pointer or a codable.Optional holds the value. A null then
// differs from an empty list, map or byte slice, which it otherwise does only as nil.
func (s Shape) IsBehindPointer() bool { return s.Type() != nil && s.place.Declared().IsBehindPointer() }

// IsByteArray reports whether the type is an array of bytes without a format. That is written
// as a list of numbers, and is read from such a list as well as from [Bytes].
func (s Shape) IsByteArray() bool { return s.place.IsByteArray() }

// IsJSONText reports whether the value is JSON inside a string, as under format=json.
func (s Shape) IsJSONText() bool { return s.Type() != nil && s.place.Content().JSONText }

// TakesOneElement reports whether a list is also read from a single value, as under oneormany.
func (s Shape) TakesOneElement() bool { return s.Type() != nil && s.place.Content().OneOrMany }

// HasExternalTag reports whether the type is a union whose only key names its case.
func (s Shape) HasExternalTag() bool {
	return s.place.Union() != nil && s.place.Union().Style == model.ExternalTag
}

// TakesEmptyText reports whether an empty value is "" to the type, as it is to a string,
// a pointer to one and an any. A writer must then not spell a null as empty text.
func (s Shape) TakesEmptyText() bool {
	return s.Type() != nil && s.place.Declared().EmptyText() == model.EmptyIsValue
}

// RefusesPadding reports whether the type is a string whose format or enum has no value with
// white space around it. A backend may then take such space for layout.
func (s Shape) RefusesPadding() bool { return s.Type() != nil && s.place.Content().RefusesPadding() }

// Elem returns the shape of the elements of a list, or of the values of a map.
func (s Shape) Elem() Shape { return Shape{s.place.Elem()} }

// For returns the shape of another Go type under the same options, such as the one that
// an interface holds.
func (s Shape) For(t reflect.Type) Shape {
	if near := s.place.Nearest(); near != nil && t != nil {
		return Shape{near.For(t).Place()}
	}
	return Shape{}
}

// A Case is one of the types that a union can hold.
type Case struct {
	// Tag names the case in the data. It is empty for a fallback.
	Tag   string
	Shape Shape
}

// Cases returns the cases of a union.
func (s Shape) Cases() (cases []Case) {
	if u := s.place.Union(); u != nil {
		for i, t := range s.place.Content().Cases() {
			cases = append(cases, Case{u.Cases[i].Tag, Shape{t.Place()}})
		}
	}
	return cases
}

// MaxSpreadFields is where a walk over a type's fields should stop. Types that hold each other
// can have more paths through them than could be listed.
const MaxSpreadFields = model.MaxSpreadFields

// ID returns a key under which a backend can keep what it has worked out for the Shape. It is
// nil if no type stands for the data.
func (s Shape) ID() any {
	if s.place.Declared() == nil {
		return nil
	}
	return s.place.Declared()
}

// IsReadByFormatMethod reports whether a method of the format decodes the type, such as UnmarshalXML.
func (s Shape) IsReadByFormatMethod() bool {
	return s.Type() != nil && s.place.Content().In(model.Decoding).Coder == model.ByFormatMethod
}

// AsFields returns a type such as sql.NullString as a struct with its two fields. Such a type is
// one nullable value, but is also read from an object with those.
func (s Shape) AsFields() (fields Shape, ok bool) {
	place, ok := s.place.AsFields()
	return Shape{place}, ok
}
