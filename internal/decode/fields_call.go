package decode

import (
	"context"
	"reflect"
	"sync"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// LoadFields is [Load] for the body of a method such as UnmarshalJSON. It ignores the
// coding methods of what dst points to, but not its CodingOptions and its hooks.
func LoadFields(c *options.Config, size int, fill func(*storage.Builder) error, dst any) error {
	if err := c.Err(); err != nil {
		return err
	}
	pl, p := plansFor(c.Shapes).forPointee(dst)
	if pl == nil {
		return Load(c, size, fill, dst) // which says what is wrong with dst
	}
	for pl.Kind == shape.Pointer {
		pointer := mem.At[mem.Ptr](p)
		if pl = pl.elem; *pointer == nil {
			*pointer = pl.memory.New()
		}
		p = *pointer
	}
	caller := engineCallFor(pl, p)
	s := caller.newState(c)
	load := func(pl *plan) {
		switch {
		case !s.checkDeclarations(pl, ignoringMethods) || !s.parse(size, fill, pl):
		case s.doc.IsOpen(0):
			s.runPartial(pl, p, func() { s.runIgnoringMethods(pl, p, caller) })
		default:
			s.runIgnoringMethods(pl, p, caller)
		}
	}
	if pl.Methods.Has(shape.CodingOptions) {
		s.withOwnOptions(pl, load)
	} else {
		load(pl)
	}
	return s.finish()
}

func (s *State) runIgnoringMethods(pl *plan, p mem.Ptr, caller *engineCall) {
	defer s.frames.Close() // as in run
	if s.patching {
		s.allOrNothing(func() { s.decodeIgnoringMethods(pl, p, caller) })
	} else {
		s.decodeIgnoringMethods(pl, p, caller)
	}
}

func (s *State) decodeIgnoringMethods(pl *plan, p mem.Ptr, caller *engineCall) {
	start := s.mark()
	n, ok := s.reach(0, s.Start)
	if s.root.node, s.root.isReached = n, ok; !ok {
		return
	}
	if s.isOpen(n) && s.doc.Kind(n) < storage.KindArray {
		s.withhold(n)
		return
	}
	if !check.HasHooks(s.Config, pl.Shape) {
		s.saveUnlessByFields(pl, p)
		pl.byStructure(s, n, p)
		return
	}
	point := s.savepoint(pl, p)
	s.saveUnlessByFields(pl, p)
	pl.byStructure(s, n, p)
	if s.validate(pl, n, p, check.MethodsAndFuncs, start, point) && caller != nil {
		caller.ranHookMethods = true
	}
}

// An engineCall is a call of a JSON method by the engine, on a value that has hook
// methods or is being patched. If the JSON method uses LoadFields, that has to go on with
// the patch. It also runs those hooks, and the engine must not run them again. Nothing but
// the receiver passes from the one call to the other, so they find each other by its address.
type engineCall struct {
	ctx            context.Context
	patching       bool
	ranHookMethods bool
}

// newState returns the State for a LoadFields inside the call, which may be nil.
func (call *engineCall) newState(c *options.Config) *State {
	if call == nil {
		return newState(c)
	}
	inherited := *c
	if inherited.Patch = c.Patch || call.patching; c.Context == context.Background() {
		inherited.Context = call.ctx
	}
	return newState(&inherited)
}

// A receiver has a type as well, since a struct and its first field share an address.
type receiver struct {
	t reflect.Type
	p mem.Ptr
}

var engineCalls sync.Map // receiver to *engineCall

func engineCallFor(pl *plan, p mem.Ptr) *engineCall {
	call, _ := engineCalls.Load(receiver{pl.Type, p})
	found, _ := call.(*engineCall)
	return found
}

// mayLoadFields reports whether a method of the type could call LoadFields. Values
// without size are left out, as they all have the same address.
func mayLoadFields(sh *shape.Shape) bool {
	return sh.Methods.Has(shape.JSONDecoding) && sh.Type.Size() > 0
}

func mayRunOwnHooks(sh *shape.Shape) bool { return mayLoadFields(sh) && check.HasHookMethods(sh) }

// decodeWatchingHooks decodes a value as an engineCall, and returns the hooks that are
// still to run.
func (pl *plan) decodeWatchingHooks(s *State, n int, p mem.Ptr) check.HookKinds {
	key, call := receiver{pl.Type, p}, &engineCall{ctx: s.Context, patching: s.patching}
	engineCalls.Store(key, call)
	defer engineCalls.Delete(key)
	if pl.decodeBeforeHooks(s, n, p); call.ranHookMethods {
		return check.FuncsOnly
	}
	return check.MethodsAndFuncs
}
