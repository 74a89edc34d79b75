package decode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/suggest"
)

// marks has a flag for each node that an owner's log spans. All are false between uses.
type marks struct {
	flags []bool
	first int
}

func (m *marks) has(n int) bool     { return uint(n-m.first) < uint(len(m.flags)) && m.flags[n-m.first] }
func (m *marks) set(n int, to bool) { m.flags[n-m.first] = to }

// withMarks calls use while the nodes that the owner's log has as read are
// marked. A failed read counts only if its fault is being reported.
func (s *State) withMarks(countFailed bool, use func(log []read)) {
	log, first, last := s.reads[s.owner.reads:], s.owner.node, s.owner.node
	for _, r := range log {
		first, last = min(first, int(r.node)), max(last, int(r.node))
	}
	s.marks = marks{slices.Grow(s.marks.flags[:0], last-first+1)[:last-first+1], first}
	for _, r := range log {
		if !r.opensObject() && (r.what != failedRead || countFailed) {
			s.marks.set(int(r.node), true)
		}
	}
	use(log)
	for _, r := range log {
		s.marks.set(int(r.node), false)
	}
}

// isRead is called inside withMarks. Of a repeated key only the last is logged,
// and that counts for the earlier ones too.
func (s *State) isRead(object, key int) bool {
	return s.marks.has(key) || s.marks.has(s.doc.Find(object, string(s.doc.Text(key))).Last)
}

// unreadKeys returns the keys of object n that nothing has read so far.
func (s *State) unreadKeys(n int) (unread []int) {
	s.withMarks(len(s.faults) > 0, func([]read) {
		for key := range s.doc.Members(n) {
			if !s.isRead(n, key) {
				unread = append(unread, key)
			}
		}
	})
	return unread
}

// reportUnknownKeys goes through the objects that the owner's log has as opened.
func (s *State) reportUnknownKeys(countFailed bool) {
	// These two are worked out at the first unread key, as most objects have none.
	var absent map[int][]string
	var wholes []int
	s.withMarks(countFailed, func(log []read) {
		for _, r := range log {
			object := int(r.node)
			if !r.opensObject() || s.marks.has(object) {
				continue
			}
			// It may have been opened more than once, and a stricter reader must still have its say.
			s.marks.set(object, r.what != countedObject)
			for key := range s.doc.Members(object) {
				if s.halted || s.isRead(object, key) {
					continue
				}
				if absent == nil {
					absent, wholes = s.absentByObject(), s.outermostWholes(log)
				}
				if !s.liesInAny(key, wholes) {
					s.unknownKey(key, absent[object], r.what)
				}
			}
		}
	})
}

func (s *State) absentByObject() map[int][]string {
	names := map[int][]string{}
	for _, a := range s.absent[s.owner.absent:] {
		names[a.object] = append(names[a.object], a.name)
	}
	return names
}

// outermostWholes returns, in order, the values that were read in one piece and
// do not lie in another such value.
func (s *State) outermostWholes(log []read) (wholes []int) {
	for _, r := range log {
		if r.what == wholeValue {
			wholes = append(wholes, int(r.node))
		}
	}
	slices.Sort(wholes)
	end := 0
	return slices.DeleteFunc(wholes, func(n int) bool {
		inside := n < end
		end = max(end, s.doc.Next(n))
		return inside
	})
}

func (s *State) liesInAny(n int, sortedValues []int) bool {
	i, _ := slices.BinarySearch(sortedValues, n)
	return i > 0 && n < s.doc.Next(sortedValues[i-1])
}

// unknownKey deals with a key of an object that the log has opened as the given sort.
func (s *State) unknownKey(key int, absent []string, sort int32) {
	if s.IgnoresEmptyUnknown && s.isEmpty(key+1) {
		return
	}
	if s.unknownKeys++; sort == countedObject {
		return
	}
	f := corruptFault(key, errors.ErrUnknownKey, "")
	f.suggest = func() string { return suggest.Closest(string(s.doc.Text(key)), slices.Values(absent)) }
	if sort == warnedObject {
		s.warn(f)
	} else {
		s.report(f)
	}
}
