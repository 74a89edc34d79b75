package encode

import (
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// An encodeFunc writes the value at p.
type encodeFunc func(e *State, p mem.Ptr) error

// A plan is a model.Type compiled into functions.
type plan struct {
	encode    encodeFunc
	fastPath  fastPath
	jsonSteps atomic.Pointer[jsonStep]

	*model.Type
	memory mem.Type

	// byMethods leaves out a function or a union from the options, and byStructure the type's methods too.
	byMethods, byStructure encodeFunc

	elem   *plan       // of Type.Elem
	fields *structPlan // of a struct
	keys   *plan       // of a map
	length int         // of an array

	// These repeat the results of the Type's methods, for the loops.
	canBeNil, takesNull, exposesAddress bool

	scratch     mem.Scratch
	listScratch mem.ListScratch
	usualKeys   usualKeys // of an EncodeTo method
}

func (e *State) encode(pl *plan, p mem.Ptr) error { return pl.encode(e, p) }

func (pl *plan) isNil(p mem.Ptr) bool { return pl.canBeNil && mem.IsNil(p) }

// isAbsent reports whether the value at p is an Optional that is to be left out.
func (pl *plan) isAbsent(p mem.Ptr) bool {
	return pl.Kind == model.Optional && pl.Presence(p) == model.Absent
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
	if t.IsGivenAsGoValue() {
		return newPlan(t).standIn(func(e *State, p mem.Ptr) error { return storage.EmitBox(t.GoValueAt(p), e.w) })
	}
	if t.IsWrapped() && (t.Enum == nil || t.Set.GivesGoValues) && !t.Quoted && !t.JSONText { // encoding does not check constraints
		return c.plan(t.Unwrapped(), outer)
	}
	pl := newPlan(t)
	pl.fastPath = fastPathOf(t)
	c[&t.Plan] = pl
	pl.elem = c.element(t)

	switch {
	case t.OptionErr != nil:
		pl.encodeOnlyBy(mistaken(t.OptionErr))
	case t.IsWrapped():
		pl.encodeOnlyBy(pl.wrapInner(c.plan(t.Unwrapped(), outer)))
	default:
		pl.byStructure = c.structure(pl)
		pl.byMethods = pl.guardMethods(pl.guardURLs(pl.guardOpaque(pl.methodEncoder())))
		pl.encode = c.coder(pl)
	}
	return pl
}

func newPlan(t *model.Type) *plan {
	return &plan{Type: t, memory: mem.TypeOf(t.GoType), canBeNil: t.CanBeNil(), takesNull: t.TakesNull(), exposesAddress: t.ExposesAddress()}
}

// standIn returns a plan for the same type as pl that writes it in another way.
func (pl *plan) standIn(encode encodeFunc) *plan {
	other := newPlan(pl.Type)
	other.encodeOnlyBy(encode)
	return other
}

// encodeOnlyBy gives pl one encoder for all purposes.
func (pl *plan) encodeOnlyBy(encode encodeFunc) {
	pl.encode, pl.byMethods, pl.byStructure = encode, encode, encode
}

func (c compiler) structure(pl *plan) encodeFunc {
	if form := pl.TextForm; form != nil && form.Format != nil {
		return func(e *State, p mem.Ptr) error { return e.string(form.Format(p)) }
	}
	switch pl.Kind {
	case model.Bool:
		return encodeBool
	case model.String:
		return encodeString
	case model.Int:
		return signedEncoders[pl.GoType.Size()]
	case model.Uint:
		return unsignedEncoders[pl.GoType.Size()]
	case model.Float:
		return floatEncoder(pl.GoType.Bits(), pl.FloatFormat)
	case model.Number:
		return encodeNumber
	case model.BigInt:
		return encodeBigInt
	case model.BigFloat:
		return encodeBigFloat
	case model.BigRat:
		return encodeBigRat
	case model.Time:
		return pl.encodeTime
	case model.Duration:
		return pl.encodeDuration
	case model.URL:
		if pl.Set.Rules.RedactsSecrets {
			return encodeRedactedURL
		}
		return encodeURL
	case model.Value:
		return encodeValue
	case model.Pointer:
		return pl.encodePointer
	case model.Optional:
		return pl.encodeOptional
	case model.Wrapper:
		elem := pl.elem
		if pl.Coerce {
			elem = notingCoercion(elem)
		}
		return func(e *State, p mem.Ptr) error { return e.encode(elem, p) }
	case model.Slice, model.Array:
		return pl.listEncoder()
	case model.Map:
		pl.keys = c.plan(pl.Key().Type, pl.Set)
		return pl.mapEncoder()
	case model.Interface:
		return pl.interfaceEncoder()
	case model.Unsupported:
		return unsupported(pl.StructureErr)
	}
	if pl.StructureErr != nil {
		return mistaken(pl.StructureErr)
	}
	return c.structEncoder(pl)
}

// mistaken returns the encoder of a type that is declared wrongly.
func mistaken(err error) encodeFunc {
	return func(e *State, _ mem.Ptr) error { return e.abort(model.Mistake(err)) }
}

// unsupported returns the encoder of a type that no format holds.
func unsupported(err error) encodeFunc {
	return func(*State, mem.Ptr) error { return storage.Unsupported("%v", err) }
}
