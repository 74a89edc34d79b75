package decode

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A way says whether a type's methods count when it is decoded.
type way uint8

const (
	byOwnCoding way = iota
	ignoringMethods
)

// target returns the plan and the address of what dst points to.
func (s *State) target(dst any, way way) (pl *plan, p mem.Ptr, ok bool) {
	if pl, p = s.plans.forPointee(dst); pl != nil {
		return pl, p, s.checkDeclarations(pl, way)
	}
	what := fmt.Sprintf("%T", dst)
	if reflect.ValueOf(dst).Kind() == reflect.Pointer {
		what = "a nil " + what
	}
	s.abort(fmt.Errorf("codable: the destination must be a pointer to a value, not %s", what))
	return nil, nil, false
}

// checkDeclarations ends the call if pl, or any type in it, is declared wrongly.
func (s *State) checkDeclarations(pl *plan, way way) bool {
	switch {
	case s.defaultDepth > 0: // trying a default is a part of the check
		return true
	case way == ignoringMethods:
		return s.abortIf(pl.CheckStructure(tagReader{s}))
	}
	return s.abortIf(pl.Check(tagReader{s}))
}

// Check returns the first mistake in the declarations of a type, or nil.
func Check(call *model.Call, t *model.Type) error {
	s := newState(model.Scope{Call: call, Set: t.Set})
	s.abortIf(t.In(model.Decoding).Check(tagReader{s}))
	return s.finish()
}

// Audit returns all the mistakes in the declarations of a type. See model.Type.Audit.
func Audit(call *model.Call, t *model.Type) []error {
	s := newState(model.Scope{Call: call, Set: t.Set})
	mistakes := t.Audit(tagReader{s})
	_ = s.finish() // defaults are tried in States of their own
	return mistakes
}
