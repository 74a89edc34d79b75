package cborcodec

import (
	"encoding"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

// LikeFxamacker reads and writes types as github.com/fxamacker/cbor/v2 does with its
// default options:
//
//   - The binary methods are called after the CBOR methods, and the text and JSON methods
//     are not. A method of an embedded field codes the whole struct.
//   - A tag that the target cannot keep is dropped, as by [codable.IgnoreTags].
//   - Every key may be absent, and may differ in case. A null leaves a value that cannot
//     be nil as it is.
//   - The json tag counts only without a cbor tag, and may then have keyasint. The string
//     option is ignored, and so is omitempty in a struct with toarray.
//   - omitempty leaves out a struct that would be written as an empty map.
//   - A time is written as whole Unix seconds without a tag, or as null if it is zero.
//     To keep the fraction, add codable.TimeFormat("rfc3339"). A duration is nanoseconds.
//   - A float keeps its width, and a [N]byte is a byte string.
//   - An any gets a uint64 for an integer that is not negative, and a map[any]any for a map.
//
// Besides what docs/migrating.md says of every dialect, these things differ from that library:
//
//   - A repeated key is an ErrDuplicateKey, unless LastKeyWins.
//   - For an unknown tag, an any gets the content alone. A field of type cbor.Tag, cbor.RawTag or
//     cbor.RawMessage keeps the tag.
//   - A key that is neither text nor an integer is read as text, and is not written.
//   - A byte string of the wrong length for a [N]byte is an ErrRange.
//   - Under toarray, an embedded pointer stays nil if all its fields are null.
//   - The keys of a map are written sorted by their text.
func LikeFxamacker() codable.Option { return likeFxamacker }

var likeFxamacker = foreign.Library{
	Methods: methods, StandardMethods: binaryMethods, IgnoresTextMethods: true,
	Types:     policy.Types{JSONTagStandsIn: true, IgnoresStringOption: true, WritesWholeTuples: true, AnyKeys: true},
	Values:    policy.Values{NullKeepsValue: true, ArraysOfAnyLength: true, ByteArraysAsBytes: true, NumbersFillTimes: true},
	Options:   []codable.Option{codable.DurationFormat("ns"), codable.IgnoreTags(), codable.BackendOption(fxamackerForms{})},
	AdjustTag: adjustTag, IsEmpty: isEmptyToFxamacker,
	Retyping: &foreign.Retyping{Scalar: fxamackerScalar, HasAnyKeys: func(*storage.Document, int) bool { return true }},
}.Option()

// fxamackerForms is the setting for that library's times and floats.
type fxamackerForms struct{}

func binaryMethods(t reflect.Type) (c foreign.Coding) {
	dialect.UseBinaryMethods(&c, t, func(kind storage.Kind) bool { return kind == storage.KindBytes })
	return c
}

// adjustTag makes omitzero void for a struct with toarray.
func adjustTag(tag *foreign.Tag, field reflect.StructField, _ reflect.Type) {
	isToArray := func(f reflect.StructField) bool {
		return f.Name == "_" && strings.Contains(f.Tag.Get("cbor"), ",toarray")
	}
	if field.Type.Kind() == reflect.Struct && slices.ContainsFunc(slices.Collect(field.Type.Fields()), isToArray) {
		tag.OmitZero = false
	}
}

func isEmptyToFxamacker(v foreign.Value) bool {
	switch t := v.Go.Type(); {
	case v.HasMethod() && foreign.Implements[marshaler](t):
		return t.Name() == "RawMessage" && t.Kind() == reflect.Slice && v.Go.Len() == 0
	case v.HasMethod():
		data, err := v.Go.Addr().Interface().(encoding.BinaryMarshaler).MarshalBinary()
		return len(data) == 0 && err == nil // an error is reported when the field is written
	case !v.HasFields():
		return t.Kind() != reflect.Struct && dialect.IsEmpty(v.Go)
	}
	for _, omitEmpty := range v.Fields() {
		if v.IsTuple() || !omitEmpty {
			return false
		}
	}
	return dialect.OmitsAllFields(v, isEmptyToFxamacker)
}

func fxamackerScalar(v any, _ *storage.Document, _ int) any {
	switch v := v.(type) {
	case int64:
		if v >= 0 {
			return uint64(v)
		}
	case *big.Int:
		return *v
	}
	return v
}

func (w *writer) unixTime(t time.Time) error {
	if t.IsZero() {
		return w.Null()
	}
	return w.Int(t.Unix())
}
