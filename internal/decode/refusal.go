package decode

import "github.com/gocodable/gocodable/internal/lib/mem"

// Enums, constraints and hooks judge a value that has already been decoded into the
// target. One that they refuse is taken out again, so that a caller who goes on after
// the error never finds it there.

// endCheck ends the savepoint of value n after its check. The check has refused the
// value if there are now more faults than the given number.
func (s *State) endCheck(point savepoint, n, faults int) {
	s.noteRefusal(n, faults)
	s.endSavepoint(point, !s.wasRefused(n, faults))
}

// noteRefusal marks value n as refused, if there are now more faults than the given number.
func (l *faultList) noteRefusal(n, faults int) {
	if len(l.faults) > faults {
		l.faults[len(l.faults)-1].refusedNode = n + 1
	}
}

// wasRefused reports whether value n, which was begun when there were the given number
// of faults, has been refused. A pointer or a map entry that was made for it must go too.
func (l *faultList) wasRefused(n, faults int) bool {
	return len(l.faults) > faults && l.faults[len(l.faults)-1].refusedNode == n+1
}

// decodeNew decodes a value that has just been made for a pointer, an Optional or a map.
// It reports whether the value may stay there.
func (s *State) decodeNew(pl *plan, n int, p mem.Ptr) (stays bool) {
	faults, outer := len(s.faults), s.patch.suspend()
	s.decoderOf(pl)(s, n, p)
	s.patch = outer
	return !s.wasRefused(n, faults)
}
