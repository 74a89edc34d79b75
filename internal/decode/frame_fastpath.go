package decode

import (
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// Most methods ask for keys in the order in which they are written, and most values are
// scalars of the type that is asked for. Storing those without looking for a plan or
// for faults saves a quarter of the instructions of a whole call, parsing included.
// Any other case goes to decodeAnyMember, which has the rules.

// DecodeMember reads a member into what dst points to.
func (f *Frame) DecodeMember(key string, dst any, optional bool) (err error) {
	var done bool
	switch s := f.s; {
	case s == nil || s.fastPaths&fastContainers == 0 || s.halted:
	case f.fields.structPlan != nil:
		done, err = f.decodeNextField(key, dst)
	default:
		done, err = f.decodeNextKey(key, dst)
	}
	if done {
		return err
	}
	return f.decodeAnyMember(key, dst, optional)
}

// decodeNextField serves a KeyedBy container that is asked for its next field.
func (f *Frame) decodeNextField(key string, dst any) (done bool, err error) {
	m := &f.fields
	if !m.isUsual || uint(m.nextLine) >= uint(len(m.Lines)) {
		return false, nil
	}
	line := &m.Lines[m.nextLine]
	if line.End != line.First+1 || !line.IsAddress(dst, m.base) {
		return false, nil
	}
	if line.Key != key {
		return false, nil
	}
	s, field := f.s, &m.fields[line.First]
	value, p := int(m.slot(s, line.First).value), mem.Add(m.base, field.offset)
	switch {
	case value == 0 && !s.tracksUnknown, // in the usual object, no absent field matters
		value != 0 && s.storeScalar(field.fastPath, value, p):
		m.nextLine++
		return true, nil
	case value == 0 || !s.isForPlanAlone(field, value):
		return false, nil
	}
	m.nextLine++
	start := s.mark()
	if s.decoderOf(field.plan)(s, value, p); s.halted {
		s.nameUnboundField(field)
	}
	return true, s.errorSince(start)
}

// decodeNextKey serves a keyed container that is asked for its next key.
func (f *Frame) decodeNextKey(key string, dst any) (done bool, err error) {
	if f.keyed.search == searchUndecided {
		f.chooseSearch()
	}
	if f.keyed.nextKey >= f.keyed.end {
		return false, nil
	}
	if string(f.s.doc.Text(int(f.keyed.nextKey))) != key {
		return false, nil
	}
	s, value := f.s, int(f.keyed.nextKey)+1
	if _, p := mem.Unpack(dst); p != nil && s.storeScalar(fastPathOfPointee(dst), value, p) {
		f.takeKey(value-1, value+1)
		return true, nil
	}
	start := s.mark()
	pl, p, ok := s.target(dst, byOwnCoding)
	if !ok || s.doc.Is(value, storage.KindNull) && (!pl.takesNull || s.NullIsAbsent) {
		return false, nil
	}
	f.takeKey(value-1, s.doc.Next(value))
	s.readWhole(value)
	s.decoderOf(pl)(s, value, p)
	return true, s.errorSince(start)
}

// fastPathOfPointee knows only the predeclared types, which takes no look-up.
func fastPathOfPointee(dst any) fastPath {
	switch dst.(type) {
	case *string:
		return fastString
	case *int64:
		return fastInt64
	case *int:
		return fastInt
	case *float64:
		return fastFloat64
	case *bool:
		return fastBool
	}
	return noFastPath
}
