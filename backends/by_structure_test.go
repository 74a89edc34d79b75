package backends_test

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
	"github.com/gocodable/gocodable/schema"
)

var everyFormat = []codable.Backend{
	jsoncodec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(), msgpackcodec.Backend(),
	plistcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(), formcodec.Backend(), envcodec.Backend(),
}

var errCalled = errors.New("a method was called")

// A methodical has methods that fail. With P as own, its CodingOptions turn them off.
type (
	methodical[P any] struct {
		Name string `codable:"name,minlen=1"`
		Port int    `codable:"port,default=80"`
	}
	own     struct{}
	inCall  struct{}
	without struct {
		Name string `codable:"name,minlen=1"`
		Port int    `codable:"port,default=80"`
	}
)

func (methodical[P]) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[methodical[own]]()}
}

func (*methodical[P]) DecodeFrom(codable.Decoder) error    { return errCalled }
func (methodical[P]) EncodeTo(codable.Encoder) error       { return errCalled }
func (*methodical[P]) UnmarshalJSON([]byte) error          { return errCalled }
func (methodical[P]) MarshalJSON() ([]byte, error)         { return nil, errCalled }
func (*methodical[P]) UnmarshalText([]byte) error          { return errCalled }
func (methodical[P]) MarshalText() ([]byte, error)         { return nil, errCalled }
func (*methodical[P]) UnmarshalYAML(func(any) error) error { return errCalled }
func (methodical[P]) MarshalCSV() (string, error)          { return "", errCalled }

type settingsOf[T any] struct {
	Main  T            `codable:"main"`
	Spare *T           `codable:"spare"`
	Named map[string]T `codable:"named"`
}

func isCodedByStructure[P any](t *testing.T, opts ...codable.Option) {
	type subject = settingsOf[methodical[P]]
	v := subject{methodical[P]{"a", 1}, &methodical[P]{"b", 2}, map[string]methodical[P]{"K": {"c", 3}}}
	plain := settingsOf[without]{without{"a", 1}, &without{"b", 2}, map[string]without{"K": {"c", 3}}}
	for _, backend := range everyFormat {
		codec := codable.New(backend, append(opts, xmlcodec.Root("root"))...)
		want, err := codec.Marshal(plain)
		require.NoError(t, err, backend.Name())
		data, err := codec.Marshal(v)
		require.NoError(t, err, backend.Name())
		assert.Equal(t, string(want), string(data))
		got, err := codable.Decode[subject](codec, data)
		require.NoError(t, err, backend.Name())
		assert.Equal(t, v, got)
	}

	described, err := schema.For[methodical[P]](opts...)
	require.NoError(t, err)
	assert.Equal(t, int64(1), described.Get("properties", "name", "minLength").IntOr(0))
	assert.Error(t, codable.Validate(methodical[P]{}, opts...))

	loaded, err := config.Load[struct{ Main methodical[P] }](config.Env("APP_"), config.WithEnviron("APP_MAIN_NAME=a"), config.Options(opts...))
	require.NoError(t, err)
	assert.Equal(t, methodical[P]{"a", 80}, loaded.Main)
}

func TestByStructureInACall(t *testing.T) {
	isCodedByStructure[inCall](t, codable.ByStructure[methodical[inCall]]())
	_, err := jsoncodec.Marshal(methodical[inCall]{})
	assert.ErrorIs(t, err, errCalled, "another call is not affected")
	_, err = jsoncodec.Marshal(1, codable.ByStructure[fmt.Stringer]())
	assert.ErrorContains(t, err, "ByStructure needs the type that declares the methods")
}

func TestByStructureInTheTypesOwnOptions(t *testing.T) {
	isCodedByStructure[own](t)
	v := settingsOf[methodical[own]]{}
	require.NoError(t, mirror.Set(&v, "main.port", "8"))
	assert.Equal(t, 8, v.Main.Port)
}

// A reentrant uses the library while its options are asked for.
type reentrant struct{ N int }

func (reentrant) MarshalJSON() ([]byte, error) { return nil, errCalled }

func (reentrant) CodingOptions() []codable.Option {
	_, _ = jsoncodec.Marshal(struct{ NewToTheLibrary int }{})
	return []codable.Option{codable.ByStructure[reentrant]()}
}

func TestCodingOptionsMayUseTheLibrary(t *testing.T) {
	data, err := jsoncodec.Marshal([]reentrant{{1}})
	require.NoError(t, err)
	assert.JSONEq(t, `[{"N":1}]`, string(data))
}

// These types have only UnmarshalText.
type (
	role    int
	dollars int // in cents
	toggle  bool
	email   struct{ Addr string }
	words   []string
)

func (r *role) UnmarshalText(text []byte) error {
	if *r = 1; string(text) != "admin" && string(text) != "1" {
		return errors.New("unknown role")
	}
	return nil
}

func (d *dollars) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	*d = dollars(n * 100)
	return err
}

func (*toggle) UnmarshalText([]byte) error { return errCalled }
func (*email) UnmarshalText([]byte) error  { return errCalled }
func (*words) UnmarshalText([]byte) error  { return errCalled }

func readAs[T any](t *testing.T, codec *codable.Codec, v any) (T, error) {
	data, err := codec.Marshal(map[string]any{"v": v})
	require.NoError(t, err)
	got, err := codable.Decode[struct {
		V T `codable:"v"`
	}](codec, data)
	return got.V, err
}

func TestNothingGetsAroundUnmarshalText(t *testing.T) {
	for _, backend := range everyFormat[:6] { // the others have only text
		codec := codable.New(backend)
		_, err := readAs[role](t, codec, 99)
		assert.ErrorContains(t, err, "unknown role", backend.Name())
		amount, err := readAs[dollars](t, codec, 12)
		require.NoError(t, err, backend.Name())
		assert.Equal(t, dollars(1200), amount)
		_, err = readAs[toggle](t, codec, true)
		assert.ErrorIs(t, err, errCalled, backend.Name())
		_, err = readAs[email](t, codec, map[string]string{"Addr": "nope"})
		assert.ErrorIs(t, err, codable.ErrTypeMismatch, backend.Name())
		assert.ErrorContains(t, err, "codable.ByStructure", backend.Name())
		_, err = readAs[words](t, codec, []string{"a"})
		assert.ErrorIs(t, err, codable.ErrTypeMismatch, backend.Name())
	}
}

func TestANumberThatWouldBeMisreadIsNotWritten(t *testing.T) {
	for _, backend := range everyFormat {
		codec := codable.New(backend, xmlcodec.Root("root"))
		_, err := codec.Marshal(struct{ Price dollars }{1200})
		assert.ErrorContains(t, err, "Price: unsupported value: the UnmarshalText of", backend.Name())
		_, err = codec.Marshal(struct{ Role role }{1})
		assert.NoError(t, err, backend.Name())
	}
	_, _, err := config.Explain[struct{ Price dollars }](config.Set("price=12"))
	assert.NoError(t, err)
}
