package encode

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

func (pl *plan) mapEncoder() encodeFunc {
	if pl.Key().Coding == model.NoKeyCoding {
		return unsupported(pl.KeyError())
	}
	exposesElements := pl.elem.exposesAddress && (pl.elem.Coder == model.ByFunc || !pl.elem.MarshalsACopy())
	hasStringKeys := pl.Key().Coding == model.KeyAsString && !pl.Key().MayCollide()
	holdsStrings, holdsAny := pl.elem.fastPath == fastString, pl.elem.fastPath == fastInterface && pl.elem.GoType.NumMethod() == 0
	return func(e *State, p mem.Ptr) error {
		if e.writesNull(p) {
			return e.w.Null()
		}
		return e.object(func(o object) error {
			o.checksKeys = o.merged || pl.Key().MayCollide()
			switch isPlain := hasStringKeys && !e.NoFastPaths && !o.merged; {
			case isPlain && holdsStrings:
				return encodeTypedEntries(e, o, *mem.At[map[string]string](p), (*State).string)
			case isPlain && holdsAny && !e.plans.hasUnions && !e.dropsNulls():
				return encodeTypedEntries(e, o, *mem.At[map[string]any](p), (*State).dynamic)
			}
			return pl.encodeEntries(e, o, pl.memory.Value(p), exposesElements)
		})
	}
}

// encodeTypedEntries is encodeEntries for the two commonest maps. It needs no reflection,
// and no copy of the values on the heap.
func encodeTypedEntries[V any](e *State, o object, source map[string]V, encode func(*State, V) error) error {
	type entry struct {
		name  string
		value V
	}
	var room [16]entry
	entries := slices.Grow(room[:0], len(source))
	for name, value := range source {
		entries = append(entries, entry{name, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for _, entry := range entries {
		e.step().Name = entry.name
		if err := e.key(o, entry.name, false); err != nil {
			return err
		}
		if err := encode(e, entry.value); err != nil {
			return err
		}
	}
	return nil
}

// A mapEntry is the text of a key, and the index of its value among the copied ones.
type mapEntry struct {
	name  string
	isInt bool
	index int
}

// encodeEntries writes the entries in the order of their keys' text.
func (pl *plan) encodeEntries(e *State, o object, source reflect.Value, exposesElements bool) error {
	size := source.Len()
	if size == 0 {
		return nil
	}
	element, elements := pl.elem, pl.elem.listScratch.Get(&pl.elem.memory)
	elements.Extend(size)
	start := len(e.entries)

	k := pl.keys.scratch.Get(&pl.keys.memory)
	key := pl.keys.memory.Value(k)
	e.ascend() // an error in a key is at the map's path
	for i, it := 0, source.MapRange(); i < size && it.Next(); i++ {
		key.SetIterKey(it)
		element.memory.Value(element.memory.Element(elements.Data, i)).SetIterValue(it)
		name, isInt, err := pl.keyText(e, k)
		if err != nil {
			return err
		}
		e.entries = append(e.entries, mapEntry{name, isInt, i})
	}
	e.descend(errors.CodingKey{})
	pl.keys.scratch.Put(&pl.keys.memory, k, !pl.keys.exposesAddress)

	entries := e.entries[start:]
	slices.SortFunc(entries, func(a, b mapEntry) int { return strings.Compare(a.name, b.name) })
	for _, entry := range entries {
		if p := element.memory.Element(elements.Data, entry.index); !element.isAbsent(p) {
			if e.dropsNulls() && e.isNull(element, p) {
				e.step().Name = entry.name
				return errNullEntry
			}
			if err := e.member(o, entry.name, entry.isInt, func() error { return e.encode(element, p) }); err != nil {
				return err
			}
		}
	}
	e.entries = slices.Delete(e.entries, start, len(e.entries))
	if !exposesElements && size <= maxPooledEntries {
		element.listScratch.Put(elements)
	}
	return nil
}

// keyText returns the map's key at p as text, and whether that is an integer.
func (pl *plan) keyText(e *State, p mem.Ptr) (text string, isInt bool, err error) {
	switch pl.Key().Coding {
	case model.KeyAsString:
		return *mem.At[string](p), false, nil
	case model.KeyAsInteger:
		return plainKeyText(pl.keys.memory.Value(p))
	case model.KeyByTextMethod:
		text, err = pl.keys.marshalText(p)
		return text, false, err
	case model.KeyByOwnMethod:
		return pl.keys.keyByOwnMethod(e, p)
	case model.KeyAsAny:
		return plainKeyText(pl.keys.memory.Value(p))
	case model.KeyAsFloat:
		return floatKeyText(pl.keys.memory.Value(p))
	}
	return "", false, storage.Unsupported("%v", pl.KeyError())
}

func (pl *plan) keyByOwnMethod(e *State, p mem.Ptr) (text string, isInt bool, err error) {
	doc, err := e.record(func() error { return pl.byMethods(e, p) })
	if err != nil {
		return "", false, err
	}
	switch v, _ := doc.Scalar(0, storage.KindString); {
	case v.Kind() == storage.KindString:
		return string(v.Text()), false, nil
	case v.Kind() == storage.KindNumber && v.IsInteger():
		return v.Literal(), true, nil
	}
	return "", false, storage.Unsupported("a key is a string or an integer, but %v writes itself as %v", pl.GoType, doc.Kind(0))
}

// plainKeyText serves a key that is an integer, or an interface that holds one or a string.
func plainKeyText(key reflect.Value) (text string, isInt bool, err error) {
	v := key
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.String:
		return v.String(), false, nil
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true, nil
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true, nil
	}
	return "", false, storage.Unsupported("a key is a string or an integer, not %T", key.Interface())
}

// floatKeyText spells a key as JSON spells the number.
func floatKeyText(key reflect.Value) (text string, isInt bool, err error) {
	var w jsonevents.Writer
	if err := w.Float(key.Float(), key.Type().Bits()); err != nil {
		return "", false, err
	}
	return string(w.Text()), false, nil
}
