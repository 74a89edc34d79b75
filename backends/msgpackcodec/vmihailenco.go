package msgpackcodec

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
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
// Besides what docs/migrating.md says of every dialect, these things differ from that library:
//
//   - A type with EncodeMsgpack or DecodeMsgpack is an error, unless it also has MarshalMsgpack
//     and UnmarshalMsgpack.
//   - Registered extensions and the option intern do not count. An extension is an [Extension].
//   - An array for a struct is a fault, and so is a map for one with as_array.
//   - An integer is written in its shortest form, and a string that is not UTF-8 is an error.
//   - The fields of a nil embedded pointer are left out. An embedded struct that shares a key
//     with the outer one is flattened, and the outer field wins.
//   - Under omitempty, a struct with methods and no exported fields, such as netip.Addr, is left
//     out only if it is zero.
func LikeVmihailenco() codable.Option { return likeVmihailenco }

var likeVmihailenco = foreign.Library{
	Methods: methods, StandardMethods: binaryAndTextMethods,
	Types: policy.Types{IgnoresJSONTag: true, IgnoresStringOption: true, WritesWholeTuples: true, AnyKeys: true},
	Values: policy.Values{
		NullKeepsValue: true, NullClearsField: true, ShortArrays: true, BigIntsAsStrings: true,
		BytesFillStrings: true, StringsFillBytes: true, ByteArraysAsBytes: true,
	},
	Options:   []codable.Option{codable.ExactKeys(), codable.LastKeyWins(), codable.DurationFormat("ns"), codable.BackendOption(vmihailencoForms{})},
	AdjustTag: adjustTag, IsEmpty: isEmptyToVmihailenco,
	Retyping: &foreign.Retyping{Scalar: scalarByWidth, HasAnyKeys: dialect.HasIntKey},
}.Option()

// vmihailencoForms is the setting for that library's times, and for a str that is not UTF-8.
type vmihailencoForms struct{}

func isLikeVmihailenco(r *packed.Reader) bool {
	_, ok := storage.Setting[vmihailencoForms](r.B.Settings())
	return ok
}

// inZone returns a timestamp, which is in UTC, in the zone that the call asks for.
func inZone(r *packed.Reader, t time.Time) time.Time {
	if isLikeVmihailenco(r) && !t.IsZero() {
		return t.Local()
	}
	return t
}

func binaryAndTextMethods(t reflect.Type) (c foreign.Coding) {
	dialect.UseBinaryMethods(&c, t, func(storage.Kind) bool { return true })
	foreign.EncodeBy(&c, t, func(m encoding.TextMarshaler) (any, error) { return m.MarshalText() })
	return c
}

// markerField is the field whose tag is about the whole struct.
const markerField = "_msgpack"

func tagOptions(field reflect.StructField) []string {
	return strings.Split(field.Tag.Get("msgpack"), ",")
}

func adjustTag(tag *foreign.Tag, field reflect.StructField, owner reflect.Type) {
	for i, option := range tagOptions(field) {
		switch alias, isAlias := strings.CutPrefix(option, "alias:"); {
		case isAlias:
			if tag.Aliases = append(tag.Aliases, alias); i == 0 && tag.Name == option {
				tag.Name = ""
			}
		case i == 0: // the key
		case option == "as_array" || option == "asArray":
			tag.Tuple = field.Name == markerField
		case option == "noinline" && tag.Name == "":
			tag.Name = field.Name
		}
	}
	// A key in the tag of an embedded struct does not keep it from being flattened.
	if _, hasOwnTag := field.Tag.Lookup("codable"); field.Anonymous && !hasOwnTag && isFlattened(field) {
		tag.Name = ""
	}
	for earlier := range owner.Fields() {
		if earlier.Name == field.Name {
			break
		}
		tag.OmitEmpty = tag.OmitEmpty || earlier.Name == markerField && slices.Contains(tagOptions(earlier)[1:], "omitempty")
	}
}

func isFlattened(embedded reflect.StructField) bool {
	t := embedded.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	hasMethods := foreign.Implements[encoding.BinaryMarshaler](t) || foreign.Implements[encoding.BinaryUnmarshaler](t) ||
		foreign.Implements[encoding.TextMarshaler](t) || foreign.Implements[encoding.TextUnmarshaler](t)
	return t.Kind() == reflect.Struct && !hasMethods && !slices.Contains(tagOptions(embedded)[1:], "noinline")
}

func isEmptyToVmihailenco(value foreign.Value) bool {
	v := value.Go
	if isZero, hasMethod := dialect.AskIsZero(v); hasMethod {
		return isZero
	}
	if v.Kind() == reflect.Interface && !v.IsNil() {
		return v.Elem().Kind() != reflect.Struct && dialect.IsEmpty(v.Elem())
	}
	// The library also does this for a struct that has methods, and so loses every netip.Addr.
	if value.HasFields() {
		return dialect.OmitsAllFields(value, isEmptyToVmihailenco)
	}
	return dialect.IsEmpty(v)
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
		if syntax.Heads[first].Type == packed.Text {
			return string(v)
		}
	}
	return v
}
