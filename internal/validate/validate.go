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
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/tree"
	"github.com/gocodable/gocodable/storage"
)

// Value returns the faults of v, or the mistake in its declarations.
func Value(c *options.Config, v any) error {
	if err := c.Err(); err != nil || v == nil {
		return err
	}
	w := walker{config: c, visited: map[reference]bool{}}
	w.dynamic(reflect.ValueOf(v))
	return withoutSecrets(c, v, w.result())
}

// withoutSecrets filters the faults of v. Its encoding tells which texts are secret.
func withoutSecrets(c *options.Config, v any, err error) error {
	if err == nil {
		return nil
	}
	filter := secret.NewValueFilter(c, v, 0)
	if filter == nil {
		return err
	}
	value := mem.AddressableCopy(reflect.ValueOf(v))
	if doc, err := encode.Document(c, c.Shapes.Of(value.Type()), value.Addr().UnsafePointer()); err == nil && !c.Rules.RedactsSecrets {
		filter.SetData(doc, 0)
	}
	return filter.Error(err)
}

// Parts is [Value] for all that lies inside the value at p, but not for that value itself.
// It is for a value that another library has decoded, whose input has the paths that isGiven accepts.
func Parts(c *options.Config, sh *shape.Shape, p mem.Ptr, isGiven func(errors.Path) bool) error {
	w := walker{config: c, visited: map[reference]bool{}, isGiven: isGiven}
	w.parts(sh, p)
	return w.result()
}

func (w *walker) result() error {
	switch {
	case w.mistake != nil:
		return shape.Mistake(w.mistake)
	case len(w.faults) == 0:
		return nil
	case w.config.FailFast:
		return w.faults[:1]
	}
	return decode.Capped(w.faults)
}

type walker struct {
	config      *options.Config
	typeOptions options.TypeOptions
	path        errors.Path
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
	w.stopped = w.stopped || w.config.FailFast || len(w.faults) > decode.MaxFaults
}

func (w *walker) refuse(mistake error) { w.mistake, w.stopped = cmp.Or(w.mistake, mistake), true }

// dynamic checks a copy of v by the shape of its own type.
func (w *walker) dynamic(v reflect.Value) { w.copyOf(w.config.Shapes.Of(v.Type()), v) }

func (w *walker) copyOf(sh *shape.Shape, v reflect.Value) {
	w.value(sh, mem.AddressableCopy(v).Addr().UnsafePointer())
}

// value checks in the decoder's order: the parts, then the hooks, then the constraints.
func (w *walker) value(sh *shape.Shape, p mem.Ptr) {
	if sh.OptionErr != nil {
		w.refuse(sh.OptionErr)
	}
	if w.stopped {
		return
	}
	before := len(w.faults)
	if sh.Inner != nil {
		w.value(sh.Inner, p)
		w.valueOptions(sh, p, len(w.faults) > before)
		return
	}
	if outer := w.config; sh.Methods.Has(shape.CodingOptions) {
		defer func() { w.config = outer }()
		if w.config = w.typeOptions.Within(outer, sh.Type); w.config.Err() != nil {
			w.refuse(w.config.Err())
			return
		}
		sh = w.config.Shapes.With(sh.Type, sh.Options)
	}
	isNil := sh.CanBeNil() && mem.IsNil(p)
	if !isNil {
		w.parts(sh, p)
	}
	if len(w.faults) == before && !w.stopped && (!isNil || sh.Kind == shape.Slice || sh.Kind == shape.Map) {
		w.hooks(sh, p)
	}
}

func (w *walker) valueOptions(sh *shape.Shape, p mem.Ptr, hasFaults bool) {
	var breach *errors.DecodingError
	switch {
	case w.stopped:
	case !hasFaults:
		breach = cmp.Or(w.enumBreach(sh, p), check.Compile(sh).Breach(p))
	case sh.Kind == shape.Slice || sh.Kind == shape.Map:
		breach = check.CountBreach(sh, reflect.NewAt(sh.Type, p).Elem().Len())
	}
	if breach != nil {
		w.report(breach)
	}
}

// enumBreach asks the encoder, as an enum is about the value as it is written.
func (w *walker) enumBreach(sh *shape.Shape, p mem.Ptr) *errors.DecodingError {
	if sh.Enum == nil {
		return nil
	}
	_, err := encode.Document(w.config, sh, p)
	if e, ok := stderrors.AsType[*errors.EncodingError](err); ok {
		return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: e.Err, Detail: e.Detail}
	}
	return nil
}

func (w *walker) hooks(sh *shape.Shape, p mem.Ptr) {
	if !check.HasHooks(w.config, sh) {
		return
	}
	faults, others := errors.Split(check.RunHooks(w.config, sh, p, check.MethodsAndFuncs, func(steps []check.Step, cause error) error {
		return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Path: slices.Concat(w.path, check.PathOf(w.config, steps))}
	}))
	for _, other := range others {
		w.report(&errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: other})
	}
	for _, fault := range faults {
		w.report(fault)
	}
}

func (w *walker) parts(sh *shape.Shape, p mem.Ptr) {
	v := reflect.NewAt(sh.Type, p).Elem()
	if sh.Kind == shape.Pointer || sh.Kind == shape.Map {
		ref := reference{sh.Type, v.UnsafePointer()}
		if w.visited[ref] {
			return
		}
		w.visited[ref] = true
		defer delete(w.visited, ref)
	}
	switch sh.Kind {
	case shape.Pointer:
		w.value(sh.Elem, v.UnsafePointer())
	case shape.Wrapper:
		w.value(sh.Elem, p)
	case shape.Optional:
		if *sh.PresenceAt(p) == shape.Present {
			w.value(sh.Elem, p)
		}
	case shape.Interface:
		w.dynamic(v.Elem())
	case shape.Slice, shape.Array:
		for i := 0; i < v.Len() && !sh.IsBytes && !w.stopped; i++ {
			w.inside(errors.Path{}.Index(i), func() { w.element(sh, v.Index(i).Addr().UnsafePointer()) })
		}
	case shape.Map:
		w.entries(sh, v)
	case shape.Object, shape.Tuple:
		w.fields(sh, p)
	}
}

func (w *walker) element(collection *shape.Shape, p mem.Ptr) {
	if collection.HasNonNullElements() && isNull(collection.Elem, p) {
		w.report(check.NullBreach())
	} else {
		w.value(collection.Elem, p)
	}
}

func (w *walker) inside(steps errors.Path, walk func()) {
	depth := len(w.path)
	if w.path = append(w.path, steps...); len(w.path) > w.config.MaxDepth {
		w.report(&errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrLimit, Detail: fmt.Sprintf("nested deeper than %d levels", w.config.MaxDepth)})
		w.stopped = true
	} else {
		walk()
	}
	w.path = w.path[:depth]
}

// entries goes in the order of the keys' text, so that faults always come in one order.
func (w *walker) entries(sh *shape.Shape, v reflect.Value) {
	type entry struct {
		name       string
		key, value reflect.Value
	}
	var entries []entry
	key := reflect.New(sh.Type.Key())
	for k, value := range v.Seq2() {
		key.Elem().Set(k)
		name, _, err := encode.KeyText(w.config, sh, key.UnsafePointer())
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
				w.hooks(sh.Key.Shape, key.UnsafePointer())
			}
			if len(w.faults) == before {
				w.element(sh, mem.AddressableCopy(e.value).Addr().UnsafePointer())
			}
		})
	}
}

func (w *walker) fields(sh *shape.Shape, p mem.Ptr) {
	if sh.Struct == nil {
		if !sh.DecodesItself() || sh.TagMistake() != nil {
			w.refuse(sh.StructureErr)
		}
		return
	}
	fields := sh.Struct
	if !sh.HasCodingMethods() && w.config.For(sh.Type, options.Decoding) == nil {
		if err := fields.Keys(w.config.Naming).Err; err != nil {
			w.refuse(err)
		}
	} else if fields.TaggedUnexported != nil {
		var err error
		if fields, err = w.config.Shapes.Variant(sh.Type, shape.Variant{Unexported: strings.Join(fields.TaggedUnexported, " ")}); err != nil {
			w.refuse(err)
			return
		}
	}
	for i := range fields.Fields {
		f := &fields.Fields[i]
		if err := f.Shape.OptionErrWithin(); err != nil {
			w.refuse(shape.InField(sh.Type, f.GoName, err))
		}
		field := f.Find(p)
		if field == nil || w.stopped {
			continue
		}
		w.inside(fields.PathTo(i, w.config.Naming), func() {
			switch {
			case w.isAbsent(f, field):
			case f.NonNull && isNull(f.Shape, field):
				w.report(check.NullBreach())
			default:
				w.value(f.Shape, field)
			}
		})
	}
}

// isAbsent reports whether the field at the current path counts as left out. A Go
// value cannot lack a key, so in an optional field the zero value stands for that. With
// a default it does not, since it is written, and must then be read back.
func (w *walker) isAbsent(f *shape.Field, p mem.Ptr) bool {
	v := reflect.NewAt(f.Shape.Type, p).Elem()
	switch {
	case !w.config.IsOptional(f):
		return false
	case w.isGiven != nil:
		return v.IsZero() && !w.isGiven(w.path)
	case f.HasDefault || f.HoldsDefaults:
		return f.Shape.Kind == shape.Optional && v.IsZero()
	}
	isEmpty := (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
	return v.IsZero() || isEmpty && f.Omit&shape.OmitIfEmpty != 0
}

// isNull reports whether the value would be written as null.
func isNull(sh *shape.Shape, p mem.Ptr) bool {
	switch sh.Kind {
	case shape.Optional:
		return *sh.PresenceAt(p) == shape.Null
	case shape.Value:
		v := mem.At[options.Value](p)
		return tree.Node{Doc: v.Doc, N: v.Node}.Kind() <= storage.KindNull
	}
	return sh.CanBeNil() && mem.IsNil(p)
}
