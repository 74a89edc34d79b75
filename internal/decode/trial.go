package decode

import "github.com/gocodable/gocodable/internal/mem"

// Lossy fields, untagged unions and optional embedded values all decode a value
// that may fail without failing the call. Each does so in a trial, and undoes a
// failure with rollBack.

// A mark is a point in the State's lists, to compare with or to go back to.
type mark struct {
	faults, warnings, reads int
}

func (s *State) mark() mark { return mark{len(s.faults), len(s.warnings), len(s.reads)} }

// failedSince reports whether anything has gone wrong since m.
func (s *State) failedSince(m mark) bool { return len(s.faults) > m.faults || s.fatal != nil }

// rollBack forgets the faults, the warnings and the keys read since m.
func (s *State) rollBack(m mark) {
	s.faults, s.warnings, s.reads = s.faults[:m.faults], s.warnings[:m.warnings], s.reads[:m.reads]
	s.updateHalted()
}

// The numbers of faults after which a trial can stop.
const (
	untilFirstFault = 1
	untilLastFault  = MaxFaults + 1
)

// try runs decode until it has the given number of faults, and returns the mark
// from before. The trial has a limit of its own, so its outcome is the same with
// FailFast as without, and however many faults came before it.
func (s *State) try(faults int, decode func()) mark {
	start, outerLimit := s.beginTrial(faults)
	if !s.halted {
		decode()
	}
	s.endTrial(outerLimit)
	return start
}

// beginTrial and endTrial are the two halves of try. Untagged unions call them
// directly, which saves two stack frames at each level of the input. The garbage
// collector scans every frame, so deeply nested unions take about a tenth less time.
func (s *State) beginTrial(faults int) (start mark, outerLimit int) {
	start, outerLimit = s.mark(), s.faultLimit
	s.faultLimit = start.faults + faults
	s.updateHalted()
	return start, outerLimit
}

func (s *State) endTrial(outerLimit int) {
	s.faultLimit = outerLimit
	s.updateHalted()
}

// tryOrWarn is the trial of the lossy option, which turns a failure into one warning.
func (s *State) tryOrWarn(decode func()) (fits bool) {
	start := s.try(untilFirstFault, decode)
	if !s.failedSince(start) {
		return true
	}
	// A default that does not fit in full is a mistake, even in a lossy field.
	if s.fatal == nil && s.defaultDepth == 0 {
		first := s.faults[start.faults]
		s.rollBack(start)
		s.warn(first)
	}
	return false
}

// A rehearsalKey is all that decides whether a value fits a field.
type rehearsalKey struct {
	plan     *plan
	node     int
	leniency leniency
}

// tryInPlace is tryOrWarn for the value at p, which a failure must leave as it was.
//
// A zero value is simply cleared again. Any other may hold pointers and maps that
// decoding would write through, so the trial is first rehearsed on a scratch
// value. A rehearsal remembers which of the lossy values inside it fit. They then
// need no rehearsal of their own, which would double the work at every level.
func (s *State) tryInPlace(pl *plan, n int, p mem.Ptr, decode func(p mem.Ptr)) (fits bool) {
	key, target := rehearsalKey{pl, n, s.leniency}, pl.memory.Value(p)
	if target.IsZero() {
		if fits = s.tryOrWarn(func() { decode(p) }); !fits {
			target.SetZero()
		} else if s.rehearsing {
			s.rehearsed[key] = true
		}
		return fits
	}
	if !s.rehearsed[key] {
		start := s.mark()
		if fits = s.rehearse(key, p, decode); !fits || s.rehearsing {
			return fits // inside another rehearsal, p is itself a scratch value
		}
		s.rollBack(start)
	}
	// A method can still refuse the value, as it now sees the target's old content.
	saved := pl.memory.Value(pl.memory.New())
	saved.Set(target)
	if fits = s.tryOrWarn(func() { decode(p) }); !fits {
		target.Set(saved)
	}
	return fits
}

func (s *State) rehearse(key rehearsalKey, p mem.Ptr, decode func(p mem.Ptr)) (fits bool) {
	if s.rehearsed == nil {
		s.rehearsed = map[rehearsalKey]bool{}
	}
	outer := s.rehearsing
	s.rehearsing = true
	fits = s.tryOrWarn(func() { decode(s.scratchFor(key.plan, p)) })
	s.rehearsing, s.rehearsed[key] = outer, fits
	return fits
}
