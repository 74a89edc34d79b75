package shape

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/json/jsonv2"
)

// Describe returns the Shape of t with the value options that reach it from a tag.
func (r Rules) Describe(t reflect.Type, options ValueOptions, findRule RuleFinder) *Shape {
	d := &describer{r, findRule}
	return d.describe(t, options)
}

type describer struct {
	Rules
	findRule RuleFinder
}

func (d *describer) describe(t reflect.Type, options ValueOptions) *Shape {
	s := d.classify(t, options)
	if !toScalarsAndBytes(s) { // there are no elements for nonnull to reach
		s.TagOptions[optionNonNull] = ""
	}
	own, passed, err := splitOptions(s, s.TagOptions)
	s.OptionErr, s.UnwrappedOptions = cmp.Or(err, d.methodMistake(t), d.requestMistake(s)), s.TagOptions
	for _, row := range own {
		if s.OptionErr = cmp.Or(s.OptionErr, row.apply(s, row.name, options[row.slot])); s.OptionErr != nil {
			break
		}
		if row.wraps {
			s.UnwrappedOptions[row.slot] = ""
		}
	}
	if options[optionValidator] != "" && d.Validator != nil && s.OptionErr == nil {
		s.OptionErr = d.Validator.applyRules(d, s, &passed)
	}
	if options[optionRule] != "" && s.OptionErr == nil {
		s.OptionErr = d.applyNamedRules(s, &passed)
	}
	d.describeParts(s, passed)
	return s
}

// classify returns a Shape with all that the rows of the table of tag options ask about.
func (r Rules) classify(t reflect.Type, options ValueOptions) *Shape {
	s := &Shape{GoType: t, Kind: KindOf(t), TagOptions: options}
	if !IsBuiltin(t) {
		s.Declared, s.Methods = r.declaredMethods(reflected{t}), r.MethodsOf(reflected{t})
	}
	s.Foreign = r.foreignCoding(reflected{t})
	s.Methods |= s.Foreign.Methods()
	if !r.IgnoresTextForms {
		s.TextForm = textFormOf(t)
	}
	switch s.Kind {
	case Object:
		if _, _, ok := r.wrapped(s); ok {
			s.Kind = Wrapper
		} else if isSQLNull(t) && !r.OverlooksForeignMistakes && !r.ByStructure.Has(t) { // a dialect's library sees two fields
			s.Kind, s.IsSQLNull = Optional, true
		}
	case Slice, Array:
		// These options speak of single elements, so they make bytes a list of numbers.
		isList := options[optionEnum] != "" || options[optionOneOrMany] != "" && s.Kind == Slice
		s.IsBytes = holdsBytes(t) && r.foreignCoding(reflected{t.Elem()}).Methods() == 0 && (!isList || s.HasCodingMethods())
	}
	return s
}

// describeParts notes what s is made of, and the options that pass through s to its elements.
func (r Rules) describeParts(s *Shape, passed ValueOptions) {
	s.ElemOptions = passed
	switch t := s.GoType; s.Kind {
	case Pointer:
		s.ElemType = t.Elem()
		if pointsOnlyToPointers(t) {
			s.Kind, s.StructureErr = Unsupported, fmt.Errorf("%v points only to pointers", t)
		}
	case Optional:
		s.ElemType, s.presenceOffset = t.Field(0).Type, t.Field(1).Offset
	case Slice, Array:
		s.ElemType = t.Elem()
		if holdsBytes(t) {
			s.ElemOptions[optionFormat] = "" // it is that of the bytes as a whole
		}
	case Map:
		s.ElemType, s.OptionErr = t.Elem(), cmp.Or(s.OptionErr, r.methodMistake(t.Key()))
	case Wrapper:
		field, tag, _ := r.wrapped(s)
		for slot, text := range tag.Value.WithoutLeniency() {
			if valueOption(slot) != optionOneOrMany {
				s.ElemOptions[slot] = cmp.Or(passed[slot], text)
			}
		}
		s.ElemType, s.Coerce, s.Secret = reflectType(field.Type), tag.Coerce, tag.Secret
	case Object:
		if s.Layout, s.StructureErr = r.LayoutOf(t, Variant{}); s.StructureErr == nil && s.Layout.Tuple {
			s.Kind = Tuple
		}
	case Unsupported:
		s.StructureErr = fmt.Errorf("%v cannot be decoded or encoded", t)
	}
}

// LayoutOf is [LayOut] with the rules that need a reflect.Type.
func (r Rules) LayoutOf(t reflect.Type, variant Variant) (*Layout, error) {
	l, _ := LayOut(reflected{t}, r, variant) // the error is the first of the Mistakes
	for _, p := range l.Flattened {
		if err := r.methodMistake(reflectType(indirect(p.GoType))); err != nil {
			l.Mistakes = append(l.Mistakes, InField(t, p.GoName, err))
		}
	}
	for i := range l.Fields {
		p := &l.Fields[i]
		if r.QuotesOnlyNearScalars && isFarPointer(p.ReflectType()) {
			p.Value[optionString] = ""
		}
		// Such a struct is read from its field's value even where it cannot be a wrapper. See wrapped.
		if len(l.Fields) == 1 && !l.Tuple && len(p.Index) == 1 && p.HasOwnKey() && p.standsForStruct(r) {
			p.Shorthand = true
		}
	}
	return l, cmp.Or(l.Mistakes...)
}

// isFarPointer reports whether t points to a pointer, or before Go 1.27 is a named pointer type.
func isFarPointer(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && (t.Name() != "" && !jsonv2.Available || t.Elem().Kind() == reflect.Pointer)
}

// holdsBytes reports whether a slice or array is coded as bytes. Only the methods below
// make it a list of its elements. With any other, stored data holds it as bytes.
func holdsBytes(list reflect.Type) bool {
	const makeAList = DecodeFrom | EncodeTo | UnmarshalJSON | MarshalJSON | UnmarshalText | MarshalText | Box
	return list.Elem().Kind() == reflect.Uint8 && !declaredMethods(list.Elem()).Has(makeAList)
}

func pointsOnlyToPointers(t reflect.Type) bool {
	for i := 0; i < MaxIndirections && t.Kind() == reflect.Pointer; i++ {
		t = t.Elem()
	}
	return t.Kind() == reflect.Pointer
}
