package decode

import (
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Under Patch a value that the target has is amended, and one that it lacks must be
// whole. This file has the places where it takes some work to tell which is which.

// allOrNothing runs decode, and undoes all its writes if it fails or panics.
func (s *State) allOrNothing(decode func()) {
	point, succeeded := s.startUndoLog(), false
	log := s.undoLog
	defer func() {
		if s.undoLog = log; succeeded { // a panic may have left another log in use
			s.keep(point)
		} else {
			s.revert(point)
		}
	}()
	decode()
	succeeded = len(s.faults) == 0 && s.fatal == nil && s.rejection == nil
}

// resetField gives a field the value that it would have if its key had never been given.
func (s *State) resetField(f *field, p mem.Ptr) {
	s.clear(f.plan, p)
	s.patching = false
	s.applyDefault(f, p)
	s.patching = true
}

// noteNewFields marks the fields that lie behind an embedded pointer which is still nil.
func (m *matching) noteNewFields(s *State) {
	for i := range m.fields {
		m.slot(s, i).isNew = m.fields[i].Find(m.base) == nil
	}
}

// clearFields makes all the fields of a tuple new, as a list replaces the old one.
func (m *matching) clearFields(s *State) {
	for i := range m.fields {
		m.slot(s, i).isNew = true
		if p := m.fields[i].Find(m.base); p != nil {
			s.clear(m.fields[i].plan, p)
		}
	}
}

// amendsMapIn reports whether n is an object and the any at p holds a map, and if so
// amends that map.
func (s *State) amendsMapIn(n int, p mem.Ptr) bool {
	held, isMap := (*mem.At[any](p)).(map[string]any)
	if !isMap || !s.doc.Is(n, storage.KindObject) {
		return false
	}
	s.decode(s.plans.forValue(held), n, mem.Of(&held))
	*mem.At[any](p) = held
	return true
}

// patchInlineUnion is decodeIfPresent for a union. A case whose fields are all optional
// fits any object, and must not replace the old value unless one of its keys is there.
func (s *State) patchInlineUnion(pl *plan, n int, p mem.Ptr, decode func()) {
	target, old := pl.memory.Value(p), pl.memory.Value(pl.memory.New())
	old.Set(target)
	if s.decodeIfPresent(pl, n, p, decode) || target.IsNil() {
		return
	}
	// Any other kind of case, such as a map, takes keys without counting them.
	if s.plans.forValue(target.Interface()).Bare().Kind == model.Object {
		target.Set(old)
	}
}
