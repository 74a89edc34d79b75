package codable

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

type (
	// A decodeFunc reads node n into the value at p. It reports faults to s.
	decodeFunc func(s *decoding, n int, p mem.Ptr)
	// An encodeFunc writes the value at p.
	encodeFunc func(e *encoding, p mem.Ptr) error
)

// A coder is one way to read and write a type.
type coder struct {
	decode decodeFunc
	encode encodeFunc
}

// A plan is all that the engine knows of a type in one style. It is compiled
// once, and does not depend on a call's options.
type plan struct {
	// The first of each pair is the type's own coding, and the second looks for
	// an override. See overrides.routes.
	decoders [2]decodeFunc
	encoders [2]encodeFunc
	route    uint8
	leaf     leaf

	mem.Type
	derived       coder // from the type's structure, without its methods
	decodesItself bool
	readsJSON     bool // by UnmarshalJSON
	hasMethods    bool // that read or write it
	takesNull     bool // a null is a value of the type
	recordsAbsent bool // it is an Optional

	pointee  *plan       // of a pointer
	parts    []*plan     // what derived decodes, other than fields
	fields   *structPlan // of a struct
	entries  *mapPlan    // of a map
	presence uintptr     // the offset of an Optional's

	flaw    error               // why derived cannot decode
	samples []*storage.Document // values in a tag, which parts[0] must take

	checks  [2]checkState // of the type's own decoding, and of derived
	private func() bool   // see borrow
	spare   sync.Pool
}

func (pl *plan) decoderIn(s *decoding) decodeFunc { return pl.decoders[s.routes>>(pl.route&63)&1] }
func (pl *plan) encoderIn(e *encoding) encodeFunc { return pl.encoders[e.routes>>(pl.route&63)&1] }

func (s *decoding) decode(pl *plan, n int, p mem.Ptr) {
	pl.decoders[s.routes>>(pl.route&63)&1](s, n, p)
}

func (e *encoding) encode(pl *plan, p mem.Ptr) error {
	return pl.encoders[e.routes>>(pl.route&63)&1](e, p)
}

// A planSet is the plans for one backend's struct tag.
type planSet struct {
	tag    string
	byType mem.TypeMap[plan] // the finished ones without a style

	// neutral is the configuration without options.
	neutral *config

	mu  sync.Mutex // held while compiling
	all map[planKey]*plan
}

type planKey struct {
	typ   reflect.Type
	style fields.Style
}

var planSets sync.Map // tag to *planSet

func plansFor(tag string) *planSet {
	set, ok := planSets.Load(tag)
	if !ok {
		ps := &planSet{tag: tag, all: map[planKey]*plan{}}
		ps.neutral = &config{Settings: storage.DefaultSettings(), tolerance: keys.AnySpelling, plans: ps}
		set, _ = planSets.LoadOrStore(tag, ps)
	}
	return set.(*planSet)
}

// of returns the plan for the type of v, which is not nil.
func (ps *planSet) of(v any) *plan {
	id, _ := mem.Unpack(v)
	pl := ps.byType.Load(id)
	if pl == nil {
		pl = ps.styled(reflect.TypeOf(v), fields.Style{})
		ps.byType.Store(id, pl)
	}
	return pl
}

func (ps *planSet) styled(t reflect.Type, style fields.Style) *plan {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.compile(t, style)
}

// compile runs none of the user's code, so it may hold the lock. For a
// recursive type it can return a plan that is not finished, so the functions of
// other plans are to be looked up only when they are run.
func (ps *planSet) compile(t reflect.Type, style fields.Style) *plan {
	key := planKey{t, style}
	if pl := ps.all[key]; pl != nil {
		return pl
	}
	pl := &plan{Type: mem.TypeOf(t), route: routeOf(t)}
	pl.decoders[1], pl.encoders[1] = pl.decodeOverridden, pl.encodeOverridden
	pl.private = sync.OnceValue(pl.isPrivate)
	pl.recordsAbsent = fields.IsOptional(t)
	pl.takesNull = pl.recordsAbsent || t == valueType || canBeNil(t)
	methods := methodsOf(t)
	pl.hasMethods, pl.decodesItself = methods != (methodSet{}), methods.decodes()
	ps.all[key] = pl

	if !holdsOthers(pl) {
		style.Quoted = style.Quoted && isQuotable(pl)
	}
	if wrapper, ok := ps.wrap(pl, style); ok {
		pl.route, pl.decodesItself, pl.derived = 0, false, wrapper
		pl.decoders[0], pl.encoders[0] = wrapper.decode, wrapper.encode
		return pl
	}
	pl.leaf, pl.readsJSON = leafOf(pl), methods.unmarshalJSON && !methods.decodeFrom
	pl.derived = ps.derive(pl, style)
	own := methods.coder(pl)
	pl.decoders[0], pl.encoders[0] = own.decode, own.encode
	return pl
}

// derive works a type's coding out from its structure.
func (ps *planSet) derive(pl *plan, style fields.Style) coder {
	t := pl.Type.Type
	if c, ok := builtinCoder(pl, style.Format); ok {
		return c
	}
	if embedded, ok := fields.Sole(t, ps.tag); ok {
		return ps.soleCoder(pl, embedded, style)
	}
	switch {
	case pl.recordsAbsent:
		return ps.optionalCoder(pl, style)
	case t.Kind() == reflect.Pointer:
		return ps.pointerCoder(pl, style)
	case t.Kind() == reflect.Slice:
		return ps.sliceCoder(pl, style)
	case t.Kind() == reflect.Array:
		return ps.arrayCoder(pl, style)
	case t.Kind() == reflect.Map:
		return ps.mapCoder(pl, style)
	case style.Format != "":
		return pl.flawed(fmt.Errorf("format is for times, durations, bytes and floats, not for %v", t))
	case t.Kind() == reflect.Struct:
		return ps.structCoder(pl)
	case t.Kind() == reflect.Interface:
		return interfaceCoder(pl)
	}
	if c, ok := scalarCoder(t.Kind()); ok {
		return c
	}
	return pl.unsupported(fmt.Errorf("%v cannot be decoded or encoded", t))
}

// part compiles a plan that pl's own is made of.
func (ps *planSet) part(pl *plan, t reflect.Type, style fields.Style) *plan {
	part := ps.compile(t, style)
	pl.parts = append(pl.parts, part)
	return part
}

// flawed returns the coder of a type that is declared wrongly.
func (pl *plan) flawed(flaw error) coder {
	pl.flaw, pl.leaf = flaw, noLeaf
	return coder{
		func(s *decoding, _ int, _ mem.Ptr) { s.abort(mistake(flaw)) },
		func(e *encoding, _ mem.Ptr) error { return e.abort(mistake(flaw)) },
	}
}

// unsupported returns the coder of a type that no format holds.
func (pl *plan) unsupported(flaw error) coder {
	c := pl.flawed(flaw)
	c.encode = func(*encoding, mem.Ptr) error { return storage.Unsupported("%v", flaw) }
	return c
}

func canBeNil(t reflect.Type) bool {
	k := t.Kind()
	return k == reflect.Pointer || k == reflect.Interface || k == reflect.Slice || k == reflect.Map
}

// isNil reports whether the value at p is a nil pointer, interface, slice or
// map. The first word of each tells.
func (pl *plan) isNil(p mem.Ptr) bool { return canBeNil(pl.Type.Type) && *mem.At[mem.Ptr](p) == nil }
