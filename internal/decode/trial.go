package decode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// Lossy fields, untagged unions and optional embedded values all decode a value
// that may fail without failing the call. Each does so in a trial, and forgets the
// faults of a failure with rollBack. What it wrote is taken back by a savepoint.

// A mark is a point in the State's lists, to compare with or to go back to.
type mark struct {
	faults, warnings, warned, reads int
}

func (k *keyReader) mark() mark { return mark{len(k.faults), len(k.warnings), k.warned, len(k.reads)} }

// failedSince reports whether anything has gone wrong since m.
func (l *faultList) failedSince(m mark) bool { return len(l.faults) > m.faults || l.fatal != nil }

// rollBack forgets the faults, the warnings and the keys read since m.
func (k *keyReader) rollBack(m mark) {
	k.faults, k.warnings, k.reads = k.faults[:m.faults], k.warnings[:m.warnings], k.reads[:m.reads]
	k.warned = m.warned
	k.updateHalted()
}

// The numbers of faults after which a trial can stop.
const (
	untilFirstFault = 1
	untilLastFault  = storage.MaxFaults + 1
)

// try runs decode until it has the given number of faults, and returns the mark
// from before. The trial has a limit of its own, so its outcome is the same with
// FailFast as without, and however many faults came before it.
func (s *State) try(faults int, decode func()) mark {
	start, outerLimit := s.mark(), s.faultLimit
	if s.limitFaults(start.faults + faults); !s.halted {
		decode()
	}
	s.limitFaults(outerLimit)
	return start
}

func (l *faultList) limitFaults(limit int) {
	l.faultLimit = limit
	l.updateHalted()
}

// tryOrWarn is the trial of the lossy option, which turns a failure into one warning.
func (s *State) tryOrWarn(decode func()) (fits bool) {
	expense := s.beginExpense()
	start := s.try(untilFirstFault, decode)
	if !s.failedSince(start) {
		return true
	}
	// A default that does not fit in full is a mistake, even in a lossy field.
	if s.fatal == nil && s.defaultDepth == 0 {
		first := s.faults[start.faults]
		s.rollBack(start)
		s.refund(expense)
		s.warn(first)
	}
	return false
}

// tryInPlace is tryOrWarn for the value at p, which a failure leaves as it was.
func (s *State) tryInPlace(pl *plan, p mem.Ptr, decode func()) (fits bool) {
	point := s.savepoint(pl, p)
	fits = s.tryOrWarn(decode)
	s.endSavepoint(point, fits)
	return fits
}
