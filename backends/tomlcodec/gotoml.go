package tomlcodec

import (
	"encoding"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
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
// Besides what docs/migrating.md says of every dialect, these things differ from that library:
//
//   - MarshalTOML and UnmarshalTOML are always called, with the text written anew. So are the
//     text methods of a string type.
//   - An empty table makes a nil map an empty one.
//   - A local date or time in an any is a [LocalDate] or its like from this package.
//   - A *time.Time is written without quotes, and a url.URL is a string.
//   - The tag options comment, inline and multiline do not change the layout.
func LikeGoTOML() codable.Option { return likeGoTOML }

var likeGoTOML = foreign.Library{
	Methods: methods, StandardMethods: textMethods, IgnoresBinaryMethods: true,
	Types:     policy.Types{IgnoresJSONTag: true, IgnoresStringOption: true, NilElementsAsZero: true},
	Values:    policy.Values{ArraysOfAnyLength: true, BytesAsLists: true, BigNumbersAsStrings: true, BigIntsAsStrings: true},
	Options:   []codable.Option{codable.DurationFormat("ns")},
	AdjustTag: adjustTag, IsEmpty: isEmptyToGoTOML,
}.Option()

func adjustTag(tag *foreign.Tag, field reflect.StructField, _ reflect.Type) {
	tag.OmitZero = tag.OmitZero || field.Type.Kind() == reflect.Map
	options := strings.Split(field.Tag.Get("toml"), ",")[1:]
	tag.NeverWritten = slices.Contains(options, "commented") || field.Tag.Get("commented") == "true"
}

func isEmptyToGoTOML(v foreign.Value) bool {
	if !v.HasFields() {
		return dialect.IsEmpty(v.Go)
	}
	for field := range v.Fields() {
		if field.Go.IsValid() && !isEmptyToGoTOML(field) {
			return false
		}
	}
	return true
}

func textMethods(t reflect.Type) (c foreign.Coding) {
	dialect.UseTextOrStructure(&c, t)
	// The text of go-toml's own three local types goes without quotes.
	if t.PkgPath() == "github.com/pelletier/go-toml/v2" && strings.HasPrefix(t.Name(), "Local") {
		foreign.EncodeBy(&c, t, func(m encoding.TextMarshaler) (any, error) {
			text, err := m.MarshalText()
			if err != nil {
				return nil, err
			}
			return valueOfText(text)
		})
	}
	return c
}
