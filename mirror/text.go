package mirror

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A tagBackend tells a Codec which struct tag to read.
type tagBackend Tag

func (tag tagBackend) Name() string { return string(tag) }

func (tagBackend) Parse(data []byte, b *storage.Builder) error {
	return jsoncodec.Backend().Parse(data, b)
}

// decodeNew returns a new value for the place, decoded from what write writes.
func (w *walker) decodeNew(at place, write func(*storage.Builder) error) (reflect.Value, error) {
	config := *at.Config
	config.Coerce = config.Coerce || at.coerces
	config.Patch = false // a new value has nothing to amend, and needs its defaults

	b, v := new(storage.Builder), reflect.New(at.shape.Type).Elem()
	b.Reset(&config.Settings, -1)
	b.SetOrigin(storage.Origin{Path: w.path[:at.steps]})
	if err := write(b); err != nil {
		return v, codable.ErrorList(codable.Errors(err))
	}
	doc, err := b.Finish()
	if err != nil {
		return v, err
	}
	return v, decode.Document(&config, doc, at.shape, addressOf(v))
}

// decodeText returns the text of a Set as a new value for the place.
func (w *walker) decodeText(at place) (reflect.Value, error) {
	at.shape = at.Shapes.ForAssignment(at.shape, at.fieldOptions)
	return w.decodeNew(at, func(b *storage.Builder) error {
		if textvalue.IsMeantAsJSON(at.target(), w.text) { // this parser gives each fault a line and column
			return jsoncodec.Backend().Parse([]byte(w.text), b)
		}
		return textvalue.WriteAssigned(b, at.target(), w.text)
	})
}

func (at place) target() target.Shape {
	return target.Of(storage.Target{Options: at.Config, Shape: at.shape, Depth: len(at.Start)})
}

// withDefaults returns a new value for the place. A struct gets its defaults.
func (w *walker) withDefaults(at place) reflect.Value {
	sh := at.shape
	if sh.Kind != shape.Object && sh.Kind != shape.Tuple && sh.Kind != shape.Wrapper || isScalar(sh) {
		return reflect.New(sh.Type).Elem()
	}
	lenient := *at.Config
	lenient.AllowMissing, lenient.FailFast = true, false
	at.Config, at.shape = &lenient, at.Shapes.Of(sh.Type)
	// The struct may well be invalid so far, as its fields are set one by one.
	v, _ := w.decodeNew(at, (*storage.Builder).Blank)
	return v
}

// decodeKey returns the next step of the path as a key of the map at the place.
func (w *walker) decodeKey(at place) (reflect.Value, error) {
	step, keyType := w.path[at.steps], at.shape.Type.Key()
	if name := reflect.ValueOf(step.Name); keyType.Kind() == reflect.Interface && name.Type().Implements(keyType) {
		return name, nil
	}
	at.shape = at.Shapes.Of(reflect.MapOf(keyType, reflect.TypeFor[any]()))
	entries, err := w.decodeNew(at, func(b *storage.Builder) error {
		_, _, _ = b.BeginObject(), b.Key(step.String()), b.Null() // a Builder keeps its first error
		return b.EndObject()
	})
	if err != nil {
		return reflect.Value{}, err
	}
	return entries.MapKeys()[0], nil
}
