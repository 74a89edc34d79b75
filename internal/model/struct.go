package model

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Struct describes the fields of a struct type.
type Struct struct {
	GoType reflect.Type
	// Set has the options that are in force in the struct.
	Set *Set
	// Fields has the coded fields in declared order, with those of embedded and
	// inline structs flattened in.
	Fields []Field
	// Flattened lists the embedded and inline structs whose fields stand for them.
	Flattened []Field
	// Keys has the key of each field, prepared for matching. Its Err is a mistake in them.
	Keys *keys.Set
	// ReadOnly has the members that a request cannot set, and readOnlyKeys their keys. Both are
	// nil if there are none, as outside a request.
	ReadOnly     []Field
	readOnlyKeys *keys.Set
	// Tuple means that the struct is an array, with its fields by position.
	Tuple bool
	// HasOnlyOwnKeys means that every field lies under a key of its own.
	HasOnlyOwnKeys bool
	// Shorthand is the field that a scalar in place of the struct is for, or nil.
	Shorthand *Field
	// Relations has the rules of validate tags that name other fields, in the order of the Fields.
	Relations []Relation
	// OwnFields has the fields as the struct declares them, which is how KeyedBy names them.
	OwnFields []OwnField
	shape.Unexported

	// Plan is where the decoder or the encoder keeps what it has compiled from the Struct.
	Plan Cache

	mistakes  []error
	isCorrect atomic.Bool // see Check
}

// Struct returns the fields of an Object or a Tuple. It returns nil for any other kind, and
// if there is a StructureErr.
func (t *Type) Struct() *Struct {
	if t.Kind != Object && t.Kind != Tuple || t.StructureErr != nil {
		return nil
	}
	return t.usualStruct()
}

// Keyed returns the fields of a wrapper that also has fields which are not coded, and otherwise
// nil. They have the embedded field under its key, a form in which such a struct is read too.
// It also returns the two fields of a type such as sql.NullString, for the same reason.
func (t *Type) Keyed() *Struct {
	if !t.IsSQLNull && (t.Kind != Wrapper || t.GoType.NumField() == 1) {
		return nil
	}
	return t.usualStruct()
}

// GoFields returns the fields of any struct type, even of one that is coded as one value.
func (t *Type) GoFields() (*Struct, error) {
	s := t.usualStruct()
	if t.HasCodingMethods() {
		return s, cmp.Or(s.mistakes...)
	}
	return s, cmp.Or(cmp.Or(s.mistakes...), s.Keys.Err)
}

func (t *Type) usualStruct() *Struct {
	return t.structure.get(func() *Struct {
		if t.TagOptions != (ValueOptions{}) { // which do not reach a struct's fields
			return t.For(t.GoType).usualStruct()
		}
		return t.resolveStruct(nil)
	})
}

// A variant is a Struct that also has some unexported fields. A Type has a linked list of them.
type variant struct {
	unexported []string
	fields     *Struct
	next       *variant
}

// KeyedBy returns the fields that a KeyedBy container has, with the named unexported ones.
// It takes no lock, as a method asks on every call.
func (t *Type) KeyedBy(unexported []string) (*Struct, error) {
	usual := cmp.Or(t.Struct(), t.Keyed())
	switch {
	case t.StructureErr != nil:
		return nil, Mistake(t.StructureErr)
	case usual == nil:
		return nil, fmt.Errorf("codable: KeyedBy needs a pointer to a struct with fields, not *%v", t)
	case len(unexported) == 0:
		return usual, nil
	}
	for v := t.variants.Load(); v != nil; v = v.next {
		if slices.Equal(v.unexported, unexported) {
			return v.fields, nil
		}
	}
	for _, name := range unexported {
		if field, ok := t.GoType.FieldByName(name); !ok || len(field.Index) > 1 {
			return nil, fmt.Errorf("codable: KeyedBy: %v has no field %s", t, name)
		}
	}
	names := slices.Clone(unexported)
	s := t.resolveStruct(names)
	if s.mistakes != nil {
		return nil, s.mistakes[0]
	}
	// If two goroutines race here, one entry is lost, and made again later.
	t.variants.Store(&variant{names, s, t.variants.Load()})
	return s, nil
}

// CheckedFields returns the fields whose tags a value is checked against. For a struct that the
// user's code decodes, those include the unexported ones with a codable tag.
func (t *Type) CheckedFields() (*Struct, error) {
	if s := t.Struct(); s != nil && s.TaggedUnexported == nil {
		return s, nil
	}
	return t.KeyedBy(t.Layout.TaggedUnexported)
}

func (t *Type) resolveStruct(unexported []string) *Struct {
	layout := t.Layout
	if layout == nil || unexported != nil {
		layout, _ = t.Set.Rules.LayoutOf(t.GoType, shape.Variant{Unexported: unexported}) // it lists its mistakes
	}
	// An embedded struct that has a function is handed to that, and is not flattened.
	var shared []string
	for _, p := range layout.Flattened {
		if !layout.Tuple && t.hasFuncFor(p.ReflectType()) {
			shared = append(shared, p.ID())
		}
	}
	if shared != nil {
		layout, _ = t.Set.Rules.LayoutOf(t.GoType, shape.Variant{Unexported: unexported, Shared: shared})
	}

	keyOf := t.Set.keyOf()
	s := &Struct{
		GoType: t.GoType, Set: t.Set, Keys: layout.Keys(keyOf), Tuple: layout.Tuple, HasOnlyOwnKeys: true,
		Fields: make([]Field, len(layout.Fields)), Unexported: layout.Unexported, mistakes: layout.Mistakes,
	}
	if layout.ReadOnly != nil {
		s.resolveReadOnly(&shape.Layout{Fields: layout.ReadOnly, XML: layout.XML}, keyOf)
	}
	isForValidator := t.isForValidator(layout)
	for i := range s.Fields {
		f := &s.Fields[i]
		t.resolveField(s, layout, i, isForValidator)
		s.HasOnlyOwnKeys = s.HasOnlyOwnKeys && f.HasOwnKey()
		if f.Shorthand {
			s.Shorthand = f
		}
	}
	for _, p := range layout.Flattened {
		s.Flattened = append(s.Flattened, Field{Placement: p, Owner: t.GoType, Type: t.For(p.ReflectType())})
	}
	if isForValidator && !t.Set.SkipsValidatorRules {
		s.checkEmbeddedTags()
	}
	s.OwnFields = s.findOwnFields(unexported)
	return s
}

// hasFuncFor reports whether a function codes a struct type or a pointer to one, in t's direction.
func (t *Type) hasFuncFor(embedded reflect.Type) bool {
	if t.Set.overridesFor(embedded, Purpose(t.Direction)) != nil {
		return true
	}
	return embedded.Kind() == reflect.Pointer && t.hasFuncFor(embedded.Elem())
}

// wrapEmbeddedWithFunc lets a function for a struct's only field serve for the whole struct, as a
// method of that field would.
func (t *Type) wrapEmbeddedWithFunc() {
	if t.Kind != Object || t.Coder != ByStructure || t.GoType.NumField() != 1 || !t.GoType.Field(0).Anonymous || len(t.Layout.Flattened) == 0 {
		return
	}
	if only := &t.Layout.Flattened[0]; t.hasFuncFor(only.ReflectType()) {
		t.Kind, t.ElemType, t.Coerce, t.Secret = Wrapper, only.ReflectType(), only.Coerce, only.Secret
	}
}

// anyDirectField tests the fields that do not lie behind an embedded pointer.
func (t *Type) anyDirectField(test func(*Field) bool) bool {
	s := t.Struct()
	for i := 0; s != nil && i < len(s.Fields); i++ {
		if f := &s.Fields[i]; f.Section == nil && test(f) {
			return true
		}
	}
	return false
}

// RestFor returns the rest field that takes a key which no other field reads, or
// nil. Of several, it is the one with the longest prefix that fits.
func (s *Struct) RestFor(key string) (rest *Field) {
	for i := range s.Fields {
		f := &s.Fields[i]
		if f.Role == RestRole && strings.HasPrefix(key, f.RestPrefix) && (rest == nil || len(f.RestPrefix) > len(rest.RestPrefix)) {
			rest = f
		}
	}
	return rest
}
