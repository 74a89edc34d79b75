package model

import (
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Field is one field of a [Struct].
type Field struct {
	shape.Placement
	Type *Type
	// Owner is the outermost struct that has the field.
	Owner reflect.Type

	// Key is the field's key under the key strategy. For a field with a path, it is the first step.
	Key string
	// Steps lead from the struct's data to the field's value. There are none for a field whose
	// members lie in the struct's own object.
	Steps errors.Path
	// Stage says in which round the field is read.
	Stage shape.Stage

	// MayBeAbsent means that the field's tag or type makes its key optional, and IsOptional that
	// those or the options do.
	MayBeAbsent, IsOptional bool
	// ChecksAbsent means that the rules of a validate tag judge the value that the field is left with
	// if it has no key. If they are sure to refuse a zero, the field is Required too.
	ChecksAbsent bool
	// HoldsDefaults means that the field is a struct with defaults inside it, which it gets even
	// when its own key is absent.
	HoldsDefaults bool
	// FallsBack means that the field is lossy as a whole: in place of a bad value it
	// takes its default, or stays as it is. A slice or map drops single elements instead,
	// and falls back only if it has constraints of its own.
	FallsBack bool

	// IfAbsent and IfNull say what becomes of the field if it has no key, and if it has a null.
	// In a patch an absent key changes nothing, and IfNullInPatch holds for a null.
	IfAbsent, IfNull, IfNullInPatch Outcome
	// IsParameter means that the field is read from a part of an HTTP request other than its body.
	IsParameter bool
	// IsWithheld means that the field is a secret which an HTTP response leaves out.
	IsWithheld bool
	// Omit says which values are left out when the field is written.
	Omit Omission
}

// An Outcome is what an absent key or a null does to a field.
type Outcome uint8

// The outcomes.
const (
	// Decoded leaves the null to the field's type, which may hold it or find fault with it.
	Decoded Outcome = iota
	// Refused is a fault.
	Refused
	// Kept leaves the field as it is.
	Kept
	// Defaulted gives the field its default, or the defaults inside it.
	Defaulted
	// Cleared sets the field to its zero value.
	Cleared
	// Reset is Cleared and then Defaulted, as if the key had never been given.
	Reset
)

// resolveField fills in field i of one of t's layouts.
func (t *Type) resolveField(s *Struct, layout *shape.Layout, i int, isForValidator bool) {
	p, f, key := &layout.Fields[i], &s.Fields[i], s.Keys.Text[i]
	*f = Field{
		Placement: *p, Type: t.Set.With(p.ReflectType(), p.Value, t.Direction), Owner: t.GoType,
		Key: key, Steps: p.Path, Stage: p.StageUnder(t.Set.Rules),
	}
	if isForValidator {
		s.heedValidatorTag(layout, i)
	}
	if f.IsParameter = t.Set.Rules.Request != nil && p.In.IsParameter(); f.IsParameter {
		f.Type = f.Type.Set.forParameters().With(p.ReflectType(), f.Value, t.Direction)
	}
	if p.IsHandedOut && f.Type.Secrets() == (Secrets{URL: true}) { // the client is to have the password
		options := f.Type.Set.Options
		options.Rules.RedactsSecrets = false
		f.Type = findSet(&options, f.Type.Set.overrides).With(p.ReflectType(), f.Value, t.Direction)
	}
	if layout.Tuple {
		f.Steps = errors.Path{}.Index(i)
	} else if p.HasOwnKey() {
		f.Steps = errors.Path{{Name: key}}
	}
	f.MayBeAbsent, f.HoldsDefaults = !f.Required && f.isOptionalByItself(), f.Type.holdsDefaults()
	bare := f.Type.Bare()
	f.FallsBack = f.Lossy() && (!bare.Lossy || bare.Constraints != nil || f.NonNull)
	f.resolveOutcomes(&t.Set.Options)
	if !layout.Tuple || !t.Set.Rules.WritesWholeTuples {
		f.Omit = f.omission(layout.XML != nil)
	}
	// What an EncodeTo writes loses its secrets afterwards. If they were missing from it, the encoder
	// would have to suspect them under every other key.
	if f.IsWithheld = t.Set.Rules.IsResponse && !f.ReadOnly && (f.Secret || f.Type.IsSecret()); f.IsWithheld && t.Coder != ByOwnMethod {
		f.Omit = OmitAlways
	}
}

func (f *Field) isOptionalByItself() bool {
	byTag := f.Optional || f.OmitEmpty || f.OmitZero || f.HasDefault
	kind := f.Type.GoType.Kind()
	return byTag || kind == reflect.Pointer || kind == reflect.Interface || f.Type.Kind == Optional
}

func (t *Type) holdsDefaults() bool {
	if t.Kind == Wrapper {
		return t.Elem().holdsDefaults()
	}
	return t.anyDirectField(func(f *Field) bool { return f.HasDefault || f.HoldsDefaults })
}

func (f *Field) resolveOutcomes(o *Options) {
	f.IsOptional = f.MayBeAbsent || o.AllowMissing && !f.Required
	hasDefaults := f.HasDefault || f.HoldsDefaults
	switch {
	case !f.IsOptional:
		f.IfAbsent = Refused
	case hasDefaults:
		f.IfAbsent = Defaulted
	default:
		f.IfAbsent = Kept
	}

	// asAbsent is the outcome of a null that stands for an absent key.
	asAbsent := f.IfAbsent
	if o.NullClearsField && !hasDefaults {
		asAbsent = Cleared
	}
	switch {
	case f.NonNull:
		f.IfNull, f.IfNullInPatch = Refused, Refused
	case f.IsOptional && o.NullMeansAbsent(f.Type):
		f.IfNull, f.IfNullInPatch = asAbsent, Reset
	case f.IsOptional && f.Type.NeedsElements(): // a nil counts as absent, and not as too short
		f.IfNull, f.IfNullInPatch = Cleared, Cleared
	case o.refusesNullFor(f.Type):
		f.IfNull, f.IfNullInPatch = Refused, Refused
	default:
		f.IfNull, f.IfNullInPatch = Decoded, Decoded
	}
	if o.NullIsAbsent && !f.NonNull {
		f.IfNullInPatch = Kept
	}
}

// NeedsKey reports whether data without the field's key is at fault. A form has no key for
// a checkbox that is not ticked.
func (f *Field) NeedsKey(o *Options) bool {
	return !f.IsOptional && (f.Required || !o.AbsentIsFalse || f.Type.Kind != Bool)
}

// ReadInto returns the field as it is when a KeyedBy container reads its value into another
// variable, whose Type is t. If that is of another Go type, the options for the field's value
// do not apply to it.
func (f *Field) ReadInto(t *Type, optional bool, o *Options) *Field {
	other := *f
	other.MayBeAbsent = f.MayBeAbsent || optional || t.Kind == Optional
	if t.GoType != f.Type.GoType {
		other.Type, other.HoldsDefaults, other.ChecksAbsent = t, false, false
	}
	other.resolveOutcomes(o)
	return &other
}

// Mistake names the field in the error of a declaration.
func (f *Field) Mistake(err error) error { return InField(f.Owner, f.GoName, err) }

// StructTag returns all the tags of the Go field.
func (f *Field) StructTag() reflect.StructTag { return f.Owner.FieldByIndex(f.Index).Tag }
