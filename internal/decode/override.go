package decode

import (
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A Func is a function of the user's that decodes the value at p.
type Func func(f *Frame, p mem.Ptr) error

// decodeWithOwnOptions decodes a type that has a CodingOptions method.
func (pl *plan) decodeWithOwnOptions(s *State, n int, p mem.Ptr) {
	s.withOwnOptions(pl, func(pl *plan) { pl.decodeAndValidate(s, n, p) })
}

// withOwnOptions calls use while the type's CodingOptions are in force. They may
// change the rules for shapes, so use gets the type's plan under them.
func (s *State) withOwnOptions(pl *plan, use func(*plan)) {
	outer, leniency := s.Config, s.leniency
	own := s.typeOptions.Within(outer, pl.Type)
	if err := own.Err(); err != nil {
		s.abort(shape.Mistake(err))
		return
	}
	s.use(own)
	if own.Shapes != outer.Shapes {
		pl = s.plans.forSameType(pl)
	}
	use(pl)
	s.use(outer)
	s.leniency = leniency
}

// forSameType returns the plan in this set for the type and the tag options of pl.
func (ps *planSet) forSameType(pl *plan) *plan {
	return ps.forShape(ps.shapes.With(pl.Type, pl.Options))
}

// decodeAndValidate is the decoder of a type that may have an override or hooks.
func (pl *plan) decodeAndValidate(s *State, n int, p mem.Ptr) {
	// If a function asks for the decoding that it replaces, the hooks wait for the function.
	if s.replacing.Covers(pl.Type, n) {
		pl.decodeOverridden(s, n, p)
		return
	}
	var point savepoint
	isChecked := pl.hasHookMethods || s.HasFuncs && check.HasHooks(s.Config, pl.Shape) || s.checksTagsAfterwards(pl)
	if isChecked {
		point = s.savepoint(pl, p)
	}
	start, hooks := s.mark(), check.MethodsAndFuncs
	if pl.mayRunOwnHooks || s.patching && mayLoadFields(pl.Shape) {
		hooks = pl.decodeWatchingHooks(s, n, p)
	} else {
		pl.decodeBeforeHooks(s, n, p)
	}
	if isChecked {
		s.validate(pl, n, p, hooks, start, point)
	}
}

func (pl *plan) decodeBeforeHooks(s *State, n int, p mem.Ptr) {
	if s.tags.isOn {
		pl.decodeCheckingTag(s, n, p)
	} else {
		pl.decodeOverridden(s, n, p)
	}
}

func (pl *plan) decodeOverridden(s *State, n int, p mem.Ptr) {
	i := s.FindBelow(s.replacing, pl.Type, n, options.Decoding)
	var override *options.Override
	if i >= 0 {
		override = s.List[i]
	}
	if s.undoLog != nil {
		pl.saveAndDecode(s, override, i, n, p)
	} else {
		pl.decodeBy(s, override, i, n, p)
	}
}

// decodeBy decodes n with the override at index i of the call's list, or without one if it is nil.
func (pl *plan) decodeBy(s *State, override *options.Override, i, n int, p mem.Ptr) {
	switch {
	case s.isOpen(n) && s.mustWait(pl, override, n):
		s.withhold(n)
	case override == nil || pl.takesNull && s.doc.Is(n, storage.KindNull):
		pl.byMethods(s, n, p)
	case override.Union != nil:
		s.decodeUnion(override.Union, n, p)
	default:
		pl.decodeByFunc(s, i, n, p)
	}
}

// decodeByFunc decodes n with the function that the user gave to DecodeFunc, which is
// at index i in the call's list of overrides.
func (pl *plan) decodeByFunc(s *State, i, n int, p mem.Ptr) {
	outer, decode := s.replacing, s.List[i].Func.(Func)
	s.replacing = options.Replacement{Shape: pl.Shape, At: n, Index: i}
	var call userCall
	if s.beginCall(&call, pl.Type, n) {
		s.endCallAndCheckTags(&call, decode(call.frame, p), pl, p)
	}
	s.replacing = outer
}

// withFieldOptions returns pl, unless a function is replacing its type at n. The
// function then gets the plan that it replaces, which has its field's options.
func (s *State) withFieldOptions(pl *plan, n int) *plan {
	if s.replacing.Covers(pl.Type, n) && s.replacing.Shape != pl.Shape {
		return s.plans.forShape(s.replacing.Shape)
	}
	return pl
}
