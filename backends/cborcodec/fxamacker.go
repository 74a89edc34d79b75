package cborcodec

import (
	"encoding"
	"encoding/binary"
	"math"
	"math/big"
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
// Errors are still this library's, and a codable tag still counts.
func LikeFxamacker() codable.Option {
	return codable.Option(model.NewOption(func(c *model.Config) {
		c.AllowMissing = true
		c.Rules.OverlooksForeignMistakes, c.Rules.WritesOpaqueStructs = true, true
		c.LosesNulls = true
		c.Tolerance = min(c.Tolerance, keys.AnyCase)
		c.DurationFormat = formats.Duration(time.Nanosecond)
		c.Own = append(slices.Clip(c.Own), fxamackerForms{})
		c.IgnoreTags = true
		c.Rules.Library, c.Rules.FormatMethods, c.Rules.PromotesFormatMethods = fxamacker, methods, true
		c.Rules.IgnoredMethods |= model.JSONDecoding | model.JSONEncoding | model.UnmarshalText | model.TextEncoding
		c.Rules.JSONTagStandsIn = true
		c.Rules.IgnoresStringOption = true
		c.Rules.WritesWholeTuples = true
		c.Rules.AnyKeys = true
		c.NullKeepsValue = true
		c.ArraysOfAnyLength = true
		c.ByteArraysAsBytes = true
		c.NumbersFillTimes = true
	}))
}

// fxamackerForms is the setting for that library's times and floats.
type fxamackerForms struct{}

var fxamacker = &model.Library{
	Methods: binaryMethods, AdjustTag: adjustTag,
	IsEmpty: dialect.Emptiness(isEmptyToFxamacker), Retype: retypeAsFxamacker,
}

func binaryMethods(t reflect.Type) (c model.ForeignCoding) {
	dialect.UseBinaryMethods(&c, t, func(kind storage.Kind) bool { return kind == storage.KindBytes })
	return c
}

// adjustTag makes omitzero void for a struct with toarray.
func adjustTag(tag *shape.Tag, field model.GoField, _ model.GoType) {
	isToArray := func(f model.GoField) bool { return f.Name == "_" && strings.Contains(f.Tag.Get("cbor"), ",toarray") }
	if field.Type.Kind() == reflect.Struct && slices.ContainsFunc(field.Type.Fields(), isToArray) {
		tag.OmitZero = false
	}
}

func isEmptyToFxamacker(s *model.Type, p mem.Ptr) bool {
	v := dialect.ValueAt(s, p)
	if s.Methods.Has(model.ForeignEncode) {
		if dialect.Implements[marshaler](s.GoType) {
			return s.GoType.Name() == "RawMessage" && s.IsBytes && v.Len() == 0
		}
		data, err := v.Addr().Interface().(encoding.BinaryMarshaler).MarshalBinary()
		return len(data) == 0 && err == nil // an error is reported when the field is written
	}
	if s.Struct() != nil && !s.Methods.Has(model.EncodingMethods) {
		isAlwaysWritten := func(f model.Field) bool { return s.Struct().Tuple || !f.OmitEmpty }
		return !slices.ContainsFunc(s.Struct().Fields, isAlwaysWritten) && dialect.OmitsAllFields(s.Struct(), p, isEmptyToFxamacker)
	}
	return v.Kind() != reflect.Struct && dialect.IsEmpty(v)
}

func retypeAsFxamacker(v any, doc *storage.Document, n int) any {
	always := func(*storage.Document, int) bool { return true }
	return dialect.Retyping{Scalar: fxamackerScalar, HasAnyKeys: always}.Apply(v, doc, n)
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

// appendFloatOfWidth appends v in the given number of bits, but NaN and the infinities in 16.
func appendFloatOfWidth(dst []byte, v float64, bits int) []byte {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return appendFloat(dst, v)
	case bits == 32:
		return binary.BigEndian.AppendUint32(append(dst, byte(majorSimple)|info32Bits), math.Float32bits(float32(v)))
	}
	return binary.BigEndian.AppendUint64(append(dst, byte(majorSimple)|info64Bits), math.Float64bits(v))
}
