package decode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Under Patch a value that the target has is amended, and one that it lacks must be
// whole. This file has the places where it takes some work to tell which is which.

// A patchMode says how the current value relates to what the target holds.
type patchMode struct {
	// amends means that the target has a value which the input only changes. Absent keys are then
	// no faults, and take no defaults.
	amends bool
}

// suspend begins a value that replaces the old one, or has none to amend. Such a value needs its
// required keys, and gets its defaults. The caller puts the result back afterwards.
func (m *patchMode) suspend() (outer patchMode) {
	outer, m.amends = *m, false
	return outer
}

// ifNull returns what a null does to a field.
func (m patchMode) ifNull(f *field) model.Outcome {
	if m.amends {
		return f.IfNullInPatch
	}
	return f.IfNull
}

// mayOmit reports whether the input may lack the key of a field.
func (m patchMode) mayOmit(f *field) bool { return m.amends || f.IsOptional }

// resetField gives a field the value that it would have if its key had never been given.
func (s *State) resetField(f *field, p mem.Ptr) {
	s.clear(f.plan, p)
	outer := s.patch.suspend()
	s.applyDefault(f, p)
	s.patch = outer
}

// amendEntry decodes value n for the entry of a map under key k. It amends the target's entry if
// there is one, and a null removes that. It reports whether v is then to be stored.
func (pl *plan) amendEntry(s *State, n int, target reflect.Value, k, v *temporary) (keep bool) {
	old := target.MapIndex(k.value)
	switch {
	case s.doc.Is(n, storage.KindNull):
		s.setEntry(target, k.value, reflect.Value{})
		return false
	case !old.IsValid() || s.isEmpty(n) && pl.refusesNullElements:
		return pl.decodeNewEntry(s, n, v)
	}
	if v.value.Set(old); pl.Lossy { // the copy may share pointers and maps with the entry
		return s.tryInPlace(pl.elem, v.p, func() { s.decode(pl.elem, n, v.p) })
	}
	s.decode(pl.elem, n, v.p)
	return true
}

// allOrNothing runs decode, and undoes all its writes if it fails or panics.
func (s *State) allOrNothing(decode func()) {
	point, succeeded := s.startUndoLog(), false
	log := s.undoLog
	defer func() {
		s.undoLog = log // a panic may have left another log in use
		s.endSavepoint(point, succeeded)
	}()
	decode()
	succeeded = len(s.faults) == 0 && s.fatal == nil && s.rejection == nil
}

// noteNewFields marks the fields that lie behind an embedded pointer which is still nil. It also
// marks a request's parameters, as only its body is the patch.
func (m *matching) noteNewFields(s *State) {
	for i := range m.fields {
		m.slot(s, i).isNew = m.fields[i].Find(m.base) == nil || m.fields[i].IsParameter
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
