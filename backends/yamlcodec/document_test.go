package yamlcodec_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

func utf16(t *testing.T, text string) string {
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "note: |\n  größe\n  日本\nname: web\n"
	for name, text := range map[string]string{
		"clean":                 clean,
		"byte-order mark":       "\uFEFF" + clean,
		"UTF-16":                utf16(t, clean),
		"CRLF":                  strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(clean, "\n", "\r"),
		"no final newline":      strings.TrimSpace(clean),
		"blank lines":           "\n \n\t\n" + clean + "\n\n",
		"markers":               "--- # start\n" + clean + "... # end",
		"last marker":           clean + "---\n",
		"empty documents":       "---\n# off\n---\n" + clean + "---\n# off\n",
		"version 1.2":           "%YAML 1.2\n---\n" + clean,
		"unknown directive":     "%TOOL x y\n---\n" + clean,
		"mark after a marker":   "---\n\uFEFF" + clean,
		"JSON":                  "{\n\t\"note\":\"größe\\n日本\\n\",\n\t\"name\": \"web\"\n}",
		"JSON after directives": "%YAML 1.2\n--- # c\n\n  {\"note\": \"größe\\n日本\\n\", \"name\": \"web\"}",
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, object{"name": "web", "note": "größe\n日本\n"}, decode[any](t, text))
		})
	}
}

func TestEmptyFile(t *testing.T) {
	type config struct {
		Port int `codable:"port,default=80"`
	}
	for _, text := range []string{"", "\n", "# nothing", "---\n", "---\n# off\n...\n", "%YAML 1.2\n---"} {
		assert.Equal(t, config{80}, decode[config](t, text), "%q", text)
		assert.Nil(t, decode[any](t, text), "%q", text)
		assert.ErrorIs(t, fault[struct{ Name string }](t, text), codable.ErrKeyNotFound, "%q", text)
	}
}

func TestUnusualText(t *testing.T) {
	for name, tc := range map[string]struct {
		text string
		want any
	}{
		"surrogate pair":           {`"a\ud83d\ude00\uD83D\uDE01b"`, "a😀😁b"},
		"pair after a backslash":   {`"\\\ud83d\ude00"`, `\😀`},
		"pair that is not escaped": {`[\ud83d\ude00, '\ud83d\ude00', "\\ud83d\\ude00"]`, list{`\ud83d\ude00`, `\ud83d\ude00`, `\ud83d\ude00`}},
		"breaks of YAML 1.1":       {"a\u2028b: \"c \u0085 d\" # e\u2029f: g", object{"a\u2028b": "c \u0085 d"}},
		"last code points":         {"\"\U0010FFFF\\U0010FFFE\u2028\"", "\U0010FFFF\U0010FFFE\u2028"},
		"end of a top block":       {"--- |\ntext\n...", "text\n"},
		"directive in a block":     {"--- |\n%YAML 1.2\n", "%YAML 1.2\n"},
		"alias as a key":           {"a: &k b\n*k: c", object{"a": "b", "b": "c"}},
		"anchor with a colon":      {"- &a: b\n- *a:", list{"b", "b"}},
		"anchor not in ASCII":      {"- &größe 1\n- *größe", list{int64(1), int64(1)}},
		"unindented flow":          {"a: [\nb,\n]\nc: 'd\ne'", object{"a": list{"b"}, "c": "d e"}},
		"flow key on top":          {"[a, {b: 'c'}]: d", object{`[a, {b: "c"}]`: "d"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, decode[any](t, tc.text)) })
	}
	t.Run("U+FEFF in quotes", func(t *testing.T) {
		for length := range 20 {
			value := strings.Repeat("x", length) + "\uFEFF"
			assert.Equal(t, object{"a": value, "key": "v"}, decode[any](t, "a: '"+value+"'\nkey: v\n"))
		}
	})
}

func TestMerges(t *testing.T) {
	type size struct{ CPU, Mem int }
	assert.Equal(t, map[string]size{"small": {1, 2}, "large": {1, 8}},
		decode[map[string]size](t, "small: &s {cpu: 1, mem: 2}\nlarge:\n  <<: *s\n  mem: 8\n"))

	const anchors = "a: &a {x: a, y: a}\nb: &b {<<: *a, y: b, z: b}\nl: &l [*a, *b]\nv: "
	for name, tc := range map[string]struct {
		text string
		want object
	}{
		"own key before the merge": {"{x: v, <<: *a}", object{"x": "v", "y": "a"}},
		"merge of a merge":         {"{<<: *b}", object{"x": "a", "y": "b", "z": "b"}},
		"earlier wins":             {"{<<: [*a, *b]}", object{"x": "a", "y": "a", "z": "b"}},
		"same mapping twice":       {"{<<: [*a, *a]}", object{"x": "a", "y": "a"}},
		"alias of a sequence":      {"{<<: *l}", object{"x": "a", "y": "a", "z": "b"}},
		"mapping in place":         {"{<<: {x: v}}", object{"x": "v"}},
		"null overrides":           {"{<<: *a, x: ~}", object{"x": nil, "y": "a"}},
		"quoted key":               {"{'<<': v}", object{"<<": "v"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, tc.want, decode[object](t, anchors+tc.text)["v"]) })
	}
	assert.ErrorIs(t, fault[any](t, anchors+"{<<: *a, x: 1, x: 2}"), codable.ErrDuplicateKey)
	assert.ErrorIs(t, fault[any](t, anchors+"{<<: {x: 1, x: 2}}"), codable.ErrDuplicateKey)
}

func TestKeys(t *testing.T) {
	assert.Equal(t, object{"on": "a", "1.10": "b", "~": "c", "010": "d"}, decode[any](t, "{on: a, 1.10: b, ~: c, 010: d}"))
	assert.Equal(t, map[int]string{-1: "a", 404: "b"}, decode[map[int]string](t, "-1: a\n404: b"))
	assert.Equal(t, object{"a": "k", "k": "v"}, decode[any](t, "a: &k k\n*k : v"))
}

func TestIntegerKeysReadAsValuesDo(t *testing.T) {
	const text = "0x0A: a\n0o17: b\n1_000: c\n+7: d\n!!int '0x20': e\n1e2: f\n"
	want := map[int]string{10: "a", 15: "b", 1000: "c", 7: "d", 32: "e", 100: "f"}
	assert.Equal(t, want, decode[map[int]string](t, text))
	later, err := codable.As[map[int]string](decode[codable.Value](t, text))
	require.NoError(t, err)
	assert.Equal(t, want, later)
	assert.Equal(t, map[string]string{"0x0A": "a"}, decode[map[string]string](t, "0x0A: a"))
	assert.Equal(t, map[int]string{8: "a"}, decode[map[int]string](t, "010: a", yamlcodec.OctalLeadingZero()))

	assert.ErrorIs(t, fault[map[int]string](t, "0x0A: a\n10: b"), codable.ErrDuplicateKey)
	assert.ErrorIs(t, fault[map[uint8]string](t, "0x100: a"), codable.ErrRange)
	assert.ErrorIs(t, fault[map[int]string](t, "'0x0A': a"), codable.ErrTypeMismatch)
	assert.ErrorIs(t, fault[map[int]string](t, "1.5: a"), codable.ErrTypeMismatch)
}

func TestWideMerge(t *testing.T) {
	base, want := "", object{}
	for i := range 100 {
		base += fmt.Sprintf("k%d: base, ", i)
		want[fmt.Sprint("k", i)] = "base"
	}
	want["k0"], want["k99"] = "own", "own"
	assert.Equal(t, want, decode[any](t, "k99: own\n<<: [{"+base+"}, {k50: later}]\nk0: own"))
}

func TestCutOff(t *testing.T) {
	for _, whole := range []string{
		`{"a": [1, "b\u00e9\ud83d\ude00\n", {c: 'd''e'}], ? f : !t &g [h: !<i> j]}`,
		"[a, # b\n  c\r\n]",
	} {
		decode[any](t, whole, codable.IgnoreTags())
		for size := 1; size < len(whole); size++ {
			err := fault[any](t, "key: "+whole[:size])
			assert.ErrorIs(t, err, io.ErrUnexpectedEOF, whole[:size])
			assert.ErrorIs(t, err, codable.ErrSyntax, whole[:size])
		}
	}
	for _, text := range []string{"a: 1\nke", "a: &name 1\nb: *na", "%YAML 1.2\n"} {
		assert.ErrorIs(t, fault[any](t, text), io.ErrUnexpectedEOF, text)
	}
	for _, text := range []string{"[a}", "a: b: c", "a: 'b\n...\n", "a: *b\n", "a:\n \u00a0b"} {
		assert.NotErrorIs(t, fault[any](t, text), io.ErrUnexpectedEOF, text)
	}

	_, err := collect(yamlcodec.Stream[any](strings.NewReader("a\n---\n[b")))
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	_, err = collect(yamlcodec.Stream[any](strings.NewReader("[a\n---\nb")))
	assert.NotErrorIs(t, err, io.ErrUnexpectedEOF, "more of the stream follows")
}

const placeholder = "an unquoted {{ starts a mapping, but this looks like a template placeholder; fill it in, or quote it"

func TestPlaceholder(t *testing.T) {
	const text = "a: {{ x }}"
	assert.EqualError(t, fault[map[string]string](t, text), "a: expected string, found object: "+placeholder+" (line 1, column 4)")
	assert.ErrorContains(t, fault[map[string]map[string]int](t, text), placeholder)
	assert.NotContains(t, fault[map[string]string](t, "a: {b: c}").Error(), "placeholder")
	assert.Equal(t, object{"a": object{"{x: }": nil}}, decode[any](t, text))

	strict := codable.BackendOption(storage.ConfigLayer{})
	assert.EqualError(t, fault[any](t, text, strict), "a: invalid value: "+placeholder+" (line 1, column 4)")
	assert.ErrorContains(t, fault[any](t, "{{ x }}: a", strict), placeholder)
	assert.Equal(t, list{"{{ x }}", object{"{a: b}": "c"}}, decode[any](t, "['{{ x }}', {{a: b}: c}]", strict))
}

func TestSpecialSpacesInText(t *testing.T) {
	assert.Equal(t, object{"a": "\u3000b\u00a0c", "d": "\u00a0e\n"}, decode[any](t, "a: \u3000b\u00a0c\nd: |\n  \u00a0e\n"))

	want := object{"\u00a0a": []any{"\u3000b", "-\u00a0c"}}
	data, err := yamlcodec.Marshal(want)
	require.NoError(t, err)
	assert.Equal(t, want, decode[any](t, string(data)))
}

func TestSyntaxMessages(t *testing.T) {
	const falseIndent = "a no-break or other special space cannot indent; use ordinary spaces, or quote the string"
	for name, tc := range map[string]struct{ text, want string }{
		"tab":                      {"a:\n\tb: 1", "a tab cannot indent; use spaces (line 2, column 1)"},
		"colon in a value":         {"é: b: c", "a key cannot end here; check the indentation, or quote a string that holds a colon (line 1, column 5)"},
		"no-break space":           {"a:\u00a01\nb: 2", "a no-break space follows a colon; use an ordinary space (line 1, column 3)"},
		"no-break indent":          {"a:\n\u00a0\u00a0b: 1", falseIndent + " (line 2, column 1)"},
		"ideographic indent":       {"a:\r\n  \u3000b: 1", falseIndent + " (line 2, column 3)"},
		"no-break after a dash":    {"a:\n  -\u00a0b", falseIndent + " (line 2, column 3)"},
		"no-break before a dash":   {"a:\n\u00a0- b\nc: 1", falseIndent + " (line 2, column 1)"},
		"no-break in a sibling":    {"a:\n  b: 1\n  \u00a0c: 1", falseIndent + " (line 3, column 3)"},
		"Windows path":             {`a: "C:\Users"`, "an escape is malformed; for plain backslashes use 'single quotes' (line 1, column 9)"},
		"regular expression":       {`a: "\d"`, "an escape is malformed; for plain backslashes use 'single quotes' (line 1, column 5)"},
		"indentation":              {"a:\n  b: 1\n c: 2", "this is not an entry of the collection that starts on line 1; check the indentation and the quotes (line 3, column 2)"},
		"text after":               {"[a] b", "text follows the document's value (line 1, column 5)"},
		"no space":                 {"a: 1\nb:2\nc: 3", "a key lacks its colon, or the space after it (line 2, column 1)"},
		"open quote":               {"a: 'secret\nb: 1\n", "a quoted string is not closed (line 1, column 4)"},
		"open bracket":             {"# c\n[1,\n2}", "did not find expected ',' or ']' while parsing a flow sequence that starts on line 2 (line 3, column 2)"},
		"bracket left open":        {"a: [1, 2\nb: 3\n", "did not find expected ',' or ']' while parsing a flow sequence that starts on line 1 (line 2, column 2)"},
		"bracket never closed":     {"a: {b: [1]\n", "a flow mapping is not closed with } (line 1, column 4)"},
		"two commas":               {"[1,,2]", "a value is missing before this comma (line 1, column 4)"},
		"dash after a key":         {"a: - b", "a sequence cannot start here; begin it on a new line, or quote a string that starts with - (line 1, column 4)"},
		"version range":            {"a: >=1.2", "the text of a | or > block starts on the next line; quote a string that starts with | or > (line 1, column 5)"},
		"comment after a quote":    {"a: 'b'#c", "a comment needs a space before its # (line 1, column 7)"},
		"late directive":           {"a: 1\n%YAML 1.2\n---", "a directive stands inside a document; end the document with a line of ... first (line 2, column 1)"},
		"two tags":                 {"!a\n!b |", "a value can have only one anchor and one tag (line 2, column 1)"},
		"text after a placeholder": {"a: {{ x }}-y", placeholder + " (line 1, column 4)"},
		"template action":          {"a:\n{{- if x }}\n  b: 1", placeholder + " (line 2, column 1)"},
		"no-break space far above": {"a:\u00a01\n\n# c\nb: 2", "a no-break space follows a colon; use an ordinary space (line 1, column 3)"},
		"Markdown":                 {"```yaml\na: 1\n```\n", "a code fence of Markdown is not YAML; remove the lines that start with ``` (line 1, column 1)"},
		"reserved start":           {"a: @secret", "a value cannot start with this character; quote it (line 1, column 4)"},
		"unknown alias":            {"a: *secret", "an alias has no anchor before it; quote a string that starts with * (line 1, column 4)"},
		"bad tag":                  {"a: !se{ret", "a tag holds a character that is not allowed; quote a string that starts with ! (line 1, column 7)"},
		"control character":        {"a: 1\nb: \x1b", "a control character must be escaped, inside double quotes (line 2, column 4)"},
		"bare UTF-16":              {"a\x00:\x00", "a NUL character is not allowed; UTF-16 needs a byte-order mark (line 1, column 2)"},
		"Latin-1":                  {"a: 1\nb: \xe9", "invalid UTF-8; save the file as UTF-8 (line 2, column 4)"},
		"joined files":             {"a: 1\n\uFEFFb: 2", "a byte-order mark stands inside the document (line 2, column 1)"},
		"second document":          {"a: 1\n---\nb: 2", "a second document starts here, but only one is expected (line 2, column 1)"},
		"lone directive":           {"%YAML 1.2\na: 1", "a directive must be followed by a line with --- (line 2, column 1)"},
		"version 2":                {"%YAML 2.0\n---\na", "only YAML 1.x is supported (line 1, column 1)"},
		"merge of a scalar":        {"<<: a", "<< merges a mapping or a sequence of mappings (line 1, column 5)"},
	} {
		t.Run(name, func(t *testing.T) { assert.EqualError(t, fault[any](t, tc.text), "syntax error: "+tc.want) })
	}
	assert.EqualError(t, fault[any](t, "a:\n  <<: {}\n  <<: {}"),
		`a["<<"]: duplicate key: one << takes a sequence of all the mappings to merge, first at line 2, column 3 (line 3, column 3)`)
}

func TestPositions(t *testing.T) {
	for name, tc := range map[string]struct {
		text         string
		line, column int
	}{
		"block":              {"a: 1\nv:   BAD", 2, 6},
		"CRLF":               {"a: 1\r\n\r\nv: BAD\r\n", 3, 4},
		"other scripts":      {"日本: {é: 😀}\n? v\n: BAD", 3, 3},
		"flow on top":        {"{é: 😀, v: BAD}", 1, 11},
		"flow after markers": {"%YAML 1.2\n%X\n---\n {v: BAD}", 4, 6},
		"U+2028":             {"{a: '\u2028', v: BAD}", 1, 13},
		"surrogate pair":     {`{a: "\ud83d\ude00", v: BAD}`, 1, 24},
		"mark":               {"---\n\uFEFFv: BAD", 2, 5},
		"after empty":        {"---\n...\n---\nv: BAD", 4, 4},
		"merged":             {"a: &a {v: BAD}\n<<: *a", 1, 11},
	} {
		t.Run(name, func(t *testing.T) {
			want := codable.Position{Offset: int64(strings.Index(tc.text, "BAD")), Line: tc.line, Column: tc.column}
			assert.Equal(t, want, fault[struct{ V int }](t, tc.text).Position)
		})
	}
	assert.Equal(t, 2, fault[struct{ V int }](t, "a: &a x\nv: *a").Position.Line, "an alias stands where it is used")
}

// aliasTower returns levels anchors, each of which uses the one before ten times.
func aliasTower(levels int, format string) string {
	text := "a0: &a0 {}\n"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d "+format+"\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	return text
}

func manyTags(count int) string {
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, "- !t%d a\n", i)
	}
	return string(text)
}

func TestLimits(t *testing.T) {
	const million = 1_000_000
	for name, text := range map[string]string{
		"flow nesting":        strings.Repeat("[", million),
		"block nesting":       strings.Repeat("- ", million),
		"key nesting":         strings.Repeat("? ", million),
		"mixed nesting":       strings.Repeat("- ", 600) + strings.Repeat("[", 600) + strings.Repeat("]", 600),
		"nesting by alias":    "- &a " + strings.Repeat("[", 600) + strings.Repeat("]", 600) + "\n" + strings.Repeat("- ", 600) + "*a",
		"long number":         strings.Repeat("9", 20_000),
		"long hexadecimal":    "0x" + strings.Repeat("f", 20_000),
		"long tagged number":  "!!int '" + strings.Repeat("9", 20_000) + "'",
		"alias blow-up":       aliasTower(30, "[%[2]s]"),
		"merge blow-up":       aliasTower(30, "{<<: [%[2]s]}"),
		"key blow-up":         aliasTower(30, "{? [%[2]s]}"),
		"text blow-up":        "- &a " + strings.Repeat("x", 10_000) + strings.Repeat("\n- *a", 10_000),
		"tag blow-up":         "- &a !" + strings.Repeat("x", 10_000) + strings.Repeat("\n- *a", 10_000),
		"tag prefix blow-up":  "%TAG ! " + strings.Repeat("x", 10_000) + "\n---" + strings.Repeat("\n- !a b", 10_000),
		"many directives":     strings.Repeat("%TAG !a! b\n", 10_000) + "---\na",
		"many different tags": manyTags(70_000),
		"cycle":               "a: &x [*x]",
		"cycle through merge": "&x {a: {<<: *x}}",
		"cycle through a key": "&x {*x : 1}",
		"large document":      strings.Repeat("#", 64<<20+1),
	} {
		t.Run(name, func(t *testing.T) { assert.ErrorIs(t, fault[any](t, text), codable.ErrLimit) })
	}
	assert.Len(t, decode[object](t, aliasTower(4, "[%[2]s]")), 5, "aliases that add ten thousand values")
	assert.Nil(t, decode[any](t, strings.Repeat("#", 5<<20)))
	assert.NotNil(t, decode[any](t, strings.Repeat("- ", 12_000), codable.MaxDepth(12_000)))
}

func TestALongCollectionAsAKey(t *testing.T) {
	key := "[" + strings.Repeat("a, ", 500) + "a]"
	assert.Equal(t, map[string]string{key: "x"}, decode[map[string]string](t, key+": x"))

	_, err := yamlcodec.Decode[any]([]byte(strings.Repeat("[", 100) + key + strings.Repeat(": x]", 100)))
	require.ErrorIs(t, err, codable.ErrLimit)
}

// The second release wrote such tags.
func TestANumberIsReadAsALocalTag(t *testing.T) {
	for text, tag := range map[string]string{"!<0> x": "!0", "%TAG !e! 1\n--- !e!%202 x": "!1 2"} {
		v, err := yamlcodec.Decode[codable.Value]([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, tag, v.Tag())
		content, err := codable.As[string](v, codable.IgnoreTags())
		require.NoError(t, err, text)
		assert.Equal(t, "x", content)

		written, err := yamlcodec.Marshal(v)
		require.NoError(t, err, text)
		again, err := yamlcodec.Decode[codable.Value](written)
		require.NoError(t, err, text)
		assert.Equal(t, tag, again.Tag())
	}
}
