package main

import (
	"cmp"
	"go/types"
	"slices"
)

// describeEnum lists the type's constants in declared order. Of several with
// one value, the first stands for all.
func (f *file) describeEnum(s *subject) error {
	obj := s.named.Obj()
	if basic, ok := s.named.Underlying().(*types.Basic); !ok || basic.Info()&(types.IsString|types.IsInteger) == 0 {
		return f.at(obj, "%s is not a struct, string or integer type", s.Name)
	}
	constants := f.constantsOf(s)
	seen := map[string]bool{}
	for _, c := range constants {
		if value := c.Val().ExactString(); !seen[value] {
			seen[value] = true
			s.Constants = append(s.Constants, c.Name())
		}
	}
	if s.Constants == nil {
		return f.at(obj, "%s has no constants, so no value would be allowed", s.Name)
	}
	s.List = f.declare(s, "Values")
	f.noteUntyped(s, constants)
	return nil
}

// constantsOf returns the constants of the subject's type, in declared order.
func (f *file) constantsOf(s *subject) []*types.Const {
	var constants []*types.Const
	for _, name := range f.scope().Names() {
		if c, ok := f.scope().Lookup(name).(*types.Const); ok && types.Identical(c.Type(), s.named) {
			constants = append(constants, c)
		}
	}
	// Files are parsed side by side, so a Pos orders only within one.
	slices.SortFunc(constants, func(a, b *types.Const) int {
		return cmp.Or(cmp.Compare(f.fileOf(a), f.fileOf(b)), cmp.Compare(a.Pos(), b.Pos()))
	})
	return constants
}

// noteUntyped points out B in const ( A Mood = "a"; B = "b" ). It looks like one
// of the enum's values, and can be used as one, but has no type.
func (f *file) noteUntyped(s *subject, constants []*types.Const) {
	for _, block := range f.constantBlocks() {
		first := slices.IndexFunc(block, func(c *types.Const) bool { return slices.Contains(constants, c) })
		if first < 0 {
			continue
		}
		for _, c := range block[first:] {
			basic, ok := c.Type().(*types.Basic)
			if ok && basic.Info()&types.IsUntyped != 0 && c.Val().Kind() == block[first].Val().Kind() && c.Name() != "_" {
				f.notes = append(f.notes, f.at(c, "%s has no type, and so is not a value of %s", c.Name(), s.Name).Error())
			}
		}
	}
}
