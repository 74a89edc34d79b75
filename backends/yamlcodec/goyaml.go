package yamlcodec

import (
	"encoding"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

// LikeGoYAML reads and writes types as go.yaml.in/yaml/v3 does, which is also
// gopkg.in/yaml.v3. It includes [OctalLeadingZero] and [codable.IgnoreTags], and:
//
//   - Every key may be absent, and is matched exactly. That of an untagged field is
//     its name in lower case. The json tag and the JSON methods do not count.
//   - An embedded struct has a key of its own, unless it is tagged inline.
//   - A YAML method of an embedded field codes the whole struct. Of an inline
//     field, only the UnmarshalYAML that takes a Node is called.
//   - A mapping or a sequence fills a type that has only UnmarshalText.
//   - omitempty asks an IsZero method, and leaves out a struct whose fields are empty.
//   - A null leaves a value that cannot be nil as it is, and is dropped from a list of such.
//   - An any gets an int for an integer, a time.Time for a timestamp, and a
//     map[any]any for a mapping with an integer key.
//   - A nil slice or map is written as an empty one, a []byte as a list of numbers,
//     a whole float without its point, and a level is indented by four spaces.
//
// Besides what docs/migrating.md says of every dialect, these things differ from go-yaml:
//
//   - The function that UnmarshalYAML is given returns an ErrorList, and not a *yaml.TypeError.
//   - A yaml.Node has no comments, anchors or aliases; aliases and merges are expanded.
//   - go-yaml decodes the fields that a method leaves to Node.Decode, so of their codable tags
//     only the constraints count, and only if that succeeds.
//   - A second document, or an unquoted {{ name }}, is a fault.
//   - For an empty document, UnmarshalYAML is called with an empty mapping.
//   - After a null in a Go array the later elements keep their places, and a null makes a map's
//     entry zero if that exists and cannot be nil.
//   - In an any, a key that is a bool, a float or null is a string. Such a Go key cannot be written.
//   - Under omitempty, a struct with methods and unexported fields, such as netip.Addr, is left
//     out only if it is zero.
//   - A url.URL is a string, and writing a string that is not UTF-8 is an error.
//   - The output is in block style, even under the option flow, with keys sorted by their text
//     and more strings in quotes.
func LikeGoYAML() codable.Option { return likeGoYAML }

var likeGoYAML = foreign.Library{
	Methods: methods, IgnoresBinaryMethods: true,
	Types: policy.Types{IgnoresJSONTag: true, NestsEmbedded: true, DropsNullElements: true, AnyKeys: true},
	Values: policy.Values{
		NullKeepsValue: true, ContainersSkipTextMethods: true, NilAsEmpty: true,
		BytesAsLists: true, BytesFillStrings: true, BigNumbersAsStrings: true, BigIntsAsStrings: true,
	},
	Options: []codable.Option{
		codable.ExactKeys(), codable.IgnoreTags(), OctalLeadingZero(),
		codable.BackendOption(wholeFloatsAsIntegers{}), codable.BackendOption(rejectPlaceholders{}),
	},
	KeyOf: strings.ToLower, Indent: "    ",
	IsEmpty:  func(v foreign.Value) bool { return isZeroToGoYAML(v.Go) },
	Retyping: &goYAMLTypes,
}.Option()

// wholeFloatsAsIntegers is the setting that writes the float 2 as 2, and not as 2.0.
type wholeFloatsAsIntegers struct{}

// rejectPlaceholders is the setting that makes an unquoted {{ name }} a fault for every target.
// By the grammar it is a mapping, so an any would accept it.
type rejectPlaceholders struct{}

var goYAMLTypes = foreign.Retyping{Scalar: goYAMLScalar, HasAnyKeys: dialect.HasIntKey}

// goYAMLScalar also gives an any what YAML 1.1 meant by a number or a timestamp.
func goYAMLScalar(v any, doc *storage.Document, n int) any {
	switch v := v.(type) {
	case []byte:
		return string(v)
	case string:
		if _, isUnquoted := doc.Box(n).(storage.Unquoted); isUnquoted && startsNumeric(v) {
			return legacyScalar(v)
		}
	}
	return dialect.IntIfFits(v)
}

func legacyScalar(text string) any {
	if t, ok := parseTimestamp(text); ok {
		return t
	}
	number, _ := parseNumber(text, true)
	if number.Kind() != storage.KindNumber {
		return text
	}
	if i, ok := number.Int(); ok && number.IsInteger() {
		return dialect.IntIfFits(i)
	}
	if u, ok := number.Uint(); ok && number.IsInteger() {
		return u
	}
	if f, ok := number.Float(64); ok {
		return f
	}
	return text
}

func isZeroToGoYAML(v reflect.Value) bool {
	if isZero, hasMethod := dialect.AskIsZero(v); hasMethod {
		return isZero
	}
	switch v.Kind() {
	case reflect.Array:
		return false
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !isZeroToGoYAML(value) {
				return false
			}
			// go-yaml looks only at exported fields, and so loses every netip.Addr.
			if !field.IsExported() && !value.IsZero() && (field.Anonymous || writesItself(v.Type())) {
				return false
			}
		}
		return true
	}
	return dialect.IsEmpty(v)
}

// writesItself reports whether the unexported fields of struct t may be what is written for it.
func writesItself(t reflect.Type) bool {
	return foreign.IsBuiltin(t) || foreign.Implements[marshaler](t) ||
		foreign.Implements[encoding.TextMarshaler](t) || foreign.Implements[codable.Encodable](t)
}
