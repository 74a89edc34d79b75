package target

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Field is one member of an object, or one element of a tuple.
type Field struct {
	// Key is the member's name under the call's key strategy. For an element that a
	// path leads to, it is the index.
	Key string
	// Aliases are further keys that are read, but not written. They must not be changed.
	Aliases []string
	Shape   Shape

	// Declared means that the type names the key. A map takes keys that it does not name.
	Declared bool
	// Optional means that the key may be absent.
	Optional bool
	// Secret means that the value must not be shown.
	Secret bool
	// Shorthand means that a scalar in place of the whole object is for this field.
	Shorthand bool

	declared *model.Field
	via      []*model.Field
}

func fieldOf(m model.Member) Field {
	f := Field{Key: m.Key, Shape: Shape{m.Place}, Declared: m.Declared, Optional: m.Optional, Secret: m.Secret, declared: m.Field, via: m.Via}
	if m.Field != nil {
		f.Aliases, f.Shorthand = m.Field.Aliases, m.Field.Shorthand
	}
	return f
}

// Target is [Shape.Target] for the field's value, along with what the field's tags say.
func (f Field) Target() storage.Target {
	m := model.Member{Key: f.Key, Place: f.Shape.place, Declared: f.Declared, Optional: f.Optional, Secret: f.Secret, Field: f.declared}
	return storage.Target{Model: m}
}

// GoName returns the name of the Go field, or "" if there is none, as for a union's tag.
func (f Field) GoName() string {
	if f.declared == nil {
		return ""
	}
	return f.declared.GoName
}

// IsTaggedRequired reports whether a tag says that the key is required.
func (f Field) IsTaggedRequired() bool { return f.declared != nil && f.declared.Required }

// HasKeyFromTag reports whether a struct tag gave the Key, rather than the Go name.
func (f Field) HasKeyFromTag() bool { return f.declared == nil || !f.declared.Untagged() }

// NullDiffersFromAbsent reports whether leaving out a null would change the value that
// is read back, as it would for a codable.Optional and for a field with a default.
func (f Field) NullDiffersFromAbsent() bool {
	d := f.declared
	return d != nil && (d.HasDefault || d.Type.CanBeAbsent() || d.Required && (d.Type.IsSQLNull || d.Type.Kind == model.Pointer || d.Type.Kind == model.Interface))
}

// EmptyDiffersFromAbsent reports whether empty text would be read back as another value,
// where an empty value is absent. It would for a pointer to no bytes, and for a URL with a default.
func (f Field) EmptyDiffersFromAbsent() bool {
	return !f.Shape.TakesEmptyText() && (f.Shape.IsBehindPointer() || f.declared != nil && f.declared.HasDefault)
}

// EmbeddedPointers returns the embedded or inline pointers that the field lies behind in its
// object, from the innermost. The values serve only to tell which fields share a pointer.
func (f Field) EmbeddedPointers() (pointers []any) {
	if f.declared == nil {
		return nil
	}
	for _, field := range slices.Backward(append(slices.Clip(f.via), f.declared)) {
		switch isShared := field.Role == model.SharedRole; {
		case isShared && field.Type.Kind == model.Interface:
			return nil // another case of the union may have the same key, without a pointer
		case isShared && field.Type.Kind == model.Pointer:
			pointers = append(pointers, field)
		}
		for section := field.Section; section != nil; section = section.Parent {
			pointers = append(pointers, section)
		}
	}
	return pointers
}

// StructTag returns the struct tag of the Go field, in which a backend finds its own words.
func (f Field) StructTag() reflect.StructTag {
	if f.declared == nil {
		return ""
	}
	return f.declared.StructTag()
}

// Fields returns the members of a struct, or the elements of a tuple, in declared order
// and as they lie in the data. So it includes the fields of embedded and inline values,
// and a field with the path a.b is a struct "a" that has the field "b".
//
// For a union it returns the tag, and then as optional fields the members of all cases.
// A key for which two cases have different kinds is of an unknown kind.
func (s Shape) Fields() (fields []Field) {
	for _, m := range s.place.Members() {
		fields = append(fields, fieldOf(m))
	}
	return fields
}

// Member returns the field that reads a key, by the engine's rules for aliases, letter
// case and separators. For a key of a map, or one that a rest field takes, it returns an
// optional Field with that key.
func (s Shape) Member(key string) (f Field, ok bool) {
	m, ok := s.place.Member(key)
	return fieldOf(m), ok
}

// HasKeysLikePaths reports whether a key or alias of a struct's fields has a dot or a bracket.
// A backend that splits keys there must then ask [Shape.Member] about the whole key first.
func (s Shape) HasKeysLikePaths() bool {
	return s.place.Struct() != nil && s.place.Struct().Keys.HasPunctuation
}

// SharesKeysWithMethods reports whether a struct has an embedded or inline value whose own
// code decides which keys it has. The [Shape.Fields] are then only a guess.
func (s Shape) SharesKeysWithMethods() bool { return s.place.SharesKeysWithMethods() }

// MatchesLoosely reports whether the call lets keys differ in their separators, so that
// a backend may allow further spellings.
func (s Shape) MatchesLoosely() bool {
	near := s.place.Nearest()
	return near != nil && near.Set.Tolerance == keys.AnySpelling
}

// MatchesExactly reports whether the call lets keys differ in nothing, not even in letter case.
func (s Shape) MatchesExactly() bool {
	near := s.place.Nearest()
	return near != nil && near.Set.Tolerance == keys.Exact
}

// Rest returns the shape of the values whose keys are not among the [Shape.Fields], if
// a map takes such keys.
func (s Shape) Rest() (values Shape, ok bool) {
	place, ok := s.place.Rest()
	return Shape{place}, ok
}
