package codable

import (
	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// A struct is decoded in two passes: its keys are matched to fields, and then
// their values are read. So no value is written that a later key would overrule.

func (sp *structPlan) decode(s *decoding, n int, p mem.Ptr) {
	doc := s.doc
	if !doc.Is(n, KindObject) {
		s.mismatch(n, "object")
		return
	}
	if s.hasFuncs && sp.flattened != nil {
		var err error
		if sp, err = s.withFuncs(sp, false); err != nil {
			s.abort(err)
			return
		}
	}
	set, start := sp.keysIn(s.config), len(s.reads)
	if !sp.matchKeys(s, set, n) {
		sp.decodeInFull(s, set, n, p, start)
		return
	}
	leaves := s.leaves()
	for _, r := range s.reads[start:] {
		f, value := &sp.fields[r.what], int(r.node)+1
		switch f.leaf & leaves {
		case stringLeaf:
			if doc.Is(value, KindString) {
				*mem.At[string](mem.Add(p, f.offset)) = s.arena.String(doc.Text(value))
				continue
			}
		case int64Leaf:
			if v, ok := doc.Int(value); ok {
				*mem.At[int64](mem.Add(p, f.offset)) = v
				continue
			}
		case float64Leaf:
			if v, ok := doc.Float(value); ok {
				*mem.At[float64](mem.Add(p, f.offset)) = v
				continue
			}
		case boolLeaf:
			if v, ok := doc.Bool(value); ok {
				*mem.At[bool](mem.Add(p, f.offset)) = v
				continue
			}
		}
		if f.plain && (!doc.Is(value, KindNull) || f.plan.takesNull) {
			s.decode(f.plan, value, mem.Add(p, f.offset))
		} else {
			s.field(f, value, f.reach(p))
		}
		if s.halted {
			s.blame(f)
			break
		}
	}
	if s.owner.node != n {
		s.reads = s.reads[:start]
	}
}

func (sp *structPlan) decodeInFull(s *decoding, set *keySet, n int, p mem.Ptr, start int) {
	outer, a := s.ownSince(n, start), s.attempt()
	m := s.newMatching(sp, set, n, p)
	m.settle(s, start)
	matched := s.reads[start:]
	for i := 0; i < len(sp.fields) && !s.halted; i++ {
		if sp.fields[i].turn == atOnce && m.slot(s, i).value == 0 {
			m.decodeField(s, i)
		}
	}
	for _, r := range matched {
		if r.what < 0 || s.halted {
			break
		}
		if f := &sp.fields[r.what]; s.likeEncodingJSON { // which reads every one of a repeated key
			s.field(f, int(r.node)+1, f.reach(p))
		} else if m.slot(s, int(r.what)).value == r.node+1 {
			m.decodeField(s, int(r.what))
		}
	}
	if sp.irregular {
		m.decodeRests(s, 0, len(sp.fields))
	}
	s.slots = s.slots[:m.slots]
	s.release(outer, s.failed(a), true)
}

func (m *matching) decodeField(s *decoding, i int) {
	f, a := &m.fields[i], s.attempt()
	switch value, ok := m.valueOf(s, i); {
	case !ok:
		if f.Lossy && f.Path != nil && s.dropped(a) && !s.halted {
			s.applyDefault(f, f.reach(m.base))
		}
	case f.Role == fields.Shared:
		s.sharedField(f, value, m.base)
	case f.Role == fields.Rest:
		s.rest(f, value, m.base)
	case value != 0:
		s.readWhole(value)
		s.field(f, value, f.reach(m.base))
	case f.find(m.base) != nil:
		m.absent(s, f, i, f.find(m.base))
	}
}

// valueOf returns a field's value, or 0. It fails after reporting why there is none.
func (m *matching) valueOf(s *decoding, i int) (value int, ok bool) {
	f, slot := &m.fields[i], m.slot(s, i)
	switch {
	case f.Role != fields.Member:
		return int(m.node), true
	case f.Path != nil:
		value, left, ok := s.follow(int(m.node), f.Path)
		if len(left) > 0 {
			return 0, ok
		}
		return value, ok
	case slot.rival != 0:
		s.duplicate(int(slot.rival), int(slot.value)-1)
		return 0, false
	}
	return int(slot.value), true
}

func (s *decoding) isOptional(f *field) bool { return f.mayBeAbsent || s.allowMissing && !f.Required }

// absent deals with a field that has no value.
func (m *matching) absent(s *decoding, f *field, i int, p mem.Ptr) {
	n := int(m.node)
	if f.Path == nil && !m.tuple {
		s.noteAbsent(n, m.set.text[i])
		for _, alias := range f.Aliases {
			s.noteAbsent(n, alias)
		}
	}
	switch {
	case s.isOptional(f):
		s.applyDefault(f, p)
	case m.tuple:
		s.missing(n, Path{}.Index(i), nil)
	case f.Path != nil:
		at, left, _ := s.follow(n, f.Path)
		s.missing(at, left, nil)
	default:
		set := m.set
		s.missing(n, Path{{Name: set.text[i]}}, func(key int) bool {
			other := set.table.Find(s.doc.Text(key)).Field
			return other >= 0 && int(other) != i
		})
	}
}

// field reads a value that is there into a field.
func (s *decoding) field(f *field, value int, p mem.Ptr) {
	if s.countsAsAbsent(f.plan, value) && s.isOptional(f) {
		s.applyDefault(f, p)
		return
	}
	if f.Quoted && s.likeEncodingJSON && s.doc.Is(value, KindString) && string(s.doc.Text(value)) == "null" {
		if f.plan.takesNull {
			f.plan.Clear(p)
		}
		return
	}
	outer := s.leniency
	if f.Coerce {
		s.leniency = coercing
	}
	if f.fallsBack {
		s.decodeOrFallBack(f, value, p)
	} else {
		s.decode(f.plan, value, p)
	}
	if s.leniency = outer; s.halted {
		s.blame(f)
	}
}

// decodeOrFallBack tries the value elsewhere first, so that a bad one leaves no trace.
func (s *decoding) decodeOrFallBack(f *field, value int, p mem.Ptr) {
	a, isZero, trial := s.attempt(), f.plan.Value(p).IsZero(), p
	if !isZero {
		trial = f.plan.New()
	}
	switch kept := s.decodeOrDrop(f.plan, value, trial); {
	case !kept:
		f.plan.Clear(trial)
		s.applyDefault(f, p)
	case !isZero:
		s.undo(a)
		s.decode(f.plan, value, p)
	}
}
