package encode

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A pathTree is the objects and arrays that the paths of fields lead through. So
// path=a.b and path=a.c are written as one object "a" with two members.
type pathTree struct {
	step     errors.CodingKey
	field    *field // at a leaf
	branches []*pathTree
}

func (sp *structPlan) buildPathTrees() {
	var root pathTree
	for i := range sp.fields {
		if f, known := &sp.fields[i], len(root.branches); f.Path != nil {
			if root.add(f.Path, f); len(root.branches) > known {
				f.pathTree = root.branches[known]
			}
		}
	}
}

// add leaves paths that cannot share a step apart, to be refused as duplicates.
func (t *pathTree) add(path errors.Path, f *field) {
	i := slices.IndexFunc(t.branches, func(b *pathTree) bool {
		bothGoOn := len(path) > 1 && b.field == nil
		return b.step == path[0] && bothGoOn && b.branches[0].step.IsIndex == path[1].IsIndex
	})
	if i < 0 {
		i, t.branches = len(t.branches), append(t.branches, &pathTree{step: path[0]})
	}
	if len(path) == 1 {
		t.branches[i].field = f
	} else {
		t.branches[i].add(path[1:], f)
	}
	slices.SortStableFunc(t.branches, func(a, b *pathTree) int { return cmp.Compare(a.step.Index, b.step.Index) })
}

func (t *pathTree) isWritten(base mem.Ptr) bool {
	if t.field != nil {
		return t.field.written(base) != nil
	}
	return slices.ContainsFunc(t.branches, func(b *pathTree) bool { return b.isWritten(base) })
}

func (t *pathTree) encodeMember(e *State, o object, base mem.Ptr) error {
	if t == nil || !t.isWritten(base) {
		return nil
	}
	return e.member(o, t.step.Name, false, func() error { return t.encodeValue(e, base) })
}

func (t *pathTree) encodeValue(e *State, base mem.Ptr) error {
	switch {
	case t.field != nil:
		return e.encodeFieldValue(t.field, t.field.Find(base))
	case t.branches[0].step.IsIndex:
		return e.array(func() error { return t.encodeElements(e, base) })
	}
	return e.object(func(o object) error {
		for _, b := range t.branches {
			if err := b.encodeMember(e, o, base); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *pathTree) encodeElements(e *State, base mem.Ptr) error {
	length := 0
	for _, b := range t.branches {
		if !b.isWritten(base) {
			continue
		}
		if err := e.padTo(length, b.step.Index); err != nil {
			return err
		}
		if err := b.encodeValue(e, base); err != nil {
			return err
		}
		length = b.step.Index + 1
	}
	return nil
}
