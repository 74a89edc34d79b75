package decode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// Most methods ask for keys in the order in which they are written, and most values are
// scalars of the type that is asked for. Storing those without looking for a plan or
// for faults saves a third of the instructions of a whole call, parsing included.
// Any other case goes to decodeAnyMember, which has the rules.

// takesShortcuts reports whether the shortcuts of keyed containers are allowed now.
func (s *State) takesShortcuts() bool { return s.fastPaths&fastContainers != 0 && !s.halted }

// IsKeyedBy reports whether the frame's keys are the fields of a struct.
func (f *Frame) IsKeyedBy() bool { return f.fields.structPlan != nil }

// DecodeMember reads a member into what dst points to.
func (f *Frame) DecodeMember(key string, dst any, optional bool) error {
	// An expired frame has no keys left, so its State is not looked at.
	s, next := f.s, int(f.keyed.nextKey)
	if next >= int(f.keyed.end) || !s.takesShortcuts() || string(s.doc.Text(next)) != key {
		return f.decodeAnyMember(key, dst, optional)
	}
	doc, value, isStored := s.doc, next+1, false
	switch p := dst.(type) {
	case *string:
		if isStored = p != nil && doc.Is(value, storage.KindString); isStored {
			*p = s.arena.String(doc.Text(value))
		}
	case *int64:
		if v, ok := doc.Int(value); ok && p != nil {
			*p, isStored = v, true
		}
	case *int:
		if v, ok := doc.Int(value); ok && p != nil && int64(int(v)) == v {
			*p, isStored = int(v), true
		}
	case *float64:
		if v, ok := doc.Float(value); ok && p != nil {
			*p, isStored = v, true
		}
	case *bool:
		if v, ok := doc.Bool(value); ok && p != nil {
			*p, isStored = v, true
		}
	}
	if !isStored {
		return f.decodeNextByPlan(key, dst, optional)
	}
	f.takeKey(next, value+1)
	return nil
}

// decodeNextByPlan serves a keyed container that is asked for its next key.
func (f *Frame) decodeNextByPlan(key string, dst any, optional bool) error {
	s, value := f.s, int(f.keyed.nextKey)+1
	start := s.mark()
	pl, p, ok := s.target(dst, byOwnCoding)
	if !ok || s.doc.Is(value, storage.KindNull) && (!pl.takesNull || s.NullIsAbsent) {
		return f.decodeAnyMember(key, dst, optional)
	}
	f.takeKey(value-1, s.doc.Next(value))
	s.readWhole(value)
	s.decoderOf(pl)(s, value, p)
	return s.errorSince(start)
}

// DecodeField is DecodeMember for a KeyedBy container. Its tests stand apart because, after a call
// inside a longer condition, Go reloads all the arguments. That would cost a sixth more instructions.
func (f *Frame) DecodeField(key string, dst any, optional bool) error {
	s, m := f.s, &f.fields
	if uint(m.nextField) >= uint(len(m.usualFields)) || !s.takesShortcuts() {
		return f.decodeAnyMember(key, dst, optional)
	}
	own := &m.usualFields[m.nextField]
	if own.End != own.First+1 || !own.IsAddress(dst, m.base) {
		return f.decodeAnyMember(key, dst, optional)
	}
	if own.Key != key {
		return f.decodeAnyMember(key, dst, optional)
	}
	field, value := &m.fields[own.First], int(m.slot(s, own.First).value)
	if value == 0 && !s.tracksUnknown && field.isDirect { // in the usual object, no absent field matters
		m.nextField++
		return nil
	}
	if value == 0 || !s.isForPlanAlone(field, value) {
		return f.decodeAnyMember(key, dst, optional)
	}
	m.nextField++
	// This is not dst if that is an embedded struct with just one coded field.
	p := mem.Add(m.base, field.offset)
	if s.storeScalar(field.fastPath, value, p) {
		return nil
	}
	start := s.mark()
	if s.decoderOf(field.plan)(s, value, p); s.halted {
		s.nameUnboundField(field)
	}
	return s.errorSince(start)
}
