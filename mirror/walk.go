package mirror

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/suggest"
)

// A walker follows a key path through a value. When it writes, it makes what is
// missing aside and links it in on the way back, so a failure leaves no trace.
type walker struct {
	tag    Tag
	codec  *codable.Codec
	path   codable.Path
	writes bool
	// arrive gets the value at the path's end, and the style that its tag gives it.
	arrive func(v reflect.Value, style fields.Style) error
	// calls ends a walk in circles, as through a pointer to itself.
	calls int
}

// walk goes on from the addressable value v, which lies at the first at steps.
func (w *walker) walk(v reflect.Value, at int, style fields.Style) error {
	if at == len(w.path) {
		return w.arrive(v, style)
	}
	if w.calls++; w.calls > deepest+8*len(w.path) {
		return fmt.Errorf("mirror: %v holds itself without end", v.Type())
	}
	switch t := v.Type(); {
	case t == valueType:
		return w.inValue(v, at)
	case isOptional(t):
		return w.through(v, func(held reflect.Value) error { return w.walk(held, at, style) }, w.null(at))
	case t.Kind() == reflect.Interface:
		return w.inInterface(v, at)
	case w.tag.isScalar(t):
		return w.mismatch(at, t.String())
	case t.Kind() == reflect.Struct:
		return w.inStruct(v, at)
	case t.Kind() == reflect.Map:
		return w.inMap(v, at, style)
	}
	return w.inList(v, at, style)
}

// through calls next with what a pointer or an Optional holds.
func (w *walker) through(v reflect.Value, next func(held reflect.Value) error, ifEmpty error) error {
	held, ok := content(v)
	switch {
	case ok:
		return next(held)
	case !w.writes:
		return ifEmpty
	}
	held = w.fresh(contentType(v.Type()))
	err := next(held)
	if err == nil {
		fill(v, held)
	}
	return err
}

func (w *walker) inInterface(v reflect.Value, at int) error {
	held := v.Elem()
	switch {
	case !v.IsNil():
	case !w.writes || v.NumMethod() > 0:
		return w.null(at)
	case w.path[at].IsIndex:
		held = reflect.ValueOf([]any{})
	default:
		held = reflect.ValueOf(map[string]any{})
	}
	held = copyOf(held)
	err := w.walk(held, at, fields.Style{})
	if err == nil && w.writes {
		v.Set(held)
	}
	return err
}

func (w *walker) inValue(v reflect.Value, at int) error {
	whole, leaf := v.Interface().(codable.Value), codable.Value{}
	if w.writes {
		if err := w.arrive(reflect.ValueOf(&leaf).Elem(), fields.Style{}); err != nil {
			return err
		}
		whole = whole.Set(leaf, w.path[at:])
	} else {
		whole = whole.Get(w.path[at:])
	}
	switch faults := codable.Errors(whole.Err()); {
	case len(faults) > 0:
		// The Value's own path and position are those in its document.
		f, own := *faults[0], len(v.Interface().(codable.Value).CodingPath())
		f.Position, f.Record = codable.Position{}, 0
		return w.fault(at+max(len(f.Path)-own, 0), f)
	case whole.Err() != nil:
		return whole.Err()
	case w.writes:
		v.Set(reflect.ValueOf(whole))
		return nil
	}
	return w.arrive(reflect.ValueOf(whole), fields.Style{})
}

func (w *walker) inList(v reflect.Value, at int, style fields.Style) error {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		style.Format = "" // it is that of the bytes as a whole
	}
	switch step := w.path[at]; {
	case !step.IsIndex:
		return w.mismatch(at, "array")
	case step.Index < v.Len():
		return w.walk(v.Index(step.Index), at+1, style)
	case step.Index > v.Len() || !w.writes || v.Kind() == reflect.Array:
		return w.pastEnd(at, v.Len())
	}
	element := w.fresh(v.Type().Elem())
	err := w.walk(element, at+1, style)
	if err == nil {
		// Spare capacity may be another slice's.
		v.Set(reflect.Append(v.Slice3(0, v.Len(), v.Len()), element))
	}
	return err
}

func (w *walker) inMap(v reflect.Value, at int, style fields.Style) error {
	// In codes[404] the index is a key.
	if zero := reflect.Zero(v.Type().Key()); w.path[at].IsIndex && !zero.CanInt() && !zero.CanUint() {
		return w.mismatch(at, "object")
	}
	key, err := w.decodeKey(v.Type().Key(), at)
	if err != nil {
		return err
	}
	element := v.MapIndex(key)
	switch {
	case element.IsValid():
		element = copyOf(element)
	case w.writes:
		element = w.fresh(v.Type().Elem())
	default:
		var labels []string
		for _, child := range w.tag.reflectMap(v).Children {
			labels = append(labels, child.Label)
		}
		return w.fault(at+1, codable.DecodingError{Kind: codable.ErrKeyNotFound, Suggestion: w.closest(at, labels)})
	}
	if err = w.walk(element, at+1, style); err == nil && w.writes {
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		v.SetMapIndex(key, element)
	}
	return err
}

func (w *walker) closest(at int, known []string) string {
	return suggest.Closest(w.path[at].Name, slices.Values(known))
}

// fault returns f at the first steps of the path.
func (w *walker) fault(steps int, f codable.DecodingError) error {
	f.Path = slices.Clip(w.path[:steps])
	return codable.ErrorList{&f}
}

// wanted is the kind of value that a step leads into.
func (w *walker) wanted(at int) string {
	if w.path[at].IsIndex {
		return codable.KindArray.String()
	}
	return codable.KindObject.String()
}

func (w *walker) mismatch(at int, found string) error {
	return w.fault(at, codable.DecodingError{Kind: codable.ErrTypeMismatch, Expected: w.wanted(at), Found: found})
}

func (w *walker) null(at int) error {
	return w.fault(at, codable.DecodingError{Kind: codable.ErrValueNotFound, Expected: w.wanted(at), Found: codable.KindNull.String()})
}

func (w *walker) pastEnd(at, length int) error {
	return w.fault(at+1, codable.DecodingError{Kind: codable.ErrValueNotFound, Detail: "the array has " + count(length, "element", "elements")})
}
