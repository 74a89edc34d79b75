package decode

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Func is a function of the user's that decodes the value at p.
type Func func(f *Frame, p mem.Ptr) error

// coder returns the decoder for whoever the model says is to decode the type.
func (c compiler) coder(pl *plan) decodeFunc {
	var decode decodeFunc
	switch pl.Coder {
	case model.ByUnion:
		decodeUnion := pl.Union.Decoder.(func(*State, *model.Union, int, mem.Ptr))
		decode = func(s *State, n int, p mem.Ptr) { decodeUnion(s, pl.Union, n, p) }
	case model.ByFunc:
		pl.replaced, decode = c.plan(pl.Replaced(), pl.Set), pl.callFunc
	default:
		return pl.byMethods
	}
	return func(s *State, n int, p mem.Ptr) {
		if pl.takesNull && s.doc.Is(n, storage.KindNull) {
			pl.byMethods(s, n, p)
		} else {
			decode(s, n, p)
		}
	}
}

// A replacement is a function that is at work on a value. When it asks for the same type at the
// same node, it gets the decoding that it replaces, with the options of its field.
type replacement struct {
	replaced *plan // or nil if no function is at work
	node     int
}

func (pl *plan) callFunc(s *State, n int, p mem.Ptr) {
	if pl.FuncType != pl.GoType && pl.FuncType == s.filledInterface {
		s.decode(pl.replaced, n, p)
		return
	}
	outer, outerInterface := s.replacing, s.filledInterface
	if s.replacing = (replacement{pl.replaced, n}); pl.Kind == model.Interface {
		s.filledInterface = pl.GoType
	}
	var call userCall
	if s.beginCall(&call, pl.GoType, n) {
		s.endCallAndCheckTags(&call, pl.runFunc(s.Func(pl.Func).(Func), call.frame, p), pl, p)
	}
	s.replacing, s.filledInterface = outer, outerInterface
}

// runFunc gives a function for an interface a variable that holds the address of the value. If the
// function stores something else there, that is copied back.
func (pl *plan) runFunc(f Func, frame *Frame, p mem.Ptr) error {
	if pl.FuncType == pl.GoType {
		return f(frame, p)
	}
	target, variable := pl.memory.Value(p), reflect.New(pl.FuncType)
	variable.Elem().Set(target.Addr())
	if err := f(frame, variable.UnsafePointer()); err != nil {
		return err
	}
	result := reflect.Indirect(variable.Elem().Elem())
	if !result.IsValid() || result.Type() != pl.GoType {
		return fmt.Errorf("the DecodeFunc for %v has stored a %T where a %v is needed", pl.FuncType, variable.Elem().Interface(), pl.GoType)
	}
	target.Set(result)
	return nil
}

// decodeAndCheck is the decoder of a type that has a function or hooks, and of every type in a
// call that watches all values.
func (pl *plan) decodeAndCheck(s *State, n int, p mem.Ptr) {
	if r := s.replacing; r.replaced != nil && r.node == n && r.replaced.GoType == pl.GoType && r.replaced != pl {
		s.decode(r.replaced, n, p)
		return
	}
	if !pl.isChecked {
		pl.decodeWatching(s, n, p)
		return
	}
	point, start := s.savepoint(pl, p), s.mark()
	pl.decodeWatching(s, n, p)
	s.validate(pl, n, p, start, point)
}

// decodeWatching decodes a value with all that the modes of the call put around that: the check for
// lost tags, the undo log, and the wait for a value that is still arriving.
func (pl *plan) decodeWatching(s *State, n int, p mem.Ptr) {
	if s.tags.isOn {
		pl.decodeCheckingTag(s, n, p)
	} else {
		pl.decodeSaving(s, n, p)
	}
}

func (pl *plan) decodeSaving(s *State, n int, p mem.Ptr) {
	if s.undoLog != nil {
		pl.saveAndDecode(s, n, p)
	} else {
		pl.decodeIfArrived(s, n, p)
	}
}

func (pl *plan) decodeIfArrived(s *State, n int, p mem.Ptr) {
	if s.isOpen(n) && s.mustWait(pl, n) {
		s.withhold(n)
	} else {
		pl.byCoder(s, n, p)
	}
}
