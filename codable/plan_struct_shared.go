package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// The fields here have no key of their own, and read their struct's object.

// sharedField hands object n to an embedded or inline value. An optional one
// that finds none of its keys there is absent.
func (s *decoding) sharedField(f *field, n int, base mem.Ptr) {
	if s.isOptional(f) && s.lacksTag(f.plan, n) {
		return
	}
	p, a, standstill := f.reach(base), s.attempt(), s.standstill
	wasNil, progress, blindReads := f.plan.isNil(p), s.progress, s.blindReads
	if s.guard(f.Type, n) {
		s.share(n, func() { s.field(f, n, p) })
	}
	s.standstill = standstill
	if !s.isOptional(f) || s.fatal != nil || s.progress > progress || s.blindReads > blindReads && s.unread(n) != nil ||
		slices.ContainsFunc(s.faults[a.faults:], func(f fault) bool { return f.Kind != ErrKeyNotFound }) {
		return
	}
	failed := len(s.faults) > a.faults
	if failed {
		s.undo(a)
	}
	if wasNil && (failed || f.plan.pointee != nil && f.plan.Value(p).Elem().IsZero()) {
		f.plan.Clear(p)
	}
}

// A turn is when a field is read. Those that take the rest wait for the others.
type turn uint8

const (
	atOnce    turn = iota
	holdsRest      // a shared struct with a rest map
	isRest
)

func (ps *planSet) turnOf(row *fields.Field) turn {
	if row.Role == fields.Rest {
		return isRest
	}
	if t := bare(row.Type); row.Role == fields.Shared && t.Kind() == reflect.Struct {
		table, err := fields.Of(fields.Query{Type: t, Backend: ps.tag})
		if err == nil && slices.ContainsFunc(table.Fields, func(f fields.Field) bool { return f.Role == fields.Rest }) {
			return holdsRest
		}
	}
	return atOnce
}

// decodeRests decodes the fields from first up to end that have waited.
func (m *matching) decodeRests(s *decoding, first, end int) {
	for t := holdsRest; t <= isRest; t++ {
		for i := first; i < end && !s.halted; i++ {
			if m.fields[i].turn == t {
				m.decodeField(s, i)
			}
		}
	}
}

// unread returns the keys of object n that nothing has read so far.
func (s *decoding) unread(n int) (keys []int) {
	s.withMarks(len(s.faults) > 0, func([]read) {
		for key := range s.doc.Members(n) {
			if !s.isMarked(n, key) {
				keys = append(keys, key)
			}
		}
	})
	return keys
}

// rest gives a map the members of n that nothing has read.
func (s *decoding) rest(f *field, n int, base mem.Ptr) {
	unread := s.unread(n)
	if len(unread) == 0 {
		return
	}
	outer := s.leniency
	if f.Coerce {
		s.leniency = coercing
	}
	if entries := f.plan.entries; entries == nil || f.plan.flaw != nil {
		s.abort(fields.Blame(f.owner, f.GoName, fmt.Errorf("%v cannot take the rest", f.Type)))
	} else {
		entries.decodeMembers(s, n, f.reach(base), len(unread), func(key int) bool {
			_, isUnread := slices.BinarySearch(unread, key)
			return isUnread
		})
	}
	s.leniency = outer
	for _, key := range unread {
		s.log(key, byRest)
	}
}
