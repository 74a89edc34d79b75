package tomlcodec_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
)

type table = map[string]any

func decode[T any](t *testing.T, text string, opts ...codable.Option) T {
	t.Helper()
	v, err := tomlcodec.Decode[T]([]byte(text), opts...)
	require.NoError(t, err)
	return v
}

// refusal returns the one fault of text.
func refusal(t *testing.T, text string, opts ...codable.Option) *codable.DecodingError {
	t.Helper()
	faults := codable.Errors(tomlcodec.Unmarshal([]byte(text), new(any), opts...))
	require.Len(t, faults, 1)
	return faults[0]
}

func TestValues(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want table
	}{
		"empty":                     {"", table{}},
		"only a comment":            {"# nothing", table{}},
		"sub-table":                 {"[db.main]\nport = 1\n[db.main.pool]\nsize = 4\n", table{"db": table{"main": table{"port": int64(1), "pool": table{"size": int64(4)}}}}},
		"table after its sub-table": {"[a.b]\n[c]\n[a]\nx = true", table{"a": table{"b": table{}, "x": true}, "c": table{}}},
		"interleaved table arrays":  {"[[a]]\n[[b]]\n[[a]]\n[a.c]", table{"a": []any{table{}, table{"c": table{}}}, "b": []any{table{}}}},
		"integers":                  {"a = [0xdead_BEEF, 0o17, 0b11, +1_000, -0]", table{"a": []any{int64(0xdeadbeef), int64(15), int64(3), int64(1000), int64(0)}}},
		"floats":                    {"a = [+1_0.5, 1e0_2, 1E-999, -inf]", table{"a": []any{10.5, 100.0, 0.0, math.Inf(-1)}}},
		"CRLF in strings":           {"a = \"\"\"\r\n1\r\n2\\r\\n\"\"\"\r\nb = '''1\r\n2'''", table{"a": "1\n2\r\n", "b": "1\n2"}},
		"inline table over lines":   {"a = {\n b = \"\\e\\x41\", # c\n}", table{"a": table{"b": "\x1bA"}}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, decode[any](t, c.text)) })
	}
}

func TestTargets(t *testing.T) {
	type target struct {
		Gain   float64
		Narrow float32
		Name   string `toml:"title" json:"name"`
	}
	got := decode[target](t, "gain = 12\nnarrow = 2.5000001192092896\ntitle = 'a'")
	assert.Equal(t, target{12, math.Float32frombits(0x40200001), "a"}, got)
}

func TestEmptyFileGivesDefaultsOrNamesKeys(t *testing.T) {
	type config struct {
		Port int `codable:"port,default=80"`
	}
	assert.Equal(t, config{80}, decode[config](t, "# nothing\n"))
	assert.EqualError(t, tomlcodec.Unmarshal(nil, new(struct{ Host string })), "Host: key not found (line 1, column 1)")
}

func TestFilesAsSaved(t *testing.T) {
	const clean = "name = \"Zoë 日本\"\ntext = '''\na\nb'''\n[t]\nn = 1\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"no final newline": strings.TrimSpace(clean),
		"blank lines":      "\n \n" + clean + "\t\n\n",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, decode[any](t, clean), decode[any](t, text)) })
	}
}

func TestFaults(t *testing.T) {
	const textFollows = "syntax error: text follows on the same line; a string, such as a version or an address, needs quotes"
	const needsValue = "syntax error: expected a value; a string needs plain quotes, and true and false are lower case"
	for name, c := range map[string]struct{ text, want string }{
		"repeated key":        {"a = 1\na = 2", "a: duplicate key, first at line 1, column 1 (line 2, column 1)"},
		"repeated table":      {"[a]\n[a]", "a: duplicate key: it is a table with a header of its own, first at line 1, column 2 (line 2, column 2)"},
		"header after dots":   {"a.b = 1\n[a]", "a: duplicate key: dotted keys have made it a table, first at line 1, column 1 (line 2, column 2)"},
		"dots after a header": {"[a.b.c]\n[a]\nb.d = 1", "a.b: duplicate key: a header has made it a table, first at line 1, column 4 (line 3, column 1)"},
		"extended inline":     {"a = {}\na.b = 1", "a: duplicate key: it is an inline table, which is complete, first at line 1, column 1 (line 2, column 1)"},
		"extended array":      {"a = []\n[[a]]", "a: duplicate key: it is an array in brackets, which is complete, first at line 1, column 1 (line 2, column 3)"},
		"repeated in arrays":  {"[[a]]\n[[a]]\nb = [1, {c=1, c=2}]", "a[1].b[1].c: duplicate key, first at line 3, column 10 (line 3, column 15)"},
		"large integer":       {"a = [9223372036854775808]", "a[0]: out of range: a TOML integer has 64 bits, with a sign (line 1, column 6)"},
		"large hexadecimal":   {"a = 0x8000000000000000", "a: out of range: a TOML integer has 64 bits, with a sign (line 1, column 5)"},
		"large float":         {"a = -1e999", "a: out of range: a TOML float has 64 bits (line 1, column 5)"},
		"impossible date":     {"a = 2023-02-29", "a: syntax error: impossible date (line 1, column 5)"},
		"leap second":         {"a = 2016-12-31T23:59:60Z", "a: syntax error: seconds cannot be greater than 59 (line 1, column 5)"},
		"bad offset":          {"a = 2023-01-01T00:00:00+24:00", "a: syntax error: expected an offset such as Z or +07:00 (line 1, column 5)"},
		"bare word":           {"[t] # c\n\n'é'.b = secret", "t.é.b: " + needsValue + " (line 3, column 9)"},
		"almost a keyword":    {"x = 1\na = foo", "a: " + needsValue + " (line 2, column 5)"},
		"null":                {"a = null", "a: syntax error: TOML has no null; leave the key out (line 1, column 5)"},
		"stray word":          {"[t]\nsecret\n", "t: syntax error: expected '=' after key (line 2, column 7)"},
		"text after a value":  {"a = 1 secret", "a: " + textFollows + " (line 1, column 7)"},
		"bare version":        {"a = 1.2.3", "a: " + textFollows + " (line 1, column 8)"},
		"INI comment":         {"; c", "syntax error: a comment starts with #, and a line needs no semicolon (line 1, column 1)"},
		"open header":         {"[t]\n[u", "syntax error: expected ']' to close table name (line 2, column 2)"},
		"key in a script":     {"é = 1", "syntax error: expected a key; one with more than A-Z, a-z, 0-9, _ and - needs quotes (line 1, column 1)"},
		"Windows path":        {`a = "C:\secret"`, "a: syntax error: invalid escape character; for plain backslashes use 'single quotes' (line 1, column 8)"},
		"unmarked UTF-16":     {"a\x00=\x001\x00", "syntax error: a zero byte; if the file is UTF-16, it needs a byte-order mark (line 1, column 2)"},
		"CR line ends":        {"# a\rb = 1", "syntax error: a lone carriage return; lines end with LF or CRLF (line 1, column 4)"},
		"no-break space":      {"a =\u00a01", "a: syntax error: an invisible character, such as a no-break space; use a plain space (line 1, column 4)"},
		"Latin-1":             {"# \xe9", "syntax error: invalid UTF-8; save the file as UTF-8 (line 1, column 3)"},
	} {
		t.Run(name, func(t *testing.T) { assert.EqualError(t, refusal(t, c.text), c.want) })
	}
}

func TestPositions(t *testing.T) {
	doc := decode[codable.Value](t, `"a=[" = [ # [ é
  ["é]", []], {x = [] , y = [1]} , # ]
  [],
]
[t.u]
[t]
[[list]]
[[list]]
`)
	for want, steps := range map[string][]any{
		"line 1, column 9":  {"a=["},
		"line 2, column 3":  {"a=[", 0},
		"line 2, column 10": {"a=[", 0, 1},
		"line 2, column 15": {"a=[", 1},
		"line 2, column 29": {"a=[", 1, "y"},
		"line 3, column 3":  {"a=[", 2},
		"line 5, column 4":  {"t", "u"},
		"line 6, column 2":  {"t"},
		"line 8, column 3":  {"list", 1},
	} {
		assert.Equal(t, want, doc.Get(steps...).Position().String(), "%v", steps)
	}
}

func TestWideTables(t *testing.T) {
	for _, width := range []int{15, 16, 17, 18, 1000} {
		var text strings.Builder
		for _, header := range []string{"[a]", "[b]"} {
			fmt.Fprintln(&text, header)
			for i := range width {
				fmt.Fprintf(&text, "k%d = %d\n", i, i)
			}
		}
		assert.Len(t, decode[map[string]map[string]int](t, text.String())["b"], width)
		for _, i := range []int{0, width - 1} {
			assert.ErrorIs(t, refusal(t, fmt.Sprintf("%sk%d = 0", &text, i)), codable.ErrDuplicateKey)
		}
	}
}

func TestLimits(t *testing.T) {
	const many = 1_000_000
	repeat := strings.Repeat
	for name, text := range map[string]string{
		"arrays":             "a = " + repeat("[", many),
		"inline tables":      "a = " + repeat("{a=", many),
		"dotted key":         repeat("a.", many) + "a = 1",
		"quoted dotted key":  repeat(`"\"" . '\'.`, many/4) + "a = 1",
		"header":             "[" + repeat("a.", many) + "a]",
		"dots in braces":     repeat(repeat("a.", 900)+"a = {", 1000),
		"header and its key": "[" + repeat("a.", 600) + "a]\n" + repeat("a.", 600) + "a = 1",
		"integer":            "a = " + repeat("1", many),
		"hexadecimal":        "a = 0x" + repeat("0", many),
		"float":              "a = 0." + repeat("1", many),
	} {
		t.Run(name, func(t *testing.T) { assert.ErrorIs(t, refusal(t, text), codable.ErrLimit) })
	}
	t.Run("the parser's own depth", func(t *testing.T) {
		assert.ErrorIs(t, refusal(t, "a = "+repeat("[", 10_001), codable.MaxDepth(20_000)), codable.ErrLimit)
	})
}

func TestWhatIsNotNesting(t *testing.T) {
	noise := strings.Repeat("[{.", 1100)
	for name, text := range map[string]string{
		"comment":             "# " + noise,
		"string":              `a = "\\\"` + noise + `"`,
		"literal string":      `a = ['\', '` + noise + `']`,
		"multi-line string":   `a = """"" \""" ` + noise + `"""""` + "\nb = \"" + noise + `"`,
		"multi-line literal":  "a = '''' '\n" + noise + "''''\nb = '" + noise + "'",
		"after empty strings": `a = ["", '', "` + noise + `"]`,
		"floats":              "a = [" + strings.Repeat("1.5, [], ", 1100) + "]",
		"deepest float":       "a = " + strings.Repeat("[", 999) + "1.5" + strings.Repeat("]", 999),
		"deepest dotted key":  strings.Repeat("a.", 999) + "a = 1.5",
	} {
		t.Run(name, func(t *testing.T) { assert.NoError(t, tomlcodec.Unmarshal([]byte(text), new(any))) })
	}
}

func TestResultsOutliveTheCall(t *testing.T) {
	data := []byte("key = 'value'")
	got, err := tomlcodec.Decode[table](data)
	require.NoError(t, err)
	fault := refusal(t, "key = 1\nkey = 2")
	clear(data)
	decode[any](t, "other = 'text'")
	assert.Equal(t, table{"key": "value"}, got)
	assert.Equal(t, "key", fault.Path.String())
}
