package codable

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// A line is what one call on a KeyedBy container stands for: one of the
// struct's own fields. That is any number of rows in the backend's table, as
// the field may be skipped there, or be flattened.
type line struct {
	key    string
	offset uintptr
	id     mem.TypeID // of a pointer to the field
	// The rows are those from first up to end.
	first, end int
}

func (sp *structPlan) findLines() []line {
	var lines []line
	row := 0
	for i, key := range fields.LineKeys(sp.owner) {
		sf := sp.owner.Field(i)
		l := line{key: key, offset: sf.Offset, id: mem.IDOf(reflect.PointerTo(sf.Type)), first: row}
		for row < len(sp.fields) && sp.fields[row].Index[0] == i {
			row++
		}
		if l.end = row; l.end > l.first || sf.IsExported() || sf.Anonymous {
			lines = append(lines, l)
		}
	}
	return lines
}

// findLine looks for key from the line after the last, and moves next on.
func (sp *structPlan) findLine(key string, next *int32) *line {
	lines := sp.lines()
	for range lines {
		if int(*next) >= len(lines) {
			*next = 0
		}
		l := &lines[*next]
		if *next++; l.key == key {
			return l
		}
	}
	return nil
}

// isField reports whether v points at the line's own field in the struct at base.
func (l *line) isField(v any, base mem.Ptr) bool {
	id, p := mem.Unpack(v)
	return id == l.id && p == mem.Add(base, l.offset)
}

// member returns the line's one row, if the line is just a member.
func (l *line) member(sp *structPlan) *field {
	if l == nil || l.end != l.first+1 {
		return nil
	}
	if f := &sp.fields[l.first]; f.Role == fields.Member && len(f.Index) == 1 {
		return f
	}
	return nil
}

// standIn returns the plan for a value that takes a field's place.
func (f *field) standIn(pl *plan) *plan {
	if pl.Type.Type == f.Type {
		return f.plan
	}
	return pl
}

// keyedBy returns the plan of the struct that v points to, and its address.
func (ps *planSet) keyedBy(v any, unexported []string) (sp *structPlan, base mem.Ptr, err error) {
	var pl *plan
	if _, base = mem.Unpack(v); base != nil {
		pl = ps.of(v).pointee
	}
	switch {
	case pl != nil && pl.flaw != nil:
		return nil, nil, mistake(pl.flaw)
	case pl == nil || pl.fields == nil:
		return nil, nil, fmt.Errorf("codable: KeyedBy needs a pointer to a struct with fields, not %T", v)
	case len(unexported) == 0:
		return pl.fields, base, nil
	}
	sp, err = ps.variant(pl.fields, unexported)
	return sp, base, err
}

// A variant is a struct's plan with some of its unexported fields.
type variant struct {
	unexported []string
	plan       *structPlan
	next       *variant
}

func (ps *planSet) variant(of *structPlan, unexported []string) (*structPlan, error) {
	for v := of.variants.Load(); v != nil; v = v.next {
		if slices.Equal(v.unexported, unexported) {
			return v.plan, nil
		}
	}
	for _, name := range unexported {
		if sf, ok := of.owner.FieldByName(name); !ok || len(sf.Index) > 1 {
			return nil, fmt.Errorf("codable: KeyedBy: %v has no field %s", of.owner, name)
		}
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	sp, err := ps.structPlan(of.owner, strings.Join(unexported, " "))
	if err == nil {
		of.variants.Store(&variant{slices.Clone(unexported), sp, of.variants.Load()})
	}
	return sp, err
}

func (d *decoder) KeyedBy(v any, unexported ...string) (KeyedContainer, error) {
	s, n := d.s, int(d.node)
	if s == nil {
		return nil, errExpired
	}
	sp, base, err := s.plans.keyedBy(v, unexported)
	if err != nil {
		s.abort(err)
	} else if sp.check.Load() != sound {
		s.checkOnce(&sp.check, func(w *flawWalk) error { return w.fields(sp) })
	}
	if s.fatal != nil {
		return nil, s.fatal
	}
	kind := KindObject
	if sp.tuple {
		kind = KindArray
	}
	if s.likeEncodingJSON && s.doc.Is(n, KindNull) {
		f := s.push(n, int(d.reads))
		f.by = s.newMatching(sp, sp.keys, n, base)
		return (*keyed)(f), s.fatal
	}
	if err := d.frame().expect(kind); err != nil {
		return nil, err
	}
	f := s.push(n, int(d.reads))
	if sp.tuple {
		f.by = sp.matchElements(s, n, base)
	} else {
		set, start := sp.keysIn(s.config), len(s.reads)
		sp.matchKeys(s, set, n)
		f.by = s.newMatching(sp, set, n, base)
		f.by.settle(s, start)
		f.index, f.last = int32(start), int32(len(s.reads)) // see matched
	}
	return (*keyed)(f), s.fatal
}

// matched returns the part of the log that KeyedBy wrote.
func (c *keyed) matched() []read { return c.s.reads[c.index:c.last] }

// fieldValue returns the value of the field that key names, or 0.
func (c *keyed) fieldValue(key string) int {
	if c.by.structPlan == nil {
		return 0
	}
	next := c.line
	l := c.by.findLine(key, &next)
	if l.member(c.by.structPlan) == nil {
		return 0
	}
	a := c.s.attempt()
	value, _ := c.by.valueOf(c.s, l.first)
	c.s.undo(a)
	return value
}

// decodeField reports whether key names a field, and if so decodes it.
func (c *keyed) decodeField(key string, dst any, optional bool) bool {
	s, m := c.s, &c.by
	l := m.findLine(key, &c.line)
	switch {
	case l == nil:
		return false
	case s.likeEncodingJSON && s.doc.Is(int(c.node), KindNull): // which changes nothing
	case l.isField(dst, m.base) && (!optional || l.member(m.structPlan) == nil):
		c.decodeRows(l)
	case l.end > l.first:
		c.decodeElsewhere(l, dst, optional)
	}
	return true
}

// decodeRows does for one line what structPlan.decode does for all.
func (c *keyed) decodeRows(l *line) {
	s, m := c.s, &c.by
	outer, rest := s.ownSince(int(c.node), int(c.reads)), -1
	for i := l.first; i < l.end && !s.halted; i++ {
		switch f, slot := &m.fields[i], m.slot(s, i); {
		case m.tuple:
			m.decodeElement(s, i)
		case f.Role == fields.Rest:
			rest = i
		case slot.value != 0 && s.likeEncodingJSON: // which reads every one of a repeated key
			for _, r := range c.matched() {
				if int(r.what) == i && !s.halted {
					s.field(f, int(r.node)+1, f.reach(m.base))
				}
			}
		case slot.value != 0 && slot.rival == 0 && f.plain && !s.doc.Is(int(slot.value), KindNull):
			if s.decode(f.plan, int(slot.value), mem.Add(m.base, f.offset)); s.halted {
				s.blame(f)
			}
		default:
			m.decodeField(s, i)
		}
	}
	if rest >= 0 && !s.halted {
		// A key is a field's own even if its value did not fit.
		for i := int(c.last); i < len(s.reads); i++ {
			if s.reads[i].what == onlyTried {
				s.reads[i].what = byName
			}
		}
		m.decodeField(s, rest)
	}
	s.owner = outer
}

// decodeElsewhere finds a value as its field would, for another destination.
func (c *keyed) decodeElsewhere(l *line, dst any, optional bool) {
	s, m := c.s, &c.by
	row := l.member(m.structPlan)
	if row == nil {
		s.abort(fmt.Errorf("codable: %v, field %s: it has no key of its own, so it decodes only into itself", m.owner, l.key))
		return
	}
	pl, p, ok := s.target(dst, false)
	if !ok {
		return
	}
	f := *row
	f.plan, f.mayBeAbsent = row.standIn(pl), f.mayBeAbsent || optional || pl.recordsAbsent
	f.holdsDefaults = f.holdsDefaults && f.plan == row.plan
	if value, ok := m.valueOf(s, l.first); value != 0 {
		s.field(&f, value, p)
	} else if ok {
		m.absent(s, &f, l.first, p)
	}
}

func (o *encoder) KeyedBy(v any, unexported ...string) (KeyedEncodingContainer, error) {
	out := o.output()
	if err := out.ready(); err != nil {
		return nil, err
	}
	e := out.e
	sp, base, err := e.plans.keyedBy(v, unexported)
	if err == nil {
		err = sp.keysIn(e.config).flaw
	}
	if err != nil {
		return nil, e.abort(err)
	}
	shape := asObject
	if sp.tuple {
		shape = asArray
	}
	if err := out.begin(shape); err != nil {
		return nil, err
	}
	out.by, out.line = matching{structPlan: sp, set: sp.keysIn(e.config), base: base}, 0
	return (*keyedOutput)(out), nil
}

// encodeField reports whether key names a field, and if so encodes it.
func (c *keyedOutput) encodeField(key string, v any) (isField bool, err error) {
	e, m := c.e, &c.by
	l := m.findLine(key, &c.line)
	if l == nil {
		return false, nil
	}
	if l.isField(v, m.base) {
		for i := l.first; i < l.end && err == nil; i++ {
			if m.tuple {
				err = m.encodeElement(e, i, m.base)
			} else {
				err = m.encodeField(e, c.object, m.set, i, m.base)
			}
		}
		return true, err
	}
	f := l.member(m.structPlan)
	if l.end == l.first {
		return true, nil
	}
	if f == nil || f.Path != nil {
		return true, c.output().misuse("field %s has no key of its own, so it encodes only from its address", l.key)
	}
	pl, p := e.addressOf(v)
	if pl = f.standIn(pl); m.tuple {
		e.path[len(e.path)-1].Index = l.first
		return true, e.encode(pl, p)
	}
	if pl == f.plan && f.omit != nil && f.omit(p) || pl.isAbsent(p) {
		return true, nil
	}
	return true, e.member(c.object, m.set.text[l.first], f.IntKey, pl, p)
}
