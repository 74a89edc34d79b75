package encode

import (
	"slices"
	"sync/atomic"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A structPlan encodes a struct by its fields.
type structPlan struct {
	*shape.Struct
	fields []field
	// hasPlainLayout means that every field lies under a key of its own, so that the
	// keys are known to be distinct.
	hasPlainLayout bool
	// last is the index of a field that is written after all others, or -1.
	last     int
	variants shape.Variants[structPlan]
	// usualMembers is the list for the first type of writer that was used without a key
	// strategy. Not having to look it up saves 4% on small objects.
	usualMembers atomic.Pointer[memberList]
}

// A field is a shape.Field with its plan.
type field struct {
	offset    uintptr
	plan      *plan
	inSection bool // it lies behind an embedded pointer
	omission

	*shape.Field
	// pathTree has all the paths that start with this field's key, if it is the
	// first field with that key.
	pathTree *pathTree
}

// A structValue is one struct that is being written.
type structValue struct {
	*structPlan
	set  *keys.Set
	base mem.Ptr
}

func (ps *planSet) structEncoder(pl *plan) encodeFunc {
	sp := ps.compileStruct(pl.Struct)
	if pl.fields = sp; sp.Tuple {
		return sp.encodeTuple
	}
	embedded := ps.compile(sp.OnlyEmbedded())
	if embedded == nil || sp.Flattened[0].Secret && ps.shapes.Rules.RedactsSecrets {
		return sp.encode
	}
	// A function for the only field serves for the whole struct, as a method would.
	return func(e *State, p mem.Ptr) error {
		if e.HasFuncFor(embedded.Shape, options.Encoding) {
			return e.encode(embedded, p)
		}
		return sp.encode(e, p)
	}
}

// guardOpaque refuses a struct whose data would all be lost, as that of errors.New would.
func (ps *planSet) guardOpaque(pl *plan, encode encodeFunc) encodeFunc {
	isByFields := pl.Struct != nil && pl.TextForm == nil && !pl.Methods.Has(shape.Encoding|shape.Box)
	if !isByFields || !pl.Struct.IsOpaque || pl.Struct.Keys(nil).Err != nil || ps.shapes.Rules.WritesOpaqueStructs {
		return encode
	}
	return func(e *State, p mem.Ptr) error {
		if pl.isZeroValue(p) || e.SharedWithFuncs(pl.Struct, options.Encoding) != "" {
			return encode(e, p)
		}
		return storage.Unsupported(`%v has only unexported fields, which would be lost: give it a method or an EncodeFunc, or tag its field "-"`, pl.Type)
	}
}

// refusingAbsence returns the plan for an Optional that is tagged required. Without its key
// it could not be read back, and a null is another value.
func refusingAbsence(optional *plan) *plan {
	pl := &plan{Shape: optional.Shape, memory: optional.memory, memberEncoders: [2]memberFunc{anyMember, anyMember}}
	pl.encodeOnlyBy(func(e *State, p mem.Ptr) error {
		if *pl.PresenceAt(p) == shape.Absent {
			return &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: "the field is required, and its Optional is absent"}
		}
		return e.encode(optional, p)
	})
	return pl
}

func (ps *planSet) compileStruct(description *shape.Struct) *structPlan {
	if sp := ps.structs[description]; sp != nil {
		return sp
	}
	sp := &structPlan{Struct: description, fields: make([]field, len(description.Fields)), hasPlainLayout: true}
	sp.last = slices.IndexFunc(description.Fields, func(f shape.Field) bool { return f.Embed && f.Role == shape.Rest })
	ps.structs[description] = sp
	for i := range sp.fields {
		f := &sp.fields[i]
		f.Field = &description.Fields[i]
		f.plan, f.offset, f.inSection = ps.compile(ps.maskedIf(f.Secret, f.Shape)), f.Offset, f.Section != nil
		f.omission = compileOmission(f.Omit, f.plan, ps.shapes.Rules.Library)
		if f.Required && f.Shape.Kind == shape.Optional {
			f.plan = refusingAbsence(f.plan)
		}
		if f.Coerce && f.Role != shape.Rest {
			f.plan = notingCoercion(f.plan)
		}
		sp.hasPlainLayout = sp.hasPlainLayout && f.HasOwnKey()
		f.omitIfKeysAreSecret()
	}
	sp.buildPathTrees()
	return sp
}

// variantOf returns the plan of sp with the named unexported fields, in which the
// embedded structs that the call has functions for are handed to those.
func (e *State) variantOf(sp *structPlan, unexported []string) (*structPlan, error) {
	shared := e.SharedWithFuncs(sp.Struct, options.Encoding)
	if shared == "" && len(unexported) == 0 {
		return sp, nil
	}
	return sp.variants.Get(e.Shapes, sp.Struct, unexported, shared, func(description *shape.Struct) *structPlan {
		e.plans.mu.Lock()
		defer e.plans.mu.Unlock()
		return e.plans.compileStruct(description)
	})
}

func (sp *structPlan) encode(e *State, p mem.Ptr) (err error) {
	if e.HasFuncs && sp.Flattened != nil {
		if sp, err = e.variantOf(sp, nil); err != nil {
			return e.abort(err)
		}
	}
	if e.members != nil && sp.hasPlainLayout {
		return sp.encodePrepared(e, &noKey, p)
	}
	return sp.encodeGenerally(e, p)
}

func (sp *structPlan) encodeGenerally(e *State, p mem.Ptr) error {
	v := structValue{sp, sp.Keys(e.Naming), p}
	if v.set.Err != nil {
		return e.abort(v.set.Err)
	}
	o, err := e.beginObject()
	if err != nil {
		return err
	}
	o.checksKeys = o.checksKeys || !sp.hasPlainLayout
	if sp.last < 0 {
		err = v.encodeFields(e, o, 0, len(sp.fields))
	} else {
		err = v.encodeWithEmbeddedRest(e, o)
	}
	if err != nil {
		return err
	}
	return e.endObject(o)
}

// encodeWithEmbeddedRest writes a map that is tagged embed last, as encoding/json does.
func (v structValue) encodeWithEmbeddedRest(e *State, o object) error {
	if err := v.encodeFields(e, o, 0, v.last); err != nil {
		return err
	}
	if err := v.encodeFields(e, o, v.last+1, len(v.fields)); err != nil {
		return err
	}
	return v.encodeField(e, o, v.last)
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
	if i := slices.Index(v.set.Text, key); i >= 0 && v.fields[i].HasOwnKey() {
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
	case f.Role == shape.Member && e.dropsNulls():
		return e.member(o, v.set.Text[i], f.IntKey, func() error { return e.encodeFieldValue(f, p) })
	case f.Role == shape.Member:
		return e.memberWithPlan(o, v.set.Text[i], f.IntKey, f.plan, p)
	case f.Role == shape.Rest:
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
	err := e.guarded(f.plan.Type, func() error { return e.merge(func() error { return e.encode(f.plan, p) }) })
	if err == nil {
		e.keyLog().outerStructs = outer
	}
	return err
}

func (v structValue) encodeRest(e *State, f *field, p mem.Ptr) error {
	e.keyLog().checkRestKey = func(name string) error {
		switch {
		case v.belongsToField(e.Config, name):
			return &errors.EncodingError{Err: errors.ErrDuplicateKey}
		case v.RestFor(name) != f.Field:
			return &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: "by its prefix, the key would not be read back into field " + f.GoName}
		}
		return nil
	}
	err := e.merge(func() error {
		if f.plan.Methods.Has(shape.CodingOptions) {
			return e.withOwnOptions(f.plan, func(pl *plan) error { return pl.byStructure(e, p) })
		}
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
func (v structValue) belongsToField(c *options.Config, name string) bool {
	if match := v.set.Lookup(name); match.Field >= 0 && match.Tolerance <= c.Tolerance {
		// A key that only resembles a field's gives way to the exact one, if that is written.
		return match.Tolerance == keys.Exact || v.fields[match.Field].written(v.base) == nil
	}
	return slices.ContainsFunc(v.Fields, func(f shape.Field) bool { return f.Path != nil && f.Path[0].Name == name })
}

func (sp *structPlan) encodeTuple(e *State, p mem.Ptr) error {
	if err := sp.Keys(nil).Err; err != nil {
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
			if v.fields[i].plan.Kind == shape.Optional {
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
