package encode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

func (pl *plan) listEncoder() encodeFunc {
	switch {
	case pl.Kind == model.Slice && pl.IsBytes:
		return pl.encodeByteSlice
	case pl.Kind == model.Slice:
		return pl.encodeSlice
	// As in encoding/json, an array of bytes is a list of numbers, unless its tag has a format.
	case pl.IsBytes && pl.HasFormatTag():
		return func(e *State, p mem.Ptr) error { return pl.BytesFormat.Write(e.w, pl.memory.Value(p).Bytes()) }
	}
	pl.length = pl.GoType.Len()
	return func(e *State, p mem.Ptr) error {
		if pl.IsBytes && e.ByteArraysAsBytes {
			return e.BytesFormat.Write(e.w, pl.memory.Value(p).Bytes())
		}
		return e.elements(pl.elem, p, pl.length)
	}
}

// writesNull reports whether the slice or map at p is written as null.
func (e *State) writesNull(p mem.Ptr) bool { return mem.IsNil(p) && !e.nullFree && !e.NilAsEmpty }

func (pl *plan) encodeByteSlice(e *State, p mem.Ptr) error {
	format := pl.BytesFormat
	if e.writesNull(p) || e.BytesAsLists && *format == "" {
		return pl.encodeSlice(e, p)
	}
	return format.Write(e.w, *mem.At[[]byte](p))
}

func (pl *plan) encodeSlice(e *State, p mem.Ptr) error {
	if e.writesNull(p) {
		return e.w.Null()
	}
	slice := mem.At[mem.Slice](p)
	return e.elements(pl.elem, slice.Data, slice.Len)
}

// elements writes an array of the given number of Go values, which start at first.
func (e *State) elements(element *plan, first mem.Ptr, length int) error {
	if e.members != nil {
		return e.preparedElements(element, &noKey, first, length)
	}
	if err := e.beginArray(); err != nil {
		return err
	}
	encode, level := element.encode, len(e.path)-1
	for i := range length {
		e.path[level].Index = i
		if err := encode(e, element.memory.Element(first, i)); err != nil {
			return err
		}
	}
	return e.endArray()
}

// element returns the plan for what t holds, or nil.
func (c compiler) element(t *model.Type) *plan {
	element := c.plan(t.Elem(), t.Set)
	isCollection := t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map
	switch {
	case t.Secret && t.Set.Rules.RedactsSecrets:
		return masked(element)
	case t.Set.Rules.NilElementsAsZero && isCollection && element.Kind == model.Pointer:
		return element.standIn(func(e *State, p mem.Ptr) error {
			if mem.IsNil(p) {
				return e.encode(element.elem, element.elem.memory.New())
			}
			return e.encode(element, p)
		})
	}
	return element
}
