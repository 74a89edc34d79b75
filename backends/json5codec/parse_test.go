package json5codec_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/codable"
)

type object = map[string]any

func decode[T any](t *testing.T, text string, opts ...codable.Option) T {
	t.Helper()
	v, err := json5codec.Decode[T]([]byte(text), opts...)
	require.NoError(t, err)
	return v
}

// refusal returns the one fault of text.
func refusal(t *testing.T, text string) *codable.DecodingError {
	t.Helper()
	faults := codable.Errors(json5codec.Unmarshal([]byte(text), new(any)))
	require.Len(t, faults, 1)
	return faults[0]
}

func TestValues(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"comments everywhere": {"/**/{/*/*/a/**/:// b\n[/**/1/**/,/**/]/**/,}// c", `{"a":[1]}`},
		"comment ends":        {"[// a\r1, // b\u20282, // c\u20293]", `[1,2,3]`},
		"comment in a string": {`['//', "/*"]`, `["//","/*"]`},
		"spaces":              {"[\v\f\u00a0\ufeff\u2003\u2028\u3000]", `[]`},
		"names":               {"{$_a1:1, null:2, 名前:3, e\u0301\u200c:4, \\u0061\\u0031:5, Ⅳ:6}", "{\"$_a1\":1,\"null\":2,\"名前\":3,\"e\u0301\u200c\":4,\"a1\":5,\"Ⅳ\":6}"},
		"escapes":             {`'\b\f\n\r\t\v\0\x41\xe9\u00e9\ud83d\ude00\'\"\/\q\é'`, `"\b\f\n\r\t\u000b\u0000Aéé😀'\"/qé"`},
		"escaped key":         {`{'a\n': 'b\t'}`, `{"a\n":"b\t"}`},
		"continued lines":     {"'\\\na\\\r\nb\\\rc\\\u2028d'", `"abcd"`},
		"raw tab":             {"'\t'", `"\t"`},
		"decimals":            {"[+1, .5, -.5e1, 5., 5.E2, 1.10, -0, 123456789012345678901]", `[1,0.5,-0.5e1,5.0,5.0E2,1.10,-0,123456789012345678901]`},
		"hexadecimals":        {"[0xFF, -0Xe1, +0x00, 0x10000000000000000]", `[255,-225,0,18446744073709551616]`},
		"non-finite":          {"[Infinity, +Infinity, -Infinity, NaN, -NaN]", `[Infinity,Infinity,-Infinity,NaN,NaN]`},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, encode(t, decode[codable.Value](t, c.text))) })
	}
}

func TestTargets(t *testing.T) {
	type target struct {
		Name   string `json:"title" json5:"other"`
		Narrow float32
		Raw    json.RawMessage
	}
	got := decode[target](t, "{title: 'a', narrow: +2.5000001192092896, raw: {a: [0x10,], /* b */}}")
	assert.Equal(t, target{"a", math.Float32frombits(0x40200001), json.RawMessage(`{"a":[16]}`)}, got)
}

func TestEmptyFile(t *testing.T) {
	type config struct {
		Port int `codable:"port,default=80"`
	}
	for _, text := range []string{"", "// nothing", "/* nothing */\n"} {
		assert.Equal(t, config{80}, decode[config](t, text))
		assert.Empty(t, decode[object](t, text))
		assert.ErrorIs(t, json5codec.Unmarshal([]byte(text), new(struct{ Host string })), codable.ErrKeyNotFound)
		assert.ErrorIs(t, json5codec.Unmarshal([]byte(text), new([]int)), codable.ErrSyntax)
	}
}

func TestFilesAsSaved(t *testing.T) {
	const clean = "// é\n{name: 'Zoë \\\n日本',\n} // end\n"
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"no final newline": strings.TrimSpace(clean),
		"blank lines":      "\n \n" + clean + "\t\n\n",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, object{"name": "Zoë 日本"}, decode[any](t, text)) })
	}
}

func TestFaults(t *testing.T) {
	const (
		badEscape = "syntax error: invalid escape sequence; a plain backslash is written twice (line 1, column 2)"
		badNumber = "syntax error: malformed number; a string needs quotes (line 1, column 1)"
	)
	for name, c := range map[string]struct{ text, want string }{
		"bare word":          {"{é: [1,\n secret]}", "é[1]: syntax error: expected a value; a string needs quotes (line 2, column 2)"},
		"longer keyword":     {"nullable", "syntax error: expected a value; a string needs quotes (line 1, column 1)"},
		"missing comma":      {"{a: 1\n b: 2}", "syntax error: expected ',' or '}' (line 2, column 2)"},
		"two commas":         {"[1,,]", "[1]: syntax error: expected a value (line 1, column 4)"},
		"stray value":        {"{'secret'}", "syntax error: expected ':' after a key; one that is not a plain word needs quotes (line 1, column 10)"},
		"digit as a key":     {"{1: 1}", "syntax error: expected a key; one that is not a plain word needs quotes (line 1, column 2)"},
		"escaped space":      {`{a\u0020: 1}`, "syntax error: invalid escape sequence in a key without quotes (line 1, column 3)"},
		"cut off":            {"{a: [", "a[0]: syntax error: the input is cut off before the value ends (line 1, column 6)"},
		"cut off in escape":  {`'a\`, "syntax error: the input is cut off before the string ends (line 1, column 1)"},
		"open string":        {"{a: 'b\n}", "a: syntax error: a line break in a string; the closing quote may be missing (line 1, column 7)"},
		"open comment":       {"1 /*/", "syntax error: a comment is not closed with */ (line 1, column 3)"},
		"hash comment":       {"# a\n{}", "syntax error: a comment starts with // or /* (line 1, column 1)"},
		"typographic quotes": {"{“a”: 1}", "syntax error: typographic quotes; JSON5 needs plain ones (line 1, column 2)"},
		"second value":       {"{} {}", "syntax error: text after the value (line 1, column 4)"},
		"unmarked UTF-16":    {"{\x00}\x00", "syntax error: a zero byte; if the file is UTF-16, it needs a byte-order mark (line 1, column 2)"},
		"Latin-1 comment":    {"1 // \xe9", "syntax error: invalid UTF-8; save the file as UTF-8 (line 1, column 6)"},
		"octal escape":       {`'\01'`, badEscape},
		"digit escape":       {`'\8'`, badEscape},
		"signed escape":      {`'\x+1'`, badEscape},
		"short escape":       {`'\u12'`, badEscape},
		"lone surrogate":     {`'\ud83dx'`, "syntax error: half of a surrogate pair (line 1, column 2)"},
		"swapped surrogates": {`'\ude00\ud83d'`, "syntax error: half of a surrogate pair (line 1, column 2)"},
		"leading zero":       {"010", "syntax error: a number with a leading zero (line 1, column 1)"},
		"version":            {"1.2.3", badNumber},
		"unit":               {"30s", badNumber},
		"two signs":          {"+-1", badNumber},
		"no exponent":        {"1e", badNumber},
		"repeated key":       {"{a: 1, 'a': 2}", "a: duplicate key, first at line 1, column 2 (line 1, column 8)"},
	} {
		t.Run(name, func(t *testing.T) { assert.EqualError(t, refusal(t, c.text), c.want) })
	}
}

func TestLimits(t *testing.T) {
	const many = 1_000_000
	for name, text := range map[string]string{
		"arrays":      strings.Repeat("[", many),
		"objects":     strings.Repeat("{a:", many),
		"integer":     strings.Repeat("1", many),
		"fraction":    "." + strings.Repeat("1", many),
		"exponent":    "1e" + strings.Repeat("1", many),
		"hexadecimal": "0x" + strings.Repeat("f", many),
	} {
		t.Run(name, func(t *testing.T) { assert.ErrorIs(t, refusal(t, text), codable.ErrLimit) })
	}
}
