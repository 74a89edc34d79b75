package codable

type singleOutput output

func (c *singleOutput) output() *output  { return (*output)(c) }
func (c *singleOutput) CodingPath() Path { return c.output().codingPath() }

func (c *singleOutput) Encode(v any) error {
	return c.output().writeSingle(func(e *encoding) error { return e.given(v) })
}

type keyedOutput output

func (c *keyedOutput) output() *output  { return (*output)(c) }
func (c *keyedOutput) CodingPath() Path { return c.output().codingPath() }

func (c *keyedOutput) Encode(key string, v any) error          { return c.encode(key, v, false) }
func (c *keyedOutput) EncodeIfPresent(key string, v any) error { return c.encode(key, v, true) }

func (c *keyedOutput) encode(key string, v any, omitNil bool) error {
	if err := c.output().ready(); err != nil {
		return err
	}
	e := c.e
	if omitNil {
		if pl, p := e.addressOf(v); pl.isNil(p) {
			return nil
		}
	}
	if c.by.structPlan != nil {
		if isField, err := c.encodeField(key, v); isField {
			return e.abort(err)
		}
	}
	pl, p := e.addressOf(v)
	switch {
	case pl.isAbsent(p):
		return nil
	case e.routes != 0: // there may be a union
		return c.member(key, func() error { return e.given(v) })
	}
	return c.member(key, func() error { return e.encode(pl, p) })
}

func (c *keyedOutput) member(key string, value func() error) error {
	if err := c.output().ready(); err != nil {
		return err
	}
	if c.shape != asObject {
		return c.output().misuse("a tuple has no key %q", key)
	}
	return c.e.abort(c.e.memberBy(c.object, key, false, value))
}

func (c *keyedOutput) Nested(key string, write func(Encoder) error) error {
	return c.member(key, func() error { return c.output().nested(write) })
}

func (c *keyedOutput) NestedKeyed(key string, write func(KeyedEncodingContainer) error) error {
	return c.Nested(key, through(Encoder.Keyed, write))
}

func (c *keyedOutput) NestedUnkeyed(key string, write func(UnkeyedEncodingContainer) error) error {
	return c.Nested(key, through(Encoder.Unkeyed, write))
}

func (o *output) nested(write func(Encoder) error) error {
	if write == nil {
		return o.misuse("it gave a nil function")
	}
	return o.e.call(o.typ, func(out *output) error { return write((*encoder)(out)) })
}

// through opens a container for write. A nil write leaves it empty.
func through[Container any](open func(Encoder) (Container, error), write func(Container) error) func(Encoder) error {
	return func(e Encoder) error {
		c, err := open(e)
		if err != nil || write == nil {
			return err
		}
		return write(c)
	}
}

type unkeyedOutput output

func (c *unkeyedOutput) output() *output  { return (*output)(c) }
func (c *unkeyedOutput) CodingPath() Path { return c.output().codingPath() }
func (c *unkeyedOutput) Len() int         { return c.length }

func (c *unkeyedOutput) element(value func() error) error {
	if err := c.output().ready(); err != nil {
		return err
	}
	c.e.path[c.depth].Index = c.length
	c.length++
	return c.e.abort(value())
}

func (c *unkeyedOutput) Encode(v any) error { return c.element(func() error { return c.e.given(v) }) }

func (c *unkeyedOutput) Nested(write func(Encoder) error) error {
	return c.element(func() error { return c.output().nested(write) })
}

func (c *unkeyedOutput) NestedKeyed(write func(KeyedEncodingContainer) error) error {
	return c.Nested(through(Encoder.Keyed, write))
}

func (c *unkeyedOutput) NestedUnkeyed(write func(UnkeyedEncodingContainer) error) error {
	return c.Nested(through(Encoder.Unkeyed, write))
}
