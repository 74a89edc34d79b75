package mirror

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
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

// A Reflectable type supplies its own Mirror to [Reflect] and [Dump], and must mark its
// secrets itself. [Get] and [Set] do not use that view. A method promoted from an embedded
// field does not count, as it would hide the other fields.
type Reflectable interface {
	Mirror() Mirror
}

// Reflect returns the Mirror of v. A struct's children are the fields that decoding reads,
// labelled with their keys. Bytes, a type with MarshalText, and one that is defined as a time,
// a URL or a big number are scalars. A [codable.Value] has the style of what it holds.
// The error is that of a bad tag.
func Reflect(v any) (Mirror, error) { return jsonTag.Reflect(v) }

func reflectOptional(v reflect.Value, t *model.Type) Mirror {
	switch held, ok := content(v, t); {
	case ok:
		return Mirror{Style: Optional, Children: []Child{{Value: held.Interface()}}}
	case !t.CanBeAbsent():
		return Mirror{Style: Optional, Text: "nil"}
	}
	return Mirror{Style: Optional, Text: textOf(v, t)} // absent or null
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

// Reflect is [Reflect] with the keys of the tag.
func (tag Tag) Reflect(v any) (Mirror, error) {
	m, _, err := reflector{Scope: tag.config().Scope()}.reflect(reflect.ValueOf(v), nil)
	return m, err
}

// A reflector makes Mirrors, with the options that are in force at one place in a value.
type reflector struct {
	model.Scope
	// masksKeys is set for Dump, whose labels are only shown, and need not serve in a key path.
	masksKeys bool
}

func (r reflector) typeOf(v reflect.Value) *model.Type { return r.Of(v.Type(), model.Decoding) }

// reflect also returns the reflector for the children. Enclosing has the structs that v
// is being flattened into.
func (r reflector) reflect(v reflect.Value, enclosing []reflect.Type) (m Mirror, inner reflector, err error) {
	if !v.IsValid() {
		return Mirror{Style: Optional, Text: "nil"}, r, nil
	}
	v = mem.AddressableCopy(v) // for the methods of its pointer
	if own, ok := ownMirror(v); ok {
		return own.Mirror(), r, nil
	}
	t := r.typeOf(v)
	switch r.Set = t.Set; {
	case t.OptionErr != nil:
		err = model.Mistake(t.OptionErr)
	case t.Kind == model.Value:
		m = reflectValue(*asValue(v))
	case isOptional(t):
		m = reflectOptional(v, t)
	case isScalar(t):
		m.Text = textOf(v, t)
	case v.Kind() == reflect.Struct:
		m, err = r.reflectStruct(v, append(enclosing, t.GoType))
	case t.Kind == model.Map:
		m = r.reflectMap(v)
	default:
		m.Style = Collection
		for _, element := range v.Seq2() {
			m.Children = append(m.Children, Child{Value: element.Interface()})
		}
	}
	return m, r, err
}

// ownMirror returns an addressable value as a Reflectable, unless its method is promoted.
func ownMirror(v reflect.Value) (Reflectable, bool) {
	own, ok := v.Addr().Interface().(Reflectable)
	return own, ok && !model.IsPromoted(v.Type(), func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Mirror") })
}

func (r reflector) reflectMap(v reflect.Value) Mirror {
	m := Mirror{Style: Dictionary}
	for key, element := range v.Seq2() {
		m.Children = append(m.Children, Child{Label: r.labelOf(key), Value: element.Interface()})
	}
	slices.SortFunc(m.Children, func(a, b Child) int { return strings.Compare(a.Label, b.Label) })
	return m
}

func (r reflector) reflectStruct(v reflect.Value, enclosing []reflect.Type) (Mirror, error) {
	s, err := r.typeOf(v).GoFields()
	if err != nil {
		return Mirror{}, err
	}
	m := Mirror{Style: Struct}
	for _, f := range s.Fields {
		address := f.Find(addressOf(v))
		if address == nil { // it lies behind a nil pointer
			continue
		}
		field := reflect.NewAt(f.Type.GoType, address).Elem().Interface()
		children := []Child{{cmp.Or(keyOf(&f), f.GoName), field, f.Secret}}
		if f.Role != model.MemberRole && !f.Secret { // the keys of a secret may be secrets too
			if children, err = r.flatten(children[0], enclosing); err != nil {
				return Mirror{}, err
			}
		}
		m.Children = append(m.Children, children...)
	}
	return m, nil
}

// flatten returns the children of a field that lies in its struct's own object.
func (r reflector) flatten(field Child, enclosing []reflect.Type) ([]Child, error) {
	v := reflect.Indirect(reflect.ValueOf(field.Value))
	if !v.IsValid() {
		return nil, nil
	}
	if slices.Contains(enclosing, v.Type()) {
		return []Child{field}, nil
	}
	m, _, err := r.reflect(v, enclosing)
	if m.Style != Struct && m.Style != Dictionary {
		return []Child{field}, err
	}
	return m.Children, nil
}
