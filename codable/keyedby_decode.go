package codable

import (
	"fmt"

	"github.com/gocodable/gocodable/internal/mem"
)

func (d *decoder) KeyedBy(v any, unexported ...string) (KeyedContainer, error) {
	s, n := d.s, int(d.node)
	if s == nil {
		return nil, errExpired
	}
	sp, base, err := s.keyedBy(v, unexported, false)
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
	outer, waits := s.ownSince(int(c.node), int(c.reads)), false
	for i := l.first; i < l.end && !s.halted; i++ {
		switch f, slot := &m.fields[i], m.slot(s, i); {
		case m.tuple:
			m.decodeElement(s, i)
		case f.turn != atOnce:
			waits = true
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
	if waits && !s.halted {
		// A key is a field's own even if its value did not fit.
		for i := int(c.last); i < len(s.reads); i++ {
			if s.reads[i].what == onlyTried {
				s.reads[i].what = byName
			}
		}
		m.decodeRests(s, l.first, l.end)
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
