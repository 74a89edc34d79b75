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
	if caller != nil && c.Context == context.Background() {
		inherited := *c
		inherited.Context = caller.ctx
		c = &inherited
	}

	s := newState(c)
	load := func(pl *plan) {
		if s.checkDeclarations(pl, ignoringMethods) && s.parse(size, fill, pl) {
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
	start := s.mark()
	n, ok := s.reach(0, s.Start)
	if !ok {
		return
	}
	if pl.byStructure(s, n, p); !s.failedSince(start) && !s.doc.Is(n, storage.KindNull) {
		s.runHooks(pl, n, p, check.MethodsAndFuncs)
		if caller != nil {
			caller.ranHookMethods = true
		}
	}
}

// An engineCall is a call of a JSON method by the engine, on a value that has hook
// methods. If the JSON method uses LoadFields, that runs those hooks, and the engine
// must not run them again. Nothing but the receiver passes from the one call to the
// other, so they find each other by its address.
type engineCall struct {
	ctx            context.Context
	ranHookMethods bool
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

// mayRunOwnHooks reports whether a method of the type could call LoadFields and so run
// its hooks. Values without size are left out, as they all have the same address.
func mayRunOwnHooks(sh *shape.Shape) bool {
	return sh.Methods.Has(shape.JSONDecoding) && check.HasHookMethods(sh) && sh.Type.Size() > 0
}

// decodeWatchingHooks decodes a value whose type mayRunOwnHooks, and returns the hooks
// that are still to run.
func (pl *plan) decodeWatchingHooks(s *State, n int, p mem.Ptr) check.HookKinds {
	key, call := receiver{pl.Type, p}, &engineCall{ctx: s.Context}
	engineCalls.Store(key, call)
	defer engineCalls.Delete(key)
	if pl.decodeOverridden(s, n, p); call.ranHookMethods {
		return check.FuncsOnly
	}
	return check.MethodsAndFuncs
}
