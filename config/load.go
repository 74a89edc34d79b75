package config

import (
	stderrors "errors"
	"os"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Load merges the sources, of which a later one wins, and decodes the result. On failure
// it returns the zero T and all the faults of all sources; [Report] prints those for a
// person. An error in which [codable.Errors] finds no fault is a mistake in the type or
// in an option.
func Load[T any](sources ...Source) (T, error) {
	var v, zero T
	if err := newLoader(reflect.TypeFor[T](), sources).load(&v); err != nil {
		return zero, err
	}
	return v, nil
}

// A loader is one call of Load. It reads each source into a layer, merges the layers
// into a tree, decodes that, and traces each fault back to its layer.
type loader struct {
	goType  reflect.Type
	sources []Source

	// These are set by the Sources that are options.
	options  []codable.Option
	defaults []any
	environ  []envvars.Variable
	expands  bool

	// view is that of the merged tree.
	view
	layers   []*layer
	expander *expander
	// initial is the last of the defaults, or is not valid.
	initial reflect.Value
	// flagOf has the flags that the program has for settings, by path.
	flagOf map[string]string
	// readings has every file that was asked for.
	readings   []reading
	isWatching bool
	// budget is for all layers, their merged tree and the result.
	budget storage.Budget
	tree
	// mistake is the programmer's, and ends the call.
	mistake          error
	faults, warnings []finding
	// moreWarnings counts those that decoding did not deliver.
	moreWarnings int
}

func newLoader(t reflect.Type, sources []Source) *loader {
	l := &loader{goType: t, sources: sources, environ: envvars.FromEnviron(os.Environ()), flagOf: map[string]string{}}
	preferredTag := ""
	var formats []model.FormatMethods
	for _, s := range sources {
		if s.configure != nil {
			s.configure(l)
		}
		if s.backend != nil {
			formats = append(formats, methodsOf(s.backend))
		}
		// With the keys of the first file, a single file means what it does to its own backend.
		if s.backend != nil && s.backend.Name() != "env" && preferredTag == "" {
			preferredTag = configOf(codable.New(s.backend)).Rules.Tag
		}
	}
	l.view = mergedView(t, preferredTag, withYAML(formats...), l.options)
	l.budget = l.config.Budget(0)
	return l
}

// check returns the first mistake in the options or in the type's declarations.
func (v view) check(t reflect.Type) error {
	if err := v.config.Err(); err != nil {
		return err
	}
	return decode.Check(&v.config.Call, v.config.Scope().Of(t, model.Decoding))
}

func (l *loader) newLayer(kind layerKind, name string, backend codable.Backend) *layer {
	opts := []codable.Option{codable.BackendOption(storage.ConfigLayer{})}
	return &layer{
		kind: kind, name: name, methods: methodsOf(backend), budget: &l.budget,
		view: newView(l.goType, backend, append(opts, l.options...), nil),
	}
}

func (l *loader) add(y *layer) *layer {
	y.index, y.budget, l.layers = len(l.layers), &l.budget, append(l.layers, y)
	return y
}

func (l *loader) load(dst any) error {
	if err := l.readAndDecode(dst); err != nil {
		return err
	}
	return l.result()
}

// readAndDecode records the faults and warnings. Its error is one that ends the call, such as a programmer's mistake.
func (l *loader) readAndDecode(dst any) error {
	if err := l.check(l.goType); err != nil {
		return err
	}
	if l.expands {
		l.expander = l.newExpander()
	}
	for _, v := range l.defaults {
		l.readDefaults(v)
	}
	for _, s := range l.sources {
		if s.read != nil {
			s.read(l)
		}
	}
	if l.mistake != nil {
		return l.mistake
	}
	l.root, l.byWord, l.lastFit = l.NewRoot(), map[wordIn]*node{}, map[*node]*model.Case{}
	for _, y := range l.layers {
		if y.doc != nil {
			(&merger{loader: l, layer: y, earlierKeys: map[*node]map[string][]string{}}).mergeLayer()
		}
		if l.budget.Left() < 0 {
			return l.tooLarge(y.name)
		}
	}
	if !isSet(l.root) {
		become(l.root, origin{}, storage.KindObject, l.shape)
	}
	return l.decode(dst)
}

func (l *loader) tooLarge(source string) error {
	return errors.List{{Kind: errors.ErrDataCorrupted, Err: errors.ErrLimit, Detail: l.budget.Exceeded(), Source: source}}
}

// A loaderRef is how the options of decoding reach the loader. A Value in the result keeps
// those options, so the reference is cleared afterwards, or it would keep all the layers alive.
type loaderRef struct {
	*loader
	warnings errors.List
}

func (r *loaderRef) warn(w *errors.DecodingError) {
	if r.loader != nil {
		r.warnings = append(r.warnings, w)
	}
}

// decode decodes the merged tree, and records the faults. It returns any other error.
func (l *loader) decode(dst any) error {
	ref := &loaderRef{loader: l}
	defer func() { *ref = loaderRef{} }()
	fill := func(b *storage.Builder) error {
		ref.warnings, *b.Budget() = nil, l.budget // each round starts with what the layers have left
		return l.writeAll(b)
	}
	for {
		codec := l.codec.With(option(func(c *model.Config) {
			c.CallerHidesSecrets = true // the faults are traced by their paths first
			c.OnWarning = ref.warn
			c.Own = append(slices.Clip(c.Own), ref) // for layeredMethods
			c.SingleIsList = slices.ContainsFunc(l.layers, func(y *layer) bool { return y.doc != nil && y.config.SingleIsList })
		}))
		l.reset(dst)
		faults, others := errors.Split(codec.Load(0, fill, dst))
		if others != nil {
			return stderrors.Join(others...)
		}
		// Only decoding can tell which variables hand-written code does not read. Most are
		// warnings, so the decoding that they have failed is done again without them.
		if !l.dropUnknownVariables(faults) {
			l.traceAll(faults, ref.warnings)
			return nil
		}
		if len(faults) > storage.MaxFaults { // there may be thousands more
			l.reset(dst)
			allWarnings := option(func(c *model.Config) { c.CallerCapsWarnings = true })
			_ = codec.With(codable.WarnUnknownKeys(), allWarnings).Load(0, fill, dst) // the next round finds its faults again
			l.dropUnknownVariables(ref.warnings)
		}
	}
}

// isCause reports whether the library itself, and not a type's code, gave a fault that cause.
func isCause(fault *errors.DecodingError, cause error) bool {
	return fault.Err == cause //nolint:errorlint // a wrapped one is from a type's code
}

func (l *loader) rejectsUnknownKeys() bool { return l.config.UnknownKeys == model.RejectUnknown }
