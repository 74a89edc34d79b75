package mirror

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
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
func (tag Tag) Reflect(v any) (Mirror, error) {
	m, _, err := tag.scope().reflect(reflect.ValueOf(v), nil)
	return m, err
}

// reflect also returns the scope of the children. Enclosing has the structs that v
// is being flattened into.
func (s scope) reflect(v reflect.Value, enclosing []reflect.Type) (m Mirror, inner scope, err error) {
	if !v.IsValid() {
		return Mirror{Style: Optional, Text: "nil"}, s, nil
	}
	v = mem.AddressableCopy(v) // for the methods of its pointer
	inner, sh, err := s.enterType(v.Type())
	switch {
	case suppliesMirror(sh.Type):
		return v.Addr().Interface().(Reflectable).Mirror(), s, nil
	case err != nil:
	case sh.Kind == shape.Value:
		m = reflectValue(*asValue(v))
	case isOptional(sh):
		m = reflectOptional(v, sh)
	case isScalar(sh):
		m.Text = textOf(v, sh)
	case v.Kind() == reflect.Struct:
		m, err = inner.reflectStruct(v, append(enclosing, sh.Type))
	case sh.Kind == shape.Map:
		m = inner.reflectMap(v)
	default:
		m.Style = Collection
		for _, element := range v.Seq2() {
			m.Children = append(m.Children, Child{Value: element.Interface()})
		}
	}
	return m, inner, err
}

func suppliesMirror(t reflect.Type) bool {
	lookup := func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Mirror") }
	return implements[Reflectable](t) && !shape.IsPromoted(t, lookup)
}

func reflectOptional(v reflect.Value, sh *shape.Shape) Mirror {
	switch held, ok := content(v, sh); {
	case ok:
		return Mirror{Style: Optional, Children: []Child{{Value: held.Interface()}}}
	case sh.Kind != shape.Optional:
		return Mirror{Style: Optional, Text: "nil"}
	}
	return Mirror{Style: Optional, Text: textOf(v, sh)} // absent or null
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

func (s scope) reflectMap(v reflect.Value) Mirror {
	m := Mirror{Style: Dictionary}
	for key, element := range v.Seq2() {
		m.Children = append(m.Children, Child{Label: s.labelOf(key), Value: element.Interface()})
	}
	slices.SortFunc(m.Children, func(a, b Child) int { return strings.Compare(a.Label, b.Label) })
	return m
}

func (s scope) reflectStruct(v reflect.Value, enclosing []reflect.Type) (Mirror, error) {
	st, err := s.Shapes.FieldsOf(v.Type())
	if err != nil {
		return Mirror{}, err
	}
	m := Mirror{Style: Struct}
	for i, f := range st.Fields {
		address := f.Find(addressOf(v))
		if address == nil { // it lies behind a nil pointer
			continue
		}
		field := reflect.NewAt(f.Shape.Type, address).Elem()
		if f.Role == shape.Member || f.Secret { // the keys of a secret may be secrets too
			m.Children = append(m.Children, Child{cmp.Or(s.keyOf(st, i), f.GoName), field.Interface(), f.Secret})
			continue
		}
		children, err := s.flatten(f.GoName, field, enclosing)
		if err != nil {
			return Mirror{}, err
		}
		m.Children = append(m.Children, children...)
	}
	return m, nil
}

// flatten returns the children of a field that lies in its struct's own object.
func (s scope) flatten(name string, field reflect.Value, enclosing []reflect.Type) ([]Child, error) {
	whole := []Child{{Label: name, Value: field.Interface()}}
	v := reflect.Indirect(reflect.ValueOf(field.Interface()))
	if !v.IsValid() {
		return nil, nil
	}
	if slices.Contains(enclosing, v.Type()) {
		return whole, nil
	}
	m, _, err := s.reflect(v, enclosing)
	if m.Style != Struct && m.Style != Dictionary {
		return whole, err
	}
	return m.Children, nil
}
