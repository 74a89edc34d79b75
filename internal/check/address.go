package check

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A Step leads from a Go value to a part of it: to a field of Struct, or if that is
// nil to an element of a list.
type Step struct {
	Struct *model.Struct
	Index  int
	// SliceLength is that of the list, if it is a slice.
	SliceLength int
}

// PathOf returns the path that the steps have in the data.
func PathOf(steps []Step) (path errors.Path) {
	for _, step := range steps {
		if step.Struct == nil {
			path = path.Index(step.Index)
		} else {
			path = append(path, step.Struct.Fields[step.Index].Steps...)
		}
	}
	return path
}

// maxSearchDepth is how many fields and elements deep a hook can name a value.
const maxSearchDepth = 6

// maxSearches is how many parts of one value are searched for singly. A search may pass
// through a whole list, so for a hook with a fault in each element they are all indexed.
const maxSearches = 16

// An address has a type as well, since a struct and its first field lie at one place.
type address struct {
	t reflect.Type
	p mem.Ptr
}

// A partFinder finds the parts of one value by their addresses.
type partFinder struct {
	root     *model.Type
	value    mem.Ptr
	searches int
	index    map[address][]Step
}

// stepsTo returns the way to the part of the value that has the address, if there is one.
func (f *partFinder) stepsTo(want address) (steps []Step, found bool) {
	if f.searches++; f.searches > maxSearches {
		steps, found = f.indexed()[want]
		return steps, found
	}
	search := addressSearch{near: want.p, visited: map[mem.Ptr]bool{}, stopsAt: func(a address, _ []Step) bool { return a == want }}
	// The shallowest match comes first, so that a hook which names its own fields never
	// has to search the large lists beside them.
	for depth := 1; depth <= maxSearchDepth; depth++ {
		if clear(search.visited); search.find(f.root, f.value, depth) {
			return search.steps, true
		}
	}
	return nil, false
}

func (f *partFinder) indexed() map[address][]Step {
	if f.index == nil {
		f.index = map[address][]Step{}
		search := addressSearch{visited: map[mem.Ptr]bool{}, stopsAt: func(a address, steps []Step) bool {
			if _, known := f.index[a]; !known {
				f.index[a] = slices.Clone(steps)
			}
			return false
		}}
		search.find(f.root, f.value, maxSearchDepth)
	}
	return f.index
}

type addressSearch struct {
	stopsAt func(address, []Step) bool
	// near is where the search is to stop, or nil if it is to see all parts.
	near    mem.Ptr
	visited map[mem.Ptr]bool
	steps   []Step // to the current part
}

// find reports whether the search stops at most depth steps inside the value at p.
func (a *addressSearch) find(t *model.Type, p mem.Ptr, depth int) bool {
	switch {
	case a.stopsAt(address{t.GoType, p}, a.steps):
		return true
	case t.Kind == model.Pointer:
		target := *mem.At[mem.Ptr](p)
		if target == nil || a.visited[target] {
			return false
		}
		a.visited[target] = true
		return a.find(t.Elem(), target, depth)
	case t.Kind == model.Optional || t.Kind == model.Wrapper:
		return a.find(t.Elem(), p, depth)
	case depth == 0 || t.IsBytes && a.near == nil: // an index of every byte would be too large
		return false
	case t.Kind == model.Slice:
		slice := mem.At[mem.Slice](p)
		return a.findInList(t.Elem(), slice.Data, slice.Len, Step{SliceLength: slice.Len}, depth)
	case t.Kind == model.Array:
		return a.findInList(t.Elem(), p, t.GoType.Len(), Step{}, depth)
	}
	for i := 0; t.Struct() != nil && i < len(t.Struct().Fields); i++ {
		f := &t.Struct().Fields[i]
		if field := f.Find(p); field != nil && a.descend(Step{Struct: t.Struct(), Index: i}, f.Type, field, depth) {
			return true
		}
	}
	return false
}

func (a *addressSearch) findInList(element *model.Type, first mem.Ptr, length int, step Step, depth int) bool {
	size := element.GoType.Size()
	// An address inside the list's own memory tells its element at once.
	if offset := uintptr(a.near) - uintptr(first); offset < size*uintptr(length) {
		step.Index = int(offset / size)
		length = step.Index + 1
	}
	for ; step.Index < length; step.Index++ {
		if a.descend(step, element, mem.Add(first, uintptr(step.Index)*size), depth) {
			return true
		}
	}
	return false
}

// descend is find for the part that a step leads to. The step stays if that succeeds.
func (a *addressSearch) descend(step Step, t *model.Type, p mem.Ptr, depth int) bool {
	a.steps = append(a.steps, step)
	if a.find(t, p, depth-1) {
		return true
	}
	a.steps = a.steps[:len(a.steps)-1]
	return false
}

// stepToEqualField serves a method with a value receiver, whose fields are copies. If
// just one field of the original equals the copy, that is the one which is meant.
func stepToEqualField(t *model.Type, p mem.Ptr, copied reflect.Value) (steps []Step) {
	for i := 0; t.Struct() != nil && i < len(t.Struct().Fields); i++ {
		f := &t.Struct().Fields[i]
		if field := f.Find(p); field != nil && reflect.DeepEqual(reflect.NewAt(f.Type.GoType, field).Interface(), copied.Addr().Interface()) {
			steps = append(steps, Step{Struct: t.Struct(), Index: i})
		}
	}
	if len(steps) != 1 {
		return nil
	}
	return steps
}
