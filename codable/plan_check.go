package codable

import (
	stderrors "errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// mistake returns the plain error for a programmer's mistake.
func mistake(err error) error {
	if _, named := stderrors.AsType[*fields.Mistake](err); named {
		return err
	}
	return fmt.Errorf("codable: %w", err)
}

// A checkState is what is known of a plan.
type checkState = atomic.Uint32

const (
	unchecked = iota
	sound
	doubtful // it is flawed, unless a call's options make up for it
)

// target returns the plan and the address of what dst points to.
func (s *decoding) target(dst any, derived bool) (pl *plan, p mem.Ptr, ok bool) {
	if _, p = mem.Unpack(dst); p != nil {
		pl = s.plans.of(dst).pointee
	}
	if pl == nil {
		what := fmt.Sprintf("%T", dst)
		if v := reflect.ValueOf(dst); v.Kind() == reflect.Pointer {
			what = "a nil " + what
		}
		s.abort(fmt.Errorf("codable: the destination must be a pointer to a value, not %s", what))
		return nil, nil, false
	}
	return pl, p, s.check(pl, derived)
}

// check finds a type's flaws before any data is read, so that a mistake does
// not wait for the input that reaches it.
func (s *decoding) check(pl *plan, derived bool) bool {
	state := &pl.checks[0]
	if derived {
		state = &pl.checks[1]
	}
	return state.Load() == sound || s.checkOnce(state, func(w *flawWalk) error { return w.plan(pl, derived) })
}

// checkOnce walks without the overrides, for an answer that can be kept, and
// only if that fails with them.
func (s *decoding) checkOnce(state *checkState, walk func(*flawWalk) error) bool {
	if s.sampleDepth > 0 || s.excused[state] {
		return true
	}
	if state.Load() == unchecked {
		if walk(&flawWalk{s: s, seen: map[*plan]bool{}}) == nil {
			state.Store(sound)
			return true
		}
		state.Store(doubtful)
	}
	if err := walk(&flawWalk{s: s, overrides: s.overrides, seen: map[*plan]bool{}}); err != nil {
		s.abort(mistake(err))
		return false
	}
	if s.excused == nil {
		s.excused = map[*checkState]bool{}
	}
	s.excused[state] = true
	return true
}

type flawWalk struct {
	s         *decoding
	overrides overrides
	seen      map[*plan]bool
}

func (w *flawWalk) plan(pl *plan, derived bool) error {
	if !derived {
		overridden := pl.route != 0 && w.overrides.findOverride(pl.Type.Type, 0, replacement{}, false) >= 0
		if w.seen[pl] || overridden || pl.decodesItself {
			return nil
		}
		w.seen[pl] = true
	}
	if pl.flaw != nil {
		return pl.flaw
	}
	for _, part := range pl.parts {
		if err := w.plan(part, false); err != nil {
			return err
		}
	}
	for _, sample := range pl.samples {
		if err := w.s.decodeSample(w.overrides, pl.parts[0], sample, pl.New()); err != nil {
			return fmt.Errorf("an enum value does not fit: %w", err)
		}
	}
	if pl.fields != nil {
		return w.fields(pl.fields)
	}
	return nil
}

func (w *flawWalk) fields(sp *structPlan) error {
	if sp.keys.flaw != nil {
		return sp.keys.flaw
	}
	for i := range sp.fields {
		f := &sp.fields[i]
		err := w.plan(f.plan, false)
		if err == nil && f.HasDefault {
			err = w.s.decodeDefault(w.overrides, f, f.plan.New())
		}
		if err != nil {
			return fields.Blame(sp.owner, f.GoName, err)
		}
	}
	return nil
}
