package mirror

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// with returns t as it is under changed options.
func (w *walker) with(t *model.Type, change func(*model.Config)) *model.Type {
	config := model.Scope{Call: &w.config.Call, Set: t.Set}.Config()
	model.Apply(&config, model.NewOption(change))
	return config.Scope().With(t.GoType, t.TagOptions, model.Decoding)
}

// decodeNew returns a new value for the place, decoded from what write writes.
func (w *walker) decodeNew(call model.Call, at place, write func(*storage.Builder) error) (reflect.Value, error) {
	call.Patch = false // a new value has nothing to amend, and needs its defaults
	if at.coerces {
		at.Type = w.with(at.Type, func(c *model.Config) { c.Coerce = true })
	}
	b, v := new(storage.Builder), reflect.New(at.GoType).Elem()
	b.Reset(&call.Settings, -1)
	b.SetOrigin(storage.Origin{Path: w.path[:at.steps]})
	if err := write(b); err != nil {
		return v, codable.ErrorList(codable.Errors(err))
	}
	doc, err := b.Finish()
	if err != nil {
		return v, err
	}
	return v, decode.Document(&call, doc, at.Type, addressOf(v))
}

// decodeText returns the text of a Set as a new value for the place.
func (w *walker) decodeText(at place) (reflect.Value, error) {
	// The field's oneormany also holds for a list that lies deeper in the field.
	options := at.TagOptions.WithoutLeniency()
	if at.Type = at.Set.With(at.GoType, options.WithOneOrMany(at.oneOrMany), model.Decoding); at.OptionErrWithin() != nil {
		at.Type = at.Set.With(at.GoType, options.WithOneOrMany(false), model.Decoding)
	}
	return w.decodeNew(w.config.Call, at, func(b *storage.Builder) error {
		if textvalue.IsMeantAsJSON(at.target(), w.text) { // this parser gives each fault a line and column
			return jsoncodec.Backend().Parse([]byte(w.text), b)
		}
		return textvalue.WriteAssigned(b, at.target(), w.text)
	})
}

func (at place) target() target.Shape { return target.Of(at.Place().Target()) }

// withDefaults returns a new value for the place. A struct gets its defaults.
func (w *walker) withDefaults(at place) reflect.Value {
	if at.Kind != model.Object && at.Kind != model.Tuple && at.Kind != model.Wrapper || isScalar(at.Type) {
		return reflect.New(at.GoType).Elem()
	}
	call := w.config.Call
	call.FailFast = false
	at.Type = w.with(at.For(at.GoType), func(c *model.Config) { c.AllowMissing = true })
	// The struct may well be invalid so far, as its fields are set one by one.
	v, _ := w.decodeNew(call, at, (*storage.Builder).Blank)
	return v
}

// decodeKey returns the next step of the path as a key of the map at the place.
func (w *walker) decodeKey(at place) (reflect.Value, error) {
	step, keyType := w.path[at.steps], at.GoType.Key()
	if name := reflect.ValueOf(step.Name); keyType.Kind() == reflect.Interface && name.Type().Implements(keyType) {
		return name, nil
	}
	at.Type = at.For(reflect.MapOf(keyType, reflect.TypeFor[any]()))
	entries, err := w.decodeNew(w.config.Call, at, func(b *storage.Builder) error {
		_, _, _ = b.BeginObject(), b.Key(step.String()), b.Null() // a Builder keeps its first error
		return b.EndObject()
	})
	if err != nil {
		return reflect.Value{}, err
	}
	return entries.MapKeys()[0], nil
}
