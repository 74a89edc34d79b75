package main

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
)

// In a few places the engine treats a type with methods unlike one without,
// whatever the methods do. Generating must not change a format unnoticed, so
// the package's own such uses of a subject are refused.

func (f *file) checkUses() error {
	var failures []error
	for _, st := range f.structs() {
		for _, backend := range backendTags {
			if err := f.checkUsesIn(st, backend); err != nil {
				failures = append(failures, err)
				break
			}
		}
	}
	return errors.Join(failures...)
}

func (f *file) checkUsesIn(st *types.Struct, backend string) error {
	members := flatten(st, backend, false)
	for _, m := range members {
		for _, s := range f.Subjects {
			var change string
			switch {
			case !s.hasMethods() || codesItself(s.named, "DecodeFrom", "EncodeTo"):
			case s.Constants != nil && m.parent == nil:
				change = s.changeAsEnum(m, st)
			case m.spread && s.is(indirect(m.Type())):
				change = s.changeAsPart(m, members, isTuple(st, backend) || isTuple(structOf(m.Type()), backend))
			}
			if change != "" {
				return f.at(m.top(), "field %s: with methods on %s, %s; change the field, or leave %[2]s out of -type", m.top().Name(), s.Name, change)
			}
		}
	}
	return nil
}

func (s *subject) is(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Origin() == s.named
}

// changeAsEnum returns how the enum's methods would change a field of st.
func (s *subject) changeAsEnum(m *member, st *types.Struct) string {
	switch {
	case codesItself(s.named, slices.Concat(decodingMethods, encodingMethods)...):
	case s.is(indirect(m.Type())) && m.tag.Quoted:
		return "the string option would not apply"
	case s.is(indirect(m.Type())) && mayBeSole(st):
		return "it would stand for the whole struct, without a key"
	case s.isBytes(m.Type()):
		return "the list would be coded as numbers, and no longer as bytes"
	}
	return ""
}

// isBytes reports whether t is, or holds, a list of s that counts as bytes.
func (s *subject) isBytes(t types.Type) bool {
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

// changeAsPart returns what would change if an embedded or inline struct were
// handed the outer object, instead of having its fields flattened into it.
func (s *subject) changeAsPart(part *member, members []*member, tuple bool) string {
	switch {
	case codesItself(s.named, "UnmarshalText", "MarshalText") || s.foreign:
		return "it would be read from the outer object, whether or not it is one"
	case tuple:
		return "the fields of a tuple could not be flattened"
	case part.within(func(m *member) bool { return indirect(m.Type()) != m.Type() }):
		return "the pointer might not stay nil when its keys are absent"
	case part.within(func(m *member) bool { return m.tag.Optional }) || part.tag.OmitZero:
		return "its tag would apply to the struct and not to the fields"
	}
	isInside := func(m *member) bool { return m.parent.within(func(m *member) bool { return m == part }) }
	for _, inner := range members {
		if !isInside(inner) {
			continue
		}
		if inner.isRest() {
			return fmt.Sprintf("its field %s would not wait for the outer fields to take their keys", inner.Name())
		}
		for _, outer := range members {
			if !isInside(outer) && (inner.reads(outer) || outer.reads(inner)) {
				return fmt.Sprintf("its field %s would contend for a key with the outer field %s", inner.Name(), outer.Name())
			}
		}
	}
	return ""
}
