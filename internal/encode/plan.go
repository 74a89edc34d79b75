package encode

import (
	"reflect"
	"sync"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// An encodeFunc writes the value at p.
type encodeFunc func(e *State, p mem.Ptr) error

// A plan is a shape compiled into functions. It is compiled once, and does not
// depend on a call's options.
type plan struct {
	// The first encoder is the usual one. The second looks at the call's options
	// for a function or union first. See encoderOf.
	encoders [2]encodeFunc
	// memberEncoders are the same two, for a value with a prepared key. See prepared.go.
	memberEncoders [2]memberFunc
	filterBit      uint8
	fastPath       fastPath

	*shape.Shape
	memory mem.Type

	// byMethods is the type's own encoding: by its methods, and without any by its
	// structure. byStructure ignores the methods.
	byMethods, byStructure encodeFunc

	elem   *plan       // of Shape.Elem
	fields *structPlan // of a struct
	keys   *plan       // of a map

	// These repeat the results of Shape's methods, for the loops.
	canBeNil, takesNull, exposesAddress bool
	presenceOffset                      uintptr

	scratch     mem.Scratch
	listScratch mem.ListScratch
	usualKeys   usualKeys // of an EncodeTo method
}

// encoderOf returns the function that encodes with pl in this call. A bit of the
// filter chooses between the plan's two encoders, so a type that no option
// overrides pays one shift, and no branch or search.
func (e *State) encoderOf(pl *plan) encodeFunc {
	return pl.encoders[e.overrideFilter>>(pl.filterBit&63)&1]
}

func (e *State) encode(pl *plan, p mem.Ptr) error { return e.encoderOf(pl)(e, p) }

func (pl *plan) isNil(p mem.Ptr) bool { return pl.canBeNil && mem.IsNil(p) }

// isAbsent reports whether the value at p is an Optional that is to be left out.
func (pl *plan) isAbsent(p mem.Ptr) bool {
	return pl.Kind == shape.Optional && pl.presenceAt(p) == shape.Absent
}

func (pl *plan) presenceAt(p mem.Ptr) shape.Presence {
	return *mem.At[shape.Presence](mem.Add(p, pl.presenceOffset))
}

// A planSet has the plans for the shapes of one shape.Set.
type planSet struct {
	shapes *shape.Set
	// byType has finished plans without a tag's options, for reading without a lock.
	byType mem.Map[plan]

	// Compiling runs none of the user's code, so it may hold the lock.
	mu      sync.Mutex
	plans   map[*shape.Shape]*plan
	structs map[*shape.Struct]*structPlan
}

var planSets mem.Map[planSet]

func plansFor(shapes *shape.Set) *planSet {
	if set := planSets.Load(mem.Of(shapes)); set != nil {
		return set
	}
	return planSets.Store(mem.Of(shapes), &planSet{shapes: shapes, plans: map[*shape.Shape]*plan{}, structs: map[*shape.Struct]*structPlan{}})
}

// forValue returns the plan for the type of v, which is not nil.
func (ps *planSet) forValue(v any) *plan {
	id, _ := mem.Unpack(v)
	if pl := ps.byType.Load(id.Key()); pl != nil {
		return pl
	}
	return ps.byType.Store(id.Key(), ps.forShape(ps.shapes.Of(reflect.TypeOf(v))))
}

func (ps *planSet) forShape(sh *shape.Shape) *plan {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.compile(sh)
}

// compile can return an unfinished plan for a recursive type. So a plan must look
// up the functions of other plans when it runs, not while it is compiled.
func (ps *planSet) compile(sh *shape.Shape) *plan {
	if pl := ps.plans[sh]; pl != nil || sh == nil {
		return pl
	}
	if sh.Inner != nil && !changesOutput(sh) { // it has only constraints, which encoding does not check
		return ps.compile(sh.Inner)
	}
	pl := &plan{
		Shape: sh, memory: mem.TypeOf(sh.Type), fastPath: fastPathOf(sh),
		canBeNil: sh.CanBeNil(), takesNull: sh.TakesNull(), exposesAddress: sh.ExposesAddress(),
	}
	pl.memberEncoders = [2]memberFunc{memberEncoderFor(pl.fastPath), anyMember}
	ps.plans[sh] = pl
	pl.elem = ps.compileElement(sh)
	switch {
	case sh.OptionErr != nil:
		pl.encodeOnlyBy(mistaken(sh.OptionErr))
	case sh.Inner != nil:
		pl.encodeOnlyBy(pl.wrapInner(ps.compile(sh.Inner)))
	default:
		pl.byStructure = ps.compileStructure(pl)
		pl.byMethods = ps.guardMethods(pl, ps.guardOpaque(pl, pl.chooseMethod()))
		pl.filterBit, pl.encoders = options.FilterBit(sh.Type), [2]encodeFunc{pl.byMethods, pl.encodeOverridden}
		if sh.Methods.Has(shape.CodingOptions) {
			pl.encoders = [2]encodeFunc{pl.encodeWithOwnOptions, pl.encodeWithOwnOptions}
		}
	}
	return pl
}

// encodeOnlyBy gives pl an encoder that no option overrides.
func (pl *plan) encodeOnlyBy(encode encodeFunc) {
	pl.encoders[0], pl.byMethods, pl.byStructure = encode, encode, encode
}

func (ps *planSet) compileStructure(pl *plan) encodeFunc {
	if form := pl.TextForm; form != nil && form.Format != nil {
		return func(e *State, p mem.Ptr) error { return e.string(form.Format(p)) }
	}
	switch pl.Kind {
	case shape.Bool:
		return encodeBool
	case shape.String:
		return encodeString
	case shape.Int:
		return signedEncoders[pl.Type.Size()]
	case shape.Uint:
		return unsignedEncoders[pl.Type.Size()]
	case shape.Float:
		return floatEncoder(pl.Type.Bits(), pl.FloatFormat)
	case shape.Number:
		return encodeNumber
	case shape.BigInt:
		return encodeBigInt
	case shape.BigFloat:
		return encodeBigFloat
	case shape.BigRat:
		return encodeBigRat
	case shape.Time:
		return pl.encodeTime
	case shape.Duration:
		return pl.encodeDuration
	case shape.URL:
		if ps.shapes.Rules.RedactsSecrets {
			return encodeRedactedURL
		}
		return encodeURL
	case shape.Value:
		return encodeValue
	case shape.Pointer:
		return pl.encodePointer
	case shape.Optional:
		pl.presenceOffset = pl.PresenceOffset()
		return pl.encodeOptional
	case shape.Wrapper:
		if pl.Keyed != nil {
			pl.fields = ps.compileStruct(pl.Keyed) // for an EncodeFunc that uses KeyedBy
		}
		elem := pl.elem
		if pl.Coerce {
			elem = notingCoercion(elem)
		}
		return func(e *State, p mem.Ptr) error { return e.encode(elem, p) }
	case shape.Slice, shape.Array:
		return pl.listEncoder()
	case shape.Map:
		pl.keys = ps.compile(pl.Key.Shape)
		return pl.mapEncoder()
	case shape.Interface:
		return pl.interfaceEncoder()
	case shape.Unsupported:
		return unsupported(pl.StructureErr)
	}
	if pl.StructureErr != nil {
		return mistaken(pl.StructureErr)
	}
	return ps.structEncoder(pl)
}

// mistaken returns the encoder of a type that is declared wrongly.
func mistaken(err error) encodeFunc {
	return func(e *State, _ mem.Ptr) error { return e.abort(shape.Mistake(err)) }
}

// unsupported returns the encoder of a type that no format holds.
func unsupported(err error) encodeFunc {
	return func(*State, mem.Ptr) error { return storage.Unsupported("%v", err) }
}
