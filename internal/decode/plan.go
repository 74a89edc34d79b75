package decode

import (
	"io/fs"
	"reflect"
	"sync"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// A decodeFunc reads node n into the value at p. It reports faults to s.
type decodeFunc func(s *State, n int, p mem.Ptr)

// A plan is a shape compiled into functions. It is compiled once, and does not
// depend on a call's options.
type plan struct {
	// The first decoder is the usual one. The second looks at the call's options
	// for a function or union first. See decoderOf.
	decoders  [2]decodeFunc
	filterBit uint8
	fastPath  fastPath

	*shape.Shape
	memory mem.Type

	// byMethods is the type's own decoding: by its methods, and without any by its
	// structure. byStructure ignores the methods.
	byMethods, byStructure decodeFunc

	elem   *plan       // of Shape.Elem
	inner  *plan       // of Shape.Inner
	fields *structPlan // of a struct
	keys   *plan       // of a map

	constraints check.Constraints

	// These repeat the results of Shape's methods, for the loops.
	takesNull, canBeNil, exposesAddress, hasHookMethods, mayRunOwnHooks, hasNonNullElements bool

	tagChecks lazyBool // see hasTagChecks

	checks  [2]checkState // by way
	scratch mem.Scratch
}

// A way says whether a type's methods count when it is decoded.
type way uint8

const (
	byOwnCoding way = iota
	ignoringMethods
)

// decoderOf returns the function that decodes with pl in this call.
//
// A bit of the filter chooses between the plan's two decoders, so a type that no
// option overrides pays one shift, and no branch or search. The mask with 63
// saves the compiler's check for a shift that is too large.
func (s *State) decoderOf(pl *plan) decodeFunc {
	return pl.decoders[s.overrideFilter>>(pl.filterBit&63)&1]
}

func (s *State) decode(pl *plan, n int, p mem.Ptr) { s.decoderOf(pl)(s, n, p) }

// A planSet has the plans for the shapes of one shape.Set.
type planSet struct {
	shapes *shape.Set
	// byType has finished plans without a tag's options, for reading without a lock.
	byType mem.Map[plan]
	// neutral is the configuration without options.
	neutral options.Config

	// Compiling runs none of the user's code, so it may hold the lock.
	mu         sync.Mutex
	plans      map[*shape.Shape]*plan
	structs    map[*shape.Struct]*structPlan
	fieldCount uint // of all the structs, with one more for each
}

var planSets mem.Map[planSet]

func plansFor(shapes *shape.Set) *planSet {
	if set := planSets.Load(mem.Of(shapes)); set != nil {
		return set
	}
	return planSets.Store(mem.Of(shapes), &planSet{
		shapes: shapes, neutral: options.Default(shapes.Rules),
		plans: map[*shape.Shape]*plan{}, structs: map[*shape.Struct]*structPlan{},
	})
}

// forValue returns the plan for the type of v, which is not nil.
func (ps *planSet) forValue(v any) *plan {
	id, _ := mem.Unpack(v)
	if pl := ps.byType.Load(id.Key()); pl != nil {
		return pl
	}
	return ps.byType.Store(id.Key(), ps.forShape(ps.shapes.Of(reflect.TypeOf(v))))
}

// forPointee returns the plan of what v points to, or nil if v is no pointer or is nil.
func (ps *planSet) forPointee(v any) (*plan, mem.Ptr) {
	if _, p := mem.Unpack(v); p != nil {
		if pl := ps.forValue(v); pl.Type.Kind() == reflect.Pointer {
			return pl.elem, p
		}
	}
	return nil, nil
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
	pl := &plan{
		Shape: sh, memory: mem.TypeOf(sh.Type), fastPath: fastPathOf(sh),
		takesNull: sh.TakesNull(), canBeNil: sh.CanBeNil(), exposesAddress: sh.ExposesAddress(),
		hasNonNullElements: sh.HasNonNullElements(),
	}
	ps.plans[sh] = pl
	pl.elem = ps.compile(sh.Elem)
	switch {
	case sh.OptionErr != nil:
		pl.decodeOnlyBy(mistaken(sh.OptionErr))
	case sh.Inner != nil:
		pl.inner = ps.compile(sh.Inner)
		pl.decodeOnlyBy(pl.wrapInner())
	default:
		pl.byStructure = ps.compileStructure(pl)
		if sh.TextForm != nil {
			pl.byStructure = pl.withTextForm(pl.byStructure)
		}
		pl.byMethods, pl.mayRunOwnHooks = pl.chooseMethod(), mayRunOwnHooks(sh)
		if pl.DecodesItself() && !sh.Methods.Has(shape.DecodeFrom) {
			pl.byMethods = pl.withTagChecks(pl.byMethods)
		}
		pl.hasHookMethods = check.HasHookMethods(sh)
		pl.filterBit, pl.decoders = options.FilterBit(sh.Type), [2]decodeFunc{pl.byMethods, pl.decodeAndValidate}
		if sh.Methods.Has(shape.CodingOptions) {
			pl.decoders = [2]decodeFunc{pl.decodeWithOwnOptions, pl.decodeWithOwnOptions}
		} else if pl.hasHookMethods || pl.DecodesItself() && pl.hasTagChecks() {
			pl.decoders[0] = pl.decodeAndValidate
		}
	}
	return pl
}

// decodeOnlyBy gives pl a decoder that no option overrides.
func (pl *plan) decodeOnlyBy(decode decodeFunc) {
	pl.decoders, pl.byMethods, pl.byStructure = [2]decodeFunc{decode, decode}, decode, decode
}

func (ps *planSet) compileStructure(pl *plan) decodeFunc {
	switch pl.Kind {
	case shape.Bool:
		return decodeBool
	case shape.String:
		return decodeString
	case shape.Int, shape.Uint:
		if pl.Type == reflect.TypeFor[fs.FileMode]() {
			return fileModeDecoder()
		}
		return integerDecoder(pl.Type.Kind())
	case shape.Float:
		return floatDecoder(pl.Type.Bits(), pl.FloatFormat)
	case shape.Number:
		return decodeNumber
	case shape.BigInt:
		return decodeBigInt
	case shape.BigFloat:
		return decodeBigFloat
	case shape.BigRat:
		return decodeBigRat
	case shape.Time:
		return timeDecoder(pl.TimeFormat)
	case shape.Duration:
		return pl.decodeDuration
	case shape.URL:
		return decodeURL
	case shape.Value:
		return decodeValue
	case shape.Pointer:
		return pl.pointerDecoder()
	case shape.Optional:
		return pl.optionalDecoder()
	case shape.Wrapper:
		return ps.wrapperDecoder(pl)
	case shape.Slice, shape.Array:
		if ps.shapes.Rules.DropsNullElements && pl.Kind == shape.Slice && !pl.Elem.TakesNull() {
			return pl.withoutNullElements(pl.listDecoder())
		}
		return pl.listDecoder()
	case shape.Map:
		pl.keys = ps.compile(pl.Key.Shape)
		return pl.mapDecoder()
	case shape.Interface:
		return pl.interfaceDecoder()
	}
	if pl.StructureErr != nil {
		return mistaken(pl.StructureErr)
	}
	if ps.shapes.Rules.MakesInlinePointers {
		return pl.withInlinePointers(ps.structDecoder(pl))
	}
	return ps.structDecoder(pl)
}

// mistaken returns the decoder of a type that is declared wrongly.
func mistaken(err error) decodeFunc {
	return func(s *State, _ int, _ mem.Ptr) { s.abort(shape.Mistake(err)) }
}

// reusesScratch reports whether a temporary value of pl may come from a pool. It
// may not if the user's code or the undo log could see its address and keep it.
func (s *State) reusesScratch(pl *plan) bool {
	return !s.HasFuncs && !pl.exposesAddress && s.undoLog == nil
}
