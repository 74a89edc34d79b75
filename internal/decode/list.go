package decode

import (
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

func (pl *plan) listDecoder() decodeFunc {
	asList := pl.decodeSlice
	if pl.Kind == model.Array {
		asList = pl.decodeArray
	}
	if !pl.IsBytes {
		return asList
	}
	return func(s *State, n int, p mem.Ptr) {
		if s.doc.Is(n, storage.KindArray) || s.isNull(n) {
			asList(s, n, p)
		} else {
			pl.decodeBytes(s, n, p)
		}
	}
}

func (pl *plan) decodeSlice(s *State, n int, p mem.Ptr) {
	node, length := n+1, 1
	switch {
	case s.doc.Is(n, storage.KindArray):
		length = s.doc.Len(n)
	case s.isEmpty(n):
		length = 0
	case s.splitterOf(n) != nil:
		s.decodeNested(n, p, pl.decodeSlice, s.splitterOf(n))
		return
	case s.wrapsItems(n):
		node, length = s.wrappedItems(n)
	case pl.OneOrMany && !s.isNull(n):
		node = n
	case s.isListOfOne(n):
		s.asOnlyElement(n, func() { pl.appendElements(s, n, n, 1, p) })
		return
	case s.isCoercedEmpty(n):
		length = 0
	default:
		s.clearOrMismatch(pl, n, p, "array")
		return
	}
	if size := int64(length) * pl.elem.size(); pl.Lossy || size > maxUnprovenBytes {
		pl.appendElements(s, n, node, length, p)
	} else if !s.spend(n, size) {
		return
	} else if first := s.arena.MakeSlice(&pl.memory, &pl.elem.memory, p, length); length > 0 {
		s.decodeElements(pl.elem, node, first, length, pl.refusesNullElements)
	}
}

// decodeElements decodes count values, which start at the given node, into the
// Go elements that start at first.
func (s *State) decodeElements(element *plan, node int, first mem.Ptr, count int, refusesNull bool) {
	i := 0
	if element.fastPath != noFastPath {
		if i = s.storeLeadingScalars(element, node, first, count); i == count {
			return
		}
	}
	// An array replaces the old one, so under Patch its elements are new values.
	decode, outer := s.decoderOf(element), s.patch.suspend()
	for node += i; i < count && !s.halted; i++ {
		switch target := element.memory.Element(first, i); {
		case refusesNull && s.reportIfNull(element, node):
		case s.isEmpty(node):
			s.decodeWithoutKey(element, node, target)
		default:
			decode(s, node, target)
		}
		node = s.doc.Next(node)
	}
	s.patch = outer
}

// A slice is usually allocated at its full length before its elements are decoded.
// But two bytes of input, "0,", can ask for an element of a kilobyte. So a large
// slice starts at a size that the input justifies, and grows only as long as
// decoding goes on.
const (
	maxUnprovenBytes = 1 << 20
	// Growing moves the elements. That is put off longer for those whose methods may
	// have kept their addresses.
	maxUnprovenBytesIfExposed = 64 << 20
	unprovenBytesPerNode      = 128
	growthFactor              = 8
)

// appendElements is the general way to fill a slice from list n, whose count values start
// at the given node. It can drop elements, and allocate step by step.
func (pl *plan) appendElements(s *State, n, node, count int, p mem.Ptr) {
	element, slice := pl.elem, mem.At[mem.Slice](p)
	budget := uint64(maxUnprovenBytes)
	if !s.reusesScratch(element) {
		budget = maxUnprovenBytesIfExposed
	}
	if !pl.Lossy { // whose result would keep the room of all that it drops
		budget = max(budget, uint64(s.doc.Next(n)-n)*unprovenBytesPerNode)
	}
	capacity := int(min(uint64(count), 1+budget/uint64(max(element.memory.Size(), 1))))
	if pl.Lossy { // which must not be refused for the room of all that it drops
		capacity = int(min(int64(capacity), 1+max(s.budget.Left(), 0)/4/max(element.size(), 1)))
	}
	if !s.spend(n, int64(capacity)*element.size()) {
		return
	}
	first := s.arena.MakeSlice(&pl.memory, &element.memory, p, capacity)
	if capacity == count && !pl.Lossy {
		s.decodeElements(pl.elem, node, first, count, pl.refusesNullElements)
		return
	}
	for slice.Len = 0; count > 0 && !s.halted; node, count = s.doc.Next(node), count-1 {
		if slice.Len == slice.Cap {
			more := min(count, slice.Len*growthFactor)
			if !s.spend(n, int64(more)*element.size()) {
				return
			}
			pl.growSlice(s, p, more)
		}
		target := element.memory.Element(slice.Data, slice.Len)
		decode := func() { s.decodeElements(pl.elem, node, target, 1, pl.refusesNullElements) }
		if !pl.Lossy {
			decode()
		} else if !s.tryOrWarn(decode) {
			element.memory.Clear(target)
			continue
		}
		slice.Len++
	}
}

// growSlice makes room for just that many more elements, where append would round up by a quarter or more.
func (pl *plan) growSlice(s *State, p mem.Ptr, more int) {
	old := *mem.At[mem.Slice](p)
	s.arena.MakeSlice(&pl.memory, &pl.elem.memory, p, old.Len+more)
	mem.At[mem.Slice](p).Len = reflect.Copy(pl.memory.Value(p), pl.memory.Value(mem.Of(&old)))
}

func (pl *plan) decodeArray(s *State, n int, p mem.Ptr) {
	want, found, first := pl.GoType.Len(), 1, n
	if s.doc.Is(n, storage.KindArray) {
		found, first = s.doc.Len(n), n+1
	} else if s.wrapsItems(n) {
		first, found = s.wrappedItems(n)
	} else if fill := s.splitterOf(n); fill != nil {
		s.decodeNested(n, p, pl.decodeArray, fill)
		return
	} else if !s.isListOfOne(n) {
		s.mismatch(n, "array")
		return
	}
	if s.ArraysOfAnyLength || s.ShortArrays && found < want {
		for i := found; i < want; i++ {
			pl.elem.memory.Clear(pl.elem.memory.Element(p, i))
		}
	} else if found > want || found < want && !s.isOpen(n) {
		s.wrongLength(n, wording.Count(want, "element"), found)
	}
	if s.patch.amends { // an array replaces the old one
		pl.memory.Clear(p)
	}
	s.decodeElements(pl.elem, first, p, min(found, want), pl.refusesNullElements)
}

// decodeBytes reads the format's own bytes, or text such as base64.
func (pl *plan) decodeBytes(s *State, n int, p mem.Ptr) {
	switch data, ok := s.bytes(n, *pl.BytesFormat); {
	case !ok:
	case pl.Kind == model.Slice:
		*mem.At[[]byte](p) = data
	case len(data) != pl.GoType.Len():
		s.wrongLength(n, wording.Count(pl.GoType.Len(), "byte"), len(data))
	default:
		copy(pl.memory.Value(p).Bytes(), data)
	}
}

func (r *reader) bytes(n int, format formats.Bytes) (data []byte, ok bool) {
	v, ok := r.unbox(n, storage.KindBytes)
	if !ok || v.Kind() == storage.KindBytes {
		return append([]byte{}, v.Text()...), ok
	}
	outer := r.leniency
	r.leniency = strict // the digits of a number are not base64
	text, ok := r.text(n, "bytes")
	if r.leniency = outer; !ok {
		return nil, false
	}
	if r.StringsFillBytes && format == "" {
		return append([]byte{}, text...), true
	}
	if data, ok = format.FromText(text); !ok {
		r.corrupt(n, errors.ErrInvalidValue, "expected "+format.String())
	}
	return data, ok
}
