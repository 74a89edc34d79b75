package shape

import (
	"net/url"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/keys"
)

// FieldsOf returns the fields of any struct type. Unlike [Shape.Struct], it also
// has them for a struct that is coded as one value, such as a [Wrapper].
func (set *Set) FieldsOf(t reflect.Type) (*Struct, error) { return set.Variant(t, Variant{}) }

// ForAssignment returns the shape by which typed text is read into s, which is a field
// or an element at any depth in one. The field's oneormany holds wherever it can apply.
func (set *Set) ForAssignment(s *Shape, field ValueOptions) *Shape {
	options := s.Options.WithoutLeniency()
	options[optionOneOrMany] = field[optionOneOrMany]
	target := set.With(s.Type, options)
	list := target
	for i := 0; i < maxIndirections && toSlice(list); i++ {
		list = list.Elem
	}
	if isPlainSlice(list) {
		return target
	}
	options[optionOneOrMany] = ""
	return set.With(s.Type, options)
}

// Keys is [Struct.Keys] for the generator, which has only layouts. An Err in the result
// names the field, but not its struct.
func (l *Layout) Keys() *keys.Set {
	s := Struct{Tuple: l.Tuple}
	for _, p := range l.Fields {
		s.Fields = append(s.Fields, Field{Placement: p})
	}
	return s.newKeys(nil)
}

// StageUnder is [Field.Stage] for the generator.
func (p *Placement) StageUnder(rules Rules) Stage {
	holdsRest := false
	if inner := indirect(p.GoType); inner.Kind() == reflect.Struct {
		layout, err := LayOut(inner, rules, Variant{})
		holdsRest = err == nil && slices.ContainsFunc(layout.Fields, func(p Placement) bool { return p.Role == Rest })
	}
	return p.stageGiven(holdsRest)
}

// MayPrintSecret reports whether a method of t, such as String, could print a secret
// field or the password of a URL. A method sees more than the engine does, so
// unexported and skipped fields count too.
func MayPrintSecret(t reflect.Type) bool { return mayPrintSecret(t, map[reflect.Type]bool{}) }

func mayPrintSecret(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return mayPrintSecret(t.Key(), seen) || mayPrintSecret(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return mayPrintSecret(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if tag, err := ParseTag(field.Tag, JSONRules); err != nil || tag.Secret || mayPrintSecret(field.Type, seen) {
				return true
			}
		}
	}
	return t == reflect.TypeFor[url.Userinfo]()
}
