package edit_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
	"github.com/gocodable/gocodable/jsoncodec"
)

var json, json5, yaml, toml, env = jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), envcodec.Backend()

type (
	object = map[string]any
	list   = []any
	// deleted is the value of a row that calls Delete.
	deleted struct{}
)

// A row is a call of Set or Delete with its exact result.
type row struct {
	name, input, path string
	value             any
	want              string
}

func (r row) apply(b codable.Backend, input string, opts ...codable.Option) (string, error) {
	result, err := edit.Set([]byte(input), b, r.path, r.value, opts...)
	if _, ok := r.value.(deleted); ok {
		result, err = edit.Delete([]byte(input), b, r.path, opts...)
	}
	return string(result), err
}

// checkRows runs each row in each form that a file can have.
func checkRows(t *testing.T, b codable.Backend, rows []row) {
	forms := map[string]func(string) string{
		"LF":             func(s string) string { return s },
		"CRLF":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"mark":           func(s string) string { return "\ufeff" + s },
		"no final break": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	}
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			for _, name := range []string{"LF", "CRLF", "mark", "no final break", "UTF-16"} {
				got, err := r.apply(b, forms[name](r.input))
				require.NoError(t, err, name)
				if !assert.Equal(t, forms[name](r.want), got, name) || r.input == "" {
					return
				}
			}
		})
	}
}

func TestJSONLayout(t *testing.T) {
	checkRows(t, json, []row{
		{"replace", "{\n\t\"a\" : 1.50,\n\n\t\"b\" : 2\n}\n", "b", "x", "{\n\t\"a\" : 1.50,\n\n\t\"b\" : \"x\"\n}\n"},
		{"add parents", "{\n    \"a\": 1\n}\n", "b.c[0]", true, "{\n    \"a\": 1,\n    \"b\": {\n        \"c\": [\n            true\n        ]\n    }\n}\n"},
		{"compact", "{\"a\":[1,2]}\n", "b", object{"c": list{1, 2}}, "{\"a\":[1,2],\"b\":{\"c\":[1,2]}}\n"},
		{"fill braces", "{\n  \"a\": {}\n}\n", "a.b", 1, "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"},
		{"list on one line", "{\n  \"a\": [\"x\", \"y\"]\n}\n", "a[2]", "z", "{\n  \"a\": [\"x\", \"y\", \"z\"]\n}\n"},
		{"only member", "{\n  \"a\": 1\n}\n", "a", deleted{}, "{}\n"},
		{"empty file", "", "a", 1, "{\n  \"a\": 1\n}\n"},
		{"same value", "{\"a\": 1e3}\n", "a", 1000, "{\"a\": 1e3}\n"},
		{"time", "[1]\n", "[0]", time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC), "[\"2020-01-02T03:04:05Z\"]\n"},
		{"only the difference", "{\"a\": {\"y\":  1.0, \"x\":  2}}\n", "a", object{"x": 3, "y": 1}, "{\"a\": {\"y\":  1.0, \"x\":  3}}\n"},
		{"repeated key", "{\"a\": 1, \"b\": 2, \"a\": 3}\n", "a", 4, "{\"a\": 1, \"b\": 2, \"a\": 4}\n"},
		{"delete a repeated key", "{\"a\": 1, \"b\": 2, \"a\": 3}\n", "a", deleted{}, "{\"b\": 2}\n"},
		{"delete what is missing", "{\"a\": 1}\n", "b.c", deleted{}, "{\"a\": 1}\n"},
	})
}

func TestJSONWithCommentsLayout(t *testing.T) {
	checkRows(t, json5, []row{
		{"append after a comment", "{\n  \"a\": 1 // one\n}\n", "b", 2, "{\n  \"a\": 1, // one\n  \"b\": 2\n}\n"},
		{"append with a trailing comma", "{\n  \"a\": 1, // one\n}\n", "b", 2, "{\n  \"a\": 1, // one\n  \"b\": 2,\n}\n"},
		{"delete the last", "{\n  \"a\": 1, // one\n  // two\n  \"b\": 2 // too\n}\n", "b", deleted{}, "{\n  \"a\": 1 // one\n}\n"},
		{"delete the last with a trailing comma", "{\n  \"a\": 1,\n  \"b\": 2,\n}\n", "b", deleted{}, "{\n  \"a\": 1,\n}\n"},
		{"delete before a comment", "{\n  \"a\": 1,\n  /* two */\n  \"b\": 2\n}\n", "a", deleted{}, "{\n  /* two */\n  \"b\": 2\n}\n"},
		{"a heading stays", "{\n  // all\n\n  \"a\": 1,\n  \"b\": 2\n}\n", "a", deleted{}, "{\n  // all\n\n  \"b\": 2\n}\n"},
		{"hexadecimal", "[0xff]\n", "[0]", 171, "[0xab]\n"},
		{"only comments in braces", "{\n  // \"a\": 1\n}\n", "b", 2, "{\n  // \"a\": 1\n  \"b\": 2\n}\n"},
		{"only comments", "// settings\n", "b", 2, "// settings\n{\n  \"b\": 2\n}\n"},
		{"bare keys and single quotes", "{\n  a: 'x',\n}\n", "b", object{"c-d": "it's"}, "{\n  a: 'x',\n  b: {\n    'c-d': 'it\\'s',\n  },\n}\n"},
		{"delete between blank lines", "{\n  \"a\": 1,\n\n  \"b\": 2,\n\n  \"c\": 3\n}\n", "b", deleted{}, "{\n  \"a\": 1,\n\n\n  \"c\": 3\n}\n"},
	})
}

func TestYAMLLayout(t *testing.T) {
	checkRows(t, yaml, []row{
		{"spacing stays", "a:   1    # one\n\n\nb: 2\n", "a", 30, "a:   30    # one\n\n\nb: 2\n"},
		{"append after a comment", "a:\n  b: 1 # one\n# next\nc: 2\n", "a.d", 3, "a:\n  b: 1 # one\n  d: 3\n# next\nc: 2\n"},
		{"delete before a comment", "# one\na: 1 # too\n# two\nb: 2\n", "a", deleted{}, "# two\nb: 2\n"},
		{"list that is not indented", "a:\n- x\nb: 1\n", "a[1]", object{"k": list{1}}, "a:\n- x\n- k:\n  - 1\nb: 1\n"},
		{"nested block", "a:\n    b:\n      - 1\n", "c.d.e", list{1}, "a:\n    b:\n      - 1\nc:\n    d:\n        e:\n          - 1\n"},
		{"replace in braces", "m: {a: 1, b: 2}\n", "m.a", "x,y", "m: {a: \"x,y\", b: 2}\n"},
		{"delete in braces", "m: {a: 1, b: 2}\n", "m.a", deleted{}, "m: {b: 2}\n"},
		{"delete in brackets", "m: [1, 2]\n", "m[1]", deleted{}, "m: [1]\n"},
		{"append in padded brackets", "branches: [ \"main\" ]\n", "branches[1]", "dev", "branches: [ \"main\", \"dev\" ]\n"},
		{"only key", "m: # map\n  a: 1\nb: 2\n", "m.a", deleted{}, "m: {} # map\nb: 2\n"},
		{"only element", "m:\n- 1\nb: 2\n", "m[0]", deleted{}, "m: []\nb: 2\n"},
		{"first key of an element", "- a: 1\n  b: 2\n", "[0].a", deleted{}, "- b: 2\n"},
		{"block scalar", "a: | # text\n  x\n  y\nb: 2\n", "a", "p\nq\n", "a: | # text\n  p\n  q\nb: 2\n"},
		{"block scalar by a word", "a: |\n  x\n\n# two\nb: 2\n", "a", "p", "a: p\n\n# two\nb: 2\n"},
		{"near a folded scalar", "a: >-\n  x\n  y\n\nb: 2\n", "b", deleted{}, "a: >-\n  x\n  y\n\n"},
		{"key from a merge", "x: &x {a: 1}\ny:\n  <<: *x\n", "y.a", 2, "x: &x {a: 1}\ny:\n  <<: *x\n  a: 2\n"},
		{"through an alias", "x: &x\n  a: 1\n  b: 2\ny: *x\n", "y.a", 3, "x: &x\n  a: 1\n  b: 2\ny:\n  a: 3\n  b: 2\n"},
		{"anchor without an alias", "x: &x 1\n", "x", 2, "x: &x 2\n"},
		{"quotes stay", "version: \"1.2\"\n", "version", "1.10", "version: \"1.10\"\n"},
		{"single quotes stay", "a: 'x'\n", "a", "y", "a: 'y'\n"},
		{"quotes are added", "name: web\n", "name", "no", "name: \"no\"\n"},
		{"quotes of neighbours", "ports:\n  - \"80:80\"\n", "ports[1]", "x", "ports:\n  - \"80:80\"\n  - \"x\"\n"},
		{"null parent", "a: # none\nb: 1\n", "a.c", 1, "a: # none\n  c: 1\nb: 1\n"},
		{"empty braces above comments", "a: {}\n  # b: 1\nc: 1\n", "a.b.d", 1, "a:\n  b:\n    d: 1\n  # b: 1\nc: 1\n"},
		{"only comments", "# settings\n", "a", 1, "# settings\na: 1\n"},
		{"markers", "---\n# head\n\na: 1\n...\n", "b", 2, "---\n# head\n\na: 1\nb: 2\n...\n"},
		{"beside a tag", "a: !Ref x\nb: !Join [c, d]\n", "b[1]", "e", "a: !Ref x\nb: !Join [c, e]\n"},
		{"octal", "mode: 0o755\n", "mode", 0o644, "mode: 0o644\n"},
		{"top tag", "!Config\na: 1\n", "a", 2, "!Config\na: 2\n"},
		{"integer key", "200: ok\n", "200", "fine", "200: fine\n"},
		{"template", "a: ${{ x }}\nb: 010\n", "c", "${{ y }}", "a: ${{ x }}\nb: 010\nc: ${{ y }}\n"},
	})
}

func TestYAMLBlockScalarAtTheEndKeepsItsValue(t *testing.T) {
	got, err := edit.Set([]byte("run: |\n  make"), yaml, "b", 1)
	require.NoError(t, err)
	assert.Equal(t, "run: |-\n  make\nb: 1", string(got))

	got, err = edit.Delete([]byte("run: |\n  make\nb: 1"), yaml, "b")
	require.NoError(t, err)
	assert.Equal(t, "run: |\n  make\n", string(got))
}

func TestYAMLDocumentOfAStream(t *testing.T) {
	const stream = "a: 1\n---\n# second\na: 2\n---\n...\n---\na: {{ broken\n"
	for index, want := range []string{"a: 1\nb: 0\n---\n# second", "a: 2\nb: 0\n---\n", "---\nb: 0\n...\n"} {
		got, err := edit.Set([]byte(stream), yaml, "b", 0, yamlcodec.Document(index))
		require.NoError(t, err)
		assert.Contains(t, string(got), want)
		assert.Equal(t, stream, strings.Replace(string(got), "b: 0\n", "", 1))
	}
	_, err := edit.Set([]byte(stream), yaml, "b", 0)
	assert.ErrorContains(t, err, "a second document starts here")
	_, err = edit.Set([]byte(stream), yaml, "b", 0, yamlcodec.Document(4))
	assert.ErrorIs(t, err, codable.ErrRange)
}

func TestTOMLLayout(t *testing.T) {
	checkRows(t, toml, []row{
		{"spacing stays", "a   = 0x10   # one\nb   = 2\n", "b", 3, "a   = 0x10   # one\nb   = 3\n"},
		{"append after a comment", "[t]\na = 1 # one\n\n# next\n[u]\n", "t.b", 2, "[t]\na = 1 # one\nb = 2\n\n# next\n[u]\n"},
		{"delete before a comment", "# one\na = 1 # too\n# two\nb = 2\n", "a", deleted{}, "# two\nb = 2\n"},
		{"table under a dotted key", "a.b = 1\nc = 2\n", "a.t", object{"x": 1}, "a.b = 1\na.t = { x = 1 }\nc = 2\n"},
		{"scattered table", "[a]\nx = 1\n[b]\n[a.c]\ny = 1\n", "a.z", 2, "[a]\nx = 1\nz = 2\n[b]\n[a.c]\ny = 1\n"},
		{"implied table", "[a.c]\ny = 1\n", "a.z", 2, "[a]\nz = 2\n\n[a.c]\ny = 1\n"},
		{"inline table", "d = { version = \"3\" }\n", "d.version", "4", "d = { version = \"4\" }\n"},
		{"add to an inline table", "d = { version = \"3\" }\n", "d.features", list{"x"}, "d = { version = \"3\", features = [\"x\"] }\n"},
		{"inline like its neighbours", "[deps]\na = { v = \"1\" }\n", "deps.b", object{"v": "2"}, "[deps]\na = { v = \"1\" }\nb = { v = \"2\" }\n"},
		{"top key before the tables", "# head\n\n[t]\na = 1\n", "b", 1, "# head\n\nb = 1\n\n[t]\na = 1\n"},
		{"new table", "a = 1\n", "t.u.b", 1, "a = 1\n\n[t.u]\nb = 1\n"},
		{"array of tables", "[[p]]\na = 1\n\n[q]\n", "p[1]", object{"a": 2}, "[[p]]\na = 1\n\n[[p]]\na = 2\n\n[q]\n"},
		{"delete a table", "[a]\nx = 1\n\n# b\n[b]\ny = 1\n\n[c]\n", "b", deleted{}, "[a]\nx = 1\n\n[c]\n"},
		{"array of lines", "a = [\n    'x', # one\n]\n", "a[1]", "y", "a = [\n    'x', # one\n    'y',\n]\n"},
		{"indented keys", "[a]\n  x = 1\n", "a.y", 2, "[a]\n  x = 1\n  y = 2\n"},
		{"indented table", "[a]\n  x = 1\n", "b.y", 2, "[a]\n  x = 1\n\n[b]\n  y = 2\n"},
		{"quotes of a neighbouring table", "[a]\nx = 'p'\n", "b.y", "q", "[a]\nx = 'p'\n\n[b]\ny = 'q'\n"},
		{"no spaces", "[a]\nx=1\n", "b.y", 2, "[a]\nx=1\n\n[b]\ny=2\n"},
		{"hexadecimal", "a = [0xFF]\n", "a[0]", 171, "a = [0xAB]\n"},
		{"negative", "a = 0b1\n", "a", -1, "a = -1\n"},
		{"three quotes", "a = \"\"\"x\"\"\"\n", "a", "y", "a = \"\"\"y\"\"\"\n"},
		{"date", "a = 1979-05-27 07:32:00 # when\n", "a", tomlcodec.LocalDate{Year: 2020, Month: 1, Day: 2}, "a = 2020-01-02 # when\n"},
		{"empty file", "", "t.a", 1, "[t]\na = 1\n"},
	})
}

func TestDotEnvLayout(t *testing.T) {
	checkRows(t, env, []row{
		{"only the value", "export PORT=80 # web\nADDR=host:${PORT}\n", "PORT", 90, "export PORT=90 # web\nADDR=host:${PORT}\n"},
		{"append", "export A=\"x\" # one\n", "B", "y", "export A=\"x\" # one\nexport B=\"y\"\n"},
		{"delete before a comment", "# one\nA=1\n# two\nB=2\n", "A", deleted{}, "# two\nB=2\n"},
		{"empty value", "A= # none\nB=\n", "A", "two words", "A='two words' # none\nB=\n"},
		{"several lines", "A=\"x\ny\"\nB=1\n", "A", "z", "A=\"z\"\nB=1\n"},
		{"same value", "A='80'\n", "A", 80, "A='80'\n"},
		{"assigned twice", "A=1\nA=2\n", "A", 3, "A=1\nA=3\n"},
		{"text like JSON", "A={\"b\": 1}\n", "A", "[1]", "A='[1]'\n"},
		{"list", "A=1\n", "B", list{1, "x"}, "A=1\nB='[1,\"x\"]'\n"},
		{"path of keys", "DB_HOST=a\n", "db.host", "b", "DB_HOST=b\n"},
		{"name with dots", "db.host=a\nB=1\n", "db.host", deleted{}, "B=1\n"},
		{"dollar", "A=\"x\"\n", "A", "pa$s", "A='pa$s'\n"},
		{"spaces", "A = 1\n", "B", 2, "A = 1\nB = 2\n"},
		{"empty file", "", "A", true, "A=true\n"},
	})
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		backend codable.Backend
		row
	}{
		{yaml, row{"anchor", "x: &x {a: 1}\ny: *x\n", "x.a", 2, "x.a: unsupported value: an alias elsewhere refers to the anchor here, and y.a would not have its intended value"}},
		{yaml, row{"orphan", "x: &x 1\ny: *x\n", "x", deleted{}, "x: unsupported value: an alias elsewhere refers to the anchor here"}},
		{yaml, row{"merged key", "x: &x {a: 1}\ny: {<<: *x}\n", "y.a", deleted{}, "y.a: unsupported value: the key comes from a merge with <<, so only its anchor can lose it"}},
		{yaml, row{"through a scalar", "a: 1\n", "a.b", 1, "a: unsupported value: the path needs an object here, and the value is of kind number"}},
		{toml, row{"null", "a = 1\n", "a", nil, "a: unsupported value: the format has no null; use Delete"}},
		{toml, row{"null element", "a = [1]\n", "a[1]", list{nil}, "a[1][0]: unsupported value: TOML has no null, and an element cannot be left out"}},
		{toml, row{"mixed list", "[[a]] # one\n", "a[1]", 1, "a: unsupported value: an array of tables can take another value only inline, which would lose its comments"}},
		{env, row{"name", "A=1\n", `["a b"]`, 1, `["a b"]: unsupported value: a variable's name has only letters, digits and the characters _ . -`}},
	} {
		got, err := c.apply(c.backend, c.input)
		assert.ErrorIs(t, err, codable.ErrUnsupported, c.name)
		assert.EqualError(t, err, c.want, c.name)
		assert.Empty(t, got, c.name)
	}
}

func TestBadCalls(t *testing.T) {
	_, err := edit.Set([]byte("a: [1]"), yaml, "a[2]", 1)
	assert.ErrorIs(t, err, codable.ErrRange)
	_, err = edit.Set([]byte("a: [1"), yaml, "a", 1)
	assert.ErrorIs(t, err, codable.ErrSyntax)
	_, err = edit.Set([]byte("a: 1"), yaml, "a", "longer than the limit", codable.MaxSize(10))
	assert.ErrorIs(t, err, codable.ErrLimit)
	_, err = edit.Set([]byte("a: 1"), yaml, "a..b", 1)
	assert.ErrorContains(t, err, "bad path")
	_, err = edit.Set(nil, nil, "a", 1)
	assert.Error(t, err)
	_, err = edit.Delete([]byte("a: 1"), yaml, "")
	assert.Error(t, err)
	_, err = edit.Set(nil, xmlcodec.Backend(), "a", 1)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

// A minified file is one line, so a search for the ends of lines must not be made for each change.
func TestManyChangesInOneLongLine(t *testing.T) {
	const count = 20_000
	for _, c := range []struct {
		backend codable.Backend
		format  string
	}{{json, `{"a":[%s0]}`}, {yaml, "a: [%s0]"}, {toml, "a = [%s0]"}} {
		input := fmt.Sprintf(c.format, strings.Repeat("[1,2],", count))
		input = strings.Replace(input, ",0]", "]", 1)
		got, err := update(input, c.backend, func(m *map[string][][]int) {
			for i, pair := range (*m)["a"] {
				(*m)["a"][i] = append(pair, 3)
			}
		})
		require.NoError(t, err)
		assert.Equal(t, count, strings.Count(got, "[1,2,3]"))
	}
}

func TestSetReplacesADocumentThatIsOnlyATag(t *testing.T) {
	data, err := edit.Set([]byte("# head\n!include\n"), yaml, "", 1)
	require.NoError(t, err)
	assert.Equal(t, "# head\n1\n", string(data))
}
