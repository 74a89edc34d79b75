// Package validate runs the checks of decoding on a value that was built in Go.
package validate

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// Value returns the faults of v, or the mistake in its declarations.
func Value(c *model.Config, v any) error {
	if err := c.Err(); err != nil || v == nil {
		return err
	}
	w := walker{Call: &c.Call, visited: map[reference]bool{}}
	w.copyOf(c.Scope().Of(reflect.TypeOf(v), model.Decoding), reflect.ValueOf(v))
	return c.AllWorded(withoutSecrets(c.Scope(), v, w.result()))
}

// withoutSecrets filters the faults of v. Its encoding tells which texts are secret.
func withoutSecrets(c model.Scope, v any, err error) error {
	if err == nil {
		return nil
	}
	filter := secret.NewValueFilter(c.Set, v, 0)
	if filter == nil {
		return err
	}
	value := mem.AddressableCopy(reflect.ValueOf(v))
	if doc, err := encode.Document(c.Call, c.Of(value.Type(), model.Encoding), value.Addr().UnsafePointer()); err == nil && !c.Rules.RedactsSecrets {
		filter.SetData(doc, 0)
	}
	return filter.Error(err)
}

// Parts is [Value] for all that lies inside the value at p, but not for that value itself.
// It is for a value that another library has decoded, whose input has the paths that isGiven accepts.
func Parts(call *model.Call, t *model.Type, p mem.Ptr, isGiven func(errors.Path) bool) error {
	w := walker{Call: call, visited: map[reference]bool{}, isGiven: isGiven}
	w.parts(t, p)
	return w.result()
}

func (w *walker) result() error {
	switch {
	case w.mistake != nil:
		return model.Mistake(w.mistake)
	case len(w.faults) == 0:
		return nil
	case w.FailFast:
		return w.faults[:1]
	}
	return storage.Capped(w.faults)
}

type walker struct {
	*model.Call
	path errors.Path
	// visited has what the current value lies behind, so that a cycle ends.
	visited map[reference]bool
	// isGiven is nil unless the value was decoded from some input. See Parts.
	isGiven func(errors.Path) bool

	faults  errors.List
	mistake error
	stopped bool
}

type reference struct {
	t       reflect.Type
	address mem.Ptr
}

func (w *walker) report(e *errors.DecodingError) {
	if e.Path == nil {
		e.Path = slices.Clone(w.path)
	}
	w.faults = append(w.faults, e)
	w.stopped = w.stopped || w.FailFast || len(w.faults) > storage.MaxFaults
}

func (w *walker) refuse(mistake error) { w.mistake, w.stopped = cmp.Or(w.mistake, mistake), true }

func (w *walker) copyOf(t *model.Type, v reflect.Value) {
	w.value(t, mem.AddressableCopy(v).Addr().UnsafePointer())
}

// value checks in the decoder's order: the parts, then the hooks, then the constraints.
func (w *walker) value(t *model.Type, p mem.Ptr) {
	if t.OptionErr != nil {
		w.refuse(t.OptionErr)
	}
	if w.stopped || t.ExcusesZeroStruct() && reflect.NewAt(t.GoType, p).Elem().IsZero() {
		return
	}
	before := len(w.faults)
	if t.IsWrapped() {
		w.value(t.Unwrapped(), p)
		w.valueOptions(t, p, len(w.faults) > before)
		return
	}
	isNil := t.CanBeNil() && mem.IsNil(p)
	if !isNil {
		w.parts(t, p)
	}
	if len(w.faults) == before && !w.stopped && (!isNil || t.Kind == model.Slice || t.Kind == model.Map) {
		w.hooks(t, p)
	}
}

func (w *walker) valueOptions(t *model.Type, p mem.Ptr, hasFaults bool) {
	var breach *errors.DecodingError
	switch {
	case w.stopped:
	case !hasFaults:
		breach = cmp.Or(w.enumBreach(t, p), check.Compile(t).Breach(w.Call, p))
	case t.Kind == model.Slice || t.Kind == model.Map:
		breach = check.CountBreach(t, reflect.NewAt(t.GoType, p).Elem().Len())
	}
	if breach != nil {
		w.report(breach)
	}
}

// enumBreach asks the encoder, as an enum is about the value as it is written.
func (w *walker) enumBreach(t *model.Type, p mem.Ptr) *errors.DecodingError {
	if t.Enum == nil {
		return nil
	}
	_, err := encode.Document(w.Call, t, p)
	if e, ok := stderrors.AsType[*errors.EncodingError](err); ok {
		return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: e.Err, Detail: e.Detail}
	}
	return nil
}

func (w *walker) hooks(t *model.Type, p mem.Ptr) {
	if t.Hooks() == nil {
		return
	}
	faults, others := errors.Split(check.RunHooks(w.Call, t, p, func(steps []check.Step, cause error) error {
		return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Path: slices.Concat(w.path, check.PathOf(steps))}
	}))
	for _, other := range others {
		w.report(&errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: other})
	}
	for _, fault := range faults {
		w.report(fault)
	}
}

func (w *walker) parts(t *model.Type, p mem.Ptr) {
	v := reflect.NewAt(t.GoType, p).Elem()
	if t.Kind == model.Pointer || t.Kind == model.Map {
		ref := reference{t.GoType, v.UnsafePointer()}
		if w.visited[ref] {
			return
		}
		w.visited[ref] = true
		defer delete(w.visited, ref)
	}
	switch t.Kind {
	case model.Pointer:
		w.value(t.Elem(), v.UnsafePointer())
	case model.Wrapper:
		w.value(t.Elem(), p)
	case model.Optional:
		if t.Presence(p) == model.Present {
			w.value(t.Elem(), p)
		}
	case model.Interface:
		w.copyOf(t.For(v.Elem().Type()), v.Elem())
	case model.Slice, model.Array:
		for i := 0; i < v.Len() && !t.IsBytes && !w.stopped; i++ {
			w.inside(errors.Path{}.Index(i), func() { w.element(t, v.Index(i).Addr().UnsafePointer()) })
		}
	case model.Map:
		w.entries(t, v)
	case model.Object, model.Tuple:
		w.fields(t, p)
	}
}

func (w *walker) element(collection *model.Type, p mem.Ptr) {
	if collection.HasNonNullElements() && isNull(collection.Elem(), p) {
		w.report(check.NullBreach())
	} else {
		w.value(collection.Elem(), p)
	}
}

func (w *walker) inside(steps errors.Path, walk func()) {
	depth := len(w.path)
	if w.path = append(w.path, steps...); len(w.path) > w.MaxDepth {
		w.report(&errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrLimit, Detail: fmt.Sprintf("nested deeper than %d levels", w.MaxDepth)})
		w.stopped = true
	} else {
		walk()
	}
	w.path = w.path[:depth]
}

// entries goes in the order of the keys' text, so that faults always come in one order.
func (w *walker) entries(t *model.Type, v reflect.Value) {
	type entry struct {
		name       string
		key, value reflect.Value
	}
	var entries []entry
	key := reflect.New(t.GoType.Key())
	for k, value := range mem.Entries(v) {
		key.Elem().Set(k)
		name, _, err := encode.KeyText(w.Call, t, key.UnsafePointer())
		if err != nil {
			name = fmt.Sprint(k)
		}
		entries = append(entries, entry{name, k, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for _, e := range entries {
		w.inside(errors.Path{{Name: e.name}}, func() {
			before := len(w.faults)
			if key.Elem().Set(e.key); !w.stopped {
				w.hooks(t.Key().Type, key.UnsafePointer())
			}
			if len(w.faults) == before {
				w.element(t, mem.AddressableCopy(e.value).Addr().UnsafePointer())
			}
		})
	}
}

func (w *walker) fields(t *model.Type, p mem.Ptr) {
	if t.Struct() == nil {
		if !t.DecodesItself() || t.TagMistake() != nil {
			w.refuse(t.StructureErr)
		}
		return
	}
	fields := t.Struct()
	if !t.HasCodingMethods() && t.Coder == model.ByStructure {
		if err := fields.Keys.Err; err != nil {
			w.refuse(err)
		}
	} else {
		var err error
		if fields, err = t.CheckedFields(); err != nil {
			w.refuse(err)
			return
		}
	}
	hasFault := make([]bool, len(fields.Fields))
	for i := range fields.Fields {
		f, before := &fields.Fields[i], len(w.faults)
		if err := f.Type.OptionErrWithin(); err != nil {
			w.refuse(f.Mistake(err))
		}
		field := f.Find(p)
		if field == nil || w.stopped {
			continue
		}
		w.inside(f.Steps, func() {
			switch {
			case w.isAbsent(f, field):
			case f.NonNull && isNull(f.Type, field), f.ChecksAbsent && f.Required && f.Type.CanBeAbsent() && f.Type.Presence(field) == model.Absent:
				w.report(check.NullBreach())
			default:
				w.value(f.Type, field)
			}
		})
		hasFault[i] = len(w.faults) > before
	}
	if t.Relations() != nil {
		check.Relations(t, p, func(r *model.Relation, breach *errors.DecodingError) {
			if !w.stopped && !hasFault[r.Field] {
				w.inside(t.Struct().Fields[r.Field].Steps, func() { w.report(breach) })
			}
		})
	}
}

// isAbsent reports whether the field at the current path counts as left out. A Go
// value cannot lack a key, so in an optional field the zero value stands for that. With
// a default it does not, since it is written, and must then be read back.
func (w *walker) isAbsent(f *model.Field, p mem.Ptr) bool {
	v := reflect.NewAt(f.Type.GoType, p).Elem()
	switch {
	case !f.IsOptional, f.ChecksAbsent:
		return false
	case w.isGiven != nil:
		return v.IsZero() && !w.isGiven(w.path)
	case f.HasDefault || f.HoldsDefaults:
		return f.Type.Kind == model.Optional && v.IsZero()
	}
	isEmpty := (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0 && !f.Value.HasValidatorTag()
	return v.IsZero() || isEmpty && f.Omit&model.OmitIfEmpty != 0
}

// isNull reports whether the value would be written as null.
func isNull(t *model.Type, p mem.Ptr) bool {
	switch t.Kind {
	case model.Optional:
		return t.Presence(p) == model.Null
	case model.Value:
		v := mem.At[model.Datum](p)
		return tree.Node{Doc: v.Doc, N: v.Node}.Kind() <= storage.KindNull
	}
	return t.CanBeNil() && mem.IsNil(p)
}
