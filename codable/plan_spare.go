package codable

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/mem"
)

// borrow returns a zero value to decode into and copy from. It is pooled, unless
// the user's code could see its address and keep it.
func (pl *plan) borrow(c *config) mem.Ptr {
	if pl.isPooled(c) {
		if p, ok := pl.spare.Get().(mem.Ptr); ok {
			return p
		}
	}
	return pl.New()
}

func (pl *plan) giveBack(c *config, p mem.Ptr) {
	if pl.isPooled(c) {
		pl.Clear(p)
		pl.spare.Put(p)
	}
}

func (pl *plan) isPooled(c *config) bool { return !c.hasFuncs && pl.private() }

// isPrivate reports whether no method is called on the value or on a part that
// lies inside it.
func (pl *plan) isPrivate() bool {
	if pl.hasMethods {
		return false
	}
	if pl.fields != nil {
		for i := range pl.fields.fields {
			if f := &pl.fields.fields[i]; f.Section == nil && !f.plan.private() {
				return false
			}
		}
	}
	if k := pl.Kind(); k == reflect.Struct || k == reflect.Array {
		for _, part := range pl.parts {
			if !part.private() {
				return false
			}
		}
	}
	return true
}
