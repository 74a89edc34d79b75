package mirror

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
)

// A Mirror is one level of a value.
type Mirror struct {
	Style Style
	// Text is how a value without children is shown.
	Text string
	// Children are the values directly inside.
	Children []Child
}

// A Child is a value inside another.
type Child struct {
	// Label is its key. It is empty in a Collection and an Optional.
	Label string
	Value any
	// Secret means that Value, and all that is in it, must not be shown.
	Secret bool
}

// A Style is the way in which a value is displayed.
type Style uint8

// The styles.
const (
	Scalar     Style = iota // one value without children, such as a number or a time
	Struct                  // fields, in declared order
	Collection              // the elements of a slice or an array
	Dictionary              // the entries of a map, sorted by key
	Optional                // a pointer or a codable.Optional, with one child or none
)

// String returns the style's name in lower case.
func (s Style) String() string {
	if s > Optional {
		return "invalid"
	}
	return [...]string{"scalar", "struct", "collection", "dictionary", "optional"}[s]
}

// A Reflectable type supplies its own Mirror to [Reflect] and [Dump], and must
// mark its secrets itself. A method promoted from an embedded field does not
// count, as it would hide the other fields.
type Reflectable interface {
	Mirror() Mirror
}

// Reflect returns the Mirror of v. A struct's children are the fields that
// decoding reads. The error is that of a bad tag.
func Reflect(v any) (Mirror, error) { return jsonTag.Reflect(v) }

// Reflect is [Reflect] with the keys of the tag.
func (tag Tag) Reflect(v any) (Mirror, error) { return tag.reflect(reflect.ValueOf(v), nil) }

// reflect takes the structs that v is being flattened into.
func (tag Tag) reflect(v reflect.Value, enclosing []reflect.Type) (Mirror, error) {
	if !v.IsValid() {
		return Mirror{Style: Optional, Text: "nil"}, nil
	}
	v = copyOf(v) // for the methods of its pointer
	t := v.Type()
	switch {
	case suppliesMirror(t):
		return v.Addr().Interface().(Reflectable).Mirror(), nil
	case t == valueType:
		return reflectValue(v.Interface().(codable.Value)), nil
	case isOptional(t):
		return reflectOptional(v), nil
	case tag.isScalar(t):
		return Mirror{Text: textOf(v)}, nil
	case t.Kind() == reflect.Struct:
		return tag.reflectStruct(v, append(enclosing, t))
	case t.Kind() == reflect.Map:
		return tag.reflectMap(v), nil
	}
	m := Mirror{Style: Collection}
	for _, element := range v.Seq2() {
		m.Children = append(m.Children, Child{Value: element.Interface()})
	}
	return m, nil
}

func suppliesMirror(t reflect.Type) bool {
	declares := func(t reflect.Type) bool {
		method, ok := t.MethodByName("Mirror")
		return ok && fields.HasSource(method)
	}
	return has[Reflectable](t) && (t.Kind() != reflect.Struct || declares(t) || declares(reflect.PointerTo(t)))
}

func reflectOptional(v reflect.Value) Mirror {
	switch held, ok := content(v); {
	case ok:
		return Mirror{Style: Optional, Children: []Child{{Value: held.Interface()}}}
	case v.Kind() == reflect.Pointer:
		return Mirror{Style: Optional, Text: "nil"}
	}
	return Mirror{Style: Optional, Text: textOf(v)} // absent or null
}

func reflectValue(v codable.Value) (m Mirror) {
	switch v.Kind() {
	case codable.KindArray:
		m.Style = Collection
		for _, element := range v.Elements() {
			m.Children = append(m.Children, Child{Value: element})
		}
	case codable.KindObject:
		m.Style = Dictionary
		for key, member := range v.Members() {
			m.Children = append(m.Children, Child{Label: key, Value: member})
		}
	default:
		m.Text = v.String()
	}
	return m
}

func (tag Tag) reflectMap(v reflect.Value) Mirror {
	m := Mirror{Style: Dictionary}
	for key, element := range v.Seq2() {
		m.Children = append(m.Children, Child{Label: tag.labelOf(key), Value: element.Interface()})
	}
	slices.SortFunc(m.Children, func(a, b Child) int { return strings.Compare(a.Label, b.Label) })
	return m
}

func (tag Tag) reflectStruct(v reflect.Value, enclosing []reflect.Type) (Mirror, error) {
	table, err := tag.table(v.Type())
	if err != nil {
		return Mirror{}, err
	}
	m := Mirror{Style: Struct}
	for _, f := range table.Fields {
		switch field, ok := follow(v, f.Index); {
		case !ok:
		case f.Role == fields.Member || f.Secret: // whose keys may be secrets too
			m.Children = append(m.Children, Child{cmp.Or(keyOf(&f), f.GoName), field.Interface(), f.Secret})
		default:
			children, err := tag.flatten(f.GoName, field, enclosing)
			if err != nil {
				return Mirror{}, err
			}
			m.Children = append(m.Children, children...)
		}
	}
	return m, nil
}

// follow returns the field at index, unless it lies behind a nil pointer.
func follow(v reflect.Value, index []int) (field reflect.Value, ok bool) {
	for _, i := range index {
		if v = reflect.Indirect(v); !v.IsValid() {
			return v, false
		}
		v = fieldOf(v, i)
	}
	return v, true
}

// flatten returns the children of a field that lies in its struct's own object.
func (tag Tag) flatten(name string, field reflect.Value, enclosing []reflect.Type) ([]Child, error) {
	whole := []Child{{Label: name, Value: field.Interface()}}
	v := reflect.Indirect(reflect.ValueOf(field.Interface()))
	if !v.IsValid() {
		return nil, nil
	}
	if slices.Contains(enclosing, v.Type()) {
		return whole, nil
	}
	m, err := tag.reflect(v, enclosing)
	if m.Style != Struct && m.Style != Dictionary {
		return whole, err
	}
	return m.Children, nil
}
