package decode

import (
	stderrors "errors"
	"fmt"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A fieldsView is the state of a KeyedBy container, which reads a struct's fields
// one by one as the struct's plan would. Its structPlan is nil in other frames.
type fieldsView struct {
	matching
	// usualFields has the struct's OwnFields if the object is of the usual sort. See matchKeys.
	usualFields []model.OwnField
	opener      *Frame // whose KeyedBy made this view
	nextField   int    // the one of the OwnFields that the method is expected to ask for next
}

// OpenFields returns a Frame whose keys are the fields of the struct that v points to.
func (f *Frame) OpenFields(v any, unexported []string) (*Frame, error) {
	s, n := f.s, int(f.node)
	if s == nil {
		return nil, model.ErrExpired
	}
	sp, base := s.planForFields(v, unexported)
	if s.fatal != nil {
		return nil, s.fatal
	}
	f.checkedType, f.keyedBy = sp.GoType, sp.Struct
	var m matching
	var isUsual bool
	switch {
	case sp.Tuple && s.doc.Is(n, storage.KindArray):
		m = s.matchElements(sp, n, base)
	case !sp.Tuple && s.doc.Is(n, storage.KindObject):
		start := len(s.reads)
		if isUsual = sp.matchKeys(s, n); isUsual && sp.Flattened == nil && !s.NoFastPaths {
			return f.openUsualFields(sp, base, start), nil
		}
		m = s.settleKeys(sp, n, base, start)
	case !sp.Tuple && s.isEmpty(n), s.ignoresNull(n):
		m = s.newMatching(sp, n, base)
	case sp.Tuple && s.splitterOf(n) != nil:
		list, err := s.openSplit(n)
		if err != nil {
			return nil, err
		}
		return list.OpenFields(v, unexported)
	case sp.takesShorthand(s, n):
		m = s.matchShorthand(sp, n, base)
	default:
		return nil, f.errorFor(s.mismatchFault(n, sp.expected()))
	}
	view := s.pushFrame(n, int(f.firstRead))
	if view.fields.matching, view.fields.opener, f.readsByTags = m, f, true; isUsual {
		view.fields.usualFields = sp.OwnFields
	}
	return view, s.fatal
}

// openUsualFields is the rest of OpenFields for the usual object. No key has a rival and
// no embedded pointer has to be made, so there is nothing to settle.
func (f *Frame) openUsualFields(sp *structPlan, base mem.Ptr, firstRead int) *Frame {
	s := f.s
	view := s.pushFrame(int(f.node), int(f.firstRead))
	m := &view.fields
	m.structPlan, m.base, m.node, m.usualFields = sp, base, f.node, sp.OwnFields
	m.firstSlot, m.firstRead, m.endRead = int32(len(s.slots)), int32(firstRead), int32(len(s.reads))
	s.slots = append(s.slots, make([]slot, len(sp.fields))...)
	slots := s.slots[m.firstSlot:]
	for _, r := range s.reads[firstRead:] {
		slots[r.what].value = r.node + 1
	}
	s.openObject(int(f.node))
	m.opener, f.readsByTags = f, true
	return view
}

// planForFields ends the call if v is not a pointer to a correctly declared struct.
func (s *State) planForFields(v any, unexported []string) (sp *structPlan, base mem.Ptr) {
	pl, base := s.plans.forPointee(v)
	if pl == nil {
		s.abort(fmt.Errorf("codable: KeyedBy needs a pointer to a struct with fields, not %T", v))
		return nil, nil
	}
	if sp = pl.fields; sp == nil || len(unexported) > 0 {
		fields, err := pl.KeyedBy(unexported)
		if !s.abortIf(err) {
			return nil, nil
		}
		sp = structPlanOf(fields)
	}
	if s.defaultDepth == 0 {
		s.abortIf(sp.Check(tagReader{s}))
	}
	return sp, base
}

// memberNamed returns the index of the field with a key or path that a container's key
// names, if there is one.
func (f *Frame) memberNamed(key string) (field int, ok bool) {
	m := &f.fields
	if m.structPlan == nil {
		return 0, false
	}
	next := m.nextField
	if own := m.FindOwnField(key, &next); own != nil && m.IsMember(own) {
		return own.First, true
	}
	return 0, false
}

// peekField returns the value of the field that key names, and leaves no trace.
func (f *Frame) peekField(key string) (value int, found bool) {
	if field, ok := f.memberNamed(key); ok {
		start := f.s.mark()
		value, found, _ = f.fields.find(f.s, field)
		f.s.rollBack(start)
	}
	return value, found
}

// pathOfAbsent returns where the value for a key would have been.
func (f *Frame) pathOfAbsent(key string) errors.Path {
	if field, ok := f.memberNamed(key); ok {
		return f.fields.Fields[field].Steps
	}
	return errors.Path{{Name: key}}
}

// decodeOwnField reports whether key names one of the struct's fields, and if so decodes it.
func (f *Frame) decodeOwnField(key string, dst any, optional bool) bool {
	s, m := f.s, &f.fields
	own := m.FindOwnField(key, &m.nextField)
	switch {
	case own == nil:
		return false
	case s.ignoresNull(int(f.node)) || own.First == own.End:
	case own.IsAddress(dst, m.base) && (!optional || !m.IsMember(own)):
		f.decodeInPlace(own)
	case m.IsMember(own):
		f.decodeElsewhere(own.First, dst, optional)
	default:
		s.abort(model.InField(m.GoType, own.Key, stderrors.New("it has no key of its own, so it decodes only into itself")))
	}
	return true
}

func (f *Frame) decodeInPlace(own *model.OwnField) {
	s, m := f.s, &f.fields
	outer, hasLaterStages := s.own(int(f.node), int(f.firstRead)), false
	for i := own.First; i < own.End && !s.halted; i++ {
		if m.fields[i].Stage == model.FirstStage {
			m.decode(s, i)
		} else {
			hasLaterStages = true
		}
	}
	if hasLaterStages && !s.halted {
		// A key belongs to its field even if the value did not fit, so no rest takes it.
		for i := int(m.endRead); i < len(s.reads); i++ {
			if s.reads[i].what == failedRead {
				s.reads[i].what = keyByName
			}
		}
		m.decodeLaterStages(s, own.First, own.End)
	}
	s.owner = outer
}

// decodeElsewhere reads the value of field i into another destination. If that is
// of another type, the options for the field's value do not apply to it.
func (f *Frame) decodeElsewhere(i int, dst any, optional bool) {
	s, m := f.s, &f.fields
	pl, p, ok := s.target(dst, byOwnCoding)
	if !ok {
		return
	}
	standIn := m.fields[i]
	standIn.Field = standIn.ReadInto(pl.Type, optional, &s.Options)
	if pl.GoType != standIn.plan.GoType {
		standIn.plan, standIn.defaultValue.copied, m.opener.checkedType = pl, nil, nil
	}
	m.decodeMember(s, &standIn, i, p)
}
