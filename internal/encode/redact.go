package encode

import (
	"net/url"
	"slices"

	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// WithoutSecrets takes the secrets out of the error of encoding v. A backend calls it for an
// error that it finds after the engine has sent it the whole value.
func WithoutSecrets(c *options.Config, v any, err error) error {
	if err == nil {
		return nil
	}
	return secret.NewValueFilter(c, v, len(c.Start)).Error(err)
}

// The rest of this file is codable.RedactSecrets. That option is one of the shape.Rules, so
// it has plans of its own, and a call without it pays nothing.

// maskedIf returns the shape by which a value is written that may be tagged secret.
func (ps *planSet) maskedIf(isSecret bool, sh *shape.Shape) *shape.Shape {
	if !isSecret || !ps.shapes.Rules.RedactsSecrets {
		return sh
	}
	return ps.shapes.Masked(sh)
}

// omitIfKeysAreSecret leaves out a secret that has no key of its own to put a mask
// under. Its keys would stand in the outer object, and may be secrets too.
func (f *field) omitIfKeysAreSecret() {
	if f.plan.Masked && f.Role != shape.Member {
		f.isOmitted = func(mem.Ptr) bool { return true }
	}
}

// withMask writes the mask in place of a value. One that is not there stays null.
func (pl *plan) withMask(encode encodeFunc) encodeFunc {
	if pl.Kind == shape.Optional {
		pl.presenceOffset = pl.PresenceOffset()
	}
	return func(e *State, p mem.Ptr) error {
		if pl.isNil(p) && !pl.HasCodingMethods() || pl.Kind == shape.Optional && pl.presenceAt(p) != shape.Present {
			return encode(e, p)
		}
		return e.w.String(secret.Mask)
	}
}

func encodeRedactedURL(e *State, p mem.Ptr) error { return e.string(secret.URL(*mem.At[url.URL](p))) }

// guardMethods returns the type's own encoder, with its output checked if a method
// could write a secret without the engine seeing the field.
func (ps *planSet) guardMethods(pl *plan, encode encodeFunc) encodeFunc {
	switch {
	case !ps.shapes.Rules.RedactsSecrets || !pl.Methods.Has(shape.Encoding):
		return encode
	case pl.Methods.Has(shape.EncodeTo):
		return func(e *State, p mem.Ptr) error {
			return e.maskingOwnFields(pl, func() error { return encode(e, p) })
		}
	case pl.Secrets(nil) == shape.Secrets{}:
		return encode
	}
	// The method of another library writes all that is inside the value by itself. So only
	// the members that are known to hold no secret are kept.
	return func(e *State, p mem.Ptr) error {
		isBehindInterface := secret.BehindInterface(e.Config, pl.memory.Value(p))
		mayHoldSecret := func(sh *shape.Shape) bool {
			secrets := e.SecretsIn(sh)
			return secrets.Any() || secrets.Interface && isBehindInterface
		}
		if !mayHoldSecret(pl.Shape) {
			return encode(e, p)
		}
		return e.maskingFields(pl, func() error { return encode(e, p) }, func(f *shape.Field) bool {
			return f == nil || f.Secret || mayHoldSecret(f.Shape)
		})
	}
}

// maskingOwnFields runs an EncodeTo or a function of the call. Those hand the values of
// the fields back to the engine, but may do so without saying which field each is.
func (e *State) maskingOwnFields(pl *plan, write func() error) error {
	isSecret := func(f shape.Field) bool { return f.Secret }
	if !e.Rules.RedactsSecrets || pl.Struct == nil || !slices.ContainsFunc(pl.Struct.Fields, isSecret) {
		return write()
	}
	return e.maskingFields(pl, write, func(f *shape.Field) bool { return f != nil && f.Secret })
}

// fieldWithKey returns the field that a key was written for, in any spelling, or nil.
func (e *State) fieldWithKey(pl *plan, key string) *shape.Field {
	if pl.Struct == nil {
		return nil
	}
	if match := pl.Struct.Keys(e.Naming).Lookup(key); match.Field >= 0 {
		return &pl.Struct.Fields[match.Field]
	}
	for i := range pl.Struct.Fields {
		if f := &pl.Struct.Fields[i]; f.HasOwnKey() && keys.Same([]byte(key), []byte(f.GoName), keys.AnySpelling) {
			return f
		}
	}
	return nil
}

// maskingFields writes what write does, with the mask in place of some members or elements.
// isMasked gets nil for one that is no field's. A value whose parts cannot be matched with
// fields at all is masked whole.
func (e *State) maskingFields(pl *plan, write func() error, isMasked func(*shape.Field) bool) error {
	doc, err := e.record(write)
	if err != nil {
		return err
	}
	part := func(f *shape.Field, n int) error {
		if isMasked(f) && !doc.Is(n, storage.KindNull) {
			return e.w.String(secret.Mask)
		}
		return e.document(doc, n)
	}
	switch {
	case doc.Is(0, storage.KindNull):
		return e.w.Null()
	case doc.Is(0, storage.KindObject):
		return e.object(func(o object) error {
			for key, value := range doc.Members(0) {
				name := string(doc.Text(key))
				if err := e.member(o, name, doc.IsIntKey(key), func() error { return part(e.fieldWithKey(pl, name), value) }); err != nil {
					return err
				}
			}
			return nil
		})
	case doc.Is(0, storage.KindArray) && pl.Kind == shape.Tuple && doc.Len(0) <= len(pl.Struct.Fields):
		return e.array(func() error {
			for i, element := range doc.Elements(0) {
				e.step().Index = i
				if err := part(&pl.Struct.Fields[i], element); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return e.w.String(secret.Mask)
}
