package packedtest

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// SyntaxAgrees checks a format's fast path against its complete reader, on
// ordinary values and on damaged copies of them. The fast path must take the
// former, and must never accept an input with another result.
func SyntaxAgrees(t *testing.T, backend codable.Backend, syntax *packed.Syntax) {
	settings := storage.DefaultSettings()
	settings.MaxDepth = 3
	var fast, full storage.Builder
	agrees := func(data []byte) (accepted bool) {
		fast.Reset(&settings, len(data))
		if !syntax.Read(data, &fast) {
			return false
		}
		full.Reset(&settings, len(data))
		require.NoError(t, syntax.ReadFully(data, &full), "%x", data)
		require.Equal(t, describe(t, &full), describe(t, &fast), "%x", data)
		return true
	}

	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range []any{
		[]any{nil, true, false, 1.5, float32(0.1), 0.1, math.Inf(1), []byte{0xff}, "", "é", uint64(math.MaxUint64)},
		[]int64{0, 23, 24, 127, 128, 1 << 8, 1 << 16, 1 << 32, -1, -32, -33, -129, -1 << 16, math.MinInt64},
		map[int64]any{-200: []any{}, 1: map[string]any{}, 1 << 40: [][]int{{1}, {}}},
		map[string]any{"sixteen bytes...": "seventeen bytes..", "at": time.Unix(1e9, 5).UTC(), "long": strings.Repeat("é", 20)},
		time.Unix(1e9, 0).UTC(),
		make([]int, 30),
	} {
		data, err := codable.New(backend).Marshal(v)
		require.NoError(t, err)
		require.True(t, agrees(data), "%x", data)
		require.False(t, agrees(append(slices.Clip(data), 0)), "%x and a further byte", data)
		for size := range data {
			require.False(t, agrees(data[:size]), "%x", data[:size])
		}
		for range 1500 {
			damaged := slices.Clone(data)
			damaged[random.IntN(len(data))] = byte(random.Uint32())
			agrees(damaged)
		}
	}
	for first := range 256 {
		for size := range 20 {
			for _, filler := range []byte{0, 1, 0x80, 0xff} {
				agrees(append([]byte{byte(first)}, bytes.Repeat([]byte{filler}, size)...))
			}
		}
	}
	tooDeep, err := codable.New(backend).Marshal([][][][]int{{{{}}}})
	require.NoError(t, err)
	require.False(t, agrees(tooDeep))
}

// describe returns a line for each key and value of the Builder's Document.
func describe(t *testing.T, b *storage.Builder) (lines []string) {
	doc, err := b.Finish()
	require.NoError(t, err)
	for n := range doc.Next(0) {
		var content any
		switch v, _ := doc.Scalar(n, storage.KindInvalid); doc.Kind(n) {
		case storage.KindArray, storage.KindObject:
			content = doc.Len(n)
		case storage.KindNumber:
			content = []any{v.Literal(), v.IsInteger()}
		case storage.KindBool:
			content = v.Bool()
		default:
			content = []any{string(v.Text()), v.Time(), doc.IsIntKey(n)}
		}
		lines = append(lines, fmt.Sprint(doc.Kind(n), doc.Offset(n), doc.Next(n), content))
	}
	return lines
}

// WritesMembers checks that the backend's [storage.MemberWriter] writes with
// prepared keys what it writes with plain ones, and that it checks strings.
func WritesMembers(t *testing.T, backend codable.Backend) {
	settings := storage.DefaultSettings()
	encode := func(room int, emit func(storage.MemberWriter) error) ([]byte, error) {
		return backend.(codable.EncodingBackend).Encode(make([]byte, 0, room), &settings, func(w storage.Writer) error {
			return emit(w.(storage.MemberWriter))
		})
	}
	for size := range 70 {
		text := strings.Repeat("abcdefghi", 8)[:size]
		name := text[:min(size, 60)]
		type members struct {
			Nested map[int]int
			Rest   map[string]any
		}
		want := members{
			Nested: map[int]int{-300: size},
			Rest:   map[string]any{name + "b": true, name + "i": -size, name + "n": nil, name + "s": text, name + "u": text + "é"},
		}
		plain, err := codable.New(backend).Marshal(want)
		require.NoError(t, err)
		back, err := codable.Decode[members](codable.New(backend), plain)
		require.NoError(t, err)
		require.Equal(t, fmt.Sprint(want), fmt.Sprint(back))

		for _, room := range []int{0, 40, 1000} {
			prepared, err := encode(room, func(w storage.MemberWriter) error {
				key := func(name string, isInt bool) *storage.PreparedKey {
					var key storage.PreparedKey
					key.Size = uint8(copy(key.Text[:], w.PrepareKey(name, isInt)))
					return &key
				}
				require.NoError(t, w.BeginObject())
				w.PreparedKey(key("Nested", false))
				require.NoError(t, w.BeginObject())
				w.IntMember(key("-300", true), int64(size))
				require.NoError(t, w.EndObject())
				w.PreparedKey(key("Rest", false))
				require.NoError(t, w.BeginObject())
				w.BoolMember(key(name+"b", false), true)
				w.IntMember(key(name+"i", false), int64(-size))
				w.NullMember(key(name+"n", false))
				require.NoError(t, w.StringMember(key(name+"s", false), text))
				require.NoError(t, w.StringMember(key(name+"u", false), text+"é"))
				require.NoError(t, w.EndObject())
				return w.EndObject()
			})
			require.NoError(t, err)
			require.Equal(t, plain, prepared)
		}

		for at := range size {
			invalid := text[:at] + "\xff" + text[at+1:]
			_, err := encode(1000, func(w storage.MemberWriter) error {
				require.Equal(t, storage.ErrInvalidUTF8, w.Key(invalid))
				require.Equal(t, storage.ErrInvalidUTF8, w.StringMember(new(storage.PreparedKey), invalid))
				return w.String(invalid)
			})
			require.Equal(t, storage.ErrInvalidUTF8, err)
		}
	}
}
