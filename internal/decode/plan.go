package decode

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/onepass"
)

// A decodeFunc reads node n into the value at p. It reports faults to s.
type decodeFunc func(s *State, n int, p mem.Ptr)

// A plan is a model.Type compiled into functions.
type plan struct {
	// The first decoder is the usual one. The second is for a call that must watch every
	// value. See decoderOf.
	decoders [2]decodeFunc
	fastPath fastPath

	*model.Type
	memory mem.Type

	// byCoder is the type's decoding without its hooks. byMethods also leaves out a function
	// or a union from the options, and byStructure the type's methods too.
	byCoder, byMethods, byStructure decodeFunc

	// entersOptions marks a plan that only puts the type's CodingOptions in force. The plan that
	// does the work is compiled when it is first needed, as each way through types with such
	// methods may lead to other options.
	entersOptions bool

	elem     *plan       // of Type.Elem
	inner    *plan       // of Type.Unwrapped, if the type is wrapped
	replaced *plan       // of Type.Replaced, if a function decodes the type
	fields   *structPlan // of a struct
	keys     *plan       // of a map

	constraints check.Constraints

	// These repeat the results of the Type's methods, for the loops.
	takesNull, canBeNil, exposesAddress, hasHooks, hasRelations, refusesNullElements bool
	emptyText                                                                        model.EmptyText

	// isChecked means that a value is judged once it has been decoded.
	isChecked bool
	scratch   mem.Scratch
	// onePassPlan returns the plan by which JSON is first tried for a target of this type, or nil.
	onePassPlan func() *onepass.Plan
	// onePassAlone has that plan if it needs no State, once a call has checked the type's declarations.
	onePassAlone atomic.Pointer[onepass.Plan]
}

// decoderOf returns the function that decodes with pl in this call. An index chooses between the
// plan's two decoders, which costs the usual call no branch.
func (s *State) decoderOf(pl *plan) decodeFunc { return pl.decoders[s.watchesValues&1] }

func (s *State) decode(pl *plan, n int, p mem.Ptr) { s.decoderOf(pl)(s, n, p) }

// entered returns the plan that does the work of pl, under the type's own options.
func (pl *plan) entered() *plan {
	if pl.entersOptions {
		return planOf(pl.Type)
	}
	return pl
}

// core returns the plan that has the type's elements and fields.
func (pl *plan) core() *plan {
	pl = pl.entered()
	return cmp.Or(pl.inner, pl)
}

// planOf returns the plan for t, which is to run while t.Set is in force.
func planOf(t *model.Type) *plan {
	if pl, ok := t.Plan.Load().(*plan); ok {
		return pl
	}
	c := compiler{}
	defer model.Compilation(c).Publish()
	return c.plan(t, t.Set)
}

// A compiler makes the plans of one type and all its parts.
type compiler model.Compilation

// plan returns the plan for t in a value whose options are outer. It can be unfinished, if t is
// recursive. So a plan must look up the functions of other plans when it runs.
func (c compiler) plan(t *model.Type, outer *model.Set) *plan {
	if t == nil {
		return nil
	}
	if t.Set != outer {
		return enteringPlan(t)
	}
	if pl, ok := model.Compilation(c).Find(&t.Plan).(*plan); ok {
		return pl
	}
	pl := newPlan(t)
	c[&t.Plan] = pl
	pl.elem = c.plan(t.Elem(), t.Set)

	switch {
	case t.OptionErr != nil:
		pl.decodeOnlyBy(mistaken(t.OptionErr))
	case t.IsWrapped():
		pl.inner = c.plan(t.Unwrapped(), t.Set)
		pl.decodeOnlyBy(pl.wrapInner())
	default:
		pl.byStructure = c.structure(pl)
		if t.TextForm != nil {
			pl.byStructure = pl.withTextForm(pl.byStructure)
		}
		pl.byMethods = pl.methodDecoder()
		if pl.byCoder = c.coder(pl); t.Set.TakesGoValues && t.IsByUserCode() {
			pl.byCoder = pl.takingOwnBox(pl.byCoder)
		}
		pl.isChecked = pl.hasHooks || pl.hasRelations || t.IsByUserCode() && t.HasTagChecks()
		if pl.decoders = [2]decodeFunc{pl.byCoder, pl.decodeAndCheck}; pl.isChecked || t.Coder == model.ByFunc {
			pl.decoders[0] = pl.decodeAndCheck
		}
	}
	if t.ExcusesZeroStruct() {
		pl.decoders = [2]decodeFunc{pl.excusingZero(pl.decoders[0]), pl.excusingZero(pl.decoders[1])}
	}
	return pl
}

func newPlan(t *model.Type) *plan {
	return &plan{
		Type: t, memory: mem.TypeOf(t.GoType), fastPath: fastPathOf(t), emptyText: t.EmptyText(),
		takesNull: t.TakesNull(), canBeNil: t.CanBeNil(), exposesAddress: t.ExposesAddress(),
		onePassPlan: sync.OnceValue(func() *onepass.Plan { return onepass.Compile(t) }),
		hasHooks:    t.Hooks() != nil, hasRelations: t.Relations() != nil, refusesNullElements: t.RefusesNullElements(),
	}
}

// decodeOnlyBy gives pl one decoder for all purposes.
func (pl *plan) decodeOnlyBy(decode decodeFunc) {
	pl.decoders, pl.byCoder, pl.byMethods, pl.byStructure = [2]decodeFunc{decode, decode}, decode, decode, decode
}

func (c compiler) structure(pl *plan) decodeFunc {
	switch pl.Kind {
	case model.Bool:
		return decodeBool
	case model.String:
		return decodeString
	case model.Int, model.Uint:
		return integerDecoders[pl.GoType.Kind()]()
	case model.Float:
		return floatDecoder(pl.GoType.Bits(), pl.FloatFormat)
	case model.Number:
		return decodeNumber
	case model.BigInt:
		return decodeBigInt
	case model.BigFloat:
		return decodeBigFloat
	case model.BigRat:
		return decodeBigRat
	case model.Time:
		return timeDecoder(pl.TimeFormat)
	case model.Duration:
		return pl.decodeDuration
	case model.URL:
		return decodeURL
	case model.Value:
		return decodeValue
	case model.Pointer:
		return pl.pointerDecoder()
	case model.Optional:
		return c.optionalDecoder(pl)
	case model.Wrapper:
		return c.wrapperDecoder(pl)
	case model.Slice, model.Array:
		if pl.Set.Rules.DropsNullElements && pl.Kind == model.Slice && !pl.Elem().TakesNull() {
			return pl.withoutNullElements(pl.listDecoder())
		}
		return pl.listDecoder()
	case model.Map:
		pl.keys = c.plan(pl.Key().Type, pl.Set)
		return pl.mapDecoder()
	case model.Interface:
		return pl.interfaceDecoder()
	}
	if pl.StructureErr != nil {
		return mistaken(pl.StructureErr)
	}
	if pl.Set.Rules.MakesInlinePointers {
		return pl.withInlinePointers(c.structDecoder(pl))
	}
	return c.structDecoder(pl)
}

// mistaken returns the decoder of a type that is declared wrongly.
func mistaken(err error) decodeFunc {
	return func(s *State, _ int, _ mem.Ptr) { s.abort(model.Mistake(err)) }
}

// reusesScratch reports whether a temporary value of pl may go back to a pool. It
// may not if the user's code or the undo log could see its address and keep it.
func (s *State) reusesScratch(pl *plan) bool { return !pl.exposesAddress && s.undoLog == nil }
