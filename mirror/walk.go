package mirror

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/undo"
	"github.com/gocodable/gocodable/internal/model"
)

// A walker follows a key path through a value, for one Get or Set. All the values
// that it passes are addressable.
type walker struct {
	config *model.Config
	path   codable.Path
	// found is the result of a Get.
	found any

	writes bool
	text   string
	// changes can take back all that Set has written so far.
	changes undo.Log

	// visits ends a walk in circles, as through a pointer to itself.
	visits int
}

// A place says where the walker is, and what lies there.
type place struct {
	*model.Type
	// steps is how many steps of the path lead to the place.
	steps int
	// coerces means that some field around the place is tagged coerce, and oneOrMany that the
	// innermost is tagged oneormany.
	coerces, oneOrMany bool
}

// down returns a place inside p, which lies so many steps further on.
func (p place) down(t *model.Type, steps int) place {
	p.Type, p.steps = t, p.steps+steps
	return p
}

// assign sets v, and notes how to undo that.
func (w *walker) assign(v, to reflect.Value) {
	w.changes.Save(v)
	v.Set(to)
}

// walk follows the rest of the path from v.
func (w *walker) walk(v reflect.Value, at place) (err error) {
	if at.steps == len(w.path) {
		return w.arrive(v, at)
	}
	const maxVisitsPerStep = 8 // pointers, interfaces and embedded fields take no step
	if w.visits++; w.visits > maxDepth+maxVisitsPerStep*len(w.path) {
		return fmt.Errorf("mirror: %v holds itself without end", v.Type())
	}
	switch t := at.Type; {
	case t.OptionErr != nil:
		return model.Mistake(t.OptionErr)
	case t.Kind == model.Value:
		return w.inValue(v, at)
	case isOptional(t):
		if held, ok := w.open(v, at); ok {
			return w.walk(held, at.down(t.Elem(), 0))
		}
		return w.null(at)
	case t.Kind == model.Interface:
		return w.inInterface(v, at)
	case isScalar(t):
		return w.mismatch(at, t.GoType.String())
	case t.Kind == model.Wrapper:
		at.coerces = at.coerces || t.Coerce
		return w.walk(fieldOf(v, 0), at.down(t.Elem(), 0))
	case t.Kind == model.Object || t.Kind == model.Tuple:
		return w.inStruct(v, at)
	case t.Kind == model.Map:
		err = w.inMap(v, at)
	default:
		err = w.inList(v, at)
	}
	if err != nil || !w.writes {
		return err
	}
	return w.checkCollection(v, at)
}

func (w *walker) arrive(v reflect.Value, at place) error {
	if !w.writes {
		w.found = v.Interface()
		return nil
	}
	decoded, err := w.decodeText(at)
	if err == nil {
		w.assign(v, decoded)
	}
	return err
}

// open returns what a pointer or an Optional holds. Set fills an empty one first.
func (w *walker) open(v reflect.Value, at place) (held reflect.Value, ok bool) {
	if _, ok := content(v, at.Type); !ok && w.writes {
		w.assign(v, holding(w.withDefaults(at.down(at.Elem(), 0)), at.Type))
	}
	return content(v, at.Type)
}

func (w *walker) inInterface(v reflect.Value, at place) error {
	held := v.Elem()
	switch {
	case !v.IsNil():
	case !w.writes || v.NumMethod() > 0:
		return w.null(at)
	case w.path[at.steps].IsIndex:
		held = reflect.ValueOf([]any{})
	default:
		held = reflect.ValueOf(map[string]any{})
	}
	held, at.oneOrMany = mem.AddressableCopy(held), false
	err := w.walk(held, at.down(at.For(held.Type()), 0))
	if err == nil && w.writes {
		w.assign(v, held)
	}
	return err
}

// inValue leaves the rest of the path to a codable.Value.
func (w *walker) inValue(v reflect.Value, at place) error {
	whole, rest := *asValue(v), w.path[at.steps:]
	result := whole.Get(rest)
	if w.writes {
		leaf, err := w.decodeText(at.down(at.For(reflect.TypeOf(whole)), len(rest)))
		if err != nil {
			return err
		}
		result = whole.Set(*asValue(leaf), rest)
	}
	switch faults := codable.Errors(result.Err()); {
	case len(faults) > 0:
		// The fault has the path and position that the Value had in its own document.
		fault := *faults[0]
		fault.Position, fault.Record = codable.Position{}, 0
		return w.fault(at.steps+max(len(fault.Path)-len(whole.CodingPath()), 0), fault)
	case result.Err() != nil:
		return result.Err()
	case w.writes:
		w.assign(v, reflect.ValueOf(result).Convert(v.Type()))
	default:
		w.found = result
	}
	return nil
}

func (w *walker) inList(v reflect.Value, at place) error {
	step, inside := w.path[at.steps], at.down(at.Elem(), 1)
	switch {
	case !step.IsIndex:
		return w.mismatch(at, "array")
	case step.Index == v.Len() && w.writes && at.Kind == model.Slice:
		// Spare capacity may belong to another slice, so it is cut off first.
		w.assign(v, reflect.Append(v.Slice3(0, v.Len(), v.Len()), w.withDefaults(inside)))
	case step.Index >= v.Len():
		return w.pastEnd(at, v.Len())
	}
	return w.walk(v.Index(step.Index), inside)
}

func (w *walker) inMap(v reflect.Value, at place) error {
	// In codes[404] the index is a key.
	if zero := reflect.Zero(v.Type().Key()); w.path[at.steps].IsIndex && !zero.CanInt() && !zero.CanUint() {
		return w.mismatch(at, "object")
	}
	key, err := w.decodeKey(at)
	if err != nil {
		return err
	}
	var element reflect.Value
	old, inside := v.MapIndex(key), at.down(at.Elem(), 1)
	switch {
	case old.IsValid():
		element = mem.AddressableCopy(old)
	case w.writes:
		element = w.withDefaults(inside)
	default:
		var labels []string
		for _, child := range (reflector{Scope: model.Scope{Call: &w.config.Call, Set: at.Set}, masksKeys: true}).reflectMap(v).Children {
			labels = append(labels, child.Label)
		}
		return w.fault(inside.steps, codable.DecodingError{Kind: codable.ErrKeyNotFound, Suggestion: w.closest(at, labels)})
	}
	if err := w.walk(element, inside); err != nil || !w.writes {
		return err
	}
	if v.IsNil() {
		w.assign(v, reflect.MakeMap(v.Type()))
	}
	w.changes.SaveKey(v, key)
	v.SetMapIndex(key, element)
	return nil
}

// checkCollection tests a list or map in which an element has changed. It may be
// too short so far, as its elements are set one by one.
func (w *walker) checkCollection(v reflect.Value, at place) error {
	if breach := check.Compile(at.Type).WithoutLowerLimits().Breach(&w.config.Call, addressOf(v)); breach != nil {
		return w.fault(at.steps, *breach)
	}
	return nil
}
