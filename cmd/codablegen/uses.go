package main

import (
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/shape"
)

// In a few places the engine treats a type with methods unlike one without,
// whatever the methods do. Generating must not change a format unnoticed, so
// the package's own such uses of a subject are refused.

func (f *file) checkUses() error {
	var failures []error
	for _, st := range f.structs() {
		for _, backend := range backendTags {
			if err := f.checkUsesIn(f.goTypes.of(st), st, shape.Rules{Tag: backend}); err != nil {
				failures = append(failures, err)
				break
			}
		}
	}
	return errors.Join(failures...)
}

// A user is a struct that may use a subject, laid out as it is before generating.
type user struct {
	*shape.Layout
	typ   *goType
	rules shape.Rules
}

func (f *file) checkUsesIn(t *goType, declared *types.Struct, rules shape.Rules) error {
	layout, err := shape.LayOut(t, rules, shape.Variant{})
	if err != nil {
		return nil //nolint:nilerr // a struct that cannot be coded has no format to keep
	}
	u := user{layout, t, rules}
	for _, p := range slices.Concat(layout.Flattened, layout.Fields) {
		for _, s := range f.Subjects {
			var change string
			switch {
			case !s.hasMethods() || s.typ.Methods().Has(shape.DecodeFrom|shape.EncodeTo):
			case s.Constants != nil && len(p.Index) == 1:
				change = u.changeOfEnum(s, &p)
			case s.Constants == nil && s.is(indirect(typeOf(&p))):
				change = u.changeOfStruct(s, &p)
			}
			if field := declared.Field(p.Index[0]); change != "" {
				return f.at(field, "field %s: with methods on %s, %s; change the field, or leave %[2]s out of -type", field.Name(), s.Name, change)
			}
		}
	}
	return nil
}

func (s *subject) is(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Origin() == s.named
}

// changeOfEnum returns how an enum's methods would change the field p.
func (u user) changeOfEnum(s *subject, p *shape.Placement) string {
	switch isEnum := s.is(indirect(typeOf(p))); {
	case u.rules.MethodsOf(s.typ).Has(shape.Coding):
	case isEnum && p.Quoted():
		return "the string option would not apply"
	case isEnum && onlyEmbeds(u.typ):
		return "it would stand for the whole struct, without a key"
	case s.isInBytes(typeOf(p)):
		return "the list would be coded as numbers, and no longer as bytes"
	}
	return ""
}

// isInBytes reports whether t is, or holds, a list of s that counts as bytes.
func (s *subject) isInBytes(t types.Type) bool {
	for seen := map[types.Type]bool{}; !seen[t]; {
		seen[t] = true
		holder, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		switch holder.(type) {
		case *types.Slice, *types.Array:
			if s.is(holder.Elem()) {
				return s.named.Underlying().(*types.Basic).Kind() == types.Uint8
			}
		}
		t = holder.Elem()
	}
	return false
}

// changeOfStruct returns what would change if the struct in field p had methods. If it
// is embedded or inline, it would then be handed the outer object.
func (u user) changeOfStruct(s *subject, p *shape.Placement) string {
	hasKey := !p.Inline && (!u.typ.field(p.Index).Embedded() || !p.Untagged())
	isFlattened := slices.ContainsFunc(u.Flattened, func(part shape.Placement) bool { return part.ID() == p.ID() })
	if hasKey || p.Role == shape.Shared { // then methods change nothing
		return ""
	}
	own, err := shape.LayOut(u.typ.set.of(indirect(typeOf(p))), u.rules, shape.Variant{})
	switch {
	case !isFlattened || s.isForeign || s.typ.Methods().Has(shape.TextEncoding):
		return "it would be read from the outer object, whether or not it is one"
	case err != nil: // the check of its own tags reports that
		return ""
	case u.Tuple || own.Tuple:
		return "the fields of a tuple could not be flattened"
	case p.Section != nil || p.GoType.Kind() == reflect.Pointer:
		return "the pointer might not stay nil when its keys are absent"
	case p.Optional || p.OmitZero:
		return "its tag would apply to the struct and not to the fields"
	case s.typ.Methods().Has(shape.ValidateDecoded) || slices.ContainsFunc(own.Flattened, u.validates):
		return "ValidateDecoded would not wait for the outer fields"
	}
	return u.changeOfFields(own, p)
}

func (u user) validates(part shape.Placement) bool {
	return u.typ.set.of(indirect(typeOf(&part))).Methods().Has(shape.ValidateDecoded)
}

// changeOfFields returns what would change for the fields of an embedded or inline
// struct, if they were no longer flattened.
func (u user) changeOfFields(own *shape.Layout, part *shape.Placement) string {
	// In this layout the fields of the part hide none of the others.
	outer, err := shape.LayOut(u.typ, u.rules, shape.Variant{Shared: []string{part.ID()}})
	if mistake, ok := errors.AsType[*shape.FieldError](err); ok {
		return mistake.Err.Error()
	}
	for _, field := range own.Fields {
		switch {
		case field.Role == shape.Rest:
			return fmt.Sprintf("its field %s would not wait for the outer fields to take their keys", field.GoName)
		case field.Shorthand:
			return fmt.Sprintf("its field %s would not be the shorthand of the outer struct", field.GoName)
		}
		for _, other := range outer.Fields {
			if takesKeyOf(field, other) || takesKeyOf(other, field) {
				return fmt.Sprintf("its field %s would contend for a key with the outer field %s", field.GoName, other.GoName)
			}
		}
	}
	return ""
}

// takesKeyOf reports whether the reader would take one of the other field's keys.
func takesKeyOf(reader, other shape.Placement) bool {
	if reader.Role != shape.Member || other.Role != shape.Member {
		return false
	}
	readerKeys := (&shape.Layout{Fields: []shape.Placement{reader}}).Keys(nil)
	return slices.ContainsFunc(append([]string{other.Key()}, other.Aliases...), func(key string) bool {
		return key == reader.Key() || readerKeys.Lookup(key).Field >= 0
	})
}
