package decode

import (
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// validate runs the hooks of a value if it has decoded without a fault since start, and
// ends its savepoint.
func (s *State) validate(pl *plan, n int, p mem.Ptr, start mark, point savepoint) {
	isNull := s.doc.Is(n, storage.KindNull) && !s.isOmittedStruct(pl, n)
	if pl.hasRelations && !isNull && !s.isOpen(n) && s.rejection == nil {
		s.checkRelations(pl, p, place{node: n, isExact: true}, start)
	}
	if s.failedSince(start) || isNull || s.isOpen(n) {
		s.endSavepoint(point, !s.wasRefused(n, start.faults))
		return
	}
	s.runHooks(pl, n, p)
	s.endCheck(point, n, start.faults)
}

// runHooks calls ValidateDecoded, and the functions that options give in its place,
// on a value that has decoded without a fault.
func (s *State) runHooks(pl *plan, n int, p mem.Ptr) {
	// With a rejection, any value may be one that the backend has found fault with.
	if !pl.hasHooks || s.rejection != nil {
		return
	}
	s.save(pl, p) // a hook may tidy the fields of its receiver
	s.untagged.noteUserCode(s.doc, n)
	issued, start := s.issued.count(), s.mark()
	locate := func(steps []check.Step, cause error) error {
		f := corruptFault(n, cause, "")
		f.node, f.missing = s.followSteps(n, steps)
		return s.issue(s.locate(f))
	}
	if err := check.RunHooks(s.Call, pl.Type, p, locate); err != nil {
		s.collectUserErrors(n, err)
		for i := start.faults; i < len(s.faults); i++ {
			s.faults[i].isFromHook = true
		}
	} else {
		s.issued.forgetAfter(issued, s.budget)
	}
}

// followSteps finds in the document the part of a Go value that the steps lead to.
// If the input lacks it, it returns the last value on the way and the path from there.
func (s *State) followSteps(n int, steps []check.Step) (at int, missing errors.Path) {
	for i, step := range steps {
		// If elements were dropped, an index in the slice does not tell the one in the input.
		if step.SliceLength > 0 && s.doc.Is(n, storage.KindArray) && s.doc.Len(n) > step.SliceLength {
			break
		}
		next, found := s.followStep(n, step)
		if !found {
			return n, check.PathOf(steps[i:])
		}
		n = next
	}
	return n, nil
}

func (s *State) followStep(n int, step check.Step) (next int, found bool) {
	switch {
	case step.Struct != nil && step.Struct.Fields[step.Index].Role != model.MemberRole:
		return n, true
	case step.Struct != nil && s.doc.Kind(n) < storage.KindArray:
		return n, step.Struct.Fields[step.Index].Shorthand
	case step.Struct == nil || step.Struct.Tuple:
		if s.doc.Is(n, storage.KindArray) {
			return s.doc.Element(n, step.Index)
		}
	case s.doc.Is(n, storage.KindObject):
		return s.findField(step.Struct, step.Index, n)
	}
	return 0, false
}

// findField matches the keys of object n again, as only a fault needs to know which
// of them a field was read from.
func (s *State) findField(description *model.Struct, i, n int) (value int, found bool) {
	sp := structPlanOf(description)
	keysFound, absent := s.keysFound, len(s.absent)
	s.rollBack(s.try(untilLastFault, func() {
		start := len(s.reads)
		sp.matchKeys(s, n)
		m := s.settleKeys(sp, n, reflect.New(sp.GoType).UnsafePointer(), start)
		value, found, _ = m.find(s, i)
		m.close(s)
	}))
	s.keysFound, s.absent = keysFound, s.absent[:absent]
	return value, found
}
