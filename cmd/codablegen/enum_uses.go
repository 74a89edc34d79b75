package main

import (
	"errors"
	"go/types"

	"github.com/gocodable/gocodable/internal/shape"
)

// checkEnumUses refuses the package's own uses of an enum that its methods would change. In a
// few places the engine treats a type with methods unlike one without, whatever the methods
// do, and generating must not change a format unnoticed.
func (f *file) checkEnumUses() error {
	var failures []error
	for _, st := range f.structs() {
		for _, backend := range backendTags {
			if err := f.checkEnumUsesIn(st, shape.Rules{Tag: backend}); err != nil {
				failures = append(failures, err)
				break
			}
		}
	}
	return errors.Join(failures...)
}

func (f *file) checkEnumUsesIn(st *types.Struct, rules shape.Rules) error {
	owner := f.goTypes.of(st)
	layout, err := shape.LayOut(owner, rules, shape.Variant{})
	if err != nil {
		return nil //nolint:nilerr // a struct that cannot be coded has no format to keep
	}
	for _, s := range f.Subjects {
		if s.Constants == nil || rules.MethodsOf(s.typ).Has(shape.Coding) {
			continue
		}
		for _, p := range layout.Fields {
			if change := s.changeOf(owner, &p); change != "" && len(p.Index) == 1 {
				field := st.Field(p.Index[0])
				return f.at(field, "field %s: with methods on %s, %s; change the field, or leave %[2]s out of -type", field.Name(), s.Name, change)
			}
		}
	}
	return nil
}

// changeOf returns how the methods of enum s would change a field of the owner, or "".
func (s *subject) changeOf(owner *goType, p *shape.Placement) string {
	switch isEnum := s.is(indirect(typeOf(p))); {
	case isEnum && p.Quoted():
		return "the string option would not apply"
	case isEnum && onlyEmbeds(owner):
		return "it would stand for the whole struct, without a key"
	case s.isInBytes(typeOf(p)):
		return "the list would be coded as numbers, and no longer as bytes"
	}
	return ""
}

func (s *subject) is(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Origin() == s.named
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
