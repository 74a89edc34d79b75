package encode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// This file has the fast paths for a storage.MemberWriter. They write what the plans
// would, but with keys that need no checks and no encoding, and with one call of the
// writer for a key and its value. Against the plans with prepared keys alone, they
// save a third of the time. In JSON they hand each struct and list to json_loop.go.

// A fastPath names one of the commonest types, if it has no methods and no options.
type fastPath uint8

const (
	noFastPath fastPath = iota
	fastString
	fastInt64
	fastBool
	fastPointer
	fastInt32
	fastFloat64
	fastInterface
	fastSlice
	fastArray
	fastStruct
	fastScalar // any other number, or a time: its plan makes one call of the writer, and needs no path

	// This is for a jsonStep only.
	fastBracket

	// These are for fields only.
	fastStringPointer // with omitempty
	fastBoolIfTrue
	fastMember // any other that only its skip word can leave out
)

func fastPathOf(t *model.Type) fastPath {
	switch size := t.GoType.Size(); {
	case t.Coder != model.ByStructure || t.Methods.Has(model.UnmarshalText) || t.IsWrapped() || t.OptionErr != nil || t.StructureErr != nil:
	case t.TextForm != nil:
	case t.Kind == model.String:
		return fastString
	case t.Kind == model.Int && size == 8:
		return fastInt64
	case t.Kind == model.Int && size == 4:
		return fastInt32
	case t.Kind == model.Float && size == 8:
		return fastFloat64
	case t.Kind == model.Int || t.Kind == model.Uint || t.Kind == model.Float || t.Kind == model.Time:
		return fastScalar
	case t.Kind == model.Bool:
		return fastBool
	case t.Kind == model.Pointer && !t.Elem().TakesNull():
		return fastPointer
	case t.Kind == model.Interface:
		return fastInterface
	case t.Kind == model.Slice && !t.IsBytes:
		return fastSlice
	case t.Kind == model.Array && !t.IsBytes:
		return fastArray
	case t.Kind == model.Object && !t.Struct().Tuple && !t.Struct().IsOpaque:
		return fastStruct
	}
	return noFastPath
}

// noKey is the key of a value that is not a member of an object.
var noKey storage.PreparedKey

// preparedMember writes a key, and the value at p by its plan. The State has a
// MemberWriter, and its path leads to the value.
func (e *State) preparedMember(pl *plan, key *storage.PreparedKey, p mem.Ptr) error {
	// A case that has written its value returns. Any other leaves the value to its plan.
	switch pl.fastPath {
	case fastString:
		return e.members.StringMember(key, *mem.At[string](p))
	case fastInt64:
		e.members.IntMember(key, *mem.At[int64](p))
		return nil
	case fastInt32:
		e.members.IntMember(key, int64(*mem.At[int32](p)))
		return nil
	case fastBool:
		e.members.BoolMember(key, *mem.At[bool](p))
		return nil
	case fastFloat64:
		if v := *mem.At[float64](p); isFinite(v) {
			return e.members.FloatMember(key, v)
		}
	case fastPointer, fastInterface:
		if mem.IsNil(p) {
			e.members.NullMember(key)
			return nil
		} else if pl.fastPath == fastPointer {
			return e.preparedMember(pl.elem, key, *mem.At[mem.Ptr](p))
		}
	case fastSlice:
		if e.writesNull(p) {
			e.members.NullMember(key)
			return nil
		}
		slice := mem.At[mem.Slice](p)
		if slice.Len == 0 && len(e.path) < e.MaxDepth {
			e.members.ArrayMember(key)
			return e.w.EndArray()
		}
		return e.preparedElements(pl.elem, key, slice.Data, slice.Len)
	case fastArray:
		return e.preparedElements(pl.elem, key, p, pl.length)
	case fastStruct:
		if pl.fields.HasOnlyOwnKeys {
			return pl.fields.encodePrepared(e, key, p)
		}
	}
	e.members.PreparedKey(key)
	return e.encode(pl, p)
}

// preparedElements writes a key, and an array of the given number of Go values.
func (e *State) preparedElements(element *plan, key *storage.PreparedKey, first mem.Ptr, length int) error {
	level := len(e.path)
	if level >= e.MaxDepth {
		return e.tooDeep()
	}
	if e.members.ArrayMember(key); length > 0 {
		e.descend(errors.CodingKey{IsIndex: true})
		var err error
		if e.json != nil {
			err = e.writeJSON(e.jsonStepsOf(element), first, element, length)
		} else {
			for i := 0; i < length && err == nil; i++ {
				e.path[level].Index = i
				err = e.preparedMember(element, &noKey, element.memory.Element(first, i))
			}
		}
		if err != nil {
			return err
		}
		e.ascend()
	}
	return e.w.EndArray()
}

// encodePrepared writes a key, and the struct at base, whose layout is plain.
func (sp *structPlan) encodePrepared(e *State, key *storage.PreparedKey, base mem.Ptr) error {
	list, level := sp.usualMembers.Load(), len(e.path)
	if list == nil || !list.isFor(e.members) {
		list = e.membersOf(sp.Keys, sp)
	}
	if list.members == nil || level >= e.MaxDepth {
		e.members.PreparedKey(key)
		return sp.encodeGenerally(e, base)
	}
	if e.json != nil {
		if key != &noKey {
			e.json.PreparedKey(key)
		}
		if sp.jsonSteps.Load() == nil {
			sp.jsonSteps.Store(finishSteps(e.appendStructSteps(nil, jsonStep{skipWord: -1}, sp)))
		}
		return e.writeJSON(sp.jsonSteps.Load(), base, nil, 0)
	}
	e.members.ObjectMember(key)
	e.descend(errors.CodingKey{})
	for i, skipWord := range list.skipWords {
		if isSkipped(base, skipWord) {
			continue
		}
		m := &list.members[i]
		var err error
		switch m.fastPath {
		case fastString:
			err = e.members.StringMember(&m.key, valueIn[string](base, m))
		case fastStringPointer:
			err = e.members.StringMember(&m.key, *valueIn[*string](base, m))
		case fastInt64:
			e.members.IntMember(&m.key, valueIn[int64](base, m))
		case fastBool:
			e.members.BoolMember(&m.key, valueIn[bool](base, m))
		case fastBoolIfTrue:
			if valueIn[bool](base, m) {
				e.members.BoolMember(&m.key, true)
			}
		case fastMember:
			e.path[level].Name = m.name
			err = e.preparedMember(m.plan, &m.key, mem.Add(base, m.offset))
		default:
			if p := sp.fields[i].written(base); p != nil {
				e.path[level].Name = m.name
				err = e.preparedMember(m.plan, &m.key, p)
			}
		}
		if err != nil {
			e.path[level].Name = m.name
			return err
		}
	}
	e.ascend()
	return e.w.EndObject()
}
