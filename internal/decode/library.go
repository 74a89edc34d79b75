package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A dialect calls the methods of its library from a Func, which it supplies through
// a shape.Library. This file runs that Func, and has what it may ask of its Frame.

func (pl *plan) callForeign(s *State, n int, p mem.Ptr) {
	if s.ignoresNull(n) && !pl.Foreign.TakesNull {
		return
	}
	if call, ok := s.beginCall(pl.Type, n); ok {
		s.endCall(call, pl.Foreign.Decode.(Func)(call.frame, p))
	}
}

// Place returns the document and the node of the value. They are valid for as long as f is.
func (f *Frame) Place() (doc *storage.Document, n int) { return f.s.doc, int(f.node) }

// Config returns the options in force.
func (f *Frame) Config() *options.Config { return f.s.Config }

// TakeWhole says that the method reads the value by itself, so no key in it is unknown.
func (f *Frame) TakeWhole() {
	f.s.uncountedReads++
	f.s.readWhole(int(f.node))
}

// CallBack is Decode for a method that calls back. The unknown keys of the value
// are reported even if the method then fails, as they may be why it does.
func (f *Frame) CallBack(dst any) error {
	f.decodedFields = true
	return f.Decode(dst)
}

// FaultAt returns a fault at node n, which lies in the value, for the Func to return.
func (f *Frame) FaultAt(n int, e *errors.DecodingError) error {
	return f.errorFor(fault{DecodingError: e, node: n})
}

// Follow returns the last node on a path from the value, and the steps that lead on from it.
func (f *Frame) Follow(path errors.Path) (n int, left errors.Path) {
	doc, n := f.Place()
	for i, step := range path {
		next := 0
		switch {
		case !doc.Is(n, containerFor(step)):
		case step.IsIndex:
			next, _ = doc.Element(n, step.Index)
		default:
			if key := doc.Find(n, step.Name).Last; key != 0 {
				next = key + 1
			}
		}
		if next == 0 {
			return n, path[i:]
		}
		n = next
	}
	return n, nil
}

// Rebase returns a fault for the Func to return, from one whose path starts at the value.
func (f *Frame) Rebase(e *errors.DecodingError) error {
	moved := *e
	moved.Previous = errors.Position{}
	n, left := f.Follow(e.Path)
	return f.errorFor(fault{DecodingError: &moved, node: n, missing: left})
}

// retyped returns what an any gets for n, with the Go types of the dialect's library.
func (s *State) retyped(v any, n int) any {
	if library := s.Rules.Library; library != nil && library.Retype != nil && !s.halted {
		return library.Retype(v, s.doc, n)
	}
	return v
}

// decodeAnyKey gives a key of type any an integer if it was written as one, and otherwise its text.
func (s *State) decodeAnyKey(key int, p mem.Ptr) {
	*mem.At[any](p) = s.retyped(shape.KeyAsGoValue(s.doc, key), key)
}

// withoutNullElements is the rule shape.Rules.DropsNullElements. It removes the
// elements afterwards, so that a fault in a later one has its place in the input.
func (pl *plan) withoutNullElements(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		decode(s, n, p)
		slice := pl.memory.Value(p)
		if !s.doc.Is(n, storage.KindArray) || slice.Len() != s.doc.Len(n) {
			return
		}
		kept := 0
		for i, element := range s.doc.Elements(n) {
			if !s.doc.Is(element, storage.KindNull) {
				if kept < i {
					slice.Index(kept).Set(slice.Index(i))
					slice.Index(i).SetZero()
				}
				kept++
			}
		}
		slice.SetLen(kept)
	}
}
