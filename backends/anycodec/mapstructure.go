package anycodec

import (
	"reflect"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

// LikeMapstructure reads and writes types as the Decode function of
// github.com/go-viper/mapstructure/v2 does:
//
//   - Every key may be absent, and may differ in case. A nil leaves a field as it is.
//   - An embedded struct has a key of its own, unless it is tagged squash. A pointer
//     with that tag is never left nil.
//   - The json tag and the JSON methods do not count.
//   - A number in the source keeps its Go type in an any, and fills a duration as
//     nanoseconds. [Marshal] gives an int for an integer.
//
// Besides what docs/migrating.md says of every dialect, these things differ from that library:
//
//   - A string fills a duration or a type with UnmarshalText, without a hook.
//   - An any gets a copy of a struct, slice or map of the source, as a map[string]any or an []any.
//   - A struct is written as plain maps, lists and scalars at every level.
//   - A function or a channel is refused.
func LikeMapstructure() codable.Option { return likeMapstructure }

var likeMapstructure = foreign.Library{
	Methods: methods, StandardMethods: textMethod,
	Types:    policy.Types{IgnoresJSONTag: true, IgnoresStringOption: true, NestsEmbedded: true, MakesInlinePointers: true, AnyKeys: true},
	Values:   policy.Values{NullKeepsValue: true, NullIsAbsent: true, ShortArrays: true, StringsFillBytes: true},
	Options:  []codable.Option{codable.DurationFormat("ns"), codable.BackendOption(keepNumberTypes{})},
	IsEmpty:  isEmptyToMapstructure,
	Retyping: &foreign.Retyping{Scalar: scalarAsInSource, HasAnyKeys: dialect.HasIntKey},
}.Option()

// keepNumberTypes is the setting under which a source has a typedNumber.
type keepNumberTypes struct{}

// isEmptyToMapstructure differs from encoding/json only in that it follows a pointer to a slice.
func isEmptyToMapstructure(value foreign.Value) bool {
	v := value.Go
	if v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.Slice {
		v = v.Elem()
	}
	return v.Kind() != reflect.Struct && dialect.IsEmpty(v)
}

func textMethod(t reflect.Type) (c foreign.Coding) {
	dialect.UseTextOrStructure(&c, t)
	return c
}

func scalarAsInSource(v any, doc *storage.Document, n int) any {
	if number, ok := doc.Box(n).(typedNumber); ok {
		return number.value
	}
	return dialect.IntIfFits(v)
}

// A typedNumber is a number of the source that an any is to get in its own Go type.
type typedNumber struct{ value any }

// keepsItsType reports whether a value of type t goes into the document as a typedNumber.
// An int and a float64 need not, as an any gets those types anyway.
func keepsItsType(t reflect.Type) bool {
	isNumber := t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64
	isUsual := t == reflect.TypeFor[int]() || t == reflect.TypeFor[float64]()
	return isNumber && !isUsual && (!hasMethods(t) || t == reflect.TypeFor[time.Duration]())
}

func (typedNumber) Kind() storage.Kind { return storage.KindNumber }

func (n typedNumber) Unbox(storage.Kind) (storage.Scalar, error) {
	switch v := reflect.ValueOf(n.value); {
	case v.CanInt():
		return storage.IntScalar(v.Int()), nil
	case v.CanUint():
		number, _ := storage.NumberScalar(strconv.FormatUint(v.Uint(), 10)) // digits are a number
		return number, nil
	default:
		return storage.FloatScalar(v.Float(), v.Type().Bits()), nil
	}
}
