package decode

import (
	stderrors "errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

func (pl *plan) mapDecoder() decodeFunc {
	if pl.Key().Coding == model.NoKeyCoding {
		return mistaken(pl.KeyError())
	}
	return pl.decodeMap
}

func (pl *plan) decodeMap(s *State, n int, p mem.Ptr) {
	if s.isEmpty(n) || s.isCoercedEmpty(n) {
		s.decodeAsEmptyObject(pl.decodeMap, n, p)
		return
	}
	if !s.doc.Is(n, storage.KindObject) {
		if fill := s.objectIn(n); fill != nil {
			s.decodeNested(n, p, pl.decodeMap, fill)
		} else {
			s.clearOrMismatch(pl, n, p, "object")
		}
		return
	}
	if pl.storeStringMap(s, n, p) {
		return
	}
	var unionTags []int // the keys that chose this map as the case of a union
	if s.owner.node == n {
		for _, r := range s.reads[s.owner.reads:] {
			if r.what == keyAsTag {
				unionTags = append(unionTags, int(r.node))
			}
		}
	}
	pl.decodeEntries(s, n, p, s.doc.Len(n), func(key int) bool { return !slices.Contains(unionTags, key) })
}

// decodeEntries decodes the wanted members of n, of which there are about size.
// They go into a new map first. A key that is already in that one is a duplicate,
// which one that the target had before is not.
func (pl *plan) decodeEntries(s *State, n int, p mem.Ptr, size int, wanted func(key int) bool) {
	if !s.spend(n, mapBytes(size, pl.keys.size(), pl.elem.size())) {
		return
	}
	target, entries := pl.memory.Value(p), reflect.MakeMapWithSize(pl.GoType, size)
	if size > 0 {
		pl.fillMap(s, n, entries, target, wanted)
	}
	if target.IsNil() {
		target.Set(entries)
		return
	}
	for key, element := range mem.Entries(entries) {
		s.setEntry(target, key, element)
	}
}

func (pl *plan) fillMap(s *State, n int, entries, target reflect.Value, wanted func(key int) bool) {
	k, v := s.newTemporary(pl.keys), s.newTemporary(pl.elem)
	var firstKeys map[any]int // where each key stands, once one has been repeated
	for key, end, size := n+1, s.doc.Next(n), 0; key < end && !s.halted; key = s.doc.Next(key + 1) {
		if !wanted(key) || s.isEmptyEntry(pl.elem, key+1) {
			continue
		}
		if pl.decodeEntry(s, n, key, target, &k, &v) {
			if entries.SetMapIndex(k.value, v.value); entries.Len() > size {
				size++
			} else if !s.LastKeyWins {
				if firstKeys == nil {
					firstKeys = pl.findFirstKeys(s, n)
				}
				s.duplicate(key, firstKeys[k.value.Interface()])
			}
		}
		if v.reset(); pl.Key().Coding >= model.KeyByTextMethod { // any other key is overwritten whole
			k.reset()
		}
	}
	k.release()
	v.release()
}

// decodeEntry reports whether the entry belongs in the map.
func (pl *plan) decodeEntry(s *State, n, key int, target reflect.Value, k, v *temporary) (keep bool) {
	if s.patch.amends && s.isSuperseded(n, key) { // it would amend the entry before the later key does
		return false
	}
	if pl.Lossy {
		return s.tryOrWarn(func() { keep = pl.decodeKey(s, key, k.p) && pl.decodeElement(s, key+1, target, k, v) }) && keep
	}
	start := s.mark()
	if !pl.decodeKey(s, key, k.p) {
		return false
	}
	if keep = pl.decodeElement(s, key+1, target, k, v); s.failedSince(start) && s.isSuperseded(n, key) {
		s.rollBack(start)
		return false
	}
	return keep
}

// decodeElement decodes the value of an entry, and reports whether it is to be stored.
func (pl *plan) decodeElement(s *State, n int, target reflect.Value, k, v *temporary) (keep bool) {
	if s.patch.amends {
		return pl.amendEntry(s, n, target, k, v)
	}
	return pl.decodeNewEntry(s, n, v)
}

func (pl *plan) decodeNewEntry(s *State, n int, v *temporary) (keep bool) {
	return (!pl.refusesNullElements || !s.reportIfNull(pl.elem, n)) && s.decodeNew(pl.elem, n, v.p)
}

// isSuperseded reports whether a later key wins over this one, faults and all.
func (r *reader) isSuperseded(object, key int) bool {
	return r.LastKeyWins && r.doc.Find(object, string(r.doc.Text(key))).Last != key
}

// findFirstKeys compares keys as Go values, since "1" and "01" are one integer.
func (pl *plan) findFirstKeys(s *State, n int) map[any]int {
	first := map[any]int{}
	for key := range s.doc.Members(n) {
		p := pl.keys.memory.New()
		s.rollBack(s.try(untilFirstFault, func() {
			if ok, parsed := pl.decodeKey(s, key, p), pl.keys.memory.Value(p); ok && first[parsed.Interface()] == 0 {
				first[parsed.Interface()] = key
			}
		}))
	}
	return first
}

func (pl *plan) decodeKey(s *State, key int, p mem.Ptr) (ok bool) {
	start := s.mark()
	if pl.Key().Coding != model.KeyAsString && s.doc.HasInternedKeys() { // each map may get its own copy
		s.spend(key, int64(len(s.doc.Text(key))))
	}
	switch pl.Key().Coding {
	case model.KeyAsString:
		if s.doc.Is(key, storage.KindString) {
			*mem.At[string](p) = s.keyString(key)
		} else {
			decodeString(s, key, p)
		}
	case model.KeyAsInteger:
		s.decodeIntegerKey(key, pl.keys.memory.Value(p))
	case model.KeyByTextMethod:
		pl.keys.callUnmarshalText(s, key, p)
	case model.KeyByOwnMethod:
		// An integer type finds its number in the key's text.
		s.withLeniency(quoting, func() { pl.keys.byMethods(s, key, p) })
	case model.KeyAsAny:
		s.decodeAnyKey(key, p)
	case model.KeyAsFloat:
		s.withLeniency(quoting, func() { pl.keys.byStructure(s, key, p) })
	}
	if pl.keys.hasHooks && !s.failedSince(start) {
		s.runHooks(pl.keys, key, p)
	}
	return !s.failedSince(start)
}

func (r *reader) decodeIntegerKey(key int, v reflect.Value) {
	text, err := r.doc.IntKeyText(key)
	if err != nil {
		r.boxFault(key, err)
		return
	}
	if v.CanInt() {
		var i int64
		i, err = strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(i)
	} else {
		var u uint64
		u, err = strconv.ParseUint(text, 10, v.Type().Bits())
		if _, asSigned := strconv.ParseInt(text, 10, 64); err != nil && asSigned == nil {
			err = strconv.ErrRange // it is negative, which ParseUint calls bad syntax
		}
		v.SetUint(u)
	}
	if stderrors.Is(err, strconv.ErrRange) {
		r.corrupt(key, errors.ErrRange, fmt.Sprintf("the key does not fit %v", v.Kind()))
	} else if err != nil {
		r.mismatch(key, v.Kind().String()+" key")
	}
}

// A temporary is a zero value to decode into and copy from.
type temporary struct {
	plan  *plan
	p     mem.Ptr
	value reflect.Value
	reuse bool
}

func (s *State) newTemporary(pl *plan) temporary {
	p := pl.scratch.Get(&pl.memory)
	return temporary{pl, p, pl.memory.Value(p), s.reusesScratch(pl)}
}

// reset makes t a zero value again.
func (t *temporary) reset() {
	if t.reuse {
		t.value.SetZero()
	} else {
		t.p = t.plan.memory.New()
		t.value = t.plan.memory.Value(t.p)
	}
}

func (t *temporary) release() { t.plan.scratch.Put(&t.plan.memory, t.p, t.reuse) }
