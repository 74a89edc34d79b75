package codable_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests are about rules that two parts of the library must apply alike.

type TupleSection struct{ A, B int }

type (
	inlineFirstTuple struct {
		_       struct{}      `codable:",tuple"`
		Section *TupleSection `codable:",inline"`
		N       int
	}
	embeddedFirstTuple struct {
		_ struct{} `codable:",tuple"`
		*TupleSection
		N int
	}
	embeddedLastTuple struct {
		_ struct{} `codable:",tuple"`
		N int
		*TupleSection
	}
)

func TestTupleWithANilSectionReadsBack(t *testing.T) {
	for _, backend := range []codable.Backend{jsoncodec.Backend(), yamlcodec.Backend(), cborcodec.Backend()} {
		codec := codable.New(backend)
		for _, want := range []any{
			inlineFirstTuple{N: 1}, inlineFirstTuple{Section: &TupleSection{}, N: 1},
			embeddedFirstTuple{N: 1}, embeddedFirstTuple{TupleSection: &TupleSection{2, 3}, N: 1},
			embeddedLastTuple{N: 1}, embeddedLastTuple{TupleSection: &TupleSection{}, N: 1},
		} {
			data, err := codec.Marshal(want)
			require.NoError(t, err)
			got := reflect.New(reflect.TypeOf(want))
			if assert.NoError(t, codec.Unmarshal(data, got.Interface()), "%q into %T", data, want) {
				assert.Equal(t, want, got.Elem().Interface(), "%q", data)
			}
		}
	}
}

func TestTupleWithHalfASectionIsRefused(t *testing.T) {
	_, err := jsoncodec.Decode[inlineFirstTuple]([]byte(`[2,null,1]`))
	assert.ErrorIs(t, err, codable.ErrValueNotFound)
}

// A namedFields only lends its tags to KeyedBy.
type namedFields struct {
	UserName string `codable:",optional"`
	Mail     string `json:"mail" yaml:"e_mail"`
	City     string `codable:",path=home.city,optional"`
}

func TestKeyedByErrorfPointsAtTheKeyThatDecodeReads(t *testing.T) {
	jsonText, yaml := codable.New(jsoncodec.Backend()), codable.New(yamlcodec.Backend())
	for _, c := range []struct {
		codec             *codable.Codec
		input, name, want string
	}{
		{jsonText, `{}`, "UserName", "/UserName"},
		{jsonText.With(codable.SnakeCaseKeys()), `{}`, "UserName", "/user_name"},
		{jsonText.With(codable.KebabCaseKeys()), `{}`, "UserName", "/user-name"},
		{jsonText.With(codable.CamelCaseKeys()), `{}`, "UserName", "/userName"},
		{jsonText.With(codable.KeysFunc(func(name string) string { return "x" + name })), `{}`, "UserName", "/xUserName"},
		{jsonText.With(codable.SnakeCaseKeys()), `{"userName":""}`, "UserName", "/userName"},
		{jsonText.With(codable.SnakeCaseKeys()), `{}`, "NoField", "/NoField"},
		{jsonText, `{}`, "mail", "/mail"},
		{yaml, `{}`, "mail", "/e_mail"},
		{jsonText, `{}`, "City", "/home/city"},
		{jsonText, `{"home":{"city":""}}`, "City", "/home/city"},
	} {
		refuse := codable.DecodeFunc(func(d codable.Decoder, v *namedFields) error {
			keyed, err := d.KeyedBy(v)
			require.NoError(t, err)
			return keyed.Errorf(c.name, "refused")
		})
		_, err := codable.Decode[namedFields](c.codec.With(refuse), []byte(c.input))
		faults := codable.Errors(err)
		require.Len(t, faults, 1)
		assert.Equal(t, c.want, faults[0].Path.Pointer(), "%s in %s", c.name, c.input)
	}
}
