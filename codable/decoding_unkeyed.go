package codable

import "fmt"

type unkeyed frame

func (c *unkeyed) frame() *frame    { return (*frame)(c) }
func (c *unkeyed) CodingPath() Path { return c.frame().codingPath() }
func (c *unkeyed) Index() int       { return int(c.index) }

// More is false after a fatal error, so that a loop does not run on in vain.
func (c *unkeyed) More() bool { return c.Index() < c.Len() && c.s.fatal == nil }

func (c *unkeyed) Len() int {
	if c.s == nil || c.cursor == 0 || !c.s.doc.Is(int(c.node), KindArray) { // it has been kept too long
		return 0
	}
	return c.s.doc.Len(int(c.node))
}

// advance returns the next element, or 0 past the end.
func (c *unkeyed) advance() int {
	if c.index++; c.Index() > c.Len() {
		return 0
	}
	c.last, c.cursor = c.cursor, int32(c.s.doc.Next(int(c.cursor)))
	return int(c.last)
}

func (c *unkeyed) pastEnd() { c.s.missing(int(c.node), Path{}.Index(c.Index()-1), nil) }

func (c *unkeyed) Decode(dst any) error {
	s := c.s
	if s == nil {
		return errExpired
	}
	a, element := s.attempt(), c.advance()
	if pl, p, ok := s.target(dst, false); ok && element != 0 {
		s.decode(pl, element, p)
	} else if ok {
		c.pastEnd()
	}
	return s.outcome(a)
}

func (c *unkeyed) nested() (*decoder, error) {
	s := c.s
	if s == nil {
		return nil, errExpired
	}
	a, element := s.attempt(), c.advance()
	if element == 0 {
		c.pastEnd()
		return nil, s.outcome(a)
	}
	return (*decoder)(s.push(element, len(s.reads))), nil
}

func (c *unkeyed) Nested() (Decoder, error)                 { return asDecoder(c.nested()) }
func (c *unkeyed) NestedKeyed() (KeyedContainer, error)     { return asKeyed(c.nested()) }
func (c *unkeyed) NestedUnkeyed() (UnkeyedContainer, error) { return asUnkeyed(c.nested()) }

func (c *unkeyed) Errorf(format string, args ...any) error {
	return c.frame().located(corruptFault(int(c.last), fmt.Errorf(format, args...), ""))
}
