package tomlcodec

import (
	"bytes"
	"encoding"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/access"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// LikeGoTOML reads and writes types as github.com/pelletier/go-toml/v2 does:
//
//   - Every key may be absent, and may differ in case. The json tag and the JSON methods
//     do not count.
//   - omitempty leaves out a zero time, and a struct whose fields are empty. A nil map is
//     left out too, and so is a field that is tagged commented.
//   - A nil pointer in a list or map is written as the zero value of what it points to.
//   - A []byte is written as a list of numbers, and a duration as nanoseconds.
//   - A number or a bool fills a type that has UnmarshalText.
//
// It also calls these methods, which rank after DecodeFrom and EncodeTo:
//
//	UnmarshalTOML(value any) error    // github.com/BurntSushi/toml
//	UnmarshalTOML(text []byte) error  // go-toml
//	MarshalTOML() ([]byte, error)     // both
//
// Errors are still this library's, and a codable tag still counts.
func LikeGoTOML() codable.Option {
	return access.Option(func(c *options.Config) {
		c.AllowMissing = true
		c.Rules.OverlooksForeignMistakes, c.Rules.WritesOpaqueStructs = true, true
		c.LosesNulls = true
		c.Tolerance = min(c.Tolerance, keys.AnyCase)
		c.DurationFormat = formats.Duration(time.Nanosecond)
		c.Rules.Library = goTOML
		c.Rules.IgnoredMethods |= shape.JSONDecoding | shape.JSONEncoding | shape.Binary
		c.Rules.IgnoresJSONTag = true
		c.Rules.IgnoresStringOption = true
		c.Rules.NilElementsAsZero = true
		c.ArraysOfAnyLength = true
		c.BytesAsLists = true
		c.BigNumbersAsStrings = true
		c.BigIntsAsStrings = true
	})
}

var goTOML = &shape.Library{Option: shape.GoTOMLOption, Methods: tomlMethods, AdjustTag: adjustTag, IsEmpty: isEmptyToGoTOML}

func adjustTag(tag *shape.Tag, field shape.GoField, _ shape.GoType) {
	tag.OmitZero = tag.OmitZero || field.Type.Kind() == reflect.Map
	options := strings.Split(field.Tag.Get("toml"), ",")[1:]
	tag.NeverWritten = slices.Contains(options, "commented") || field.Tag.Get("commented") == "true"
}

func isEmptyToGoTOML(s *shape.Shape, p mem.Ptr) bool {
	if s.Struct == nil || s.Methods.Has(shape.Encoding) {
		return dialect.IsEmpty(dialect.ValueAt(s, p))
	}
	return !slices.ContainsFunc(s.Struct.Fields, func(f shape.Field) bool {
		field := f.Find(p)
		return field != nil && !isEmptyToGoTOML(f.Shape, field)
	})
}

type (
	valueUnmarshaler interface{ UnmarshalTOML(any) error }
	textUnmarshaler  interface{ UnmarshalTOML([]byte) error }
	marshaler        interface{ MarshalTOML() ([]byte, error) }
)

func tomlMethods(t reflect.Type) (c shape.ForeignCoding) {
	dialect.DecodeBy(&c, t, callWithValue)
	dialect.DecodeBy(&c, t, callWithText)
	dialect.UseTextOrStructure(&c, t)
	dialect.EncodeBy(&c, t, func(m marshaler) (any, error) {
		text, err := m.MarshalTOML()
		if err != nil {
			return nil, err
		}
		return valueOfText(text)
	})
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

// valueOfText reads what a MarshalTOML returns: one value, the body of a table, or nothing.
func valueOfText(text []byte) (any, error) {
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return nil, nil
	}
	if line, err := Decode[map[string]codable.Value](append([]byte("value = "), text...)); err == nil && len(line) == 1 {
		return line["value"], nil
	}
	return Decode[codable.Value](text)
}

func callWithText(f *decode.Frame, u textUnmarshaler) error {
	f.TakeWhole()
	doc, n := f.Place()
	w := writer{doc: doc, indent: "  "}
	if doc.Is(n, storage.KindObject) && !isInlineTable(doc, n) {
		w.table(n, nil)
	} else {
		w.inline(n)
	}
	if w.err != nil {
		return w.err
	}
	return f.Relocate(u.UnmarshalTOML(w.buf))
}

func isInlineTable(doc *storage.Document, n int) bool {
	source, offset := doc.Source(n)
	return offset < len(source) && source[offset] == '{'
}

func callWithValue(f *decode.Frame, u valueUnmarshaler) error {
	var v any
	if err := f.Decode(&v); err != nil {
		return err
	}
	doc, n := f.Place()
	return f.Relocate(u.UnmarshalTOML(asBurntSushi(v, doc, n)))
}

// asBurntSushi gives v, which was read from node n, the Go types that the methods for that
// library ask for: a []map[string]any for an array of tables, and a time.Time for any time.
func asBurntSushi(v any, doc *storage.Document, n int) any {
	switch v := v.(type) {
	case map[string]any:
		for key, value := range doc.Members(n) {
			name := string(doc.Text(key))
			v[name] = asBurntSushi(v[name], doc, value)
		}
	case []any:
		var tables []map[string]any
		for i, element := range doc.Elements(n) {
			v[i] = asBurntSushi(v[i], doc, element)
			if table, ok := v[i].(map[string]any); ok && !isInlineTable(doc, element) {
				tables = append(tables, table)
			}
		}
		if len(tables) == len(v) && tables != nil {
			return tables
		}
	case storage.Box:
		if t, err := v.Unbox(storage.KindTime); err == nil && t.Kind() == storage.KindTime {
			return t.Time()
		}
	}
	return v
}
