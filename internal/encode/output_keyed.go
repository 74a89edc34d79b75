package encode

import (
	"fmt"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// EncodeMemberIfPresent is EncodeMember, but leaves out a nil.
func (o *Output) EncodeMemberIfPresent(key string, v any) error {
	if err := o.ready(); err != nil {
		return err
	}
	if pl, p := o.e.addressOf(v); pl.isNil(p) {
		return nil
	}
	return o.EncodeMember(key, v)
}

// encodeAnyMember is EncodeMember for a key that is not simply the next known one.
func (o *Output) encodeAnyMember(key string, v any) error {
	if err := o.ready(); err != nil {
		return err
	}
	e := o.e
	if o.fields.structPlan != nil {
		if own := o.fields.FindOwnField(key, &o.nextField); own != nil {
			return e.abort(o.encodeOwnField(own, v))
		}
	} else if m := o.known.seek(key); m != nil {
		return e.abort(o.encodeKnown(m, v))
	}
	switch pl, p := e.addressOf(v); {
	case pl.isAbsent(p):
		return nil
	case e.plans.hasUnions: // v may be the case of a union
		return o.member(key, func() error { return e.argument(v) })
	default:
		return o.member(key, func() error { return e.encode(pl, p) })
	}
}

// NestedMember has write write a member of an object.
func (o *Output) NestedMember(key string, write func(*Output) error) error {
	if err := o.ready(); err != nil {
		return err
	}
	if o.fields.structPlan == nil {
		if m := o.known.seek(key); m != nil {
			o.e.members.PreparedKey(o.known.take(m))
			o.e.step().Name = key
			return o.e.abort(o.nested(write))
		}
	}
	return o.member(key, func() error { return o.nested(write) })
}

func (o *Output) member(key string, value func() error) error {
	if o.form != objectForm {
		return o.misuse("a tuple has no key %q", key)
	}
	o.logKnownKeys()
	return o.e.abort(o.e.member(o.object, key, false, value))
}

// OpenFields makes the value an object or a tuple whose keys are the fields of the
// struct that v points to.
func (o *Output) OpenFields(v any, unexported []string) error {
	if !o.isReady() {
		return o.ready()
	}
	fields, err := o.e.structValueOf(v, unexported)
	if err != nil {
		return o.e.abort(err)
	}
	isNew := o.form == undecided
	if !isNew {
		o.logKnownKeys()
	}
	o.fields, o.nextField = fields, 0
	if fields.Tuple {
		return o.begin(arrayForm)
	}
	err = o.begin(objectForm)
	if err == nil && isNew && fields.HasOnlyOwnKeys {
		o.expectKeys(fields.Keys, fields.structPlan)
	}
	return err
}

func (e *State) structValueOf(v any, unexported []string) (structValue, error) {
	var pl *plan
	_, base := mem.Unpack(v)
	if base != nil {
		pl = e.plans.forValue(v)
	}
	if pl == nil || pl.Kind != model.Pointer {
		return structValue{}, fmt.Errorf("codable: KeyedBy needs a pointer to a struct with fields, not %T", v)
	}
	sp := pl.elem.fields
	if sp == nil || len(unexported) > 0 {
		fields, err := pl.elem.KeyedBy(unexported)
		if err != nil {
			return structValue{}, err
		}
		sp = structPlanOf(fields)
	}
	return structValue{sp, base}, sp.Keys.Err
}

// encodeOwnField writes v for one of the struct's own fields.
func (o *Output) encodeOwnField(own *model.OwnField, v any) error {
	e, fields := o.e, &o.fields
	isOwnField := own.IsAddress(v, fields.base)
	if isOwnField && o.known.list != nil && own.First >= o.known.next {
		return o.encodeKnownFields(own.First, own.End)
	}
	switch o.logKnownKeys(); {
	case isOwnField && fields.Tuple:
		return fields.encodeElements(e, own.First, own.End)
	case isOwnField:
		return fields.encodeFields(e, o.object, own.First, own.End)
	case own.First == own.End: // the backend's tag skips the field
		return nil
	case !fields.IsMember(own) || !fields.fields[own.First].HasOwnKey():
		return o.misuse("field %s has no key of its own, so it encodes only from its address", own.Key)
	}

	// Another value takes the field's place. If it is of the same type, it gets the field's options.
	f := &fields.fields[own.First]
	pl, p := e.addressOf(v)
	if pl.GoType == f.plan.GoType {
		pl = f.plan
	} else if f.isMasked {
		pl = masked(pl)
	}
	switch {
	case fields.Tuple:
		e.step().Index = own.First
		return e.encode(pl, p)
	case pl == f.plan && f.omits(p) || pl.isAbsent(p):
		return nil
	}
	return e.member(o.object, fields.Keys.Text[own.First], f.IntKey, func() error { return e.encode(pl, p) })
}
