package encode

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A null can be lost in two ways. A format without null leaves the member out, which
// may be read back as a default. And a pointer or an Optional that holds a null would
// be read back as being null itself. This file refuses both.

// isNull reports whether the value at p is written as null. For a type with its own
// encoding it reports false, since what that reads back is up to the type.
func (e *State) isNull(pl *plan, p mem.Ptr) bool {
	switch pl.Kind {
	case model.Pointer, model.Interface:
		if mem.IsNil(p) {
			return true
		}
		if pl.Kind == model.Interface {
			held, p := e.addressOf(pl.memory.Value(p).Interface())
			return held.Kind != model.Interface && e.isNull(held, p)
		}
	case model.Optional:
		return pl.Presence(p) != model.Present
	case model.Value:
		v := mem.At[model.Datum](p)
		return v.Err == nil && (v.Doc == nil || isNullNode(v.Doc, v.Node))
	}
	return false
}

func isNullNode(doc *storage.Document, n int) bool {
	return doc.Is(n, storage.KindNull) || doc.IsBlank(n)
}

// encodeHeld writes what a pointer or an Optional holds, which must not come out as null.
func (e *State) encodeHeld(pl *plan, p mem.Ptr) error {
	switch {
	case !pl.takesNull || e.LosesNulls || pl.Methods.Has(model.EncodingMethods):
	case e.isNull(pl, p):
		return storage.Unsupported("a pointer or an Optional that holds a null would be read back as null itself")
	case pl.Kind == model.Slice && mem.IsNil(p):
		p = pl.memory.New()
		pl.memory.Value(p).Set(reflect.MakeSlice(pl.GoType, 0, 0))
	case pl.Kind == model.Map && mem.IsNil(p):
		p = pl.memory.New()
		pl.memory.Value(p).Set(reflect.MakeMap(pl.GoType))
	}
	return e.encode(pl, p)
}

// dropsNulls reports whether the format leaves out a member that is null, and that must be checked.
func (e *State) dropsNulls() bool { return e.lacks&storage.LacksNull != 0 && !e.LosesNulls }

// encodeFieldValue writes the value of a field that has a key or a path.
func (e *State) encodeFieldValue(f *field, p mem.Ptr) error {
	if !e.dropsNulls() || !e.isNull(f.plan, p) {
		return e.encode(f.plan, p)
	}
	switch {
	case f.HasDefault:
		return storage.Unsupported("the format has no null, and without its key the field would be read back as its default")
	case !f.IsOptional:
		return storage.Unsupported("the format has no null, and the field's key is required")
	case !f.plan.canBeNil && !f.plan.IsSQLNull:
		return storage.Unsupported("the format has no null, and without its key the field would be read back as absent")
	}
	return e.w.Null()
}

var (
	errNullEntry     = storage.Unsupported("the format has no null, and leaving out the key would lose it")
	errAbsentElement = storage.Unsupported("an element cannot be left out, so an absent Optional would be read back as null")
)

// checkNullsWithin returns an error if the format would drop a null that lies inside value n.
func (e *State) checkNullsWithin(doc *storage.Document, n int) error {
	for inner := n + 1; e.dropsNulls() && inner < doc.Next(n); inner++ {
		if isNullNode(doc, inner) {
			err := storage.Unsupported("the format has no null")
			err.Path = slices.Concat(e.path, doc.Path(inner)[len(doc.Path(n)):])
			return err
		}
	}
	return nil
}
