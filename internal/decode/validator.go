package decode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// The rules of validate tags are about the Go value. Most are constraints like any other. This
// file has those for which one value in the input does not decide.

// checkAbsent checks what a field is left with when the input has no value for it.
func (s *State) checkAbsent(f *field, p mem.Ptr, at place) {
	if f.ChecksAbsent && !s.patch.amends {
		c := tagCheck{s: s, seen: map[visit]bool{}}
		c.value(f.plan, p, at)
	}
}

// lacksValue reports whether a field without a key is at fault for that alone. A struct that is
// required only because of its fields is not, as those say better what is missing.
func (f *field) lacksValue(p mem.Ptr) bool {
	return !f.IsOptional && (f.plan.Kind != model.Object || f.plan.IsWrapped()) && f.plan.memory.Value(p).IsZero()
}

// excusingZero is omitempty on a struct. A field that is refused stays zero, so only decoding the
// value again without the rules can tell whether a zero was sent.
func (pl *plan) excusingZero(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		start := s.mark()
		if decode(s, n, p); !s.failedSince(start) || s.fatal != nil || !pl.memory.Value(p).IsZero() {
			return
		}
		sent := pl.memory.New()
		trial := s.try(untilFirstFault, func() { s.decode(enteringPlan(pl.WithoutValidatorRules()), n, sent) })
		isZero := !s.failedSince(trial) && pl.memory.Value(sent).IsZero()
		if s.rollBack(trial); isZero {
			s.faults = s.faults[:start.faults]
			s.updateHalted()
		}
	}
}

// checkRelations checks the rules between the fields of the struct at p. It passes over a rule if
// one of its fields has had a fault since start, as that field then lacks the value that was sent.
func (s *State) checkRelations(pl *plan, p mem.Ptr, at place, start mark) {
	faults, fields := s.faults[start.faults:], pl.Struct()
	if slices.ContainsFunc(faults, func(f fault) bool { return f.node == at.node && len(f.missing) <= len(at.missing) && !f.located }) {
		return // it is not an object
	}
	hasFault := func(i int) bool {
		field := s.placeOfField(fields, i, at)
		return slices.ContainsFunc(faults, func(f fault) bool {
			if field.isExact {
				return field.node <= f.node && f.node < s.doc.Next(field.node)
			}
			return f.node == field.node && len(f.missing) >= len(field.missing) && slices.Equal(f.missing[:len(field.missing)], field.missing)
		})
	}
	isRefused := func(i int) bool { return s.placeOfField(fields, i, at).isExact && hasFault(i) }
	check.Relations(pl.Type, p, func(r *model.Relation, breach *errors.DecodingError) {
		if !s.halted && !hasFault(r.Field) && !slices.ContainsFunc(r.Others, isRefused) {
			field := s.placeOfField(fields, r.Field, at)
			s.report(fault{DecodingError: breach, node: field.node, missing: field.missing})
		}
	})
}
