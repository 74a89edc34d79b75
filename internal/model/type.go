package model

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A Type describes the data of one Go type, with the value options that reach it from a tag,
// under the options of a [Set], in one direction. It must not be changed.
//
// The formats of its Shape are those in force, from the tag or else from the options.
type Type struct {
	Shape
	// Set has the options in force for the value and its parts. If the type has a CodingOptions
	// method, it may be another Set than the one that was asked.
	Set       *Set
	Direction Direction

	// Coder is who codes the value. Method is who would without a function or a union from
	// the options, and StandardMethod who would by the standard library's methods alone.
	Coder, Method, StandardMethod Coder
	// Union is set for [ByUnion], and Func for [ByFunc].
	Union *Union
	Func  FuncRef
	// FuncType is the type that the Func takes: this one, or an interface that it has.
	FuncType reflect.Type

	// Plan is where the decoder or the encoder keeps what it has compiled from the Type.
	Plan Cache
	// Binding is where package httpcodec keeps what it has worked out for a request's type.
	Binding Cache

	replaced     int // see typeKey
	elem         lazy[Type]
	content      lazy[Type]
	dataKind     lazy[DataKind]
	inTags       lazy[Type]
	key          lazy[MapKey]
	structure    lazy[Struct]
	variants     atomic.Pointer[variant]
	cases        lazy[[]*Type]
	hooks        lazy[[]Hook]
	secrets      lazy[Secrets]
	hasTagChecks lazy[bool]
	isCorrect    [2]atomic.Bool // see Check
}

// resolve is the one place where a type's CodingOptions, overrides and methods are weighed.
func (s *Set) resolve(key typeKey) *Type {
	if key.direction == Encoding && key.options.HasValidatorTag() { // which has no say in what is written
		key.options = key.options.WithValidatorTag(shape.ValidatorTag{})
		return s.typeFor(key)
	}
	t := &Type{Shape: *s.Rules.Describe(key.goType, key.options, s.ruleFinder(key.direction)), Set: s, Direction: key.direction, replaced: key.replaced}
	if t.TagOptions != key.options { // one of them ends before this type, so it makes no other Type
		key.options = t.TagOptions
		return s.typeFor(key)
	}
	if t.Methods.Has(CodingOptions) {
		inner, err := s.inside(key.goType)
		if inner != s {
			return inner.typeFor(key)
		}
		t.OptionErr = cmp.Or(t.OptionErr, err)
	}
	t.TimeFormat, t.DurationFormat = cmp.Or(t.TimeFormat, &s.TimeFormat), cmp.Or(t.DurationFormat, &s.DurationFormat)
	t.BytesFormat, t.FloatFormat = cmp.Or(t.BytesFormat, &s.BytesFormat), cmp.Or(t.FloatFormat, &s.FloatFormat)
	t.chooseCoder()
	t.wrapEmbeddedWithFunc()
	return t
}

// String returns the name of the Go type.
func (t *Type) String() string { return t.GoType.String() }

// For returns the Type of another Go type under the same options, such as one that an interface holds.
func (t *Type) For(goType reflect.Type) *Type { return t.Set.Of(goType, t.Direction) }

// In returns the Type of the same value in a direction.
func (t *Type) In(direction Direction) *Type { return t.Set.With(t.GoType, t.TagOptions, direction) }

// InTags returns the Type by which a tag's text for the value is read. See [Set.ForTags].
func (t *Type) InTags() *Type {
	return t.inTags.get(func() *Type { return t.Set.ForTags().With(t.GoType, t.TagOptions, Decoding) })
}

// Elem returns what a pointer, Optional, wrapper, slice, array or map holds, and otherwise nil.
func (t *Type) Elem() *Type {
	if t.ElemType == nil {
		return nil
	}
	return t.elem.get(func() *Type { return t.Set.With(t.ElemType, t.ElemOptions, t.Direction) })
}

// IsWrapped reports whether the tag has options that go around the type's coding: constraints,
// enum, string or format=json.
func (t *Type) IsWrapped() bool { return t.UnwrappedOptions != t.TagOptions && t.OptionErr == nil }

// Unwrapped returns the Type without those options.
func (t *Type) Unwrapped() *Type {
	return t.Set.typeFor(typeKey{t.GoType, t.UnwrappedOptions, t.Direction, t.replaced})
}

// Replaced returns the coding that the type's function replaces, and may ask for. It has no
// hooks, as those run when the function has returned.
func (t *Type) Replaced() *Type {
	return t.Set.typeFor(typeKey{t.GoType, t.UnwrappedOptions, t.Direction, t.replaced + 1})
}

// Cases returns the Type of each of the Union's cases, and none for any other type.
func (t *Type) Cases() []*Type {
	return *t.cases.get(func() *[]*Type {
		var cases []*Type
		for i := 0; t.Union != nil && i < len(t.Union.Cases); i++ {
			cases = append(cases, t.For(t.Union.Cases[i].GoType))
		}
		return &cases
	})
}

// Bare returns t without the pointers and Optionals around it.
func (t *Type) Bare() *Type {
	for i := 0; i < MaxIndirections && (t.Kind == Pointer || t.Kind == Optional); i++ {
		t = t.Elem()
	}
	return t
}

// Content returns t without the pointers, Optionals and wrappers that only pass their data on.
func (t *Type) Content() *Type {
	if content := t.content.value.Load(); content != nil { // this much is inlined
		return content
	}
	return t.resolveContent()
}

func (t *Type) resolveContent() *Type {
	return t.content.get(func() *Type {
		content := t
		for i := 0; i < MaxIndirections && content.passesDataOn(); i++ {
			content = content.Elem()
		}
		return content
	})
}

func (t *Type) passesDataOn() bool {
	return (t.Kind == Pointer || t.Kind == Optional || t.Kind == Wrapper) && !t.JSONText && t.Coder == ByStructure
}

// IsBehindPointer reports whether a pointer or an Optional holds the [Type.Content].
func (t *Type) IsBehindPointer() bool {
	for content := t.Content(); t != content; t = t.Elem() {
		if t.Kind != Wrapper {
			return true
		}
	}
	return false
}

// TakesEmptyDocument reports whether an empty document is an object without
// members to the type. To any other type it is null.
func (t *Type) TakesEmptyDocument() bool {
	bare := t.Bare().GoType
	return bare.Kind() == reflect.Map || bare.Kind() == reflect.Struct && !IsBuiltin(bare)
}

// MayReadObject reports whether the type could be read from an object. For one with a
// method, only that method knows.
func (t *Type) MayReadObject() bool {
	for i := 0; i < MaxIndirections && t.Bare().Kind == Wrapper && !t.Bare().DecodesItself(); i++ {
		t = t.Bare().Elem()
	}
	if t = t.Bare(); t.DecodesItself() {
		return t.Methods.Has(DecodingMethods &^ (UnmarshalText | UnmarshalBinary))
	}
	return t.Kind == Value || t.Kind == Map || t.Kind == Object || t.Kind == Interface
}

// ExposesAddress reports whether the user's code gets the address of the value, or of a part
// that lies inside its memory. That code may keep the address, so the engine must not move
// or reuse such a value.
func (t *Type) ExposesAddress() bool {
	switch {
	case t.Declared|t.Methods != 0 || t.Coder == ByFunc || t.Hooks() != nil || t.CallsRules:
		return true
	case t.Kind == Optional || t.Kind == Wrapper || t.Kind == Array:
		return t.Elem().ExposesAddress()
	}
	return t.anyDirectField(func(f *Field) bool { return f.Type.ExposesAddress() })
}

// A MapKey says how the keys of a map become text, or come back from it.
type MapKey struct {
	*Type
	Coding shape.KeyCoding
}

// Key returns the key of a map, and otherwise nil.
func (t *Type) Key() *MapKey {
	if t.Kind != Map {
		return nil
	}
	return t.key.get(func() *MapKey {
		return &MapKey{t.For(t.GoType.Key()), t.Set.Rules.KeyCoding(t.GoType.Key(), t.Direction.methods())}
	})
}

// CheckedKey returns the Type that has the constraints on the keys of a map.
func (t *Type) CheckedKey() *Type { return t.Set.With(t.GoType.Key(), t.KeyOptions, t.Direction) }

// MayCollide reports whether two different keys can have the same text.
func (k *MapKey) MayCollide() bool {
	return k.HasCodingMethods() || k.GoType.Kind() == reflect.Struct || k.Kind == Interface
}

// KeyError returns the error for a map whose keys have [NoKeyCoding].
func (t *Type) KeyError() error {
	return fmt.Errorf("the keys of %v must be strings, integers or have text methods of their own", t)
}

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
