package encode

import (
	"slices"
	"sync/atomic"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A structPlan encodes a struct by its fields.
type structPlan struct {
	*model.Struct
	fields []field
	// order has the indexes of the fields as they are written.
	order []int
	// usualMembers is the list for the first type of writer that was used.
	// Not having to look it up saves 4% on small objects.
	usualMembers atomic.Pointer[memberList]
	jsonSteps    atomic.Pointer[jsonStep]
}

// A field is a model.Field with its plan.
type field struct {
	offset    uintptr
	plan      *plan
	inSection bool // it lies behind an embedded pointer
	isMasked  bool // it is a secret, and the options hide those
	omission

	*model.Field
	// pathTree has all the paths that start with this field's key, if it is the
	// first field with that key.
	pathTree *pathTree
}

// A structValue is one struct that is being written.
type structValue struct {
	*structPlan
	base mem.Ptr
}

func (c compiler) structEncoder(pl *plan) encodeFunc {
	if pl.fields = c.structPlan(pl.Struct()); pl.fields.Tuple {
		return pl.fields.encodeTuple
	}
	return pl.fields.encode
}

func structPlanOf(fields *model.Struct) *structPlan {
	if sp, ok := fields.Plan.Load().(*structPlan); ok {
		return sp
	}
	c := compiler{}
	defer model.Compilation(c).Publish()
	return c.structPlan(fields)
}

func (c compiler) structPlan(fields *model.Struct) *structPlan {
	if sp, ok := model.Compilation(c).Find(&fields.Plan).(*structPlan); ok {
		return sp
	}
	sp := &structPlan{Struct: fields, fields: make([]field, len(fields.Fields))}
	c[&fields.Plan] = sp
	for i := range sp.fields {
		sp.fields[i], sp.order = c.field(&fields.Fields[i], fields.Set), append(sp.order, i)
	}
	// A map that is tagged embed comes last, as in encoding/json.
	if i := slices.IndexFunc(fields.Fields, func(f model.Field) bool { return f.Embed && f.Role == model.RestRole }); i >= 0 {
		sp.order = append(slices.Delete(sp.order, i, i+1), i)
	}
	sp.buildPathTrees()
	return sp
}

func (c compiler) field(declared *model.Field, options *model.Set) field {
	f := field{
		Field: declared, plan: c.plan(declared.Type, options), offset: declared.Offset,
		inSection: declared.Section != nil, isMasked: declared.Secret && options.Rules.RedactsSecrets,
	}
	f.omission = compileOmission(f.Omit, f.plan, options.Rules.Library)
	if f.isMasked {
		f.plan = masked(f.plan)
		// Without a key of its own to put a mask under, its keys would stand in the outer object, and may be secrets too.
		if f.Role != model.MemberRole {
			f.isOmitted = func(mem.Ptr) bool { return true }
		}
	}
	if f.Required && f.Type.CanBeAbsent() {
		f.plan = refusingAbsence(f.plan)
	}
	if f.Coerce && f.Role != model.RestRole {
		f.plan = notingCoercion(f.plan)
	}
	return f
}

// refusingAbsence returns the plan for an Optional that is tagged required. Without its key
// it could not be read back, and a null is another value.
func refusingAbsence(optional *plan) *plan {
	return optional.standIn(func(e *State, p mem.Ptr) error {
		if optional.isAbsent(p) {
			return &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: "the field is required, and its Optional is absent"}
		}
		return e.encode(optional, p)
	})
}

// guardOpaque refuses a struct whose data would all be lost, as that of errors.New would.
func (pl *plan) guardOpaque(encode encodeFunc) encodeFunc {
	isByFields := pl.Struct() != nil && pl.TextForm == nil && !pl.Methods.Has(model.EncodingMethods|model.Box)
	if !isByFields || !pl.Struct().IsOpaque || pl.Struct().Keys.Err != nil || pl.Set.Rules.WritesOpaqueStructs {
		return encode
	}
	return func(e *State, p mem.Ptr) error {
		if pl.isZeroValue(p) {
			return encode(e, p)
		}
		return storage.Unsupported(`%v has only unexported fields, which would be lost: give it a method or an EncodeFunc, or tag its field "-"`, pl.GoType)
	}
}

func (sp *structPlan) encode(e *State, p mem.Ptr) error {
	if e.members != nil && sp.HasOnlyOwnKeys {
		return sp.encodePrepared(e, &noKey, p)
	}
	return sp.encodeGenerally(e, p)
}

func (sp *structPlan) encodeGenerally(e *State, p mem.Ptr) error {
	v := structValue{sp, p}
	if v.Keys.Err != nil {
		return e.abort(v.Keys.Err)
	}
	o, err := e.beginObject()
	if err != nil {
		return err
	}
	o.checksKeys = o.checksKeys || !sp.HasOnlyOwnKeys
	for _, i := range sp.order {
		if err := v.encodeField(e, o, i); err != nil {
			return err
		}
	}
	return e.endObject(o)
}

// encodeFields writes the fields from first up to end into the open object.
func (v structValue) encodeFields(e *State, o object, first, end int) error {
	for i := first; i < end; i++ {
		if err := v.encodeField(e, o, i); err != nil {
			return err
		}
	}
	return nil
}

// written returns the field's address, or nil if it is left out.
func (f *field) written(base mem.Ptr) mem.Ptr {
	var p mem.Ptr
	if f.inSection {
		p = f.Find(base)
	} else {
		p = mem.Add(base, f.offset)
	}
	if p == nil || f.isPlainlyEmpty(p) || f.isOmitted != nil && f.isOmitted(p) {
		return nil
	}
	return p
}

// writtenField returns the field with the given key and its address, if it is written.
func (v structValue) writtenField(key string) (*field, mem.Ptr) {
	if i := slices.Index(v.Keys.Text, key); i >= 0 && v.fields[i].HasOwnKey() {
		return &v.fields[i], v.fields[i].written(v.base)
	}
	return nil, nil
}

func (v structValue) encodeField(e *State, o object, i int) error {
	f := &v.fields[i]
	if f.Path != nil {
		return f.pathTree.encodeMember(e, o, v.base)
	}
	switch p := f.written(v.base); {
	case p == nil:
		return nil
	case f.Role == model.MemberRole:
		return e.member(o, v.Keys.Text[i], f.IntKey, func() error { return e.encodeFieldValue(f, p) })
	case f.Role == model.RestRole:
		return v.encodeRest(e, f, p)
	default:
		return v.encodeShared(e, f, p)
	}
}

// After an error the path stays where that happened, so the two functions below
// cannot find their object's log again. The call is then over in any case.

func (v structValue) encodeShared(e *State, f *field, p mem.Ptr) error {
	outer := e.keyLog().outerStructs
	e.keyLog().outerStructs = append(outer, v)
	err := e.guarded(f.plan.GoType, func() error { return e.merge(func() error { return e.encode(f.plan, p) }) })
	if err == nil {
		e.keyLog().outerStructs = outer
	}
	return err
}

func (v structValue) encodeRest(e *State, f *field, p mem.Ptr) error {
	e.keyLog().checkRestKey = func(name string) error {
		switch {
		case v.belongsToField(name):
			return &errors.EncodingError{Err: errors.ErrDuplicateKey}
		case v.RestFor(name) != f.Field:
			return &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: "by its prefix, the key would not be read back into field " + f.GoName}
		}
		return nil
	}
	err := e.merge(func() error {
		if !f.TakesRawRest() {
			return f.plan.byStructure(e, p)
		}
		if raw := *mem.At[[]byte](p); len(raw) > 0 {
			return e.methodJSON(raw, nil)
		}
		return e.object(func(object) error { return nil })
	})
	if err == nil {
		e.keyLog().checkRestKey = nil
	}
	return err
}

// belongsToField reports whether a key would be read back into a field, and not into the rest.
func (v structValue) belongsToField(name string) bool {
	if match := v.Keys.Lookup(name); match.Field >= 0 && match.Tolerance <= v.Set.Tolerance {
		// A key that only resembles a field's gives way to the exact one, if that is written.
		return match.Tolerance == keys.Exact || v.fields[match.Field].written(v.base) == nil
	}
	return slices.ContainsFunc(v.Fields, func(f model.Field) bool { return f.Path != nil && f.Path[0].Name == name })
}

func (sp *structPlan) encodeTuple(e *State, p mem.Ptr) error {
	if err := sp.Keys.Err; err != nil {
		return e.abort(err)
	}
	return e.array(func() error { return structValue{structPlan: sp, base: p}.encodeElements(e, 0, len(sp.fields)) })
}

// encodeElements writes the fields of a tuple from first up to end. A field can be
// left out only at the tuple's end. Anywhere else a null holds its place.
func (v structValue) encodeElements(e *State, first, end int) (err error) {
	isWritten := func(f field) bool { return f.written(v.base) != nil }
	for i := first; i < end && err == nil; i++ {
		e.step().Index = i
		if p := v.fields[i].written(v.base); p != nil {
			err = e.encode(v.fields[i].plan, p)
		} else if e.Rules.WritesWholeTuples || slices.ContainsFunc(v.fields[i+1:], isWritten) {
			if v.fields[i].plan.CanBeAbsent() {
				return errAbsentElement
			}
			if v.fields[i].NonNull {
				return storage.Unsupported("an element that is left out before others is written as null, which its nonnull forbids")
			}
			err = e.w.Null()
		}
	}
	return err
}
