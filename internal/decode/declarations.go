package decode

import (
	"cmp"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/textvalue"
)

// A type's declarations are checked before any data is read, so that a bad tag
// does not wait for the one input that reaches it.

// A checkState is what is known of a plan's declarations.
type checkState = atomic.Uint32

const (
	unchecked = iota
	correct
	// dependsOnOptions marks a type that is wrong unless the call's options make up
	// for it, as a DecodeFunc does for a channel.
	dependsOnOptions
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
	state := &pl.checks[way]
	return state.Load() == correct || s.checkOnce(state, func(c *declarationCheck) error { return c.plan(pl, way) })
}

// checkOnce first checks without the call's overrides, because that answer holds
// for every later call. Only if that fails does it check with them.
func (s *State) checkOnce(state *checkState, run func(*declarationCheck) error) bool {
	if s.defaultDepth > 0 || s.checkedForCall[state] {
		return true
	}
	if state.Load() == unchecked {
		if run(&declarationCheck{s: s, config: &s.plans.neutral, seen: map[*plan]bool{}}) == nil {
			state.Store(correct)
			return true
		}
		state.Store(dependsOnOptions)
	}
	if err := run(&declarationCheck{s: s, config: s.Config, seen: map[*plan]bool{}}); err != nil {
		s.abort(shape.Mistake(err))
		return false
	}
	if s.checkedForCall == nil {
		s.checkedForCall = map[*checkState]bool{}
	}
	s.checkedForCall[state] = true
	return true
}

// Check returns the first mistake in the declarations of a type, or nil.
func Check(c *options.Config, target *shape.Shape) error {
	s := newState(c)
	s.checkDeclarations(s.plans.forShape(target), byOwnCoding)
	return s.finish()
}

type declarationCheck struct {
	s      *State
	config *options.Config // whose overrides count
	seen   map[*plan]bool
}

func (c *declarationCheck) plan(pl *plan, way way) error {
	if way == byOwnCoding {
		if c.seen[pl] {
			return nil
		}
		c.seen[pl] = true
	}
	switch {
	case pl.OptionErr != nil:
		return pl.OptionErr
	case pl.inner != nil:
		return cmp.Or(c.plan(pl.inner, byOwnCoding), c.enumValues(pl))
	case way == ignoringMethods:
		return c.structure(pl)
	case pl.Methods.Has(shape.CodingOptions):
		outer := c.config
		defer func() { c.config = outer }()
		if c.config = c.s.typeOptions.Within(outer, pl.Type); c.config.Err() != nil {
			return c.config.Err()
		}
		pl = plansFor(c.config.Shapes).forSameType(pl)
	}
	if pl.DecodesItself() || c.config.For(pl.Type, options.Decoding) != nil {
		return pl.TagMistake()
	}
	return c.structure(pl)
}

func (c *declarationCheck) structure(pl *plan) error {
	switch {
	case pl.StructureErr != nil:
		return pl.StructureErr
	case pl.Key != nil && pl.Key.Decoding == shape.NoKeyCoding:
		return pl.KeyError()
	case pl.elem != nil:
		return c.plan(pl.elem, byOwnCoding)
	case pl.fields != nil:
		return c.fields(pl.fields)
	}
	return nil
}

func (c *declarationCheck) enumValues(pl *plan) error {
	for _, text := range pl.Enum {
		doc, err := textvalue.Scalar(text)
		if err == nil {
			err = c.s.decodeFromTag(c.config, pl.inner, doc, pl.memory.New())
		}
		if err != nil {
			return fmt.Errorf("an enum value does not fit: %w", err)
		}
	}
	return nil
}

func (c *declarationCheck) fields(sp *structPlan) error {
	if err := sp.Keys(nil).Err; err != nil {
		return err
	}
	for i := range sp.fields {
		f := &sp.fields[i]
		err := c.plan(f.plan, byOwnCoding)
		if err == nil && f.HasDefault {
			err = c.s.decodeDefault(c.config, f, f.plan.memory.New())
		}
		if err != nil {
			return shape.InField(sp.Type, f.GoName, err)
		}
	}
	return nil
}
