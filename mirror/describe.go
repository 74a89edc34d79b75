package mirror

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/shape"
)

// A Field is one field of a struct, as decoding sees it.
type Field struct {
	// Key is the field's key, or its whole path if it has the path option. It
	// is empty if the field lies in the struct's own object, as a rest map does.
	Key string
	// Aliases are the other keys that it is read from.
	Aliases []string
	// GoName is its name in the source.
	GoName string
	// Type is its declared type.
	Type reflect.Type
	// Index leads to it, as for [reflect.Value.FieldByIndex].
	Index []int
	// Offset is its distance in bytes from the start of the struct, or from
	// where the last embedded or inline pointer on the way to it points.
	Offset uintptr
	// Required reports whether an absent key is an error.
	Required bool
	// Default is the text of the default option, if HasDefault is set.
	Default string
	// HasDefault reports whether it has the default option.
	HasDefault bool
	// Secret reports whether [Dump] hides it.
	Secret bool
}

// Describe returns the fields of a struct type, or of a pointer to one, in
// declared order. Those of embedded and inline structs are flattened in.
func Describe(t reflect.Type) ([]Field, error) { return jsonTag.Describe(t) }

// Describe is [Describe] with the keys of the tag.
func (tag Tag) Describe(t reflect.Type) ([]Field, error) {
	if t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil || t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("mirror: Describe needs a struct type, not %v", t)
	}
	s, _, err := tag.scope().enterType(t)
	if err != nil {
		return nil, err
	}
	st, err := s.Shapes.FieldsOf(t)
	if err != nil {
		return nil, err
	}
	described := make([]Field, len(st.Fields))
	for i, f := range st.Fields {
		described[i] = Field{
			Key: s.keyOf(st, i), Aliases: slices.Clone(f.Aliases),
			GoName: f.GoName, Type: f.Shape.Type, Index: slices.Clone(f.Index), Offset: f.Offset,
			Required: f.Role == shape.Member && !s.IsOptional(&f),
			Default:  f.Default, HasDefault: f.HasDefault, Secret: f.Secret,
		}
	}
	return described, nil
}
