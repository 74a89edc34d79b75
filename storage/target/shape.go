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

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A Kind is the kind of data that a type is read from, or written as.
type Kind uint8

// The kinds. Pointers and Optionals have the kind of what they hold.
const (
	// Unknown is a type whose own code decides, such as DecodeFrom. See [Shape.UnderlyingKind].
	Unknown Kind = iota
	// Any takes every value, as an any and a codable.Value do.
	Any
	Bool
	Number
	// Text is a string, or a type that is read from one, as by UnmarshalText.
	Text
	Bytes
	Time
	Duration
	// List is a slice or an array. See [Shape.Elem].
	List
	// Tuple is a list whose elements are the [Shape.Fields].
	Tuple
	// Map is an object with any keys. See [Shape.Elem].
	Map
	// Struct is an object whose members are the [Shape.Fields].
	Struct
	// Union is one of the [Shape.Cases].
	Union
)

// IsScalar reports whether the kind is that of one piece of text.
func (k Kind) IsScalar() bool { return Bool <= k && k <= Duration }

// A Shape describes the data of one type. The zero Shape is [Unknown] and has no parts.
type Shape struct {
	config    *options.Config
	direction options.Direction
	declared  *shape.Shape
	// content is declared without its pointers, Optionals and wrappers.
	content *shape.Shape
	// A path from a tag or from StartAt leads through containers that no Go type stands
	// for. The Shape of one has no content, but the paths that go on from it.
	paths []pathTo
}

// A pathTo is a field that lies at the end of some steps.
type pathTo struct {
	steps errors.Path
	field Field
}

// Of returns the shape of the top value of the document. Under codable.StartAt, that
// is a struct or tuple with the one field that leads on to the Go value.
func Of(t storage.Target) Shape {
	config, _ := t.Options.(*options.Config)
	declared, _ := t.Shape.(*shape.Shape)
	if config == nil || declared == nil {
		return Shape{}
	}
	outer := Shape{config: config, direction: options.Decoding}
	if t.Encoding {
		outer.direction = options.Encoding
	}
	if t.Depth < len(config.Start) {
		outer.paths = []pathTo{{config.Start[t.Depth:], Field{Shape: outer.part(declared)}}}
		return outer
	}
	return outer.part(declared)
}

// part returns the Shape of a value inside s.
func (s Shape) part(declared *shape.Shape) Shape {
	config := s.config
	content, _ := config.Content(declared, s.direction)
	if content.Methods.Has(shape.CodingOptions) {
		if own := new(options.TypeOptions).Within(config, content.Type); own.Err() == nil {
			config, content = own, own.Shapes.With(content.Type, content.Options)
		}
	}
	return Shape{config: config, direction: s.direction, declared: declared, content: content}
}

// Type returns the Go type, without the pointers and Optionals around it. It is nil
// if no type stands for the data.
func (s Shape) Type() reflect.Type {
	if s.content == nil {
		return nil
	}
	return s.content.Type
}

// Kind returns the kind of data.
func (s Shape) Kind() Kind {
	if s.content == nil {
		return s.UnderlyingKind()
	}
	own, text, json := shape.DecodeFrom|shape.ForeignDecode, shape.UnmarshalText, shape.JSONDecoding
	if s.direction == options.Encoding {
		own, text, json = shape.EncodeTo|shape.ForeignEncode, shape.TextEncoding, shape.JSONEncoding
	}
	switch override, has := s.config.For(s.content.Type, s.direction), s.content.Methods.Has; {
	case s.content.JSONText:
		return Text
	case override != nil && override.Union != nil:
		return Union
	case override == nil && s.content.Foreign.IsText && !has(own&(shape.DecodeFrom|shape.EncodeTo)) && has(own):
		return Text
	case override != nil || has(own|shape.Box):
		return Unknown
	case has(text):
		return Text
	case has(json):
		return Unknown
	}
	return s.UnderlyingKind()
}

// UnderlyingKind returns the kind that the type would have without its methods. A type
// with DecodeFrom mostly reads what its fields suggest, so [Shape.Fields], [Shape.Member]
// and [Shape.Elem] answer for it too.
func (s Shape) UnderlyingKind() Kind {
	switch {
	case s.paths != nil && s.paths[0].steps[0].IsIndex:
		return Tuple
	case s.paths != nil:
		return Struct
	case s.content == nil:
		return Unknown
	case s.content.BytesFormat != nil && *s.content.BytesFormat == formats.BytesAsText:
		return Text
	case s.content.IsBytes:
		return Bytes
	case s.content.Kind == shape.Interface && s.content.Type.NumMethod() > 0:
		return Unknown
	}
	return kinds[s.content.Kind]
}

var kinds = [...]Kind{
	shape.Bool: Bool, shape.String: Text, shape.URL: Text, shape.Time: Time, shape.Duration: Duration,
	shape.Int: Number, shape.Uint: Number, shape.Float: Number, shape.Number: Number,
	shape.BigInt: Number, shape.BigFloat: Number, shape.BigRat: Number,
	shape.Slice: List, shape.Array: List, shape.Tuple: Tuple, shape.Map: Map, shape.Object: Struct,
	shape.Value: Any, shape.Interface: Any,
}

// Nullable reports whether null is one of the type's values.
func (s Shape) Nullable() bool { return s.declared != nil && s.declared.TakesNull() }

// IsBehindPointer reports whether a pointer or a codable.Optional holds the value. A null then
// differs from an empty list, map or byte slice, which it otherwise does only as nil.
func (s Shape) IsBehindPointer() bool {
	if s.declared == nil {
		return false
	}
	_, isBehind := s.config.Content(s.declared, s.direction)
	return isBehind
}

// IsByteArray reports whether the type is an array of bytes without a format. That is written
// as a list of numbers, and is read from such a list as well as from [Bytes].
func (s Shape) IsByteArray() bool {
	return s.Kind() == Bytes && s.content.Kind == shape.Array && s.content.BytesFormat == nil
}

// IsJSONText reports whether the value is JSON inside a string, as under format=json.
func (s Shape) IsJSONText() bool { return s.content != nil && s.content.JSONText }

// TakesOneElement reports whether a list is also read from a single value, as under oneormany.
func (s Shape) TakesOneElement() bool { return s.content != nil && s.content.OneOrMany }

// HasExternalTag reports whether the type is a union whose only key names its case.
func (s Shape) HasExternalTag() bool { return s.union() != nil && s.union().Style == shape.ExternalTag }

// TakesEmptyText reports whether an empty value is "" to the type, as it is to a string,
// a pointer to one and an any. A writer must then not spell a null as empty text.
func (s Shape) TakesEmptyText() bool {
	return s.declared != nil && s.config.EmptyTextOf(s.declared) == options.EmptyIsValue
}

// Elem returns the shape of the elements of a list, or of the values of a map.
func (s Shape) Elem() Shape {
	switch kind := s.UnderlyingKind(); {
	case s.Kind() == Any:
		return s
	case kind == List || kind == Map || s.IsByteArray():
		return s.part(s.content.Elem)
	}
	return Shape{}
}

// For returns the shape of another Go type under the same options, such as the one that
// an interface holds.
func (s Shape) For(t reflect.Type) Shape {
	if s.config == nil || t == nil {
		return Shape{}
	}
	return s.part(s.config.Shapes.Of(t))
}

// A Case is one of the types that a union can hold.
type Case struct {
	// Tag names the case in the data. It is empty for a fallback.
	Tag   string
	Shape Shape
}

// Cases returns the cases of a union.
func (s Shape) Cases() (cases []Case) {
	if u := s.union(); u != nil {
		for _, c := range u.Cases {
			cases = append(cases, Case{c.Tag, s.For(c.Type)})
		}
	}
	return cases
}

func (s Shape) union() *shape.Union {
	if s.content != nil {
		if override := s.config.For(s.content.Type, s.direction); override != nil {
			return override.Union
		}
	}
	return nil
}
