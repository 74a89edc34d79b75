package mirror

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

// A source is the backend for the texts of a key path, which gives the engine
// the name of the tag.
type source struct{ tag Tag }

func (s source) Name() string { return string(s.tag) }

func (source) Parse(data []byte, b *storage.Builder) error { return jsoncodec.Backend().Parse(data, b) }

// load decodes what write writes into a new t, which lies at the first at steps.
// A Builder's first error sticks, so write need only return the last.
func (w *walker) load(t reflect.Type, at int, write func(*storage.Builder) error, opts ...codable.Option) (reflect.Value, error) {
	dst := reflect.New(t)
	return dst.Elem(), w.codec.With(opts...).Load(-1, func(b *storage.Builder) error {
		b.SetOrigin(storage.Origin{Path: w.path[:at]})
		return write(b)
	}, dst.Interface())
}

// fresh returns a new t with its defaults.
func (w *walker) fresh(t reflect.Type) reflect.Value {
	if t.Kind() != reflect.Struct || t == valueType || isOptional(t) || w.tag.isScalar(t) {
		return reflect.New(t).Elem()
	}
	// That it lacks required keys is no fault: they are set one by one.
	v, _ := w.load(t, 0, (*storage.Builder).Blank, codable.AllowMissing())
	return v
}

// decodeKey returns a step as the key of a map.
func (w *walker) decodeKey(t reflect.Type, at int) (reflect.Value, error) {
	if name := reflect.ValueOf(w.path[at].Name); t.Kind() == reflect.Interface && name.Type().Implements(t) {
		return name, nil
	}
	entries, err := w.load(reflect.MapOf(t, reflect.TypeFor[any]()), at, func(b *storage.Builder) error {
		_, _, _ = b.BeginObject(), b.Key(w.path[at].String()), b.Null()
		return b.EndObject()
	})
	if err != nil {
		return reflect.Value{}, err
	}
	return entries.MapKeys()[0], nil
}

// decodeText returns text as the value at the path's end.
func (w *walker) decodeText(t reflect.Type, style fields.Style, text string) (reflect.Value, error) {
	end := len(w.path)
	doc, err := w.parse(t, text)
	if err != nil {
		return reflect.Value{}, err
	}
	options := optionsOf(t, style)
	if options == "" {
		return w.load(t, end, func(b *storage.Builder) error { return b.Copy(doc, 0) })
	}
	// Only a field has options, so the value is decoded as the one of a struct.
	tag := reflect.StructTag(fmt.Sprintf("codable:%q", "v"+options))
	holder, err := w.load(reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: tag}}), end, func(b *storage.Builder) error {
		_, _, _ = b.BeginObject(), b.Key("v"), b.Copy(doc, 0)
		return b.EndObject()
	})
	for _, f := range codable.Errors(err) {
		if len(f.Path) > end {
			f.Path = slices.Concat(f.Path[:end], f.Path[end+1:])
		}
	}
	return holder.Field(0), err
}

// optionsOf spells a style as in a tag. It leaves out lossy, which would drop a
// bad value in silence, and string, since the text is not quoted.
func optionsOf(t reflect.Type, style fields.Style) (options string) {
	for _, option := range [][2]string{{"format", style.Format}, {"enum", style.Enum}} {
		if option[1] != "" {
			options += fmt.Sprintf(",%s='%s'", option[0], strings.ReplaceAll(option[1], "'", "''"))
		}
	}
	if style.Coerce {
		options += ",coerce"
	}
	if style.OneOrMany && bare(t).Kind() == reflect.Slice && !has[codable.Decodable](bare(t)) && !isText(bare(t)) {
		options += ",oneormany"
	}
	return options
}

// parse returns the document that text stands for, to a t.
func (w *walker) parse(t reflect.Type, text string) (*storage.Document, error) {
	settings, _ := w.codec.Settings() // the walker has checked the options
	b := new(storage.Builder)
	b.Reset(&settings, -1)
	b.SetOrigin(storage.Origin{Path: w.path})
	inner := bare(t)
	isDynamic := inner.Kind() == reflect.Interface || inner == valueType
	canBeNull := isOptional(t) || isDynamic || t.Kind() == reflect.Slice || t.Kind() == reflect.Map
	var err error
	switch {
	case text == "null" && canBeNull && inner.Kind() != reflect.String:
		err = b.Null()
	case (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && !isText(inner), strings.HasPrefix(text, `"`) && isDynamic:
		err = source{}.Parse([]byte(text), b)
	case !utf8.ValidString(text):
		err = b.String(text) // which refuses it
	default:
		_, err = b.Box(formats.Word(text))
	}
	if err != nil {
		return nil, codable.ErrorList(codable.Errors(err))
	}
	return b.Finish()
}

// isText reports whether t is read from text, which may then start with anything.
func isText(t reflect.Type) bool {
	return t.Kind() == reflect.String || t == urlType || has[encoding.TextUnmarshaler](t)
}

// bare returns t without the pointers and Optionals around it.
func bare(t reflect.Type) reflect.Type {
	for i := 0; i < deepest && isOptional(t); i++ {
		t = contentType(t)
	}
	return t
}
