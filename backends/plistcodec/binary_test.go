package plistcodec_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
)

// bplist returns a file of objects in hex, with the first on top and references
// of one byte.
func bplist(objects ...string) []byte {
	data, table := []byte("bplist00"), []byte{}
	for _, object := range objects {
		table = binary.BigEndian.AppendUint32(table, uint32(len(data)))
		data = append(data, packedtest.Hex(object)...)
	}
	return slices.Concat(data, table, packedtest.Hex(fmt.Sprintf("000000000000 04 01 %016x %016x %016x", len(objects), 0, len(data))))
}

// patched returns a file of one true, with other bytes at an offset. Its table
// starts at 9, and its trailer at 13.
func patched(at int, bytes string) []byte {
	data := bplist("09")
	copy(data[at:], packedtest.Hex(bytes))
	return data
}

var binaryReadings = []packedtest.Reading{
	{"null", bplist("a1 01", "00"), []any{nil}},
	{"short integers are unsigned", bplist("12 ffffffff"), int64(math.MaxUint32)},
	{"eight bytes are signed", bplist("13 ffffffffffffffff"), int64(-1)},
	{"largest integer", bplist("14 0000000000000000 ffffffffffffffff"), uint64(math.MaxUint64)},
	{"negative in sixteen bytes", bplist("14 ffffffffffffffff fffffffffffffffe"), int64(-2)},
	{"short real", bplist("22 3fc00000"), 1.5},
	{"date", bplist("33 bfe0000000000000"), time.Date(2000, 12, 31, 23, 59, 59, 5e8, time.UTC)},
	{"UTF-16", bplist("63 00e9 d83d de00"), "é😀"},
	{"long form of a length", bplist("4f 11 0001 ff"), []byte{0xff}},
	{"set", bplist("c1 01", "08"), []any{false}},
	{"UID", bplist("81 0100"), map[string]any{"CF$UID": int64(256)}},
	{"shared container", bplist("a2 01 01", "d1 02 02", "51 61"), []any{map[string]any{"a": "a"}, map[string]any{"a": "a"}}},
}

func TestReadBinary(t *testing.T) { packedtest.Reads(t, plistcodec.Backend(), binaryReadings) }

var binaryRefusals = []packedtest.Refusal{
	{"header alone", []byte("bplist00"), codable.ErrSyntax, "unexpected end of input (offset 8)"},
	{"other version", patched(6, "3135"), codable.ErrSyntax, "is supported (offset 6)"},
	{"references without a size", patched(20, "00"), codable.ErrSyntax, "may be cut off (offset 13)"},
	{"count that overflows to fit", patched(21, "4000000000000001"), codable.ErrSyntax, "may be cut off (offset 13)"},
	{"top beyond the objects", patched(36, "01"), codable.ErrSyntax, "may be cut off (offset 13)"},
	{"table beyond the file", patched(37, "ff"), codable.ErrSyntax, "may be cut off (offset 13)"},
	{"offset in the header", patched(12, "00"), codable.ErrSyntax, "outside the objects (offset 9)"},
	{"offset in the table", patched(12, "09"), codable.ErrSyntax, "outside the objects (offset 9)"},
	{"reference to nothing", bplist("a1 01"), codable.ErrSyntax, "leads to no object (offset 8)"},
	{"array in itself", bplist("a1 00"), codable.ErrSyntax, "holds itself (offset 8)"},
	{"longer cycle", bplist("a1 01", "d1 02 00", "50"), codable.ErrSyntax, "holds itself (offset 8)"},
	{"array length that lies", bplist("af 13 4000000000000000"), codable.ErrSyntax, "end of the objects (offset 8)"},
	{"length that overflows to fit", bplist("6f 13 8000000000000001 0061"), codable.ErrSyntax, "end of the objects (offset 8)"},
	{"length that is no integer", bplist("5f 09"), codable.ErrSyntax, "up to 64 bits (offset 8)"},
	{"integer that is cut off", bplist("13 00"), codable.ErrSyntax, "end of input (offset 8)"},
	{"integer beyond 64 bits", bplist("14 0000000000000001 0000000000000000"), codable.ErrRange, "fit 64 bits (offset 8)"},
	{"date of NaN", bplist("33 7ff8000000000000"), codable.ErrRange, "0 to 9999 (offset 8)"},
	{"high surrogate at the end", bplist("61 d83d"), codable.ErrSyntax, "invalid UTF-16 (offset 8)"},
	{"low surrogate first", bplist("62 de00 0061"), codable.ErrSyntax, "invalid UTF-16 (offset 8)"},
	{"invalid UTF-8", bplist("51 ff"), codable.ErrSyntax, "invalid UTF-8 (offset 8)"},
	{"key that is no string", bplist("d1 01 01", "09"), codable.ErrSyntax, "a key must be a string (offset 11)"},
	{"unknown marker", bplist("70"), codable.ErrSyntax, "no object starts with this byte (offset 8)"},
}

func TestRefuseBinary(t *testing.T) { packedtest.Refuses(t, plistcodec.Backend(), binaryRefusals) }

func TestReferencesCannotBlowUp(t *testing.T) {
	doubling := func(levels int, leaf string) []byte {
		var objects []string
		for next := 1; next <= levels; next++ {
			objects = append(objects, fmt.Sprintf("a2 %02x %02x", next, next))
		}
		return bplist(append(objects, leaf)...)
	}
	for name, data := range map[string][]byte{
		"many values": doubling(60, "09"),
		"much data":   doubling(16, "4f 11 ffff"+strings.Repeat("00", 0xffff)),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := plistcodec.Decode[any](data)
			assert.ErrorIs(t, err, codable.ErrLimit)
			assert.Regexp(t, `^limit exceeded: with its references expanded, .* bytes of memory \(offset 8\)$`, err.Error())
		})
	}
}

func TestOnlyShortScalarsAreWrittenOnce(t *testing.T) {
	long := strings.Repeat("x", 40)
	data, err := plistcodec.Marshal([]map[string]string{{"name": long}, {"name": long}}, plistcodec.Binary())
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(string(data), "name"))
	assert.Equal(t, 2, strings.Count(string(data), long))
}

func FuzzBinary(f *testing.F) {
	for _, c := range binaryReadings {
		f.Add(c.Input)
	}
	for _, c := range binaryRefusals {
		f.Add(c.Input)
	}
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, data, plistcodec.Binary()) })
}
