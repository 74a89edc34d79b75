package model

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/shape"
)

// An Omission is a set of conditions, any of which leaves a field out.
type Omission uint8

// The conditions.
const (
	OmitIfAbsent    Omission = 1 << iota // an Optional that is absent
	OmitIfEmpty                          // the test of omitempty
	OmitIfZero                           // the test of omitzero, which asks an IsZero method
	OmitIfZeroValue                      // the zero value of the type, whatever its methods say
	OmitAlways
)

// omission leaves a value out only where its absence reads back as that value.
func (f *Field) omission(isXML bool) (omit Omission) {
	if isXML && f.isLeftOutOfXML() {
		omit = OmitIfEmpty
	}
	if f.Type.IsSQLNull && f.MayBeAbsent && !f.HasDefault && (omit != 0 || f.OmitEmpty) { // a null is its empty value
		omit = OmitIfZeroValue
	}
	if f.Type.Set.OmitsUnset && !f.HasDefault && (f.Type.enumLacksZero() || f.IsOptional && shape.IsValue(f.Type.GoType)) {
		omit |= OmitIfZeroValue
	}
	switch {
	case f.NeverWritten:
		return OmitAlways
	case f.Type.Set.GivesGoValues && (f.HasDefault || f.Required):
		return OmitIfZeroValue
	case f.Type.CanBeAbsent() && !f.Required:
		return OmitIfAbsent
	case !f.MayBeAbsent || f.HasDefault || f.HoldsDefaults:
		return omit
	case !f.OmitZero && (shape.IsValue(f.Type.GoType) || f.refusesZero()):
		omit |= OmitIfZeroValue
	}
	if f.OmitEmpty {
		omit |= OmitIfEmpty
	}
	if f.OmitZero {
		omit |= OmitIfZero
	}
	return omit
}

// isLeftOutOfXML is true for a nil pointer and an empty list, as in encoding/xml, wherever their
// absence reads back the same.
func (f *Field) isLeftOutOfXML() bool {
	if f.Required || f.HasDefault || f.Role != MemberRole {
		return false
	}
	t := f.Type
	isList := t.Kind == Slice && !t.IsBytes && !t.JSONText && !t.HasCodingMethods()
	return isList || t.IsSQLNull || t.GoType.Kind() == reflect.Pointer || t.GoType.Kind() == reflect.Interface
}

// refusesZero reports whether decoding might refuse the field's zero value if that were written.
func (f *Field) refusesZero() bool {
	return f.NonNull && (f.Type.CanBeNil() || f.Type.IsSQLNull) || f.Type.refusesZero()
}

func (t *Type) enumLacksZero() bool {
	isZero := func(value string) bool { return value == "" || value == "0" || value == "false" }
	return t.Enum != nil && !t.HasCodingMethods() && !slices.ContainsFunc(t.Enum, isZero)
}

func (t *Type) refusesZero() bool {
	switch {
	case t.Kind == Pointer || t.Kind == Optional || t.Kind == Interface:
		return false
	case t.Hooks() != nil: // only they could tell
		return true
	case t.enumLacksZero():
		return true
	case slices.ContainsFunc(t.Constraints, func(c Constraint) bool { return c.RefusesZeroOf(&t.Shape) }):
		return true
	case t.Kind == Wrapper || t.Kind == Array && t.GoType.Len() > 0:
		return t.Elem().refusesZero()
	}
	// An optional field in the struct is left out in its turn.
	return t.anyDirectField(func(f *Field) bool { return !f.MayBeAbsent && f.refusesZero() })
}
