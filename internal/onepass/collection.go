package onepass

import (
	"reflect"
	"strconv"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// The length of a list or map is known only at its end. So its elements are collected in memory
// that calls reuse, and are then copied out once.

// stacks has that memory for the commonest types. An inner list takes its part above that of the outer.
type stacks struct {
	words   []uint64 // for elements without pointers
	strings []string
	anys    []any
}

func (s *stacks) trimStacks() {
	const maxPooled = 1 << 18
	if cap(s.words)+cap(s.strings)+cap(s.anys) > maxPooled {
		*s = stacks{}
	}
}

// pop takes the values from start off a stack, so that it keeps nothing alive.
func pop[T any](stack *[]T, start int) {
	clear((*stack)[start:])
	*stack = (*stack)[:start]
}

// A slab has the headers of the strings that pointers and short lists hold, to save an allocation for each.
type slab struct {
	free []string
	size int // of the last allocation
}

// One string that is kept keeps its whole slab alive, so both the slabs and their strings are small.
const maxSlabSize, maxStringInSlab = 32, 128

func (s *slab) take(count int) []string {
	if len(s.free) < count {
		s.size = min(max(2*s.size, 4), maxSlabSize)
		s.free = make([]string, max(s.size, count))
	}
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}

// element is value for an element of pl.
func (r *Reader) element(pl *Plan, i int, p mem.Ptr) int {
	switch operation := pl.elem.operation; {
	case operation == readObject:
		return r.object(pl.elem, i, p)
	case operation == readArray:
		return r.array(pl.elem, i, p)
	case pl.refusesNullElements && r.isNull(i):
		return doubt
	}
	return r.value(pl.elem, i, p)
}

func (r *Reader) slice(pl *Plan, start int, p mem.Ptr) int {
	node := 0
	if pl.leavesValues {
		node = r.Append(storage.Node{}, start)
	}
	i, more := r.first(r.enter(start, '['), ']')
	switch {
	case !more:
		*mem.At[mem.Slice](p) = mem.EmptySlice()
	case pl.elem.operation == readString:
		i = r.stringElements(i, mem.At[[]string](p))
	case !pl.elem.memory.HasPointers():
		i = r.plainElements(pl, i, p)
	default:
		i = r.typedElements(pl, i, p)
	}
	if pl.leavesValues && i != doubt {
		r.Nodes()[node] = storage.ContainerNode(start, storage.KindArray, mem.At[mem.Slice](p).Len, r.Count-node)
	}
	return i
}

func (r *Reader) stringElements(i int, p *[]string) int {
	const sizeOfString = 16
	first, start := i, len(r.strings)
	for more := true; more; i, more = r.afterValue(i, ']') {
		var text string
		if i = r.string(i, &text); !r.spend(sizeOfString) {
			i = doubt
		}
		r.strings = append(r.strings, text)
	}
	if texts := r.strings[start:]; i-first < maxStringInSlab && len(texts) <= maxSlabSize/8 && !r.arena.OwnStrings {
		*p = r.stringHeaders.take(len(texts))
	} else {
		*p = make([]string, len(texts))
	}
	copy(*p, r.strings[start:])
	pop(&r.strings, start)
	return i
}

// plainElements serves elements without pointers. No list lies in one, so the stack cannot move meanwhile.
func (r *Reader) plainElements(pl *Plan, i int, p mem.Ptr) int {
	size, count := pl.elem.size, 0
	for more := true; more; i, more = r.afterValue(i, ']') {
		if needed := (count+1)*size/8 + 1; needed > len(r.words) {
			if !r.spend(8 * needed) {
				return doubt
			}
			r.words = append(r.words, make([]uint64, needed)...)
		}
		i = r.element(pl, i, mem.Add(mem.Of(&r.words[0]), uintptr(count*size)))
		count++
	}
	if i == doubt || !r.spend(count*size) {
		return doubt
	}
	mem.CopyBytes(r.arena.MakeSlice(&pl.memory, &pl.elem.memory, p, count), mem.Of(&r.words[0]), count*size)
	clear(r.words[:count*size/8+1])
	return i
}

// collect reads one more element into s.
func (r *Reader) collect(pl *Plan, i int, s *mem.List) int {
	if !r.spend(pl.elem.size) {
		return doubt
	}
	s.Extend(1)
	return r.element(pl, i, pl.elem.memory.Element(s.Data, s.Len-1))
}

func (r *Reader) typedElements(pl *Plan, i int, p mem.Ptr) int {
	s := pl.scratch.Get(&pl.elem.memory)
	for more := true; more; i, more = r.afterValue(i, ']') {
		i = r.collect(pl, i, s)
	}
	if i != doubt {
		r.arena.MakeSlice(&pl.memory, &pl.elem.memory, p, s.Len)
		reflect.Copy(pl.memory.Value(p), s.Value)
	}
	pl.scratch.Put(s)
	return i
}

func (r *Reader) array(pl *Plan, start int, p mem.Ptr) int {
	node, count := 0, 0
	if pl.leavesValues {
		node = r.Append(storage.Node{}, start)
	}
	i, more := r.first(r.enter(start, '['), ']')
	for ; more && count < pl.length; count++ {
		if at := pl.elem.memory.Element(p, count); pl.elem.operation == readFloat64 { // as coordinates are
			i = r.float(i, mem.At[float64](at))
		} else {
			i = r.element(pl, i, at)
		}
		i, more = r.afterValue(i, ']')
	}
	if more || count < pl.length || i == doubt {
		return doubt
	}
	if pl.leavesValues {
		r.Nodes()[node] = storage.ContainerNode(start, storage.KindArray, count, r.Count-node)
	}
	return i
}

// entrySize is about what a map takes for an entry beside its key and its value.
const entrySize = 32

// pushKey reads a key onto the stack of strings, and returns the offset of its value.
func (r *Reader) pushKey(i int) int {
	size, value := r.Key(i)
	if value == doubt || !r.spend(entrySize) {
		return doubt
	}
	r.strings = append(r.strings, r.arena.String(r.Span(i+1, i+1+size)))
	return value
}

// entries reads a map that leaves no values for the engine.
func (r *Reader) entries(pl *Plan, i int, p mem.Ptr) int {
	if !mem.IsNil(p) {
		return doubt
	}
	start, s := len(r.strings), pl.scratch.Get(&pl.elem.memory)
	i, more := r.first(r.enter(i, '{'), '}')
	for ; more; i, more = r.afterValue(i, '}') {
		if i = r.pushKey(i); i != doubt {
			i = r.collect(pl, i, s)
		}
	}
	if i != doubt && !pl.makeMap(r.strings[start:], s, p) {
		i = doubt
	}
	pop(&r.strings, start)
	pl.scratch.Put(s)
	return i
}

// makeMap stores a new map at p. It fails if a key is repeated, or is not the integer that it must be.
func (pl *Plan) makeMap(keys []string, values *mem.List, p mem.Ptr) bool {
	hasStringKeys := pl.Key().Coding == model.KeyAsString
	switch { // the two commonest maps need no reflection
	case hasStringKeys && pl.elem.operation == readString:
		return fillMap(mem.At[map[string]string](p), keys, *mem.At[[]string](mem.Of(values.Slice)))
	case hasStringKeys && pl.elem.operation == readAny:
		return fillMap(mem.At[map[string]any](p), keys, *mem.At[[]any](mem.Of(values.Slice)))
	}
	m, key := reflect.MakeMapWithSize(pl.GoType, len(keys)), reflect.New(pl.GoType.Key()).Elem()
	for i, text := range keys {
		if !setKey(key, text) {
			return false
		}
		m.SetMapIndex(key, values.Value.Index(i))
	}
	pl.memory.Value(p).Set(m)
	return m.Len() == len(keys)
}

func setKey(key reflect.Value, text string) bool {
	switch {
	case key.CanInt():
		v, err := strconv.ParseInt(text, 10, key.Type().Bits())
		key.SetInt(v)
		return err == nil
	case key.CanUint():
		v, err := strconv.ParseUint(text, 10, key.Type().Bits())
		key.SetUint(v)
		return err == nil
	}
	key.SetString(text)
	return true
}

func fillMap[V any](p *map[string]V, keys []string, values []V) bool {
	m := make(map[string]V, len(keys))
	for i, key := range keys {
		m[key] = values[i]
	}
	*p = m
	return len(m) == len(keys)
}

// pushDynamic reads a value onto the stack of anys.
func (r *Reader) pushDynamic(i int, allFloats bool) int {
	const sizeOfAny = 32 // with what it points to
	var v any
	if i == doubt || !r.spend(sizeOfAny) {
		return doubt
	}
	i = r.dynamic(i, &v, allFloats)
	r.anys = append(r.anys, v)
	return i
}

func (r *Reader) dynamicArray(i int, p *any, allFloats bool) int {
	start := len(r.anys)
	i, more := r.first(r.enter(i, '['), ']')
	for ; more; i, more = r.afterValue(i, ']') {
		i = r.pushDynamic(i, allFloats)
	}
	if i != doubt {
		elements := make([]any, len(r.anys)-start)
		copy(elements, r.anys[start:])
		*p = elements
	}
	pop(&r.anys, start)
	return i
}

func (r *Reader) dynamicObject(i int, p *any, allFloats bool) int {
	firstKey, firstValue := len(r.strings), len(r.anys)
	i, more := r.first(r.enter(i, '{'), '}')
	for ; more; i, more = r.afterValue(i, '}') {
		i = r.pushDynamic(r.pushKey(i), allFloats)
	}
	var members map[string]any
	if i != doubt && !fillMap(&members, r.strings[firstKey:], r.anys[firstValue:]) {
		i = doubt
	}
	*p = members
	pop(&r.strings, firstKey)
	pop(&r.anys, firstValue)
	return i
}
