package shape

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/keys"
)

// FieldsOf returns the fields of any struct type. Unlike [Shape.Struct], it also
// has them for a struct that is coded as one value, such as a [Wrapper].
func (set *Set) FieldsOf(t reflect.Type) (*Struct, error) {
	s, err := set.Variant(t, Variant{})
	if err == nil && !set.Of(t).HasCodingMethods() {
		err = s.keys.Err
	}
	return s, err
}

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
	s := Struct{Tuple: l.Tuple, Unexported: l.Unexported}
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
