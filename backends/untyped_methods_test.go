package backends_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type appendedVersion struct{ Major, Minor int }

func (v appendedVersion) AppendText(b []byte) ([]byte, error) {
	return fmt.Appendf(b, "%d.%d", v.Major, v.Minor), nil
}

func (v *appendedVersion) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d.%d", &v.Major, &v.Minor)
	return err
}

// writtenVersion has no method for reading.
type writtenVersion struct{ Major, Minor int }

func (v writtenVersion) AppendText(b []byte) ([]byte, error) { return appendedVersion(v).AppendText(b) }

func TestAppendTextIsOneColumn(t *testing.T) {
	type row struct {
		V appendedVersion `codable:"v"`
		W writtenVersion  `codable:"w"`
	}
	data, err := csvcodec.Marshal([]row{{appendedVersion{1, 2}, writtenVersion{3, 4}}})
	require.NoError(t, err)
	assert.Equal(t, "v,w\n1.2,3.4\n", string(data))
}

// unkeyedPoint is a list of two numbers, by hand.
type unkeyedPoint struct{ X, Y int }

func (p unkeyedPoint) EncodeTo(e codable.Encoder) error {
	c, err := e.Unkeyed()
	if err != nil {
		return err
	}
	return cmp.Or(c.Encode(p.X), c.Encode(p.Y))
}

func (p *unkeyedPoint) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	return cmp.Or(c.Decode(&p.X), c.Decode(&p.Y))
}

type holding[T any] struct {
	V T `codable:"v"`
}

func assertReadsBack[T any](t *testing.T, backend codable.Backend, want T) {
	t.Helper()
	c := codable.New(backend)
	data, err := c.Marshal(want)
	if assert.NoError(t, err, "%T", want) {
		got, err := codable.Decode[T](c, data)
		assert.NoError(t, err, "%s", data)
		assert.Equal(t, want, got, "%s", data)
	}
}

func TestXMLReadsBackListsWithoutASlice(t *testing.T) {
	b := xmlcodec.Backend()
	assertReadsBack(t, b, [2]byte{1, 2})
	assertReadsBack(t, b, holding[[2]byte]{[2]byte{1, 2}})
	assertReadsBack(t, b, holding[[1]byte]{[1]byte{1}})
	assertReadsBack(t, b, holding[[][2]byte]{[][2]byte{{1, 2}, {3, 4}}})
	assertReadsBack(t, b, holding[map[string][2]byte]{map[string][2]byte{"a": {1, 2}}})

	assertReadsBack(t, b, unkeyedPoint{1, 2})
	assertReadsBack(t, b, holding[unkeyedPoint]{unkeyedPoint{1, 2}})
	for _, points := range [][]unkeyedPoint{{{1, 2}}, {{1, 2}, {3, 4}}} {
		assertReadsBack(t, b, points)
		assertReadsBack(t, b, holding[[]unkeyedPoint]{points})
	}
}

// callingBack has JSON methods that only call this library.
type callingBack struct {
	Name   string   `codable:"name"`
	Tags   []string `codable:"tags"`
	On     bool     `codable:"on"`
	Limits struct {
		Max int `codable:"max"`
	} `codable:"limits"`
}

func (callingBack) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[callingBack]()}
}
func (v *callingBack) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, v) }
func (v callingBack) MarshalJSON() ([]byte, error)     { return jsoncodec.MarshalFields(v) }

func TestTypeThatCallsBackIsReadBackWithoutTypes(t *testing.T) {
	v := callingBack{Name: "010", Tags: []string{"1"}, On: true}
	v.Limits.Max = 7
	for _, b := range []codable.Backend{formcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(), envcodec.Backend()} {
		assertReadsBack(t, b, v)
		assertReadsBack(t, b, holding[callingBack]{v})
	}
}
