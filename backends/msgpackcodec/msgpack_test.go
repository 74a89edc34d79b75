package msgpackcodec_test

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

var hex = packedtest.Hex

func extension(kind int8, data string) msgpackcodec.Extension {
	return msgpackcodec.Extension{Type: kind, Data: hex(data)}
}

func TestBackend(t *testing.T) {
	backendtest.Run(t, msgpackcodec.Backend(), backendtest.Traits{NoLines: true, NoBigNumbers: true})
}

var readings = []packedtest.Reading{
	{"largest integer", hex("cf ffffffffffffffff"), uint64(math.MaxUint64)},
	{"float 32", hex("ca 3f000000"), 0.5},
	{"bin", hex("c4 01 ff"), []byte{0xff}},
	{"timestamp at the end", hex("d6 ff 00000001"), time.Unix(1, 0).UTC()},
	{"timestamp before more", hex("92 d6 ff 00000001 c0"), []any{time.Unix(1, 0).UTC(), nil}},
	{"extension that starts like nil", hex("d5 09 c0 2a"), extension(9, "c0 2a")},
	{"empty extension", hex("c7 00 01"), extension(1, "")},
	{"reserved extension", hex("d4 fe 01"), extension(-2, "01")},
	{
		"extensions that the library claims", hex("94 d7 03 0000000000000001 d4 04 01 c7 0c 05 000000000000000100000000 c0"),
		[]any{extension(3, "0000000000000001"), extension(4, "01"), extension(5, "000000000000000100000000"), nil},
	},
	{"integer keys", hex("83 01 c0 ff c0 cf ffffffffffffffff c0"), map[string]any{"1": nil, "-1": nil, "18446744073709551615": nil}},
	{"other keys", hex("84 c4 01 61 c0 c3 c0 c0 c0 ca 3fc00000 c0"), map[string]any{"a": nil, "true": nil, "null": nil, "1.5": nil}},
}

func TestRead(t *testing.T) { packedtest.Reads(t, msgpackcodec.Backend(), readings) }

var refusals = []packedtest.Refusal{
	{"empty", nil, codable.ErrSyntax, "unexpected end of input"},
	{"two values", hex("01 02"), codable.ErrSyntax, "after the top value (offset 1)"},
	{"unused byte", hex("92 00 c1"), codable.ErrSyntax, "no value starts with this byte (offset 2)"},
	{"invalid UTF-8", hex("91 a1 ff"), codable.ErrSyntax, "invalid UTF-8 (offset 1)"},
	{"invalid UTF-8 in a key", hex("81 c4 01 ff 00"), codable.ErrSyntax, "invalid UTF-8 (offset 1)"},
	{"array as a key", hex("81 90 00"), codable.ErrInvalidValue, "a map or an extension (offset 1)"},
	{"integer and text key alike", hex("82 01 00 a1 31 00"), codable.ErrDuplicateKey, "(offset 3)"},
	{"timestamp of one byte", hex("d4 ff 00"), codable.ErrSyntax, "than a second has"},
	{"a billion nanoseconds", hex("c7 0c ff 3b9aca00 0000000000000000"), codable.ErrSyntax, "than a second has"},
	{"timestamp that would wrap", hex("c7 0c ff 00000000 7fffffffffffffff"), codable.ErrRange, "years from 1970"},
	{"str length that lies", hex("db ffffffff 00"), codable.ErrSyntax, "end of input"},
	{"key length that lies", hex("81 db ffffffff 00"), codable.ErrSyntax, "end of input (offset 1)"},
	{"bin length that lies", hex("c6 80000000 00"), codable.ErrSyntax, "end of input"},
	{"ext length that lies", hex("c9 ffffffff 01 00"), codable.ErrSyntax, "end of input"},
	{"array length that lies", hex("dd ffffffff 00"), codable.ErrSyntax, "end of input (offset 6)"},
	{"map length that lies", hex("df ffffffff"), codable.ErrSyntax, "end of input (offset 5)"},
}

func TestRefuse(t *testing.T) { packedtest.Refuses(t, msgpackcodec.Backend(), refusals) }

func TestLimits(t *testing.T) {
	packedtest.Refuses(t, msgpackcodec.Backend(), []packedtest.Refusal{
		{"arrays", bytes.Repeat(hex("dd ffffffff"), 1e6), codable.ErrLimit, "1000 levels (offset 5000)"},
		{"maps", bytes.Repeat(hex("81 00"), 1e6), codable.ErrLimit, "1000 levels (offset 2000)"},
	})
}

func TestExtensionTargets(t *testing.T) {
	type targets struct {
		_       struct{} `msgpack:",toarray"`
		Value   msgpackcodec.Extension
		Pointer *msgpackcodec.Extension
		Nil     *msgpackcodec.Extension
		Bytes   []byte
	}
	data := hex("94 d5 09 c0 2a d5 09 c0 2a c0 d5 09 c0 2a")
	got, err := msgpackcodec.Decode[targets](data)
	require.NoError(t, err)
	clear(data)
	want := extension(9, "c0 2a")
	assert.Equal(t, targets{Value: want, Pointer: &want, Bytes: want.Data}, got)

	written, err := msgpackcodec.Marshal(got)
	require.NoError(t, err)
	assert.Equal(t, hex("94 d5 09 c0 2a d5 09 c0 2a c0 c4 02 c0 2a"), written)

	_, err = msgpackcodec.Decode[string](hex("d4 09 61"))
	assert.ErrorIs(t, err, codable.ErrTypeMismatch)
	_, err = msgpackcodec.Decode[msgpackcodec.Extension](hex("c4 01 61"))
	assert.ErrorIs(t, err, codable.ErrTypeMismatch)
	_, err = jsoncodec.Marshal(want)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

func TestValueKeepsIntegerKeysAndExtensions(t *testing.T) {
	data := hex("82 07 d4 09 01 a1 38 c0")
	v, err := msgpackcodec.Decode[codable.Value](data)
	require.NoError(t, err)
	written, err := msgpackcodec.Marshal(v)
	require.NoError(t, err)
	assert.Equal(t, data, written)
}

func TestWrite(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		want  []byte
		err   error
	}{
		{name: "shortest integers", value: []int{127, 128, -33}, want: hex("93 7f cc80 d0df")},
		{name: "floats", value: []any{float32(0.5), 0.5}, want: hex("92 ca 3f000000 cb 3fe0000000000000")},
		{name: "integer keys", value: map[uint64]bool{math.MaxUint64: true}, want: hex("81 cf ffffffffffffffff c3")},
		{name: "time", value: time.Unix(1, 0), want: hex("d6 ff 00000001")},
		{name: "zero time", value: time.Time{}, want: hex("c7 0c ff 00000000 fffffff1886e0900")},
		{name: "long heads", value: [][]int{make([]int, 16), make([]int, 65536)},
			want: slices.Concat(hex("92 dc 0010"), make([]byte, 16), hex("dd 00010000"), make([]byte, 65536))},
		{name: "integer beyond 64 bits", value: json.Number("18446744073709551616"), err: codable.ErrUnsupported},
		{name: "extension of the timestamp's type", value: extension(-1, "00"), err: codable.ErrUnsupported},
		{name: "far time", value: time.Unix(1<<60, 0), err: codable.ErrRange},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := msgpackcodec.Marshal(c.value)
			require.ErrorIs(t, err, c.err)
			assert.Equal(t, c.want, got)
		})
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range readings {
		f.Add(c.Input)
	}
	for _, c := range refusals {
		f.Add(c.Input)
	}
	codec := codable.New(msgpackcodec.Backend())
	f.Fuzz(func(t *testing.T, data []byte) { packedtest.Survives(t, codec, data) })
}
