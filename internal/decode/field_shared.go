package decode

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// The fields here have no key of their own, and read their struct's object.

// decodeShared hands object n to an embedded or inline value.
func (s *State) decodeShared(f *field, n int, base mem.Ptr) {
	isOptional := s.patch.mayOmit(f)
	if isOptional && s.lacksUnionTag(f.plan, n) {
		return
	}
	s.guarded(f.plan.GoType, n, func() {
		p := s.reachField(f.Field, base)
		dropped := s.decodeLeniently(f, p, func() {
			decode := func() { s.share(n, func() { s.decode(f.plan, n, p) }) }
			switch {
			case s.patch.amends && f.plan.Kind == model.Interface:
				s.patchInlineUnion(f.plan, n, p, decode)
			case isOptional:
				s.decodeIfPresent(f.plan, n, p, decode)
			default:
				decode()
			}
		})
		if dropped {
			s.readWhole(n) // which keys were its own is not known, so none is unknown
		}
	})
}

// decodeIfPresent tries an optional shared value. It is absent if the object has
// none of its keys, which only decoding it can tell.
func (s *State) decodeIfPresent(pl *plan, n int, p mem.Ptr, decode func()) (isPresent bool) {
	wasNil := pl.canBeNil && mem.IsNil(p)
	keysFound, uncountedReads := s.keysFound, s.uncountedReads
	start := s.try(untilLastFault, decode)

	foundKey := s.keysFound > keysFound
	mayHaveFoundKey := s.uncountedReads > uncountedReads && s.unreadKeys(n) != nil
	refusedValue := slices.ContainsFunc(s.faults[start.faults:], func(f fault) bool {
		// A hook has no say about a value that was made only to try it.
		return f.Kind != errors.ErrKeyNotFound && (!f.isFromHook || !wasNil)
	})
	if foundKey || mayHaveFoundKey || refusedValue || s.fatal != nil {
		return true
	}
	failed := s.failedSince(start)
	if failed {
		s.rollBack(start)
	}
	if wasNil && (failed || pl.Kind == model.Pointer && pl.memory.Value(p).Elem().IsZero()) {
		pl.memory.Clear(p)
	}
	return false
}

// decodeRest gives a map the members of n that nothing has read.
func (s *State) decodeRest(sp *structPlan, f *field, n int, base mem.Ptr) {
	unread := slices.DeleteFunc(s.unreadKeys(n), func(key int) bool { return sp.RestFor(mem.View(s.doc.Text(key))) != f.Field })
	if len(unread) == 0 {
		return
	}
	if f.TakesRawRest() {
		p := s.reachField(f.Field, base)
		s.save(f.plan, p)
		s.decodeRawRest(n, unread, p)
		return
	}
	entries := f.plan.core()
	if entries.keys == nil || entries.Key().Coding == model.NoKeyCoding {
		s.abort(f.Mistake(fmt.Errorf("%v cannot take the rest", f.plan.GoType)))
		return
	}
	start, p := s.mark(), s.reachField(f.Field, base)
	point := s.savepoint(f.plan, p)
	s.withLeniency(coercingIf(f.Coerce), func() {
		s.within(entries, func(entries *plan) { s.decodeRestEntries(entries, n, unread, p) })
	})
	if !s.failedSince(start) {
		s.checkConstraints(f.Type, check.Compile(f.Type), n, p)
	}
	s.endSavepoint(point, !s.failedSince(start))
	for _, key := range unread {
		s.log(key, keyByRest)
	}
}

// decodeRestEntries adds the members of n that have the given keys to the map at p.
func (s *State) decodeRestEntries(pl *plan, n int, unread []int, p mem.Ptr) {
	start := s.mark()
	s.save(pl, p)
	pl.decodeEntries(s, n, p, len(unread), func(key int) bool {
		_, isUnread := slices.BinarySearch(unread, key)
		return isUnread
	})
	if !s.failedSince(start) && !s.isOpen(n) {
		s.runHooks(pl, n, p)
	}
}

// decodeRawRest adds the members of n that have the given keys to the JSON object at
// p, which is a json.RawMessage.
func (k *keyReader) decodeRawRest(n int, unread []int, p mem.Ptr) {
	raw := mem.At[[]byte](p)
	object := []byte("{")
	if old := bytes.TrimSpace(*raw); len(old) > 2 && old[0] == '{' {
		object = bytes.Clone(bytes.TrimSpace(old[:len(old)-1]))
	}
	for _, key := range unread {
		k.log(key, keyByRest)
		if k.isSuperseded(n, key) {
			continue
		}
		if first := k.doc.Find(n, string(k.doc.Text(key))).First; first != key && !k.LastKeyWins {
			k.duplicate(key, first)
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		var name jsonevents.Writer
		_ = name.String(string(k.doc.Text(key))) // a Document has only valid UTF-8
		value, _ := k.jsonText(key + 1)
		object = append(append(append(object, name.Text()...), ':'), value...)
	}
	*raw = append(object, '}')
}
