package codable

func (o *encoder) KeyedBy(v any, unexported ...string) (KeyedEncodingContainer, error) {
	out := o.output()
	if err := out.ready(); err != nil {
		return nil, err
	}
	e := out.e
	sp, base, err := e.keyedBy(v, unexported, true)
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
