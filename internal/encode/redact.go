package encode

import (
	"net/url"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// WithoutSecrets takes the secrets out of the error of encoding v. A backend calls it for an
// error that it finds after the engine has sent it the whole value.
func WithoutSecrets(c *model.Config, v any, err error) error {
	if err == nil || c.Err() != nil {
		return err
	}
	return secret.NewValueFilter(c.Scope().Set, v, len(c.Start)).Error(err)
}

// The rest of this file is codable.RedactSecrets. That option is one of the model.Rules, so
// it has plans of its own, and a call without it pays nothing.

// masked returns the plan that writes the mask in place of a value. One that is not there stays null.
func masked(pl *plan) *plan {
	return pl.standIn(func(e *State, p mem.Ptr) error {
		if pl.isNil(p) && !pl.HasCodingMethods() || pl.Kind == model.Optional && pl.Presence(p) != model.Present {
			return e.encode(pl, p)
		}
		return e.w.String(secret.Mask)
	})
}

func encodeRedactedURL(e *State, p mem.Ptr) error { return e.string(secret.URL(*mem.At[url.URL](p))) }

// guardURLs returns the type's own encoder, with a mask for the password of a URL that a method has
// made into a string. An EncodeTo that writes a container hands its URLs back to the engine.
func (pl *plan) guardURLs(encode encodeFunc) encodeFunc {
	isHandedOut := func(f model.Field) bool { return f.IsHandedOut }
	if !pl.Set.Rules.RedactsSecrets || !pl.Methods.Has(model.EncodingMethods) || !pl.Secrets().URL ||
		pl.Struct() != nil && slices.ContainsFunc(pl.Struct().Fields, isHandedOut) {
		return encode
	}
	return func(e *State, p mem.Ptr) error {
		doc, err := e.record(func() error { return encode(e, p) })
		if written := doc; err == nil && (!pl.Methods.Has(model.EncodeTo) || doc.Is(0, storage.KindString)) {
			doc, err = e.record(func() error {
				_, err := written.Emit(0, urlMasker{e.w.(*storage.Builder)})
				return err
			})
		}
		if err != nil {
			return err
		}
		return e.document(doc, 0)
	}
}

// A urlMasker masks the credentials in each string that is a URL.
type urlMasker struct{ *storage.Builder }

func (w urlMasker) String(text string) error {
	if u, err := url.Parse(text); err == nil && u.User != nil {
		text = secret.URL(*u)
	}
	return w.Builder.String(text)
}

// guardMethods returns the type's own encoder, with its output checked if a method
// could write a secret without the engine seeing the field.
func (pl *plan) guardMethods(encode encodeFunc) encodeFunc {
	switch {
	case !pl.Set.Rules.RedactsSecrets || !pl.Methods.Has(model.EncodingMethods):
		return encode
	case pl.Methods.Has(model.EncodeTo):
		return func(e *State, p mem.Ptr) error {
			return e.maskingOwnFields(pl, func() error { return encode(e, p) })
		}
	case pl.Secrets() == model.Secrets{}:
		return encode
	}
	// The method of another library writes all that is inside the value by itself. So only
	// the members that are known to hold no secret are kept.
	return func(e *State, p mem.Ptr) error {
		isBehindInterface := secret.BehindInterface(e.Set, pl.memory.Value(p))
		mayHoldSecret := func(t *model.Type) bool {
			secrets := t.Secrets()
			return secrets.Tagged || secrets.URL && !e.Rules.IsResponse || secrets.Interface && isBehindInterface
		}
		if !mayHoldSecret(pl.Type) {
			return encode(e, p)
		}
		doc, err := e.record(func() error { return encode(e, p) })
		if err != nil {
			return err
		}
		return e.maskingFields(pl.Struct(), doc, func(f *model.Field) bool {
			return f == nil || f.Secret || mayHoldSecret(f.Type)
		})
	}
}

// maskingOwnFields runs an EncodeTo or a function of the call. Those hand the values of
// the fields back to the engine, but may do so without saying which field each is.
func (e *State) maskingOwnFields(pl *plan, write func() error) error {
	if !e.Rules.RedactsSecrets || pl.Struct() == nil {
		return write()
	}
	fields, err := pl.CheckedFields()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(fields.Fields, func(f model.Field) bool { return f.Secret }) {
		return write()
	}
	doc, err := e.record(write)
	if err != nil {
		return err
	}
	// A secret that is not under its own key may be under any key that no field has.
	mayBeRenamed := doc.Is(0, storage.KindObject) && e.lacksSecretField(fields, doc)
	return e.maskingFields(fields, doc, func(f *model.Field) bool { return f == nil && mayBeRenamed || f != nil && f.Secret })
}

func (e *State) lacksSecretField(fields *model.Struct, object *storage.Document) bool {
	isWritten := map[*model.Field]bool{}
	for key := range object.Members(0) {
		isWritten[e.fieldWithKey(fields, string(object.Text(key)))] = true
	}
	for i := range fields.Fields {
		if f := &fields.Fields[i]; f.Secret && f.HasOwnKey() && !isWritten[f] {
			return true
		}
	}
	return false
}

// fieldWithKey returns the field that a key was written for, in any spelling, or nil.
func (e *State) fieldWithKey(fields *model.Struct, key string) *model.Field {
	if fields == nil {
		return nil
	}
	if match := fields.Keys.Lookup(key); match.Field >= 0 {
		return &fields.Fields[match.Field]
	}
	for i := range fields.Fields {
		if f := &fields.Fields[i]; f.HasOwnKey() && keys.Same([]byte(key), []byte(f.GoName), keys.AnySpelling) {
			return f
		}
	}
	return nil
}

// maskingFields writes doc with the mask in place of some members or elements. isMasked
// gets nil for one that is no field's. A value whose parts cannot be matched with fields
// at all is masked whole.
func (e *State) maskingFields(fields *model.Struct, doc *storage.Document, isMasked func(*model.Field) bool) error {
	part := func(f *model.Field, n int) error {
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
				if f := e.fieldWithKey(fields, name); f != nil && f.IsWithheld {
					continue
				}
				if err := e.member(o, name, doc.IsIntKey(key), func() error { return part(e.fieldWithKey(fields, name), value) }); err != nil {
					return err
				}
			}
			return nil
		})
	case doc.Is(0, storage.KindArray) && fields != nil && fields.Tuple && doc.Len(0) <= len(fields.Fields):
		return e.array(func() error {
			for i, element := range doc.Elements(0) {
				e.step().Index = i
				if err := part(&fields.Fields[i], element); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return e.w.String(secret.Mask)
}
