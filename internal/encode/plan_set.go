package encode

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
	// hasUnions means that a value in an any may be the case of a union, and need its tag.
	hasUnions bool
	// hasPlainScalars means that no option changes how a string, an int or the like is written.
	hasPlainScalars bool
}

func plansFor(set *model.Set) *planSet {
	cache := &set.Plans[model.Encoding]
	if ps, ok := cache.Load().(*planSet); ok {
		return ps
	}
	isPlain := func(v any) bool { return set.Of(reflect.TypeOf(v), model.Encoding).Coder == model.ByStructure }
	return cache.Store(&planSet{
		set: set, hasUnions: set.HasUnions(),
		hasPlainScalars: !set.NoFastPaths && isPlain("") && isPlain(0) && isPlain(int64(0)) && isPlain(0.0) && isPlain(false),
	}).(*planSet)
}

// forValue returns the plan for the type of v, which is not nil.
func (ps *planSet) forValue(v any) *plan {
	id, _ := mem.Unpack(v)
	if pl := ps.byType.Load(id.Key()); pl != nil {
		return pl
	}
	t := ps.set.Of(reflect.TypeOf(v), model.Encoding)
	if t.Set != ps.set {
		return ps.byType.Store(id.Key(), enteringPlan(t))
	}
	return ps.byType.Store(id.Key(), planOf(t))
}

// enteringPlan returns the plan for a type whose CodingOptions change the options in force.
func enteringPlan(t *model.Type) *plan {
	within := func(encoder func(*plan) encodeFunc) encodeFunc {
		return func(e *State, p mem.Ptr) error {
			outer := e.Set
			e.use(t.Set)
			err := encoder(planOf(t))(e, p)
			e.use(outer)
			return err
		}
	}
	pl := newPlan(t)
	pl.encode = within(func(pl *plan) encodeFunc { return pl.encode })
	pl.byMethods = within(func(pl *plan) encodeFunc { return pl.byMethods })
	pl.byStructure = within(func(pl *plan) encodeFunc { return pl.byStructure })
	return pl
}
