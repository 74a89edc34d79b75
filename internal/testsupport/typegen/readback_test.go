package typegen_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A format writes a value and reads it back, through bytes or through Go values.
type format struct {
	name  string
	write func(v any, opts ...codable.Option) (any, error)
	read  func(written, dst any, opts ...codable.Option) error
	// without has the features that the format cannot be held to.
	without typegen.Features
}

func formatOf(name string, codec *codable.Codec, without typegen.Features) format {
	return format{
		name: name, without: without,
		write: func(v any, opts ...codable.Option) (any, error) {
			data, err := codec.With(opts...).Marshal(v)
			return string(data), err
		},
		read: func(written, dst any, opts ...codable.Option) error {
			return codec.With(opts...).Unmarshal([]byte(written.(string)), dst)
		},
	}
}

// A format without types gives an any or a Value only strings. And what a type's own
// methods make of such text, as one that tries an int first does, is up to them.
const needTypes = typegen.Dynamic | typegen.Methods

var formats = []format{
	formatOf("json", codable.New(jsoncodec.Backend()), 0),
	formatOf("json5", codable.New(json5codec.Backend()), 0),
	formatOf("yaml", codable.New(yamlcodec.Backend()), 0),
	formatOf("toml", codable.New(tomlcodec.Backend()), 0),
	formatOf("cbor", codable.New(cborcodec.Backend()), 0),
	formatOf("msgpack", codable.New(msgpackcodec.Backend()), 0),
	formatOf("plist", codable.New(plistcodec.Backend()), 0),
	formatOf("bplist", codable.New(plistcodec.Backend(), plistcodec.Binary()), 0),
	formatOf("csv", codable.New(csvcodec.Backend()), needTypes),
	formatOf("xml", codable.New(xmlcodec.Backend()), needTypes),
	formatOf("form", codable.New(formcodec.Backend()), needTypes),
	formatOf("env", codable.New(envcodec.Backend()), needTypes),
	{name: "any", write: anycodec.Marshal, read: anycodec.Unmarshal},
}

// Unless Validate refuses a value, it reads back equal in every format, or writing it
// fails with its path. No call has an option, but for those that declare the unions.
func TestEveryFormatReadsBackWhatItWrites(t *testing.T) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			var written, refused int
			forEachSeedOf(t, 200, func(t *testing.T, seed uint64) {
				s := typegen.New(seed, (typegen.All|typegen.Awkward)&^f.without)
				for range 3 {
					switch value := s.Value(); {
					case codable.Validate(value, s.Declarations()...) != nil:
					case readsBack(t, f, s, value):
						written++
					default:
						refused++
					}
				}
			})
			if written+refused > 100 {
				assert.Greater(t, written, refused, "refusing is no way to pass")
			}
		})
	}
}

// readsBack returns false if the format refuses to write the value.
func readsBack(t *testing.T, f format, s *typegen.Scenario, value any) bool {
	written, err := f.write(value, s.Declarations()...)
	if err != nil {
		var refusal *codable.EncodingError
		require.ErrorAs(t, err, &refusal, "%v", s)
		require.True(t, len(refusal.Path) > 0 || concernsTheTop(refusal, s.Type), "%v has no path\n%v\nvalue %s", err, s, typegen.Dump(value))
		return false
	}
	got, about := s.Target(), fmt.Sprintf("%v\nvalue   %s\nwritten %q", s, typegen.Dump(value), written)
	require.NoError(t, f.read(written, got, s.Declarations()...), about)
	require.Equal(t, dumpOfData(value), dumpOfData(got), about)
	return true
}

// concernsTheTop reports whether a refusal rightly has the empty path: several formats
// cannot have a tuple at the top, and CSV cannot have a row that is all blank.
func concernsTheTop(refusal *codable.EncodingError, top reflect.Type) bool {
	return top.Field(0).Name == "_" || strings.Contains(refusal.Detail, "cells are all blank")
}

// dumpOfData returns a dump in which a nil slice or map is an empty one.
func dumpOfData(v any) string { return strings.ReplaceAll(typegen.Dump(v), typegen.Nil, "") }
