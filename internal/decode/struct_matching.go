package decode

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A matching says which values an object, a tuple or a shorthand has for the
// fields of a struct. Plans and KeyedBy containers both decode fields through it.
type matching struct {
	*structPlan
	base mem.Ptr // of the struct
	node int32
	// firstSlot is where the fields' slots start in State.slots.
	firstSlot int32
	// The keys that matched are in the log from firstRead up to endRead.
	firstRead, endRead int32
	// isShorthand means that node is the value of the shorthand field.
	isShorthand bool
}

// A slot is what was found for one field.
type slot struct {
	value int32 // or 0
	// rival is a second key with as good a claim, which is a fault.
	rival int32
	// isContested means that several keys matched, and isExact that the best of them
	// is the field's name or an alias to the letter.
	isContested, isExact bool
	// isNew means that, though the call is a patch, there is no old value to amend.
	isNew bool
}

func (s *State) newMatching(sp *structPlan, n int, base mem.Ptr) matching {
	m := matching{structPlan: sp, base: base, node: int32(n), firstSlot: int32(len(s.slots))}
	s.slots = append(s.slots, make([]slot, len(sp.fields))...)
	s.abortIf(sp.Keys.Err)
	if s.patch.amends {
		m.noteNewFields(s)
	}
	return m
}

// close frees the slots.
func (m *matching) close(s *State) { s.slots = s.slots[:m.firstSlot] }

func (m *matching) slot(s *State, field int) *slot { return &s.slots[int(m.firstSlot)+field] }

func (m *matching) matched(s *State) []read { return s.reads[m.firstRead:m.endRead] }

// settleKeys gives each field one of the keys that matchKeys has logged from index
// start. A key that only resembles the name gives way to the name itself, and is
// then unknown.
func (s *State) settleKeys(sp *structPlan, n int, base mem.Ptr, start int) matching {
	m := s.newMatching(sp, n, base)
	isExact := func(key int32) bool { return sp.Keys.Table.Find(s.doc.Text(int(key))).Tolerance == keys.Exact }
	anyContested := false
	for _, r := range s.reads[start:] {
		slot := m.slot(s, int(r.what))
		if slot.value == 0 {
			// An embedded pointer is made as soon as one of its keys is there, so that
			// its other fields are expected too.
			slot.value = r.node + 1
			s.reachField(sp.fields[r.what].Field, base)
			continue
		}
		anyContested, slot.isContested, slot.isExact = true, true, isExact(slot.value-1)
		switch exact := isExact(r.node); {
		case exact && !slot.isExact, exact == slot.isExact && s.LastKeyWins:
			slot.value, slot.rival, slot.isExact = r.node+1, 0, exact
		case exact == slot.isExact && slot.rival == 0:
			slot.rival = r.node
		}
	}
	if anyContested && !s.DecodesRepeatedKeys {
		kept := slices.DeleteFunc(s.reads[start:], func(r read) bool { return m.slot(s, int(r.what)).isExact && !isExact(r.node) })
		s.reads = s.reads[:start+len(kept)]
	}
	m.firstRead, m.endRead = int32(start), int32(len(s.reads))
	s.openObject(n)
	if sp.ReadOnly != nil {
		s.passOverReadOnly(sp, n)
	}
	return m
}

// passOverReadOnly logs the keys of a request's readonly fields as read. So a client can send back
// what it has received: such a key is not unknown, and no rest field takes it.
func (s *State) passOverReadOnly(sp *structPlan, n int) {
	for key := range s.doc.Members(n) {
		if sp.IsReadOnlyKey(mem.View(s.doc.Text(key))) {
			s.log(key, keyByName)
		}
	}
	for i := range sp.ReadOnly {
		if path := sp.ReadOnly[i].Path; path != nil {
			s.follow(n, path) // which logs the keys on its way
		}
	}
}

// matchElements gives each field of a tuple the element at its position.
func (s *State) matchElements(sp *structPlan, n int, base mem.Ptr) matching {
	m := s.newMatching(sp, n, base)
	if s.patch.amends {
		m.clearFields(s)
	}
	for i, element := range s.doc.Elements(n) {
		if i == len(sp.fields) {
			break
		}
		m.slot(s, i).value = int32(element)
		s.keysFound++
		// A nil inline pointer is written as nulls, so only another value makes one.
		if !s.doc.Is(element, storage.KindNull) {
			s.reachField(sp.fields[i].Field, base)
		}
	}
	return m
}

func (s *State) matchShorthand(sp *structPlan, n int, base mem.Ptr) matching {
	m := s.newMatching(sp, n, base)
	m.isShorthand = true
	s.reachField(sp.Shorthand, base)
	return m
}

// find returns the value of a field with a key or a path. If there is none, ok says
// whether it is merely absent; if not, find has reported why.
func (m *matching) find(s *State, i int) (value int, found, ok bool) {
	f, slot := &m.fields[i], m.slot(s, i)
	switch {
	case m.isShorthand:
		return int(m.node), f.Shorthand, true
	case f.Path != nil:
		value, left, ok := s.follow(int(m.node), f.Path)
		return value, ok && len(left) == 0, ok
	case slot.rival != 0:
		s.duplicate(int(slot.rival), int(slot.value)-1)
		return 0, false, false
	}
	return int(slot.value), slot.value != 0, true
}

// decode decodes field i, whether it is present or not.
func (m *matching) decode(s *State, i int) {
	f, n := &m.fields[i], int(m.node)
	// The first field of a tuple answers for its length.
	if m.Tuple && i == 0 && !m.isShorthand && s.doc.Len(n) > len(m.fields) {
		s.wrongLength(n, "at most "+wording.Count(len(m.fields), "element"), s.doc.Len(n))
	}
	outer := s.patch
	if m.slot(s, i).isNew {
		s.patch.suspend()
	}
	switch {
	case s.halted:
	case f.Role == model.MemberRole:
		m.decodeMember(s, f, i, nil)
	case m.isShorthand: // there are no keys to share
		if p := f.Find(m.base); p != nil && f.Role == model.SharedRole {
			s.applyDefault(f, p)
		}
	case f.Role == model.SharedRole:
		s.decodeShared(f, n, m.base)
	case s.isOpen(n) && slices.ContainsFunc(m.Fields, func(f model.Field) bool { return f.Role == model.SharedRole }):
		// Which keys a shared value leaves over is known only when it has them all.
	default:
		s.decodeRest(m.structPlan, f, n, m.base)
	}
	s.patch = outer
}

// decodeMember decodes the value of field i as f says. It goes into the field
// itself, unless another destination is given.
func (m *matching) decodeMember(s *State, f *field, i int, elsewhere mem.Ptr) {
	var value int
	var found, ok bool
	if f.Lossy() && f.Path != nil { // what stands in the way of the path is dropped too
		if !s.tryOrWarn(func() { value, found, ok = m.find(s, i) }) && !s.halted {
			s.applyDefault(f, cmp.Or(elsewhere, s.reachField(f.Field, m.base)))
		}
	} else {
		value, found, ok = m.find(s, i)
	}
	if !ok {
		return
	}
	p := elsewhere
	if p == nil && found && !m.Tuple {
		p = s.reachField(f.Field, m.base)
	} else if p == nil {
		p = f.Find(m.base)
	}
	switch {
	case p == nil: // it lies behind an embedded pointer that stays nil
	case !found:
		m.decodeAbsent(s, f, i, p)
	case m.isShorthand:
		s.guarded(m.GoType, value, func() { s.decodeField(f, value, p) })
	case s.DecodesRepeatedKeys && m.slot(s, i).isContested:
		for _, r := range m.matched(s) {
			if int(r.what) == i && !s.halted {
				s.decodeField(f, int(r.node)+1, p)
			}
		}
	default:
		s.readWhole(value)
		s.decodeField(f, value, p)
	}
}

// decodeAbsent deals with a field that has no value.
func (m *matching) decodeAbsent(s *State, f *field, i int, p mem.Ptr) {
	n := int(m.node)
	if f.Path == nil && !m.Tuple {
		s.noteAbsent(n, m.Keys.Text[i])
		for _, alias := range f.Aliases {
			s.noteAbsent(n, alias)
		}
	}
	switch {
	case s.patch.amends && !m.Tuple, s.isOpen(n):
	case f.IsOptional, f.ChecksAbsent && !f.lacksValue(p):
		s.applyDefault(f, p)
		s.checkAbsent(f, p, place{node: n, missing: f.Steps})
	case m.Tuple:
		s.missing(n, errors.Path{}.Index(i), nil)
	case !f.Required && s.fillsAbsent(f.plan, n, m.Keys.Text[i], p):
	case f.Path != nil && m.isShorthand:
		s.missing(n, f.Path, nil)
	case f.Path != nil:
		at, left, _ := s.follow(n, f.Path)
		s.missing(at, left, m.belongsToOther(s, i, f.Path[:len(f.Path)-len(left)]))
	default:
		s.missing(n, errors.Path{{Name: m.Keys.Text[i]}}, m.belongsToOther(s, i, nil))
	}
}

// belongsToOther returns a test for the keys of the object at the given path, which
// says whether another field than i reads a key. Such a key is no misspelling.
func (m *matching) belongsToOther(s *State, i int, object errors.Path) func(key int) bool {
	set, fields := m.Keys, m.Fields
	return func(key int) bool {
		if other := set.Table.Find(s.doc.Text(key)).Field; len(object) == 0 && other >= 0 {
			return int(other) != i
		}
		return slices.ContainsFunc(fields, func(f model.Field) bool {
			return len(f.Path) > len(object) && slices.Equal(f.Path[:len(object)], object) && f.Path[len(object)].Name == string(s.doc.Text(key))
		})
	}
}

// decodeLaterStages decodes those of the fields from first up to end that have
// waited for the others to take their keys.
func (m *matching) decodeLaterStages(s *State, first, end int) {
	for stage := model.FirstStage + 1; stage <= model.RestStage; stage++ {
		for i := first; i < end; i++ {
			if m.fields[i].Stage == stage {
				m.decode(s, i)
			}
		}
	}
}
