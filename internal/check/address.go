package check

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Step leads from a Go value to a part of it: to a field of Struct, or if that is
// nil to an element of a list.
type Step struct {
	Struct *shape.Struct
	Index  int
}

// PathOf returns the path that the steps have in data that is written with c.
func PathOf(c *options.Config, steps []Step) (path errors.Path) {
	for _, step := range steps {
		if step.Struct == nil {
			path = path.Index(step.Index)
		} else {
			path = append(path, step.Struct.PathTo(step.Index, c.Naming)...)
		}
	}
	return path
}

// stepsTo returns the way from the value at p to the part of it that field points
// to. It returns no steps if there is no such part.
func stepsTo(sh *shape.Shape, p mem.Ptr, field any) []Step {
	pointer := reflect.ValueOf(field)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return nil
	}
	search := addressSearch{want: pointer.Type().Elem(), address: pointer.UnsafePointer(), visited: map[mem.Ptr]bool{}}
	// The shallowest match comes first, so that a hook which names its own fields never
	// has to search the large lists beside them.
	for depth := 1; depth <= maxSearchDepth; depth++ {
		if clear(search.visited); search.find(sh, p, depth) {
			slices.Reverse(search.steps)
			return search.steps
		}
	}
	return stepToEqualField(sh, p, pointer.Elem())
}

// maxSearchDepth is how many fields and elements deep a hook can name a value.
const maxSearchDepth = 6

type addressSearch struct {
	want    reflect.Type
	address mem.Ptr
	visited map[mem.Ptr]bool
	steps   []Step // from the last to the first
}

// find reports whether the wanted value lies at most depth steps inside the one at p.
func (a *addressSearch) find(sh *shape.Shape, p mem.Ptr, depth int) bool {
	switch {
	case p == a.address && sh.Type == a.want:
		return true
	case sh.Kind == shape.Pointer:
		target := *mem.At[mem.Ptr](p)
		if target == nil || a.visited[target] {
			return false
		}
		a.visited[target] = true
		return a.find(sh.Elem, target, depth)
	case sh.Kind == shape.Optional || sh.Kind == shape.Wrapper:
		return a.find(sh.Elem, p, depth)
	case depth == 0:
		return false
	case sh.Kind == shape.Slice:
		slice := mem.At[mem.Slice](p)
		return a.findInList(sh.Elem, slice.Data, slice.Len, depth)
	case sh.Kind == shape.Array:
		return a.findInList(sh.Elem, p, sh.Type.Len(), depth)
	}
	for i := 0; sh.Struct != nil && i < len(sh.Struct.Fields); i++ {
		f := &sh.Struct.Fields[i]
		if field := f.Find(p); field != nil && a.find(f.Shape, field, depth-1) {
			a.steps = append(a.steps, Step{sh.Struct, i})
			return true
		}
	}
	return false
}

func (a *addressSearch) findInList(element *shape.Shape, first mem.Ptr, length, depth int) bool {
	size, start := element.Type.Size(), 0
	// An address inside the list's own memory tells its element at once.
	if offset := uintptr(a.address) - uintptr(first); offset < size*uintptr(length) {
		start = int(offset / size)
		length = start + 1
	}
	for i := start; i < length; i++ {
		if a.find(element, mem.Add(first, uintptr(i)*size), depth-1) {
			a.steps = append(a.steps, Step{Index: i})
			return true
		}
	}
	return false
}

// stepToEqualField serves a method with a value receiver, whose fields are copies. If
// just one field of the original equals the copy, that is the one which is meant.
func stepToEqualField(sh *shape.Shape, p mem.Ptr, copied reflect.Value) (steps []Step) {
	for i := 0; sh.Struct != nil && i < len(sh.Struct.Fields); i++ {
		f := &sh.Struct.Fields[i]
		if field := f.Find(p); field != nil && reflect.DeepEqual(reflect.NewAt(f.Shape.Type, field).Interface(), copied.Addr().Interface()) {
			steps = append(steps, Step{sh.Struct, i})
		}
	}
	if len(steps) != 1 {
		return nil
	}
	return steps
}
