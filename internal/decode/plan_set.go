package decode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A planSet finds the plans for Go types while one model.Set is in force.
type planSet struct {
	set *model.Set
	// byType has the plans without a tag's options, for reading without a lock.
	byType mem.Map[plan]
	// hasPlainScalars means that no option changes how a string, an int or the like is read.
	hasPlainScalars bool
}

func plansFor(set *model.Set) *planSet {
	cache := &set.Plans[model.Decoding]
	if ps, ok := cache.Load().(*planSet); ok {
		return ps
	}
	ps := &planSet{set: set, hasPlainScalars: true}
	for _, v := range []any{"", 0, int64(0), 0.0, false} {
		ps.hasPlainScalars = ps.hasPlainScalars && ps.forValue(v).fastPath != noFastPath
	}
	return cache.Store(ps).(*planSet)
}

func (ps *planSet) forType(t reflect.Type) *plan {
	key := mem.IDOf(t).Key()
	if pl := ps.byType.Load(key); pl != nil {
		return pl
	}
	resolved := ps.set.Of(t, model.Decoding)
	if resolved.Set != ps.set {
		return ps.byType.Store(key, enteringPlan(resolved))
	}
	return ps.byType.Store(key, planOf(resolved))
}

// forValue returns the plan for the type of v, which is not nil.
func (ps *planSet) forValue(v any) *plan {
	id, _ := mem.Unpack(v)
	if pl := ps.byType.Load(id.Key()); pl != nil {
		return pl
	}
	return ps.forType(reflect.TypeOf(v))
}

// forPointee returns the plan of what v points to, or nil if v is no pointer or is nil.
func (ps *planSet) forPointee(v any) (*plan, mem.Ptr) {
	if _, p := mem.Unpack(v); p != nil {
		if pl := ps.forValue(v); pl.GoType.Kind() == reflect.Pointer {
			return pl.elem, p
		}
	}
	return nil, nil
}

// enteringPlan returns the plan for a type whose CodingOptions change the options in force.
func enteringPlan(t *model.Type) *plan {
	pl := newPlan(t)
	pl.entersOptions = true
	pl.decodeOnlyBy(func(s *State, n int, p mem.Ptr) { s.within(pl, func(pl *plan) { s.decode(pl, n, p) }) })
	pl.byMethods = func(s *State, n int, p mem.Ptr) { s.within(pl, func(pl *plan) { pl.byMethods(s, n, p) }) }
	pl.byStructure = func(s *State, n int, p mem.Ptr) { s.within(pl, func(pl *plan) { pl.byStructure(s, n, p) }) }
	return pl
}

// within calls use with the plan that does the work of pl, while the type's own options are in force.
func (s *State) within(pl *plan, use func(*plan)) {
	outer, leniency := s.Set, s.leniency
	s.use(pl.Set)
	use(pl.entered())
	s.use(outer)
	s.leniency = leniency
}
