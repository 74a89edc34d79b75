package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// reach returns the value at path from n, which must be there.
func (s *State) reach(n int, path errors.Path) (at int, ok bool) {
	at, left, ok := s.follow(n, path)
	if ok && len(left) > 0 && !s.isOpen(at) {
		if s.doc.Is(at, storage.KindNull) {
			s.report(s.mismatchFault(at, containerFor(left[0]).String()))
		} else {
			s.report(s.missingFault(at, left[:1], nil))
		}
	}
	// The keys beside the path are not unknown, since nothing is meant to read them.
	s.reads, s.absent = s.reads[:0], nil
	return at, ok && len(left) == 0
}

// follow walks from n along path. It stops at an absent step or in front of a
// null, and returns the steps that are left. It fails after reporting a value of
// the wrong kind or a duplicate key.
func (s *State) follow(n int, path errors.Path) (at int, left errors.Path, ok bool) {
	for i, step := range path {
		want, next := containerFor(step), 0
		switch {
		case s.doc.Is(n, storage.KindNull) || s.isEmpty(n):
			return n, path[i:], true
		case !s.doc.Is(n, want):
			s.mismatch(n, want.String())
			return n, nil, false
		case s.refusesTags(n, n+1):
			return n, nil, false
		case step.IsIndex:
			next, _ = s.doc.Element(n, step.Index)
		default:
			s.openObject(n)
			if next, ok = s.member(n, step.Name); !ok {
				return n, nil, false
			}
		}
		if next == 0 {
			return n, path[i:], true
		}
		n = next
	}
	return n, nil, true
}

func containerFor(step errors.CodingKey) storage.Kind {
	if step.IsIndex {
		return storage.KindArray
	}
	return storage.KindObject
}
