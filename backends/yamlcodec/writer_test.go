package yamlcodec_test

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func marshal(t require.TestingT, v any, opts ...codable.Option) string {
	data, err := yamlcodec.Marshal(v, opts...)
	require.NoError(t, err)
	return string(data)
}

func TestLayout(t *testing.T) {
	long := strings.Repeat("k", 1100)
	for name, tc := range map[string]struct {
		v    any
		want string
	}{
		"null":         {nil, "null\n"},
		"empty":        {object{"a": list{}, "b": object{}, "c": list{list{}}}, "a: []\nb: {}\nc:\n  - []\n"},
		"nested":       {list{list{1, 2}, object{"a": object{"b": 1}, "c": true}}, "- - 1\n  - 2\n- a:\n    b: 1\n  c: true\n"},
		"lines":        {object{"a": "x\n\n  y\n", "b": list{"x\ny"}}, "a: |\n  x\n\n    y\nb:\n  - |-\n    x\n    y\n"},
		"lines on top": {"---\n...", "|-\n  ---\n  ...\n"},
		"integer keys": {map[int]int{1: 2}, "1: 2\n"},
		"quoted keys":  {object{"1": 1, "<<": 2, "on": 3}, "\"1\": 1\n\"<<\": 2\n\"on\": 3\n"},
		"long key":     {list{object{long: 1}}, "- ? " + long + "\n  : 1\n"},
		"floats":       {list{1.0, 1e21, 1.5e-9, float32(0.1)}, "- 1.0\n- 1.0e+21\n- 1.5e-09\n- 0.1\n"},
		"not finite":   {list{math.NaN(), math.Inf(1), math.Inf(-1)}, "- .nan\n- .inf\n- -.inf\n"},
		"literals":     {[]json.Number{"1.10", "12", "1e5"}, "- 1.10\n- 12\n- 1.0e+5\n"},
		"bytes":        {[][]byte{[]byte("hi"), {}}, "- !!binary aGk=\n- !!binary \"\"\n"},
		"time":         {time.Date(2001, 12, 14, 1, 2, 3, 0, time.UTC), "2001-12-14T01:02:03Z\n"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, marshal(t, tc.v)) })
	}
}

func TestIndent(t *testing.T) {
	assert.Equal(t, "a:\n    - b:\n          c: 1\n", marshal(t, object{"a": list{object{"b": object{"c": 1}}}}, codable.Indent("    ")))
	_, err := yamlcodec.Marshal(1, codable.Indent("\t"))
	assert.ErrorContains(t, err, "tabs")
}

func TestQuoting(t *testing.T) {
	for _, s := range []string{
		"", "~", "null", "NO", "on", "y", "tRuE", "=", "<<", "1:30", "190:20:30.15", "1e999", "1e3", "010", "0x1F", "0o7", "0b1",
		"1_000", "1,000", "1.2.3", ".5", "-1", "+.INF", ".NaN", "2001-12-14", "2001-12-14 21:59:43 -5", ":symbol",
		"-", "- a", "---", "...", "a: b", "a:", "a #b", "#a", " a", "a ", "*a", "&a", "!a", "%a", "@a", "[a]", "{a}", "'a'", "|",
		"a\tb", "a\r\nb", "\na", " a\nb", "a \nb", "a\n\n", "\x00", "\x7f", "\u0085", "\u2028", "\uFEFF",
	} {
		assert.Equal(t, strconv.Quote(s)+"\n", marshal(t, s))
	}
	for _, s := range []string{"web", "a b", "nginx:1.27", "http://x/y?z=1#f", "--flag", "1m30s", "100Mi", "größe", "😀", `C:\dir`, "it's"} {
		assert.Equal(t, s+"\n", marshal(t, s))
	}
}

func TestValueKeepsScalarsAsTyped(t *testing.T) {
	const text = "mode: 0644\nenabled: yes\nversion: 1.10\nday: 2001-12-14\ncountry: \"NO\"\n" +
		"true: x\nc: 1:30\n\"on\": 1.2.3\noff: :symbol\n0x0A: 1e3\n~: True\n"
	assert.Equal(t, text, marshal(t, decode[codable.Value](t, text)))
}

func TestUnquotedTextThatCannotStandEverywhere(t *testing.T) {
	assert.Equal(t, "\"---\"\n", marshal(t, decode[codable.Value](t, "a: ---").Get("a")))
	assert.Equal(t, "\"1:\": |-\n  1\n  2\n", marshal(t, decode[codable.Value](t, "1:: 1\n\n  2")))
}
