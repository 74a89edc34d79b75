package yamlcodec_test

import (
	"encoding/json"
	"math"
	"math/big"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
)

func TestScalarInAny(t *testing.T) {
	thirtyDigits, _ := new(big.Int).SetString("123456789012345678901234567890", 10)
	for text, want := range map[string]any{
		"~": nil, "Null": nil, "nULL": "nULL", "True": true, "FALSE": false, "tRUE": "tRUE",
		"no": "no", "On": "On", "y": "y", "1:30": "1:30", "2001-12-14": "2001-12-14", "<<": "<<",
		"12": int64(12), "+12": int64(12), "-0": int64(0), "0o14": int64(12), "0x1F": int64(31), "0x1e": int64(30),
		"007": int64(7), "08": int64(8), "-019": int64(-19), "000": int64(0),
		"1_000": "1_000", "0b11": "0b11", "-0x1F": "-0x1F", "0o8": "0o8", "0x": "0x", "1.2.3": "1.2.3", ".": ".", "+": "+",
		"1.10": 1.1, ".5": 0.5, "5.": 5.0, "+1e3": 1e3, "5.E-1": 0.5, "010.5": 10.5, "010e1": 100.0,
		".inf": math.Inf(1), "-.INF": math.Inf(-1), "-.nan": "-.nan", "inf": "inf",
		"0xFFFFFFFFFFFFFFFF": uint64(math.MaxUint64), thirtyDigits.String(): thirtyDigits,
		"'3.20'": "3.20", "'0042'": "0042", `"true"`: "true", "''": "", "|-\n 12": "12",
		"!!str 12": "12", "! 12": "12", "!!str": "", `!!int "12"`: int64(12), "!!float 1": 1.0, "!!float .inf": math.Inf(1),
		"!!bool yes": true, "!!null ''": nil, "!!binary aGk=": []byte("hi"),
		"!!timestamp 2001-12-14": time.Date(2001, 12, 14, 0, 0, 0, 0, time.UTC),
	} {
		t.Run(text, func(t *testing.T) { assert.Equal(t, object{"v": want}, decode[object](t, "v: "+text)) })
	}
	assert.True(t, math.IsNaN(decode[float64](t, ".NaN")))
}

func TestStringGetsScalarAsTyped(t *testing.T) {
	for _, text := range []string{"NO", "1.10", "0042", "010", "True", "0x1F", "1e999", "1_000", ".inf", "2001-12-14"} {
		assert.Equal(t, text, decode[string](t, text))
	}
}

func TestTargetsTakeYAML11(t *testing.T) {
	assert.Equal(t, []bool{true, true, true, false, false, false}, decode[[]bool](t, "[yes, ON, y, No, off, n]"))
	assert.Equal(t, []int{1000, 3, -31, 65535}, decode[[]int](t, "[1_000, 0b11, -0x1F, 0xFF_FF]"))
	assert.InDelta(t, 1000.5, decode[float64](t, "1_000.5"), 0)
	assert.Equal(t, []byte{0xd7, 0x6d, 0xf8}, decode[[]byte](t, "1234"), "base64 that looks like a number")
	assert.Equal(t, uint32(0x40200001), math.Float32bits(decode[float32](t, "+2.5000001192092896")), "rounded once")
}

func TestTimes(t *testing.T) {
	for text, want := range map[string]string{
		"2001-12-14":                    "2001-12-14T00:00:00Z",
		"2001-12-14T21:59:43.10+01:00":  "2001-12-14T21:59:43.1+01:00",
		"2001-12-14t21:59:43-05:30":     "2001-12-14T21:59:43-05:30",
		"2001-12-14 21:59:43.10 -5":     "2001-12-14T21:59:43.1-05:00",
		"2001-1-5 2:59:43":              "2001-01-05T02:59:43Z",
		"'2001-12-14T21:59:43.000001Z'": "2001-12-14T21:59:43.000001Z",
	} {
		t.Run(text, func(t *testing.T) { assert.Equal(t, want, decode[time.Time](t, text).Format(time.RFC3339Nano)) })
	}
}

func TestScalarFaults(t *testing.T) {
	for name, tc := range map[string]struct {
		got  *codable.DecodingError
		want error
	}{
		"octal or decimal in an int":   {fault[int](t, "010"), codable.ErrInvalidValue},
		"octal or decimal in a float":  {fault[float64](t, "-0644"), codable.ErrInvalidValue},
		"octal or decimal in an any":   {fault[any](t, "0042"), codable.ErrInvalidValue},
		"octal or decimal with a tag":  {fault[int](t, "!!int 010"), codable.ErrInvalidValue},
		"octal or decimal, separated":  {fault[int](t, "0_10"), codable.ErrInvalidValue},
		"octal or decimal as a key":    {fault[map[int]int](t, "010: 1"), codable.ErrInvalidValue},
		"too large for a float":        {fault[float64](t, "1e999"), codable.ErrRange},
		"base 60":                      {fault[int](t, "1:30"), codable.ErrTypeMismatch},
		"quoted number":                {fault[int](t, "'12'"), codable.ErrTypeMismatch},
		"quoted bool":                  {fault[bool](t, "'yes'"), codable.ErrTypeMismatch},
		"number in a bool":             {fault[bool](t, "1"), codable.ErrTypeMismatch},
		"bool in a number":             {fault[int](t, "true"), codable.ErrTypeMismatch},
		"null in a string":             {fault[string](t, "null"), codable.ErrValueNotFound},
		"day that does not exist":      {fault[time.Time](t, "2001-02-30"), codable.ErrInvalidValue},
		"word tagged as an int":        {fault[any](t, "!!int x"), codable.ErrInvalidValue},
		"fraction tagged as an int":    {fault[any](t, "!!int 1.5"), codable.ErrInvalidValue},
		"word tagged as a bool":        {fault[any](t, "!!bool x"), codable.ErrInvalidValue},
		"word tagged as null":          {fault[any](t, "!!null x"), codable.ErrInvalidValue},
		"word tagged as a time":        {fault[any](t, "!!timestamp x"), codable.ErrInvalidValue},
		"bad base64":                   {fault[any](t, "!!binary a*"), codable.ErrInvalidValue},
		"sequence tagged as a mapping": {fault[any](t, "!!map [a]"), codable.ErrInvalidValue},
		"scalar tagged as a sequence":  {fault[any](t, "!!seq a"), codable.ErrInvalidValue},
	} {
		t.Run(name, func(t *testing.T) { assert.ErrorIs(t, tc.got, tc.want) })
	}
}

func TestHashThatLooksLikeANumber(t *testing.T) {
	assert.Equal(t, list{"48e7213", "3E4415", "1.5e999", 48e72}, decode[any](t, "[48e7213, 3E4415, 1.5e999, 48e72]"))
	assert.Equal(t, codable.KindString, decode[codable.Value](t, "48e7213").Kind())
	assert.ErrorIs(t, fault[float64](t, "48e7213"), codable.ErrRange)
	assert.ErrorIs(t, fault[any](t, "1.0e+999"), codable.ErrRange, "Marshal writes a large number so")
	assert.Equal(t, json.Number("1e999"), decode[json.Number](t, "1e999"))
}

func TestAdviceOnAFileMode(t *testing.T) {
	advice := fault[os.FileMode](t, "0644").Detail
	assert.Contains(t, advice, "0o644")
	assert.Contains(t, advice, "leave the zero out")
	assert.Equal(t, os.FileMode(0o644), decode[os.FileMode](t, "0o644"))
}
