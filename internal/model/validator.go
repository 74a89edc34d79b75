package model

import (
	"cmp"
	stderrors "errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/shape"
)

// This file is codable.ValidatorTags at the level of structs: which keys may be absent, which
// nested structs are checked, and the rules between fields. It concerns only decoding.

// HeedValidatorTags is the option.
func HeedValidatorTags(c *Config) { c.Rules.Validator = shape.ValidatorTags{} }

// isForValidator reports whether struct t follows validator's rules. One that has no tag for it,
// and lies in none that has, was not written for it, and keeps this library's.
func (t *Type) isForValidator(layout *shape.Layout) bool {
	return t.Direction == Decoding && t.Set.Rules.Validator != nil && (t.Set.InValidatedStruct || hasValidatorTags(t.GoType, layout))
}

func hasValidatorTags(t reflect.Type, layout *shape.Layout) bool {
	return slices.ContainsFunc(slices.Concat(layout.Fields, layout.Flattened), func(p shape.Placement) bool {
		return shape.HasValidatorTag(t.FieldByIndex(p.Index).Tag)
	})
}

// heedValidatorTag gives field i the Type and the presence that its validate tag asks for, and the
// struct its Relations.
func (s *Struct) heedValidatorTag(layout *shape.Layout, i int) {
	f := &s.Fields[i]
	tag, err := s.Set.Rules.Validator.ParseTag(f.StructTag())
	if !s.Set.SkipsValidatorRules {
		f.Value = f.Value.WithValidatorTag(tag)
		nameOf := func(index []int) string {
			path := s.Set.pathOfField(layout, index)
			if len(path) == 1 {
				return path[0].Name // without the quotes that a path gives a key such as "first name"
			}
			return path.String()
		}
		for _, rule := range tag.Relations {
			relation, mistake := s.Set.Rules.Validator.NewRelation(s.GoType, layout, nameOf, i, rule)
			if err = cmp.Or(err, mistake); mistake == nil {
				s.Relations = append(s.Relations, relation)
			}
		}
	}
	if err != nil {
		s.addValidatorMistake(f.Mistake(err))
	}
	f.Type = s.Set.forStructsIn(f.ReflectType(), tag).With(f.ReflectType(), f.Value, Decoding)
	if f.Role == MemberRole && (shape.HasValidatorTag(f.StructTag()) || f.StructTag().Get("codable") == "") {
		f.followZeroVerdict()
	}
}

// pathOfField returns where the Go field with the index lies in the data of a struct, or nil. It
// reads layouts, because the Struct of a type that holds itself may still be being resolved.
func (s *Set) pathOfField(layout *shape.Layout, index []int) (path errors.Path) {
	for i, p := range layout.Fields {
		if len(p.Index) > len(index) || !slices.Equal(p.Index, index[:len(p.Index)]) {
			continue
		}
		if path = p.Path; p.HasOwnKey() {
			path = path.Key(strings.TrimPrefix(layout.Keys(s.keyOf()).Text[i], p.In.Prefix()))
		}
		if len(p.Index) == len(index) {
			return path
		}
		if inner := s.Of(p.ReflectType(), Decoding).Bare(); inner.Layout != nil {
			if rest := inner.Set.pathOfField(inner.Layout, index[len(p.Index):]); rest != nil {
				return slices.Concat(path, rest)
			}
		}
	}
	return nil
}

// addValidatorMistake also makes it the mistake of the keys, which all that read the struct look at.
func (s *Struct) addValidatorMistake(err error) {
	s.mistakes, s.Keys.Err = append(slices.Clip(s.mistakes), err), cmp.Or(s.Keys.Err, err)
}

// followZeroVerdict lets the field's key be absent, unless the rules refuse its zero value.
func (f *Field) followZeroVerdict() {
	verdict := f.Type.ValidatorZero
	if !f.Type.ExcusesZeroStruct() {
		verdict = max(verdict, f.Type.verdictOnZeroFields())
	}
	if verdict == shape.ZeroRefused && f.Type.TakesNull() {
		f.NonNull = true
	}
	f.ChecksAbsent = verdict != shape.ZeroPasses && !f.HasDefault && !f.Required
	f.Required = f.Required || f.ChecksAbsent && verdict == shape.ZeroRefused
	f.Optional = !f.Required
}

// verdictOnZeroFields tells what the rules inside a struct make of its zero value.
func (t *Type) verdictOnZeroFields() shape.ZeroVerdict {
	switch {
	case t.anyDirectField(func(f *Field) bool { return f.ChecksAbsent && f.Required }):
		return shape.ZeroRefused
	case t.anyDirectField(func(f *Field) bool { return f.ChecksAbsent }) || t.Relations() != nil:
		return shape.ZeroUnknown
	}
	return shape.ZeroPasses
}

// forStructsIn returns the Set for a field of type t. It is s itself, unless the struct that the field
// leads to must be told something: that validator would not reach it, or that it follows validator's
// rules although it has no tags for it.
func (s *Set) forStructsIn(t reflect.Type, tag shape.ValidatorTag) *Set {
	inner, levels := s.Of(t, Decoding), 0
	for i := 0; i < MaxIndirections && inner.Elem() != nil; i, inner = i+1, inner.Elem() {
		if inner.Kind == Slice || inner.Kind == Array || inner.Kind == Map {
			levels++
		}
	}
	options := s.Options
	switch {
	case inner.Layout == nil && inner.Union == nil:
	case tag.SkipsFields || levels > tag.Dives:
		options.InValidatedStruct, options.SkipsValidatorRules = true, true
	case inner.Layout != nil && !hasValidatorTags(inner.GoType, inner.Layout):
		options.InValidatedStruct = true
	}
	return findSet(&options, s.overrides)
}

// WithoutValidatorRules returns the Type of a struct whose keys are all optional, and whose validate tags are not checked.
func (t *Type) WithoutValidatorRules() *Type {
	return t.Set.forStructsIn(t.GoType, shape.ValidatorTag{SkipsFields: true}).Of(t.GoType, Decoding)
}

var errRuleOnEmbedded = stderrors.New("an embedded struct has no value of its own for the rules of a validate tag: give it a key")

// checkEmbeddedTags lets through only what says nothing new of a struct that is flattened.
func (s *Struct) checkEmbeddedTags() {
	for _, f := range s.Flattened {
		harmless := "required"
		if f.Type.Kind == Pointer {
			harmless = "omitempty"
		}
		if rules := f.StructTag().Get("validate") + f.StructTag().Get("binding"); rules != "" && rules != harmless {
			s.addValidatorMistake(f.Mistake(errRuleOnEmbedded))
		}
	}
}

// Relations returns the rules between the fields of a struct, and none for any other type.
func (t *Type) Relations() []Relation {
	if t.Set.Rules.Validator == nil || t.Struct() == nil {
		return nil
	}
	return t.Struct().Relations
}

var errValidatorTagIgnored = stderrors.New("its validate or binding tag is not heeded: add the option codable.ValidatorTags, unless the program calls validator itself")
