package tomlcodec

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
)

// LikeGoTOML reads and writes types as github.com/pelletier/go-toml/v2 does:
//
//   - Every key may be absent, and may differ in case. The json tag and the JSON methods
//     do not count.
//   - omitempty leaves out a zero time, and a struct whose fields are empty. A nil map is
//     left out too, and so is a field that is tagged commented.
//   - A nil pointer in a list or map is written as the zero value of what it points to.
//   - A []byte is written as a list of numbers, and a duration as nanoseconds.
//   - A number or a bool fills a type that has UnmarshalText, without calling it.
//   - A TOML method of an embedded field codes the whole struct.
//
// Errors are still this library's, and a codable tag still counts.
func LikeGoTOML() codable.Option {
	return codable.Option(model.NewOption(func(c *model.Config) {
		c.AllowMissing = true
		c.Rules.OverlooksForeignMistakes, c.Rules.WritesOpaqueStructs = true, true
		c.LosesNulls = true
		c.Tolerance = min(c.Tolerance, keys.AnyCase)
		c.DurationFormat = formats.Duration(time.Nanosecond)
		c.Rules.Library, c.Rules.FormatMethods, c.Rules.PromotesFormatMethods = goTOML, methods, true
		c.Rules.IgnoredMethods |= model.JSONDecoding | model.JSONEncoding | model.Binary
		c.Rules.IgnoresJSONTag = true
		c.Rules.IgnoresStringOption = true
		c.Rules.NilElementsAsZero = true
		c.ArraysOfAnyLength = true
		c.BytesAsLists = true
		c.BigNumbersAsStrings = true
		c.BigIntsAsStrings = true
	}))
}

var goTOML = &model.Library{Methods: textMethods, AdjustTag: adjustTag, IsEmpty: dialect.Emptiness(isEmptyToGoTOML)}

func adjustTag(tag *shape.Tag, field model.GoField, _ model.GoType) {
	tag.OmitZero = tag.OmitZero || field.Type.Kind() == reflect.Map
	options := strings.Split(field.Tag.Get("toml"), ",")[1:]
	tag.NeverWritten = slices.Contains(options, "commented") || field.Tag.Get("commented") == "true"
}

func isEmptyToGoTOML(s *model.Type, p mem.Ptr) bool {
	if s.Struct() == nil || s.Methods.Has(model.EncodingMethods) {
		return dialect.IsEmpty(dialect.ValueAt(s, p))
	}
	return !slices.ContainsFunc(s.Struct().Fields, func(f model.Field) bool {
		field := f.Find(p)
		return field != nil && !isEmptyToGoTOML(f.Type, field)
	})
}

func textMethods(t reflect.Type) (c model.ForeignCoding) {
	dialect.UseTextOrStructure(&c, t)
	// The text of go-toml's own three local types goes without quotes.
	if t.PkgPath() == "github.com/pelletier/go-toml/v2" && strings.HasPrefix(t.Name(), "Local") {
		dialect.EncodeBy(&c, t, func(m encoding.TextMarshaler) (any, error) {
			text, err := m.MarshalText()
			if err != nil {
				return nil, err
			}
			return valueOfText(text)
		})
	}
	return c
}
