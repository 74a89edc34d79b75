package codable

import (
	"slices"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

func (sp *structPlan) encode(e *encoding, p mem.Ptr) (err error) {
	if e.hasFuncs && sp.flattened != nil {
		if sp, err = e.withFuncs(sp, true); err != nil {
			return e.abort(err)
		}
	}
	set := sp.keysIn(e.config)
	if set.flaw != nil {
		return e.abort(set.flaw)
	}
	if w := e.quickWriter(); w != nil && len(set.quick) == len(sp.fields) {
		return sp.encodeQuickly(e, w, set, p)
	}
	o, err := e.beginObject()
	o.checked = o.checked || sp.irregular
	for i := 0; i < len(sp.fields) && err == nil; i++ {
		err = sp.encodeField(e, o, set, i, p)
	}
	if err != nil {
		return err
	}
	return e.endObject(o)
}

// written returns the field's address, or nil if it is left out.
func (f *field) written(base mem.Ptr) mem.Ptr {
	if p := f.find(base); p != nil && (f.omit == nil || !f.omit(p)) {
		return p
	}
	return nil
}

func (sp *structPlan) encodeField(e *encoding, o object, set *keySet, i int, base mem.Ptr) error {
	f := &sp.fields[i]
	if f.Path != nil {
		return f.tree.encodeMember(e, o, base)
	}
	switch p := f.written(base); {
	case p == nil:
		return nil
	case f.Role == fields.Rest && f.plan.entries != nil:
		e.keyLog().isReserved = func(name string) bool { return sp.wouldRead(e.config, set, name, base) }
		err := e.merge(func() error { return f.plan.derived.encode(e, p) })
		if err == nil {
			e.keyLog().isReserved = nil
		}
		return err
	case f.Role != fields.Member:
		defer e.unguard()
		if err := e.guard(f.Type); err != nil {
			return err
		}
		outers := e.keyLog().outers
		e.keyLog().outers = append(outers, matching{structPlan: sp, set: set, base: base})
		err := e.merge(func() error { return e.encode(f.plan, p) })
		if err == nil {
			e.keyLog().outers = outers
		}
		return err
	default:
		return e.member(o, set.text[i], f.IntKey, f.plan, p)
	}
}

// wouldRead reports whether a key would be read back into a field, and not into the rest.
func (sp *structPlan) wouldRead(c *config, set *keySet, name string, base mem.Ptr) bool {
	var room [2 * storage.Padding]byte
	match := set.table.Find(slices.Grow(append(room[:0], name...), storage.Padding))
	if match.Field >= 0 && match.Tolerance <= c.tolerance {
		return match.Tolerance == keys.Exact || sp.fields[match.Field].written(base) == nil
	}
	return slices.ContainsFunc(sp.fields, func(f field) bool { return f.tree != nil && f.tree.step.Name == name })
}

// repeatsOuter reports whether a shared value's member is one that a struct
// around it writes too, and alike. Decoding gives both the same member.
func (e *encoding) repeatsOuter(name string, value func() error) (bool, error) {
	for _, outer := range e.keyLog().outers {
		i := slices.Index(outer.set.text, name)
		if i < 0 || !outer.fields[i].isKeyed() {
			continue
		}
		p := outer.fields[i].written(outer.base)
		if p == nil {
			continue
		}
		e.path[len(e.path)-1].Name = name
		theirs, err := e.capture(outer.fields[i].plan, p)
		if err != nil {
			return false, err
		}
		ours, err := e.record(value)
		if err == nil && !(Value{doc: ours}).Equal(Value{doc: theirs}) {
			err = &EncodingError{Err: ErrDuplicateKey, Detail: "field " + outer.fields[i].GoName + " and an embedded or inline value differ in it"}
		}
		return true, err
	}
	return false, nil
}
