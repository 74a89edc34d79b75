package shape

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// This file finds a field in the memory of its struct.

// Find returns the field's address in the struct at base, or nil if it lies
// behind a nil pointer.
func (p *Placement) Find(base mem.Ptr) mem.Ptr {
	if p.Section != nil {
		if base = p.Section.address(base, false); base == nil {
			return nil
		}
	}
	return mem.Add(base, p.Offset)
}

// Reach is [Placement.Find] that fills in the nil pointers on the way.
func (p *Placement) Reach(base mem.Ptr) mem.Ptr {
	if p.Section != nil {
		base = p.Section.address(base, true)
	}
	return mem.Add(base, p.Offset)
}

// NilPointerOnWay returns the address of the first pointer that [Placement.Reach] would fill in, or nil.
func (p *Placement) NilPointerOnWay(base mem.Ptr) *mem.Ptr {
	for section := p.Section; section != nil; section = section.Parent {
		holder := base
		if section.Parent != nil {
			holder = section.Parent.address(base, false)
		}
		if holder != nil && mem.IsNil(mem.Add(holder, section.Offset)) {
			return mem.At[mem.Ptr](mem.Add(holder, section.Offset))
		}
	}
	return nil
}

// BytesToReach returns the size of the embedded structs that Reach would have to make.
func (p *Placement) BytesToReach(base mem.Ptr) (bytes int64) {
	for section := p.Section; section != nil && section.address(base, false) == nil; section = section.Parent {
		bytes += int64(reflectType(section.GoType).Size())
	}
	return bytes
}

func (s *Section) address(base mem.Ptr, create bool) mem.Ptr {
	if s.Parent != nil {
		if base = s.Parent.address(base, create); base == nil {
			return nil
		}
	}
	pointer := mem.At[mem.Ptr](mem.Add(base, s.Offset))
	if *pointer == nil && create {
		*pointer = reflect.New(reflectType(s.GoType)).UnsafePointer()
	}
	return *pointer
}
