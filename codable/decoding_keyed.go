package codable

import (
	"fmt"
	"slices"
)

type keyed frame

// A search is the way in which a keyed container finds its keys.
type search uint8

const (
	undecided search = iota
	// inTurn goes on from the key last found, as most types read their keys in
	// the order in which they are written. It needs keys that are distinct.
	inTurn
	byDocument
)

func (c *keyed) frame() *frame    { return (*frame)(c) }
func (c *keyed) CodingPath() Path { return c.frame().codingPath() }

func (c *keyed) Keys() []string {
	if c.s == nil || !c.s.doc.Is(int(c.node), KindObject) {
		return nil
	}
	doc, n := c.s.doc, int(c.node)
	names, distinct := make([]string, 0, doc.Len(n)), doc.Distinct(n)
	for key := range doc.Members(n) {
		if name := c.s.arena.String(doc.Text(key)); distinct || doc.Find(n, name).First == key {
			names = append(names, name)
		}
	}
	return slices.Clip(names)
}

func (c *keyed) Contains(key string) bool { return c.s != nil && c.locate(key) != 0 }

// locate returns the value of a key, or 0, without reading it.
func (c *keyed) locate(name string) (value int) {
	if value = c.fieldValue(name); value == 0 && c.s.doc.Is(int(c.node), KindObject) {
		if key := c.s.doc.Find(int(c.node), name).Last; key != 0 {
			value = key + 1
		}
	}
	return value
}

// find reads a key, as decoding.member does.
func (c *keyed) find(name string) (value int, ok bool) {
	s, doc, n := c.s, c.s.doc, int(c.node)
	if c.search == undecided {
		const mostSearched = 64
		if !doc.Is(n, KindObject) { // a tuple has no keys but its fields
			return 0, true
		}
		if c.search = byDocument; doc.Len(n) <= mostSearched && doc.Distinct(n) {
			c.search, c.cursor = inTurn, c.node+1
		}
	}
	if c.search == byDocument {
		return s.member(n, name)
	}
	key, end := int(c.cursor), doc.Next(n)
	for range doc.Len(n) {
		if key == end {
			key = n + 1
		}
		next := doc.Next(key + 1)
		if string(doc.Text(key)) == name {
			c.cursor = int32(next)
			s.log(key, byName)
			s.progress++
			return key + 1, true
		}
		key = next
	}
	s.noteAbsent(n, name)
	return 0, true
}

func (c *keyed) Decode(key string, dst any) error          { return c.decode(key, dst, false) }
func (c *keyed) DecodeIfPresent(key string, dst any) error { return c.decode(key, dst, true) }

func (c *keyed) decode(key string, dst any, optional bool) error {
	s := c.s
	if s == nil {
		return errExpired
	}
	a := s.attempt()
	if c.by.structPlan != nil && c.decodeField(key, dst, optional) {
		return s.outcome(a)
	}
	pl, p, ok := s.target(dst, false)
	if !ok {
		return s.fatal
	}
	optional = optional || s.allowMissing || pl.recordsAbsent
	value, ok := c.find(key)
	s.readWhole(value)
	switch {
	case value != 0 && optional:
		s.decodeOptional(pl, value, p)
	case value != 0:
		s.decode(pl, value, p)
	case ok && !optional:
		s.missing(int(c.node), Path{{Name: key}}, nil)
	}
	return s.outcome(a)
}

func (c *keyed) nested(key string) (*decoder, error) {
	s := c.s
	if s == nil {
		return nil, errExpired
	}
	a := s.attempt()
	value := c.fieldValue(key)
	if value == 0 {
		var ok bool
		if value, ok = c.find(key); ok && value == 0 {
			s.missing(int(c.node), Path{{Name: key}}, nil)
		}
	}
	if err := s.outcome(a); err != nil {
		return nil, err
	}
	return (*decoder)(s.push(value, len(s.reads))), nil
}

func (c *keyed) Nested(key string) (Decoder, error) { return asDecoder(c.nested(key)) }

func (c *keyed) NestedKeyed(key string) (KeyedContainer, error) { return asKeyed(c.nested(key)) }

func (c *keyed) NestedUnkeyed(key string) (UnkeyedContainer, error) { return asUnkeyed(c.nested(key)) }

func (c *keyed) Errorf(key, format string, args ...any) error {
	if c.s == nil {
		return errExpired
	}
	f := corruptFault(int(c.node), fmt.Errorf(format, args...), "")
	if value := c.locate(key); value != 0 {
		f.node = value
	} else {
		f.missing = Path{{Name: key}}
	}
	return c.frame().located(f)
}

func asDecoder(d *decoder, err error) (Decoder, error) {
	if err != nil {
		return nil, err
	}
	return d, nil
}

func asKeyed(d *decoder, err error) (KeyedContainer, error) {
	if err != nil {
		return nil, err
	}
	return d.Keyed()
}

func asUnkeyed(d *decoder, err error) (UnkeyedContainer, error) {
	if err != nil {
		return nil, err
	}
	return d.Unkeyed()
}
