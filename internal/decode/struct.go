package decode

import (
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A struct is decoded in two passes: its keys are matched to fields, and then
// their values are read. So no value is written that a later key would overrule.

// A structPlan decodes a struct by its fields.
type structPlan struct {
	*model.Struct
	fields []field

	// hasPlainLayout means that every field lies under a key of its own, and has a
	// bit in a fieldSet.
	hasPlainLayout bool
	// needed has the fields whose absence matters.
	needed neededFields

	// firstGuess is where its entries start in a fieldGuesses.
	firstGuess uint
}

// A field is a model.Field with its plan.
type field struct {
	plan *plan
	// isDirect means that the field lies in the struct itself, and that only its plan
	// has a say in a value that is not null.
	isDirect bool
	fastPath fastPath // the plan's, if isDirect
	offset   uintptr

	*model.Field
	defaultValue defaultValue
}

func (c compiler) structDecoder(pl *plan) decodeFunc {
	if pl.fields = c.structPlan(pl.Struct()); pl.fields.Tuple {
		return pl.fields.decodeTuple
	}
	return pl.fields.decode
}

func structPlanOf(fields *model.Struct) *structPlan {
	if sp, ok := fields.Plan.Load().(*structPlan); ok {
		return sp
	}
	c := compiler{}
	defer model.Compilation(c).Publish()
	return c.structPlan(fields)
}

// compiledFields counts the fields of all structs, with one more for each struct.
var compiledFields atomic.Uint64

func (c compiler) structPlan(fields *model.Struct) *structPlan {
	if sp, ok := model.Compilation(c).Find(&fields.Plan).(*structPlan); ok {
		return sp
	}
	count := len(fields.Fields)
	sp := &structPlan{Struct: fields, fields: make([]field, count), hasPlainLayout: fields.HasOnlyOwnKeys && count <= fieldSetSize}
	c[&fields.Plan] = sp
	sp.firstGuess = uint(compiledFields.Add(uint64(count)+1)) - uint(count)
	for i := range sp.fields {
		f := &sp.fields[i]
		f.Field = &fields.Fields[i]
		f.plan, f.offset, f.defaultValue = c.plan(f.Type, fields.Set), f.Offset, compileDefault(f.Field)
		refusesNullText := f.IfNull == model.Refused && f.Type.Bare().JSONText
		if f.isDirect = f.Section == nil && !f.Coerce && !f.Quoted() && !f.FallsBack && !refusesNullText; f.isDirect {
			f.fastPath = f.plan.fastPath
		}
		sp.needed.addIf(f.IfAbsent != model.Kept || f.ChecksAbsent, i)
	}
	return sp
}

func (sp *structPlan) decode(s *State, n int, p mem.Ptr) {
	doc := s.doc
	if !doc.Is(n, storage.KindObject) {
		sp.decodeFromOther(s, n, p)
		return
	}
	start := len(s.reads)
	if isUsual := sp.matchKeys(s, n); !isUsual || s.NoFastPaths || s.patch.amends {
		sp.decodeFields(s, n, p, start)
		return
	}

	// Each key names a different field, and no absent field matters. So all that
	// decodeFields would do is call decodeField for each value.
	fastPaths := s.fastPaths
	for _, r := range s.reads[start:] {
		f, value := &sp.fields[r.what], int(r.node)+1
		switch f.fastPath & fastPaths {
		case fastString:
			if doc.Is(value, storage.KindString) {
				*mem.At[string](mem.Add(p, f.offset)) = s.arena.String(doc.Text(value))
				continue
			}
		case fastInt64:
			if v, ok := doc.Int(value); ok {
				*mem.At[int64](mem.Add(p, f.offset)) = v
				continue
			}
		case fastFloat64:
			if v, ok := doc.Float(value); ok {
				*mem.At[float64](mem.Add(p, f.offset)) = v
				continue
			}
		case fastBool:
			if v, ok := doc.Bool(value); ok {
				*mem.At[bool](mem.Add(p, f.offset)) = v
				continue
			}
		}
		if s.isForPlanAlone(f, value) && !s.isEmpty(value) {
			s.decoderOf(f.plan)(s, value, mem.Add(p, f.offset))
		} else {
			s.decodeField(f, value, s.reachField(f.Field, p))
		}
		if s.halted {
			s.nameUnboundField(f)
			break
		}
	}
	if s.owner.node != n { // no other decoder of the object will ask which keys were read
		s.reads = s.reads[:start]
	}
}

// decodeFields is the general way to decode an object whose keys have been matched.
// They are in the log from index start.
func (sp *structPlan) decodeFields(s *State, n int, p mem.Ptr, start int) {
	outer, before := s.own(n, start), s.mark()
	m := s.settleKeys(sp, n, p, start)
	// Faults are sorted by position in the end. This order serves FailFast: a missing
	// key stands at the start of its object, and the values follow as written.
	for i := 0; i < len(sp.fields) && !s.halted; i++ {
		if sp.fields[i].Stage == model.FirstStage && m.slot(s, i).value == 0 {
			m.decode(s, i)
		}
	}
	for _, r := range m.matched(s) {
		if !s.halted && m.slot(s, int(r.what)).value == r.node+1 {
			m.decode(s, int(r.what))
		}
	}
	if !sp.hasPlainLayout {
		m.decodeLaterStages(s, 0, len(sp.fields))
	}
	m.close(s)
	s.release(outer, s.failedSince(before), true)
}

// decodeFromOther deals with a value that is not an object.
func (sp *structPlan) decodeFromOther(s *State, n int, p mem.Ptr) {
	if (s.isEmpty(n) || s.doc.IsOmitted(n)) && !sp.Tuple {
		s.decodeAsEmptyObject(sp.decode, n, p)
		return
	}
	if fill := s.objectIn(n); fill != nil && !sp.Tuple && sp.Shorthand == nil {
		s.decodeNested(n, p, sp.decode, fill)
		return
	}
	if fill := s.splitterOf(n); fill != nil && sp.Tuple {
		s.decodeNested(n, p, sp.decodeTuple, fill)
		return
	}
	if !sp.takesShorthand(s, n) {
		s.mismatch(n, sp.expected())
		return
	}
	s.decodeInOrder(s.matchShorthand(sp, n, p))
}

// isOmittedStruct reports whether n is a null that [structPlan.decodeFromOther] reads as an empty object.
func (r *reader) isOmittedStruct(pl *plan, n int) bool {
	return r.doc.IsOmitted(n) && pl.Kind == model.Object && pl.Coder == model.ByStructure
}

// expected names the kinds of value that the struct is read from.
func (sp *structPlan) expected() string {
	text := "object"
	if sp.Tuple {
		text = "array"
	}
	if sp.Shorthand != nil {
		if kind := sp.Shorthand.Type.Bare().ScalarKind(); kind != storage.KindInvalid {
			text += " or " + kind.String()
		}
	}
	return text
}

// takesShorthand reports whether n, which is not the struct's usual kind of value,
// is for its shorthand field. An array is only if that field is a list.
func (sp *structPlan) takesShorthand(s *State, n int) bool {
	if sp.Shorthand == nil || s.isNull(n) || s.doc.Is(n, storage.KindObject) {
		return false
	}
	kind := sp.Shorthand.Type.Bare().Kind
	return !s.doc.Is(n, storage.KindArray) || kind == model.Slice || kind == model.Array
}

func (sp *structPlan) decodeTuple(s *State, n int, p mem.Ptr) {
	if s.wrapsItems(n) && s.doc.Is(n+2, storage.KindArray) {
		n += 2 // past the object and its key
	}
	if !s.doc.Is(n, storage.KindArray) {
		sp.decodeFromOther(s, n, p)
		return
	}
	s.decodeInOrder(s.matchElements(sp, n, p))
}

// decodeInOrder decodes the fields of a tuple or a shorthand, and closes m.
func (s *State) decodeInOrder(m matching) {
	for i := 0; i < len(m.fields) && !s.halted; i++ {
		m.decode(s, i)
	}
	m.close(s)
}
