package codable

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

// A pathTree is the objects and arrays that key paths lead through.
type pathTree struct {
	step     CodingKey
	field    *field // at a leaf
	branches []*pathTree
}

func (sp *structPlan) growTrees() {
	var root pathTree
	for i := range sp.fields {
		if f, known := &sp.fields[i], len(root.branches); f.Path != nil {
			if root.add(f.Path, f); len(root.branches) > known {
				f.tree = root.branches[known]
			}
		}
	}
}

// add leaves paths that cannot share a step apart, to be refused as duplicates.
func (t *pathTree) add(path Path, f *field) {
	i := slices.IndexFunc(t.branches, func(b *pathTree) bool {
		return len(path) > 1 && b.step == path[0] && b.field == nil && b.branches[0].step.IsIndex == path[1].IsIndex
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
	return t.field != nil && t.field.written(base) != nil ||
		slices.ContainsFunc(t.branches, func(b *pathTree) bool { return b.isWritten(base) })
}

func (t *pathTree) encodeMember(e *encoding, o object, base mem.Ptr) error {
	if t == nil || !t.isWritten(base) {
		return nil
	}
	if err := e.key(o, t.step.Name, false); err != nil {
		return err
	}
	return t.encodeValue(e, base)
}

func (t *pathTree) encodeValue(e *encoding, base mem.Ptr) error {
	if t.field != nil {
		return e.encode(t.field.plan, t.field.find(base))
	}
	if !t.branches[0].step.IsIndex {
		return e.object(func(o object) (err error) {
			for i := 0; i < len(t.branches) && err == nil; i++ {
				err = t.branches[i].encodeMember(e, o, base)
			}
			return err
		})
	}
	return e.array(func() (err error) {
		for i, length := 0, 0; i < len(t.branches) && err == nil; i++ {
			if b := t.branches[i]; b.isWritten(base) {
				if err = e.padTo(length, b.step.Index); err == nil {
					length, err = b.step.Index+1, b.encodeValue(e, base)
				}
			}
		}
		return err
	})
}
