package typegen_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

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
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

// What a type declares is heeded, or is an error. These tests plant a declaration at a
// random place in a random type, and give it data that goes against it.

var declarationFormats = []codable.Backend{
	jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(), msgpackcodec.Backend(),
	plistcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(), formcodec.Backend(), envcodec.Backend(),
}

// A setting is a random way to put a struct inside other types.
type setting struct {
	backend codable.Backend
	codec   *codable.Codec
	layers  []int
	sibling reflect.Value
}

func forEachSetting(t *testing.T, check func(t *testing.T, s setting, random *rand.Rand) (isTried bool)) {
	const seeds = 60
	for _, backend := range declarationFormats {
		t.Run(backend.Name(), func(t *testing.T) {
			tried := 0
			for seed := range uint64(seeds) {
				random := rand.New(rand.NewPCG(seed, 2))
				s := setting{backend: backend, codec: codable.New(backend), sibling: reflect.ValueOf(typegen.New(seed, typegen.Presence).Value()).Elem()}
				for range random.IntN(4) {
					s.layers = append(s.layers, random.IntN(len(enclosures)))
				}
				if check(t, s, random) {
					tried++
				}
			}
			require.Greater(t, tried, seeds/5, "the format holds too few of the types for the test to tell")
		})
	}
}

func structWith(tag string, v reflect.Value) reflect.Value {
	outer := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Part", Type: v.Type(), Tag: reflect.StructTag(tag)}})).Elem()
	outer.Field(0).Set(v)
	return outer
}

func listWith(v reflect.Value) reflect.Value {
	return reflect.Append(reflect.Zero(reflect.SliceOf(v.Type())), v)
}

// Each of the enclosures puts a struct inside another struct.
var enclosures = []func(s setting, v reflect.Value) reflect.Value{
	func(_ setting, v reflect.Value) reflect.Value { return structWith(`codable:"part"`, v) },
	func(_ setting, v reflect.Value) reflect.Value { return structWith(`codable:",inline"`, v) },
	func(_ setting, v reflect.Value) reflect.Value { return structWith(`codable:",path=a.b"`, v) },
	func(_ setting, v reflect.Value) reflect.Value { return structWith(`codable:"link"`, v.Addr()) },
	func(_ setting, v reflect.Value) reflect.Value { return structWith(`codable:"list"`, listWith(v)) },
	func(_ setting, v reflect.Value) reflect.Value {
		entries := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), v.Type()))
		entries.SetMapIndex(reflect.ValueOf("entry"), v)
		return structWith(`codable:"map"`, entries)
	},
	func(s setting, v reflect.Value) reflect.Value {
		outer := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Other", Type: s.sibling.Type()}, {Name: "Part", Type: v.Type()}})).Elem()
		outer.Field(0).Set(s.sibling)
		outer.Field(1).Set(v)
		return outer
	},
}

func (s setting) around(v reflect.Value) reflect.Value {
	inner := reflect.New(v.Type()).Elem()
	inner.Set(v)
	for _, layer := range s.layers {
		inner = enclosures[layer](s, inner)
	}
	if s.backend.Name() == "csv" {
		return listWith(inner)
	}
	return inner
}

func (s setting) write(v reflect.Value) ([]byte, error) {
	if s.backend.Name() == "xml" {
		return s.codec.With(xmlcodec.Root("root")).Marshal(s.around(v).Interface())
	}
	return s.codec.Marshal(s.around(v).Interface())
}

// read returns what the data gives in the setting of a struct of type t.
func (s setting) read(data []byte, t reflect.Type) (any, error) {
	target := reflect.New(s.around(reflect.Zero(t)).Type())
	err := s.codec.Unmarshal(data, target.Interface())
	return target.Elem().Interface(), err
}

// readsBack reports whether the format can hold v in this setting.
func (s setting) readsBack(v reflect.Value, t reflect.Type) bool {
	data, err := s.write(v)
	if err == nil {
		_, err = s.read(data, t)
	}
	return err == nil
}

type unchecked struct {
	Age  int    `codable:"age"`
	Name string `codable:"name"`
	Role string `codable:"role"`
}

type checked struct {
	Age  int    `codable:"age,min=18"`
	Name string `codable:"name,maxlen=3,pattern=^[a-z]+$"`
	Role string `codable:"role,enum=user|guest"`
}

// These are the ways in which a struct may be decoded.
type (
	checkedByKeyed   checked
	checkedByKeyedBy checked
	checkedByFields  checked
	checkedByTwin    checked
	checkedByJSON    checked
	checkedByFunc    checked
)

func readMembers(c codable.KeyedContainer, err error, v *checked) error {
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("age", &v.Age), c.Decode("name", &v.Name), c.Decode("role", &v.Role))
}

func (v *checkedByKeyed) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	return readMembers(c, err, (*checked)(v))
}

func (v *checkedByKeyedBy) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	return readMembers(c, err, (*checked)(v))
}

func (v *checkedByFields) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, v) }

func (v *checkedByTwin) DecodeFrom(d codable.Decoder) error {
	return d.SingleValue().Decode((*unchecked)(v))
}

func (v *checkedByJSON) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, (*unchecked)(v))
}

func TestAConstraintHoldsHoweverItsStructIsDecoded(t *testing.T) {
	byFunc := codable.DecodeFunc(func(d codable.Decoder, v *checkedByFunc) error {
		c, err := d.Keyed()
		return readMembers(c, err, (*checked)(v))
	})
	codings := []any{checked{}, checkedByKeyed{}, checkedByKeyedBy{}, checkedByFields{}, checkedByTwin{}, checkedByJSON{}, checkedByFunc{}}
	breaches := []unchecked{{17, "ada", "user"}, {0, "ada", "user"}, {36, "grace", "user"}, {36, "A", "user"}, {36, "ada", "root"}}
	forEachSetting(t, func(t *testing.T, s setting, random *rand.Rand) bool {
		s.codec = s.codec.With(byFunc)
		coding, good := reflect.TypeOf(codings[random.IntN(len(codings))]), reflect.ValueOf(unchecked{36, "ada", "user"})
		if !s.readsBack(good, good.Type()) {
			return false
		}
		// UnmarshalJSON cannot know that the text of a format without types is a number.
		if _, isUntyped := s.backend.(codable.UntypedBackend); !isUntyped {
			require.True(t, s.readsBack(good, coding), "%v is refused in %v", coding, s.around(good).Type())
		}
		for _, breach := range breaches {
			data, err := s.write(reflect.ValueOf(breach))
			require.NoError(t, err)
			got, err := s.read(data, coding)
			require.NotEmpty(t, codable.Errors(err), "%T takes %v", got, breach)
			require.NotEmpty(t, codable.Errors(codable.Validate(s.around(reflect.ValueOf(breach).Convert(coding)).Interface())))
		}
		return s.readsBack(good, coding)
	})
}

// planted returns a struct with a name and one more field, which has the given tag.
func planted(tag string, value int) reflect.Value {
	v := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Name", Type: reflect.TypeFor[string]()},
		{Name: "Level", Type: reflect.TypeFor[int](), Tag: reflect.StructTag(tag)},
	})).Elem()
	v.Field(0).SetString("ada")
	v.Field(1).SetInt(int64(value))
	return v
}

func TestAFormatsOwnDashLeavesAFieldOut(t *testing.T) {
	tags := []string{`codable:"level"`, `codable:"rank,alias=level"`, `codable:",path=level"`, `codable:"level,required"`}
	forEachSetting(t, func(t *testing.T, s setting, random *rand.Rand) bool {
		dashed := fmt.Sprintf(`%s %s:"-"`, tags[random.IntN(len(tags))], (*model.Codec)(s.codec).Config().Rules.Tag)
		open := planted(`codable:"level"`, 7)
		if !s.readsBack(open, open.Type()) {
			return false
		}
		withLevel, err := s.write(open)
		require.NoError(t, err)
		written, err := s.write(planted(dashed, 7))
		require.NoError(t, err)
		withoutLevel, err := s.write(planted(`codable:"-"`, 7))
		require.NoError(t, err)
		require.Equal(t, string(withoutLevel), string(written), dashed)

		got, err := s.read(withLevel, planted(dashed, 0).Type())
		require.NoError(t, err)
		want, err := s.read(withoutLevel, planted(dashed, 0).Type())
		require.NoError(t, err)
		require.Equal(t, want, got)
		return true
	})
}

func TestOurOptionInAnotherTagIsAMistake(t *testing.T) {
	words := []string{"min=18", "max=1", "gt=9", "enum=1|2", "format:hex", "path=a.b", "nonnull", "optional", "lossy", "coerce", " secret"}
	forEachSetting(t, func(t *testing.T, s setting, random *rand.Rand) bool {
		open := planted(`codable:"level"`, 7)
		if !s.readsBack(open, open.Type()) {
			return false
		}
		tagName := []string{"json", (*model.Codec)(s.codec).Config().Rules.Tag}[random.IntN(2)]
		misplaced := planted(fmt.Sprintf(`%s:"level,%s"`, tagName, words[random.IntN(len(words))]), 7)
		data, err := s.write(open)
		require.NoError(t, err)

		_, readErr := s.read(data, misplaced.Type())
		_, writeErr := s.write(misplaced)
		for _, err := range []error{readErr, writeErr, s.codec.Check(s.around(misplaced).Interface())} {
			require.ErrorContains(t, err, "in the "+tagName+" tag", "%v", s.around(misplaced).Type())
			require.Empty(t, codable.Errors(err))
		}
		return true
	})
}
