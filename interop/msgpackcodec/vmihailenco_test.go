package msgpackcodec_test

import (
	"bytes"
	"log/slog"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

func TestAsArrayNeedsNoDialect(t *testing.T) {
	type point struct {
		_msgpack struct{} `msgpack:",as_array"` //nolint:unused // only its tag counts
		X, Y     int
	}
	want, err := msgpack.Marshal(point{X: 1, Y: 2})
	require.NoError(t, err)
	data, err := msgpackcodec.Marshal(point{X: 1, Y: 2})
	require.NoError(t, err)
	assert.Equal(t, want, data)

	got, err := msgpackcodec.Decode[point](data)
	require.NoError(t, err)
	assert.Equal(t, point{X: 1, Y: 2}, got)
}

var likeVmihailenco = codable.New(msgpackcodec.Backend(), msgpackcodec.LikeVmihailenco())

// A boxed is written as a list of one.
type boxed struct{ N int }

func (b boxed) MarshalMsgpack() ([]byte, error) { return msgpack.Marshal([]int{b.N}) }

func (b *boxed) UnmarshalMsgpack(data []byte) error {
	list, err := codable.Decode[[1]int](likeVmihailenco, data)
	b.N = list[0]
	return err
}

// meaningOf reads data with keys of any type, and with one Go type for all integers. The
// library writes an int64 in nine bytes, and this one in as few as it needs.
func meaningOf(t *testing.T, data []byte) any {
	d := msgpack.NewDecoder(bytes.NewReader(data))
	d.SetMapDecoder(func(d *msgpack.Decoder) (any, error) { return d.DecodeUntypedMap() })
	v, err := d.DecodeInterface()
	require.NoError(t, err)
	return withoutWidths(v)
}

func withoutWidths(v any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = withoutWidths(v[i])
		}
	case map[any]any:
		members := map[any]any{}
		for key, value := range v {
			members[withoutWidths(key)] = withoutWidths(value)
		}
		return members
	case int8, int16, int32, uint8, uint16, uint32, uint64:
		return reflect.ValueOf(v).Convert(reflect.TypeFor[int64]()).Interface()
	}
	return v
}

func TestLikeVmihailencoAgreesWithTheLibrary(t *testing.T) {
	dialecttest.Comparison{
		Dialect: dialecttest.BytesCoder(likeVmihailenco.Marshal, likeVmihailenco.Unmarshal),
		Library: dialecttest.BytesCoder(msgpack.Marshal, msgpack.Unmarshal),
		Leaves: []any{
			time.Date(2024, 2, 29, 1, 2, 3, 4, time.UTC), 90 * time.Second, []byte{1, 0xff}, [3]byte{1, 2, 3},
			big.NewInt(-3), &url.URL{Scheme: "https", Host: "example.com"}, slog.LevelWarn, &boxed{4},
			dialecttest.JSONOnly{N: 3}, dialecttest.Shouted("hi"), &dialecttest.Packed{High: 1},
		},
		Dynamic: []any{"a", 7, -100, 300, 1 << 20, 2.5, float32(0.5), true, []byte{1}, []any{nil, 1}, map[string]any{"k": []any{0.5}}},
		Keys:    []any{"k", "1", -1, 10},
		Tags: []string{
			``, ``, `msgpack:"k#"`, `msgpack:"K#,omitempty"`, `msgpack:",omitempty"`, `msgpack:"-"`,
			`json:"j#,omitempty"`, `json:"-"`, `json:",string"`,
		},
		EmbeddedTags:  []string{``, ``, `msgpack:"e#"`, `msgpack:",noinline"`, `msgpack:"e#,noinline,omitempty"`},
		Markers:       []reflect.StructField{{Name: "_msgpack", Tag: `msgpack:",as_array"`}, {Name: "_msgpack", Tag: `msgpack:",omitempty"`}},
		NoNilEmbedded: true, // the library writes a nil for each of their fields, and this one nothing
		HasNull:       true,
		Meaning:       func(data any) any { return meaningOf(t, data.([]byte)) },
	}.Run(t)
}

// readsAsVmihailenco decodes data by both into a copy of start.
func readsAsVmihailenco[T any](t *testing.T, data string, start T) T {
	t.Helper()
	want, got := start, start
	require.NoError(t, msgpack.Unmarshal([]byte(data), &want))
	require.NoError(t, likeVmihailenco.Unmarshal([]byte(data), &got))
	assert.Equal(t, want, got)
	return got
}

func TestLikeVmihailencoReads(t *testing.T) {
	assert.Equal(t, []byte("abcd"), readsAsVmihailenco[[]byte](t, "\xa4abcd", nil))
	assert.Equal(t, []byte{0xff}, readsAsVmihailenco[[]byte](t, "\xa1\xff", nil))
	assert.Equal(t, "ab", readsAsVmihailenco(t, "\xc4\x02ab", ""))
	assert.Equal(t, "\xff", readsAsVmihailenco[any](t, "\xa1\xff", nil))
	assert.Zero(t, readsAsVmihailenco(t, "\x81\xa1N\xc0", struct{ N int }{5}))
	assert.Equal(t, [2]int{1}, readsAsVmihailenco(t, "\x91\x01", [2]int{}))
	assert.Equal(t, "192.0.2.1", readsAsVmihailenco(t, "\xc4\x04\xc0\x00\x02\x01", netip.Addr{}).String())
	assert.Equal(t, 1, readsAsVmihailenco(t, "\x81\xa3old\x01", struct {
		N int `msgpack:"n,alias:old"`
	}{}).N)

	raw := readsAsVmihailenco(t, "\x81\xa1R\x91\xd0\x01", struct{ R msgpack.RawMessage }{})
	data, err := likeVmihailenco.Marshal(raw)
	require.NoError(t, err)
	assert.Equal(t, "\x81\xa1R\x91\xd0\x01", string(data))

	_, err = codable.Decode[[2]int](likeVmihailenco, []byte("\x93\x01\x02\x03"))
	assert.ErrorIs(t, err, codable.ErrRange)
	_, err = codable.Decode[[]boxed](likeVmihailenco, []byte("\x92\x91\xc3\x91\xa0"))
	assert.Equal(t, []string{"[0][0]:2", "[1][0]:4"}, dialecttest.Places(err))
}

type custom struct{ Secret string }

func (custom) EncodeMsgpack(e *msgpack.Encoder) error { return e.EncodeString("***") }

func (*custom) DecodeMsgpack(d *msgpack.Decoder) error { return d.Skip() }

func TestMethodsThatNeedTheLibraryAreRefused(t *testing.T) {
	_, err := likeVmihailenco.Marshal(custom{"hunter2"})
	assert.ErrorContains(t, err, "cannot call the EncodeMsgpack")
	_, err = codable.Decode[custom](likeVmihailenco, []byte{0x80})
	assert.ErrorContains(t, err, "cannot call the DecodeMsgpack")

	masked := codable.EncodeFunc(func(e codable.Encoder, _ custom) error { return e.SingleValue().Encode("***") })
	data, err := likeVmihailenco.With(masked).Marshal(custom{"hunter2"})
	require.NoError(t, err)
	assert.Equal(t, "\xa3***", string(data))
}
