package msgpackcodec

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// LikeVmihailenco reads and writes types as github.com/vmihailenco/msgpack/v5 does with
// its default options:
//
//   - After the MessagePack methods come the binary methods, and then the text methods,
//     whose text is a bin. The JSON methods and the json tag do not count. A method of an
//     embedded field codes the whole struct.
//   - Every key may be absent, and is matched exactly. A nil sets a field to its zero value.
//   - A bin fills a string, and a str need not be UTF-8.
//   - The tag options alias: and noinline count, and omitempty on a field _msgpack.
//   - omitempty asks an IsZero method, and leaves out a struct that would be an empty map.
//   - A duration is nanoseconds, a [N]byte is a bin, and a time is read in the local zone.
//   - An any gets a number in the Go type of its width, such as int8 or float32.
//
// Errors are still this library's, and a codable tag still counts.
func LikeVmihailenco() codable.Option {
	return codable.Option(model.NewOption(func(c *model.Config) {
		c.AllowMissing = true
		c.Rules.OverlooksForeignMistakes, c.Rules.WritesOpaqueStructs = true, true
		c.LosesNulls = true
		c.LastKeyWins = true
		c.Tolerance = keys.Exact
		c.DurationFormat = formats.Duration(time.Nanosecond)
		c.Own = append(slices.Clip(c.Own), vmihailencoForms{})
		c.Rules.Library, c.Rules.FormatMethods, c.Rules.PromotesFormatMethods = vmihailenco, methods, true
		c.Rules.IgnoredMethods |= model.JSONDecoding | model.JSONEncoding
		c.Rules.IgnoresJSONTag = true
		c.Rules.IgnoresStringOption = true
		c.Rules.WritesWholeTuples = true
		c.Rules.AnyKeys = true
		c.NullKeepsValue = true
		c.NullClearsField = true
		c.ShortArrays = true
		c.BytesFillStrings = true
		c.StringsFillBytes = true
		c.ByteArraysAsBytes = true
		c.BigIntsAsStrings = true
	}))
}

// vmihailencoForms is the setting for that library's times, and for a str that is not UTF-8.
type vmihailencoForms struct{}

func (r *reader) likeVmihailenco() bool {
	_, ok := storage.Setting[vmihailencoForms](r.B.Settings())
	return ok
}

// inZone returns a timestamp, which is in UTC, in the zone that the call asks for.
func (r *reader) inZone(t time.Time) time.Time {
	if r.likeVmihailenco() && !t.IsZero() {
		return t.Local()
	}
	return t
}

var vmihailenco = &model.Library{
	Methods: binaryAndTextMethods, AdjustTag: adjustTag,
	IsEmpty: dialect.Emptiness(isEmptyToVmihailenco), Retype: retypeAsVmihailenco,
}

func binaryAndTextMethods(t reflect.Type) (c model.ForeignCoding) {
	dialect.UseBinaryMethods(&c, t, func(storage.Kind) bool { return true })
	dialect.EncodeBy(&c, t, func(m encoding.TextMarshaler) (any, error) { return m.MarshalText() })
	return c
}

// markerField is the field whose tag is about the whole struct.
const markerField = "_msgpack"

func tagOptions(field model.GoField) []string { return strings.Split(field.Tag.Get("msgpack"), ",") }

func adjustTag(tag *shape.Tag, field model.GoField, owner model.GoType) {
	for i, option := range tagOptions(field) {
		switch alias, isAlias := strings.CutPrefix(option, "alias:"); {
		case isAlias:
			if tag.Aliases = append(tag.Aliases, alias); i == 0 && tag.Name == option {
				tag.Name = ""
			}
		case i == 0: // the key
		case option == "as_array" || option == "asArray":
			tag.Tuple = field.Name == markerField
		case option == "noinline" && tag.Name == "" && tag.Path == nil:
			tag.Name = field.Name
		}
	}
	// A key in the tag of an embedded struct does not keep it from being flattened.
	if _, hasOwnTag := field.Tag.Lookup("codable"); field.Embedded && !hasOwnTag && isFlattened(field) {
		tag.Name = ""
	}
	for _, earlier := range owner.Fields() {
		if earlier.Name == field.Name {
			break
		}
		tag.OmitEmpty = tag.OmitEmpty || earlier.Name == markerField && slices.Contains(tagOptions(earlier)[1:], "omitempty")
	}
}

func isFlattened(embedded model.GoField) bool {
	t := embedded.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	hasMethods := t.Methods().Has(model.Binary | model.TextEncoding | model.UnmarshalText)
	return t.Kind() == reflect.Struct && !hasMethods && !slices.Contains(tagOptions(embedded)[1:], "noinline")
}

func isEmptyToVmihailenco(s *model.Type, p mem.Ptr) bool {
	v := dialect.ValueAt(s, p)
	if isZero, hasMethod := dialect.AskIsZero(v); hasMethod {
		return isZero
	}
	if v.Kind() == reflect.Interface && !v.IsNil() {
		return v.Elem().Kind() != reflect.Struct && dialect.IsEmpty(v.Elem())
	}
	// The library also does this for a struct that has methods, and so loses every netip.Addr.
	if s.Struct() != nil && !s.Methods.Has(model.EncodingMethods) {
		return dialect.OmitsAllFields(s.Struct(), p, isEmptyToVmihailenco)
	}
	return dialect.IsEmpty(v)
}

func retypeAsVmihailenco(v any, doc *storage.Document, n int) any {
	return dialect.Retyping{Scalar: scalarByWidth, HasAnyKeys: dialect.HasIntKey}.Apply(v, doc, n)
}

// typeByFirstByte has the Go types of the numbers that are not part of their first byte.
var typeByFirstByte = map[byte]reflect.Type{
	0xca: reflect.TypeFor[float32](), 0xcb: reflect.TypeFor[float64](),
	0xcc: reflect.TypeFor[uint8](), 0xcd: reflect.TypeFor[uint16](), 0xce: reflect.TypeFor[uint32](), 0xcf: reflect.TypeFor[uint64](),
	0xd0: reflect.TypeFor[int8](), 0xd1: reflect.TypeFor[int16](), 0xd2: reflect.TypeFor[int32](), 0xd3: reflect.TypeFor[int64](),
}

func scalarByWidth(v any, doc *storage.Document, n int) any {
	input := doc.BinarySource(n)
	if len(input) == 0 {
		return v
	}
	switch first := input[0]; v := v.(type) {
	case int64, uint64, float64:
		t, ok := typeByFirstByte[first]
		if !ok {
			t = reflect.TypeFor[int8]()
		}
		return reflect.ValueOf(v).Convert(t).Interface()
	case []byte:
		if isStr := first < nilByte || first >= str8; isStr {
			return string(v)
		}
	}
	return v
}
