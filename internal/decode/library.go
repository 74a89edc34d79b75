package decode

import (
	stderrors "errors"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A backend calls the methods of its format from a Func, which it supplies in a
// model.ForeignCoding. This file runs that Func, and has what it may ask of its Frame.

// foreignMethod returns the decoder that calls the format's method. A default in a tag is
// written once for all formats, so one that the method refuses is read as in the others.
func (pl *plan) foreignMethod(standard decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if s.defaultDepth > 0 {
			s.decodeByEither(pl.callForeign, standard, n, p)
		} else {
			pl.callForeign(s, n, p)
		}
	}
}

func (pl *plan) callForeign(s *State, n int, p mem.Ptr) {
	if s.ignoresNull(n) && !pl.Foreign.TakesNull {
		return
	}
	var call userCall
	if !s.beginCall(&call, pl.GoType, n) {
		return
	}
	err := pl.Foreign.Decode.(Func)(call.frame, p)
	if faults, _ := errors.Split(err); err != nil && faults == nil && s.fatal == nil {
		err = s.withoutValues(n, err)
	}
	s.endCall(&call, err)
}

// Place returns the document and the node of the value. They are valid for as long as f is.
func (f *Frame) Place() (doc *storage.Document, n int) { return f.s.doc, int(f.node) }

// Scope returns the options in force.
func (f *Frame) Scope() model.Scope { return f.s.Scope }

// TakeWhole says that the method reads the value by itself, so no key in it is unknown.
func (f *Frame) TakeWhole() {
	f.s.uncountedReads++
	f.s.readWhole(int(f.node))
	f.s.keepTag(int(f.node))
}

// DecodeByStandardMethods is Decode as if the type of dst had no method for a format.
func (f *Frame) DecodeByStandardMethods(dst any) error {
	return f.again(dst, byOwnCoding, func(s *State, pl *plan, n int, p mem.Ptr) {
		f.decodedWhole = true
		s.within(pl, func(pl *plan) { pl.standardMethod()(s, n, p) })
	})
}

// Text returns the value if it is a string, and the text of a number or a bool.
func (f *Frame) Text() (text string, err error) {
	s, start := f.s, f.s.mark()
	s.withLeniency(coercing, func() { decodeString(s, int(f.node), mem.Of(&text)) })
	return text, s.errorSince(start)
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

// Has reports whether a path from the value leads to one that is not null.
func (f *Frame) Has(path errors.Path) bool {
	n, left := tree.Walk(f.s.doc, int(f.node), path)
	return len(left) == 0 && !f.s.isNull(n)
}

// Relocate takes the error of a method that was given the value as a document of its
// own. If the method has used this library on that, each of its faults moves to its
// place in the whole input.
func (f *Frame) Relocate(err error) error {
	faults, others := errors.Split(err)
	if faults == nil {
		return err
	}
	for i, other := range others {
		others[i] = f.s.withoutValues(int(f.node), other)
	}
	for _, e := range faults {
		others = append(others, f.errorFor(f.s.relocate(int(f.node), e)))
	}
	return stderrors.Join(others...)
}

// retyped returns what an any gets for n, with the Go types of the dialect's library.
func (r *reader) retyped(v any, n int) any {
	if library := r.Rules.Library; library != nil && library.Retype != nil && !r.halted {
		return library.Retype(v, r.doc, n)
	}
	return v
}

// decodeAnyKey gives a key of type any an integer if it was written as one, and otherwise its text.
func (s *State) decodeAnyKey(key int, p mem.Ptr) {
	*mem.At[any](p) = s.retyped(model.KeyAsGoValue(s.doc, key), key)
}

// withoutNullElements is the rule model.Rules.DropsNullElements. It removes the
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

// withInlinePointers is the rule model.Rules.MakesInlinePointers.
func (pl *plan) withInlinePointers(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		for i := 0; i < len(pl.Struct().Flattened) && s.doc.Is(n, storage.KindObject); i++ {
			if f := &pl.Struct().Flattened[i]; f.Type.Kind == model.Pointer && mem.IsNil(s.reachField(f, p)) {
				if s.undoLog != nil {
					s.undoLog.Save(reflect.NewAt(f.Type.GoType, f.Reach(p)).Elem())
				}
				*mem.At[mem.Ptr](f.Reach(p)) = reflect.New(f.Type.ElemType).UnsafePointer()
			}
		}
		decode(s, n, p)
	}
}
