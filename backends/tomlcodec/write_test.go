package tomlcodec_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

func encode(t *testing.T, v any, opts ...codable.Option) string {
	t.Helper()
	data, err := tomlcodec.Marshal(v, opts...)
	require.NoError(t, err)
	return string(data)
}

func TestLayout(t *testing.T) {
	long := strings.Repeat("x", 40)
	for name, c := range map[string]struct{ json, want string }{
		"empty":               {`{}`, ""},
		"values, then tables": {`{"t":{"x":1},"z":1,"s":{},"a":[]}`, "z = 1\na = []\n\n[t]\nx = 1\n\n[s]\n"},
		"implied tables":      {`{"a":{"b":{"c":1},"d e":{}}}`, "[a.b]\nc = 1\n\n[a.\"d e\"]\n"},
		"arrays of tables":    {`{"a":[{"b":{"c":1}},{}]}`, "[[a]]\n\n[a.b]\nc = 1\n\n[[a]]\n"},
		"mixed array":         {`{"a":[1,{"b":[{}],"c":"\n"}]}`, `a = [1, { b = [{}], c = "\n" }]` + "\n"},
		"long array":          {`{"a":["` + long + `",["` + long + `"]]}`, "a = [\n  \"" + long + "\",\n  [\"" + long + "\"],\n]\n"},
		"keys":                {`{"":1,"a.b":2,"é":3,"A-z_0":4}`, "\"\" = 1\n\"a.b\" = 2\n\"é\" = 3\nA-z_0 = 4\n"},
		"numbers as written":  {`{"a":[1.10,2E+3,-0.0]}`, "a = [1.10, 2E+3, -0.0]\n"},
		"backslashes":         {`{"a":"C:\\x","b":"it's \"so\""}`, `a = 'C:\x'` + "\n" + `b = "it's \"so\""` + "\n"},
		"control characters":  {`{"a":"\u001b\u007f\t"}`, `a = "\u001B\u007F\t"` + "\n"},
		"lines":               {`{"a":"\n\"b\"\r\n\"\"\""}`, "a = \"\"\"\n\n\"b\"\\r\n\\\"\\\"\\\"\"\"\"\n"},
	} {
		t.Run(name, func(t *testing.T) {
			v, err := jsoncodec.Decode[codable.Value]([]byte(c.json))
			require.NoError(t, err)
			assert.Equal(t, c.want, encode(t, v))
			assert.Equal(t, c.want, encode(t, decode[codable.Value](t, c.want)))
		})
	}
}

func TestScalars(t *testing.T) {
	for want, v := range map[string]any{
		"3.0":                  3.0,
		"0.1":                  float32(0.1),
		"1e+21":                1e21,
		"[inf, -inf, nan]":     []float64{math.Inf(1), math.Inf(-1), math.NaN()},
		`"AQI="`:               []byte{1, 2},
		`"1m30s"`:              90 * time.Second,
		"0001-01-01T00:00:00Z": time.Time{},
		`"12"`:                 storage.Untyped("12"),
	} {
		assert.Equal(t, "v = "+want+"\n", encode(t, table{"v": v}))
	}
}

func TestNilsReadBack(t *testing.T) {
	type config struct {
		Tags  []string
		Key   []byte
		Proxy *string
		Env   map[string]string
	}
	text := encode(t, config{})
	assert.Equal(t, "Tags = []\nKey = \"\"\n\n[Env]\n", text)
	assert.Equal(t, config{[]string{}, []byte{}, nil, map[string]string{}}, decode[config](t, text))
	assert.Empty(t, encode(t, table(nil)))
}

func TestUnwritable(t *testing.T) {
	for name, c := range map[string]struct {
		v     any
		path  string
		cause error
	}{
		"null element":       {table{"a": table{"b": []any{1, nil}}}, "a.b[1]", codable.ErrUnsupported},
		"null among tables":  {table{"a": []*struct{}{{}, nil}}, "a[1]", codable.ErrUnsupported},
		"large integer":      {table{"a": uint64(1 << 63)}, "a", codable.ErrUnsupported},
		"large float":        {table{"a": json.Number("1e999")}, "a", codable.ErrUnsupported},
		"array on top":       {[]int{1}, "", codable.ErrUnsupported},
		"null on top":        {nil, "", codable.ErrUnsupported},
		"distant year":       {table{"a": time.Date(10_000, 1, 1, 0, 0, 0, 0, time.UTC)}, "a", codable.ErrRange},
		"zero date":          {table{"a": tomlcodec.LocalDate{}}, "a", codable.ErrRange},
		"too many fractions": {table{"a": tomlcodec.LocalTime{Nanosecond: 1e9 + 1}}, "a", codable.ErrRange},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := tomlcodec.Marshal(c.v)
			var fault *codable.EncodingError
			require.ErrorAs(t, err, &fault)
			assert.ErrorIs(t, fault, c.cause)
			assert.Equal(t, c.path, fault.Path.String())
		})
	}
}

func TestIndent(t *testing.T) {
	long := strings.Repeat("x", 80)
	assert.Equal(t, "a = [\n\t\""+long+"\",\n]\n", encode(t, table{"a": []string{long}}, codable.Indent("\t")))
}

func TestLongKeyIsNotRepeatedInHeaders(t *testing.T) {
	long := strings.Repeat("k", 1000)
	v := table{long: table{"a": table{}, "b": []any{table{}, table{}}}}
	text := encode(t, v)
	assert.Equal(t, 1, strings.Count(text, long))
	assert.Equal(t, v, decode[table](t, text))
}
