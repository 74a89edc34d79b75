package mirror

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/model"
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
func (tag Tag) Describe(goType reflect.Type) ([]Field, error) {
	if goType != nil && goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if goType == nil || goType.Kind() != reflect.Struct {
		return nil, fmt.Errorf("mirror: Describe needs a struct type, not %v", goType)
	}
	t := tag.config().Scope().Of(goType, model.Decoding)
	s, err := t.GoFields()
	if err = cmp.Or(t.OptionErr, err); err != nil {
		return nil, model.Mistake(err)
	}
	described := make([]Field, len(s.Fields))
	for i, f := range s.Fields {
		described[i] = Field{
			Key: keyOf(&f), Aliases: slices.Clone(f.Aliases),
			GoName: f.GoName, Type: f.Type.GoType, Index: slices.Clone(f.Index), Offset: f.Offset,
			Required: f.Role == model.MemberRole && !f.IsOptional,
			Default:  f.Default, HasDefault: f.HasDefault, Secret: f.Secret,
		}
	}
	return described, nil
}

// keyOf returns the key or the path of a field, or nothing if it has neither.
func keyOf(f *model.Field) string {
	switch {
	case f.Role != model.MemberRole:
		return ""
	case f.Path != nil:
		return f.Path.String()
	}
	return f.Key
}
