package codable

import (
	"slices"

	"github.com/gocodable/gocodable/internal/suggest"
)

// marks has a flag for each node that a log spans. All are false between uses.
type marks struct {
	flags []bool
	first int
}

func (m *marks) has(n int) bool     { return uint(n-m.first) < uint(len(m.flags)) && m.flags[n-m.first] }
func (m *marks) set(n int, to bool) { m.flags[n-m.first] = to }

// withMarks calls use while the nodes that the owner's log has as read are
// marked. A failed attempt counts if its fault is being reported.
func (s *decoding) withMarks(failed bool, use func(log []read)) {
	log, first, last := s.reads[s.owner.reads:], s.owner.node, s.owner.node
	for _, r := range log {
		first, last = min(first, int(r.node)), max(last, int(r.node))
	}
	s.marks = marks{slices.Grow(s.marks.flags[:0], last-first+1)[:last-first+1], first}
	for _, r := range log {
		if r.what != opened && (r.what != onlyTried || failed) {
			s.marks.set(int(r.node), true)
		}
	}
	use(log)
	for _, r := range log {
		s.marks.set(int(r.node), false)
	}
}

// isMarked also counts the earlier twins of a key that was read by name.
func (s *decoding) isMarked(object, key int) bool {
	return s.marks.has(key) || s.marks.has(s.doc.Find(object, string(s.doc.Text(key))).Last)
}

func (s *decoding) findUnknown(failed bool) {
	var absent map[int][]string
	var wholes []int
	s.withMarks(failed, func(log []read) {
		for _, r := range log {
			object := int(r.node)
			if r.what != opened || s.marks.has(object) {
				continue
			}
			s.marks.set(object, true)
			for key := range s.doc.Members(object) {
				if s.halted || s.isMarked(object, key) {
					continue
				}
				if absent == nil {
					absent, wholes = map[int][]string{}, s.outermostWholes(log)
					for _, a := range s.absent[s.owner.absent:] {
						absent[a.object] = append(absent[a.object], a.name)
					}
				}
				if i, _ := slices.BinarySearch(wholes, key); i == 0 || key >= s.doc.Next(wholes[i-1]) {
					s.unknown(key, absent[object])
				}
			}
		}
	})
}

// outermostWholes returns, in order, the values that were read in one piece and
// lie in no other such.
func (s *decoding) outermostWholes(log []read) (wholes []int) {
	for _, r := range log {
		if r.what == whole {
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

func (s *decoding) unknown(key int, absent []string) {
	f := corruptFault(key, ErrUnknownKey, "")
	f.suggest = func() string { return suggest.Closest(string(s.doc.Text(key)), slices.Values(absent)) }
	if s.unknownKeys == warnUnknown {
		s.warn(f)
	} else {
		s.report(f)
	}
}
