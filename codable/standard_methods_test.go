package codable_test

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// The types in this file were not written for this library.

var existingFormats = []codable.Backend{
	jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(),
	cborcodec.Backend(), msgpackcodec.Backend(), plistcodec.Backend(),
}

// inObject puts a value where every format can hold it.
type inObject[T any] struct {
	V T `json:"v"`
}

// readsBack checks that v is written as the given JSON, and survives every format.
func readsBack[T any](t *testing.T, v T, asJSON string, opts ...codable.Option) {
	t.Helper()
	data, err := jsoncodec.Marshal(v, opts...)
	require.NoError(t, err)
	assert.Equal(t, asJSON, string(data))
	for _, backend := range existingFormats {
		codec := codable.New(backend, opts...)
		data, err := codec.Marshal(inObject[T]{v})
		require.NoError(t, err, backend.Name())
		got, err := codable.Decode[inObject[T]](codec, data)
		require.NoError(t, err, "%T in %s: %q", v, backend.Name(), data)
		assert.Equal(t, v, got.V, backend.Name())
	}
}

func fromJSON[T any](t *testing.T, input string, opts ...codable.Option) T {
	t.Helper()
	v, err := jsoncodec.Decode[T]([]byte(input), opts...)
	require.NoError(t, err)
	return v
}

func refusalOf[T any](input string, opts ...codable.Option) error {
	_, err := jsoncodec.Decode[T]([]byte(input), opts...)
	return err
}

type (
	appendsText struct{ text string }
	appendsInt  int
	onlyBinary  struct{ data string }
	// cached has binary methods for a cache, and is meant to be coded by its fields.
	cached     struct{ Name string }
	binaryUUID [16]byte
	// sealed is written as its own bytes, which its UnmarshalBinary would misread.
	sealed []byte
)

func (a appendsText) AppendText(b []byte) ([]byte, error) { return append(b, a.text...), nil }
func (a *appendsText) UnmarshalText(b []byte) error       { a.text = string(b); return nil }
func (a appendsInt) AppendText(b []byte) ([]byte, error)  { return fmt.Appendf(b, "#%d", a), nil }
func (a *appendsInt) UnmarshalText(b []byte) error {
	_, err := fmt.Sscanf(string(b), "#%d", a)
	return err
}
func (o onlyBinary) MarshalBinary() ([]byte, error)  { return []byte(o.data), nil }
func (o *onlyBinary) UnmarshalBinary(b []byte) error { o.data = string(b); return nil }
func (cached) MarshalBinary() ([]byte, error)        { return nil, errors.New("not for this") }
func (*cached) UnmarshalBinary([]byte) error         { return errors.New("not for this") }
func (*sealed) UnmarshalBinary([]byte) error         { return errors.New("not for this") }
func (u binaryUUID) MarshalText() ([]byte, error)    { return hex.AppendEncode(nil, u[:]), nil }
func (u *binaryUUID) UnmarshalText(b []byte) error   { _, err := hex.Decode(u[:], b); return err }
func (u *binaryUUID) UnmarshalBinary(b []byte) error {
	if copy(u[:], b) != len(u) {
		return errors.New("too short")
	}
	return nil
}

func TestAppendText(t *testing.T) {
	readsBack(t, appendsText{"a"}, `"a"`)
	readsBack(t, appendsInt(3), `"#3"`)
	readsBack(t, map[appendsText]appendsInt{{"k"}: 1}, `{"k":"#1"}`)
	readsBack(t, struct{ appendsText }{appendsText{"a"}}, `"a"`)

	// The first release wrote both by their structure.
	assert.Equal(t, appendsInt(3), fromJSON[appendsInt](t, `3`))
	assert.Zero(t, fromJSON[appendsText](t, `{}`))
	assert.ErrorIs(t, refusalOf[appendsText](`{"text":"a"}`), codable.ErrTypeMismatch)
}

func TestBinaryMethods(t *testing.T) {
	readsBack(t, onlyBinary{"\x00\xff"}, `"AP8="`)
	readsBack(t, onlyBinary{"\x00\xff"}, `"00ff"`, codable.BytesFormat("hex"))
	readsBack(t, struct{ onlyBinary }{onlyBinary{"a"}}, `"YQ=="`)
	readsBack(t, cached{"n"}, `{"Name":"n"}`)
	readsBack(t, sealed{1}, `"AQ=="`)
	readsBack(t, binaryUUID{15: 1}, `"00000000000000000000000000000001"`)
	assert.Zero(t, fromJSON[onlyBinary](t, `{}`), "as the first release wrote it")
	assert.ErrorIs(t, refusalOf[onlyBinary](`{"data":"a"}`), codable.ErrTypeMismatch)

	data, err := cborcodec.Marshal(onlyBinary{"a"})
	require.NoError(t, err)
	assert.Equal(t, "\x41a", string(data))

	id, err := msgpackcodec.Decode[binaryUUID]([]byte("\xc4\x100123456789abcdef"))
	require.NoError(t, err)
	assert.Equal(t, "0123456789abcdef", string(id[:]))
	addr, err := cborcodec.Decode[*netip.Addr]([]byte("\x44\x0a\x00\x00\x01"))
	require.NoError(t, err)
	assert.Equal(t, "10.0.0.1", addr.String())
	_, err = msgpackcodec.Decode[binaryUUID]([]byte("\xc4\x01a"))
	assert.ErrorContains(t, err, "too short")
}

// These have UnmarshalText for what people type, and no method to be written by.
type (
	typedSize   int64
	typedRatio  float64
	typedSwitch bool
	typedList   []string
	typedLabels map[string]string
	typedPair   struct{ Key, Value string }
	typedHandle struct{ Done chan int }
)

var errNoUnit = errors.New("no unit")

func (s *typedSize) UnmarshalText(b []byte) error {
	digits, ok := strings.CutSuffix(string(b), "KiB")
	if !ok {
		return errNoUnit
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	*s = typedSize(n << 10)
	return err
}
func (*typedRatio) UnmarshalText([]byte) error  { return errNoUnit }
func (*typedSwitch) UnmarshalText([]byte) error { return errNoUnit }
func (*typedList) UnmarshalText([]byte) error   { return errNoUnit }
func (*typedLabels) UnmarshalText([]byte) error { return errNoUnit }
func (*typedPair) UnmarshalText([]byte) error   { return errNoUnit }
func (*typedHandle) UnmarshalText([]byte) error { return errNoUnit }

func TestNothingGetsAroundALoneUnmarshalText(t *testing.T) {
	assert.Equal(t, typedSize(2048), fromJSON[typedSize](t, `"2KiB"`))
	for _, scalar := range []string{`"512"`, `512`, `1.5`, `true`} {
		assert.ErrorIs(t, refusalOf[typedSize](scalar), errNoUnit, scalar)
	}
	assert.ErrorIs(t, refusalOf[typedRatio](`0.5`), errNoUnit)
	assert.ErrorIs(t, refusalOf[typedSwitch](`true`), errNoUnit)
	assert.ErrorContains(t, refusalOf[typedList](`["a"]`), "codable.ByStructure")
	assert.ErrorContains(t, refusalOf[typedLabels](`{"a":"b"}`), "codable.ByStructure")
	assert.ErrorContains(t, refusalOf[typedPair](`{"Key":"a","Value":"b"}`), "codable.ByStructure")
	assert.ErrorIs(t, refusalOf[typedHandle](`{}`), codable.ErrTypeMismatch, "bad data is no programmer's mistake")
	assert.ErrorIs(t, refusalOf[binaryUUID](`[1]`), codable.ErrTypeMismatch, "it is never written so")
	assert.Empty(t, disagreement(zero[typedSize], `512`))

	type limited struct {
		Size typedSize `codable:"size,max=10"`
	}
	assert.ErrorIs(t, refusalOf[limited](`{"size":"1KiB"}`), codable.ErrConstraint)
}

func TestByStructureReadsBackATypeWithOnlyUnmarshalText(t *testing.T) {
	readsBack(t, typedSize(512), `512`, codable.ByStructure[typedSize]())
	readsBack(t, typedRatio(0.5), `0.5`, codable.ByStructure[typedRatio]())
	readsBack(t, typedSwitch(true), `true`, codable.ByStructure[typedSwitch]())
	readsBack(t, typedList{"a"}, `["a"]`, codable.ByStructure[typedList]())
	readsBack(t, typedLabels{"a": "b"}, `{"a":"b"}`, codable.ByStructure[typedLabels]())
	readsBack(t, typedPair{"a", "b"}, `{"Key":"a","Value":"b"}`, codable.ByStructure[typedPair]())
}

// idleTime wants a string in JSON, as Prometheus's durations do.
type idleTime struct{ text string }

func (d *idleTime) UnmarshalJSON(b []byte) error {
	if string(b) == "7" {
		d.text = "seven, by the JSON method"
		return nil
	}
	return json.Unmarshal(b, &d.text)
}

func (d *idleTime) UnmarshalText(b []byte) error {
	if d.text = string(b); d.text == "5" {
		return errNoUnit
	}
	return nil
}

func TestUnquotedScalarReachesUnmarshalText(t *testing.T) {
	for input, want := range map[string]string{"0": "0", "1.10": "1.10", "true": "true", ".inf": ".inf", "7": "seven, by the JSON method"} {
		got, err := yamlcodec.Decode[map[string]idleTime]([]byte("idle: "+input), codable.FailFast())
		require.NoError(t, err, input)
		assert.Equal(t, want, got["idle"].text)
	}
	_, err := yamlcodec.Decode[idleTime]([]byte("5"))
	assert.Len(t, codable.Errors(err), 1)
	assert.Error(t, refusalOf[idleTime](`0`), "JSON has only the JSON method")
}

type appendedByte uint8

func (appendedByte) AppendText(text []byte) ([]byte, error) { return append(text, 'x'), nil }

func TestListOfBytesWithOnlyAppendTextStaysBytes(t *testing.T) {
	type record struct {
		Plain []appendedByte
		Hex   []appendedByte `codable:",format=hex"`
	}
	roundTrip(t, record{[]appendedByte{1, 2}, []appendedByte{255}}, `{"Plain":"AQI=","Hex":"ff"}`)
}
