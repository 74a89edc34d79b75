package cborcodec_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

// The sizes lie around those at which a head grows, and past the library's
// default limit on elements.
func TestLongContainersAgreeWithTheLibrary(t *testing.T) {
	var want [][]int
	for _, size := range []int{23, 24, 255, 256, 65535, 65536, 140_000} {
		want = append(want, make([]int, size), []int{size})
	}
	data, err := cbor.Marshal(want)
	require.NoError(t, err)
	written, err := cborcodec.Marshal(want)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(data, written))
	got, err := cborcodec.Decode[[][]int](data)
	require.NoError(t, err)
	assert.True(t, slices.EqualFunc(want, got, slices.Equal))
}

var likeFxamacker = codable.New(cborcodec.Backend(), cborcodec.LikeFxamacker())

// A uri has a tag, which only its methods keep.
type uri struct{ text string }

func (u uri) MarshalCBOR() ([]byte, error) {
	return cbor.Marshal(cbor.Tag{Number: 32, Content: u.text})
}

func (u *uri) UnmarshalCBOR(data []byte) error {
	var tag cbor.RawTag
	if err := cbor.Unmarshal(data, &tag); err != nil || tag.Number != 32 {
		return fmt.Errorf("not a URI: %w", err)
	}
	return cbor.Unmarshal(tag.Content, &u.text)
}

func TestLikeFxamackerAgreesWithTheLibrary(t *testing.T) {
	dialecttest.Comparison{
		Dialect: dialecttest.BytesCoder(likeFxamacker.Marshal, likeFxamacker.Unmarshal),
		Library: dialecttest.BytesCoder(cbor.Marshal, cbor.Unmarshal),
		Leaves: []any{
			time.Date(2024, 2, 29, 1, 2, 3, 4, time.UTC), 90 * time.Second, []byte{1, 0xff}, [3]byte{1, 2, 3}, uint64(math.MaxUint64),
			new(big.Int).Lsh(big.NewInt(-3), 70), netip.MustParseAddr("192.0.2.1"), url.URL{Scheme: "https", Host: "example.com"},
			slog.LevelWarn, uri{"https://example.com"}, cbor.RawMessage{0x81, 0x01},
			dialecttest.JSONOnly{N: 3}, dialecttest.Shouted("hi"), dialecttest.Packed{High: 1},
		},
		Dynamic: []any{"a", 7, -1, 2.5, true, []byte{1}, []any{nil, 1}, map[string]any{"k": []any{0.5}}, map[any]any{1: "x", "y": 2}},
		Keys:    []any{"k", "true", -1, 10, dialecttest.Shouted("key")},
		Tags: []string{
			``, ``, `cbor:"k#"`, `cbor:"K#,omitempty"`, `cbor:",omitempty"`, `cbor:",omitzero"`, `cbor:"-"`, `cbor:"#,keyasint"`,
			`json:"#,keyasint,omitempty"`, `json:"j#" cbor:",omitempty"`, `json:"-"`, `json:",string"`,
		},
		EmbeddedTags: []string{``, ``, `cbor:"e#"`, `cbor:"e#,omitempty"`},
		Markers:      []reflect.StructField{{Name: "_", Tag: `cbor:",toarray"`}},
		HasNull:      true,
	}.Run(t)
}

func TestLikeFxamackerWritesTheSameBytes(t *testing.T) {
	type row struct {
		_    struct{} `cbor:",toarray"`
		A, B int      `cbor:",omitempty"`
	}
	for _, v := range []any{
		netip.MustParseAddr("192.0.2.1"), row{A: 1}, time.Unix(1e9, 0), time.Time{}, 1.5, float32(1.5), math.Inf(1), uri{"a"},
		cbor.RawTag{Number: 18, Content: cbor.RawMessage{0x80}},
		struct {
			A int `json:"1,keyasint"` //nolint:staticcheck // that library reads the option here
			B int `json:",string"`
		}{1, 2},
	} {
		want, err := cbor.Marshal(v)
		require.NoError(t, err)
		got, err := likeFxamacker.Marshal(v)
		require.NoError(t, err)
		assert.Equal(t, want, got, "%#v", v)
	}
}

func TestLikeFxamackerReadsEveryFormOfTime(t *testing.T) {
	moment := time.Date(2024, 2, 29, 1, 2, 3, 5e8, time.UTC)
	for _, mode := range []cbor.TimeMode{cbor.TimeUnix, cbor.TimeUnixDynamic, cbor.TimeRFC3339Nano} {
		for _, tag := range []cbor.EncTagMode{cbor.EncTagNone, cbor.EncTagRequired} {
			encoder, err := cbor.EncOptions{Time: mode, TimeTag: tag}.EncMode()
			require.NoError(t, err)
			data, err := encoder.Marshal(moment)
			require.NoError(t, err)
			var want, got time.Time
			require.NoError(t, cbor.Unmarshal(data, &want))
			require.NoError(t, likeFxamacker.Unmarshal(data, &got))
			assert.Equal(t, want, got)
		}
	}
	data, err := likeFxamacker.With(codable.TimeFormat("rfc3339")).Marshal(moment)
	require.NoError(t, err)
	var got time.Time
	require.NoError(t, cbor.Unmarshal(data, &got))
	assert.Equal(t, moment, got)
}

func TestLikeFxamackerFillsATag(t *testing.T) {
	want := []cbor.Tag{{Number: 1, Content: uint64(5)}, {Number: 1000, Content: map[any]any{"a": true}}}
	data, err := cbor.Marshal(want)
	require.NoError(t, err)
	got, err := codable.Decode[[]cbor.Tag](likeFxamacker, data)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = codable.Decode[cbor.Tag](likeFxamacker, []byte{0xa0})
	assert.ErrorContains(t, err, "expected a tag")
}

// A point decodes its item with this library.
type point struct {
	X, Y int `codable:",max=9"`
}

func (p *point) UnmarshalCBOR(data []byte) error {
	type plain point
	return likeFxamacker.Unmarshal(data, (*plain)(p))
}

func TestFaultsPassThroughUnmarshalCBOR(t *testing.T) {
	data := []byte("\x82\xa0\xa2\x61X\x0a\x61Y\xf5")
	_, err := codable.Decode[[]point](likeFxamacker, data)
	assert.Equal(t, []string{"[1].X:5", "[1].Y:8"}, dialecttest.Places(err))

	value, err := codable.Decode[codable.Value](likeFxamacker, data)
	require.NoError(t, err)
	_, err = codable.As[[]point](value)
	assert.Equal(t, []string{"[1].X:5", "[1].Y:8"}, dialecttest.Places(err))
}

func TestTheResultOfMarshalCBOR(t *testing.T) {
	for _, bad := range []cbor.RawMessage{{0x82, 0x01}, {0x01, 0x01}, {0xff}, {0x61}} {
		_, err := likeFxamacker.Marshal([]any{bad})
		assert.ErrorContains(t, err, "not one data item")
	}
	data, err := likeFxamacker.With(codable.SortKeys()).Marshal(struct{ B, A uri }{})
	require.NoError(t, err)
	assert.Equal(t, "\xa2\x61A\xd8\x20\x60\x61B\xd8\x20\x60", string(data))
}
