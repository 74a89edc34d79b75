package model

import (
	"reflect"
	"slices"
	"strings"
)

// This file says what a type makes of a null, and of the empty text that stands for no value in
// a format without types.

// NullMeansAbsent reports whether, where a key is optional, a null for t is the same as no key.
func (o *Options) NullMeansAbsent(t *Type) bool {
	return o.NullIsAbsent || !t.TakesNull() && !t.MethodTakesNull()
}

// MethodTakesNull reports whether a null goes to the type's UnmarshalJSON in any case.
func (t *Type) MethodTakesNull() bool {
	return t.Set.NullReachesUnmarshalJSON && t.Methods.Has(JSONDecoding) && !t.Methods.Has(DecodeFrom)
}

// refusesNullFor applies [Policies.NullIsNoCollection].
func (o *Options) refusesNullFor(t *Type) bool {
	if !o.NullIsNoCollection || t.DecodesItself() {
		return false
	}
	if t.Kind == Wrapper {
		return o.refusesNullFor(t.Elem())
	}
	return t.Kind == Slice || t.Kind == Map || t.Kind == Interface
}

// RefusesNullElements reports whether the type is a list or a map whose elements must not be null.
func (t *Type) RefusesNullElements() bool {
	isCollection := t.Kind == Slice || t.Kind == Array || t.Kind == Map
	return t.HasNonNullElements() || isCollection && t.Set.refusesNullFor(t.Elem())
}

// An EmptyText is what a type makes of an empty value, under EmptyIsAbsent.
type EmptyText uint8

const (
	// EmptyIsNoValue is for a type that has no empty value, such as a number.
	EmptyIsNoValue EmptyText = iota
	// EmptyIsFallback is for a type that can be read from nothing, such as a list or
	// one with methods. It is, but only where the value cannot be absent or null.
	EmptyIsFallback
	// EmptyIsValue is for a type to which empty text is a value like any other.
	EmptyIsValue
)

// EmptyText returns what the type makes of an empty value when it is read.
func (t *Type) EmptyText() EmptyText {
	if t.Direction != Decoding {
		t = t.In(Decoding)
	}
	content := t.Content()
	isCustom := content.Coder != ByStructure
	switch {
	case content.JSONText || content.Quoted && content.Kind == String || content.Union != nil && content.Union.Style != Untagged:
		return EmptyIsNoValue
	case !isCustom && (content.Kind == String || content.Kind == Value || content.GoType == reflect.TypeFor[any]()):
		return EmptyIsValue
	case t.IsBehindPointer():
		return EmptyIsNoValue
	case isCustom || content.Kind == Slice || content.Kind == Map || content.Kind == Object || content.Kind == URL:
		return EmptyIsFallback
	}
	return EmptyIsNoValue
}

// RefusesPadding reports whether the type is a string whose format or enum has no value with
// white space around it.
func (t *Type) RefusesPadding() bool {
	isPadded := func(value string) bool { return strings.TrimSpace(value) != value }
	hasFormat := slices.ContainsFunc(t.Constraints, func(c Constraint) bool { return c.Rule == "format" })
	return t.Kind == String && (hasFormat || t.Enum != nil && !slices.ContainsFunc(t.Enum, isPadded))
}

// NeedsElements reports whether the type is a slice or a map for which minitems forbids a nil.
func (t *Type) NeedsElements() bool {
	return t.CanBeNil() && slices.ContainsFunc(t.Constraints, func(c Constraint) bool { return c.Rule == "minitems" && c.Count > 0 && c.Skips == SkipNothing })
}
