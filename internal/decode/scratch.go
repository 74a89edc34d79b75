package decode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
)

// scratchFor returns a value on which to try what is meant for the value at p. It is
// zero, except that an interface which holds a pointer gets a new one of that type, as
// nothing else says how to decode the interface. What a type with a method holds is left
// to that method.
func (s *State) scratchFor(pl *plan, p mem.Ptr) mem.Ptr {
	scratch := pl.memory.New()
	copier := interfaceCopier{plans: s.plans}
	copier.value(pl, p, scratch)
	return scratch
}

// maxCopiedDepth ends a cycle. It also keeps lossy fields that lie inside each other from
// each walking all the way down.
const maxCopiedDepth = 3

type interfaceCopier struct {
	plans *planSet
	depth int // the pointers that have been followed
}

// value reports whether it has changed the zero value at to.
func (c *interfaceCopier) value(pl *plan, from, to mem.Ptr) (changed bool) {
	switch {
	case pl.inner != nil:
		return c.value(pl.inner, from, to)
	case pl.OptionErr != nil || pl.DecodesItself() || pl.canBeNil && mem.IsNil(from):
	case pl.Kind == shape.Interface:
		held := pl.memory.Value(from).Interface()
		if pointee, target := c.plans.forPointee(held); pointee != nil {
			copied, _ := c.pointee(pointee, target)
			pl.memory.Value(to).Set(reflect.NewAt(pointee.Type, copied).Convert(reflect.TypeOf(held)))
			return true
		}
	case pl.Kind == shape.Pointer:
		if copied, changed := c.pointee(pl.elem, *mem.At[mem.Ptr](from)); changed {
			*mem.At[mem.Ptr](to) = copied
			return true
		}
	case pl.Kind == shape.Wrapper || pl.Kind == shape.Optional:
		return c.value(pl.elem, from, to)
	case pl.fields != nil:
		for i := range pl.fields.fields {
			if f := &pl.fields.fields[i]; f.Section == nil {
				changed = c.value(f.plan, mem.Add(from, f.offset), mem.Add(to, f.offset)) || changed
			}
		}
	}
	return changed
}

func (c *interfaceCopier) pointee(pl *plan, from mem.Ptr) (copied mem.Ptr, changed bool) {
	if copied = pl.memory.New(); c.depth < maxCopiedDepth {
		c.depth++
		changed = c.value(pl, from, copied)
		c.depth--
	}
	return copied, changed
}
