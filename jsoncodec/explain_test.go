package jsoncodec_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestSyntaxErrorsNameTheSlip(t *testing.T) {
	// A ^ marks where the error points.
	cases := []struct{ name, input, path, slip string }{
		{"empty", `^`, "", "the input is empty"},
		{"only white space", " \n^", "", "the input is empty"},
		{"trailing comma in an array", `{"a": [1^, ]}`, "a", "trailing comma"},
		{"trailing comma in an object", "[{\"a\": 1^,\n}]", "[0]", "trailing comma"},
		{"line comment", `{"a": 1, ^// why`, "", "comment"},
		{"block comment", `[1 ^/* why */]`, "", "comment"},
		{"comment first", "^# why\n{}", "", "comment"},
		{"comment last", `{} ^// why`, "", "comment"},
		{"single quotes around a key", `{^'a': 1}`, "", "single quotes"},
		{"single quotes around a value", `{"a": ^'b'}`, "a", "single quotes"},
		{"typographic quotes", `[^“a”]`, "[0]", "typographic quotes"},
		{"Markdown", "^```json\n{}\n```", "", "code fence"},
		{"an error page", "\n^<!DOCTYPE html>", "", "looks like HTML"},
		{"cut off after a comma", `{"a": {"b": [1,^`, "a.b[1]", "cut off"},
		{"cut off in a string", `{"a": "b^`, "a", "cut off"},
		{"cut off in a key", `{"a": {"b^`, "a", "cut off"},
		{"cut off in a literal", `[tr^`, "[0]", "cut off"},
		{"a second value", "{}\n^{}", "", "text after the value"},
		{"a bracket too many", `[1]^]`, "", "text after the value"},
		{"a word after a number", `1 ^x`, "", "text after the value"},
		{"unquoted key", `{"a": {^name: 1}}`, "a", "a key without quotes"},
		{"unquoted second key", `{"a": 1, ^größe: 1}`, "", "a key without quotes"},
		{"number for a key", `{^1: 2}`, "", "a key without quotes"},
		{"leading zero", `{"zip": ^01234}`, "zip", "leading zero"},
		{"leading zero on top", `^-007`, "", "leading zero"},
		{"plus sign", `[^+1]`, "[0]", "malformed number"},
		{"no digit after the point", `[0, ^1.]`, "[1]", "malformed number"},
		{"hexadecimal", `[^0x1F]`, "[0]", "malformed number"},
		{"version", `[^1.2.3]`, "[0]", "malformed number"},
		{"NaN", `[^NaN]`, "[0]", "NaN or infinity"},
		{"negative infinity", `[^-Infinity]`, "[0]", "NaN or infinity"},
		{"Python's True", `{"a": ^True}`, "a", "a bare word"},
		{"a word that starts like a literal", `[^nullable]`, "[0]", "a bare word"},
		{"missing comma between members", "{\"a\": [{\"b\": 1\n ^\"c\": 2}]}", "a[0]", "a comma is missing"},
		{"missing comma between elements", `[1 ^2]`, "", "a comma is missing"},
		{"unescaped quote", `["say "^hi""]`, "", "lacks its backslash"},
		{"missing colon", `{"a" ^= 1}`, "a", "a colon is missing"},
		{"missing value", `{"a": ^}`, "a", "missing value"},
		{"two commas", `[1,^,2]`, "[1]", "invalid character ','"},
		{"wrong bracket", `{"a": {"b": 1^]}`, "a", "invalid character ']'"},
		{"Windows path", `["C:^\Users"]`, "[0]", `a backslash is written \\`},
		{"lone surrogate", `["^\ud800"]`, "[0]", "invalid surrogate pair"},
		{"line break in a string", "{\"a\": \"b^\n}", "a", "closing quote may be missing"},
		{"slashes in a string are no comment", "[\"//^\t\"]", "[0]", `invalid character '\t' in string`},
		{"no-break space", "[1,^\u00a02]", "[1]", `'\u00a0'`},
		{"UTF-16 without a mark", "[^\x001\x00]\x00", "[0]", "byte-order mark"},
		{"Latin-1", "{\"a\": [\"caf^\xe9\"]}", "a[0]", "save the file as UTF-8"},
		{"Latin-1 after another slip has no path", "{\"a\": x, \"b\": \"^\xe9\"}", "", "save the file as UTF-8"},
		{"keys that look like other things", `{"a/~": [0, {"0": ^x}]}`, `["a/~"][1].0`, "a bare word"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			before, after, _ := strings.Cut(c.input, "^")
			fault := soleFault(t, jsoncodec.Unmarshal([]byte(before+after), new(any)))
			assert.ErrorIs(t, fault, codable.ErrSyntax)
			assert.Contains(t, fault.Detail, c.slip)
			assert.Equal(t, c.path, fault.Path.String())
			assert.Equal(t, positionAfter(before), fault.Position)
		})
	}
}

func positionAfter(text string) codable.Position {
	lines := strings.Split(text, "\n")
	return codable.Position{Offset: int64(len(text)), Line: len(lines), Column: len([]rune(lines[len(lines)-1])) + 1}
}

func TestSyntaxErrorsQuoteNoValue(t *testing.T) {
	for _, input := range []string{`QZ7`, `[QZ7]`, `{QZ7: 1}`, `["\QZ7"]`, `["\uQZ77"]`, `["\ud800QZ7QZ7"]`, `[7QZ]`, `{"a" QZ7}`, `[]QZ7`, `{"a": 1, [7]}`} {
		assert.NotRegexp(t, `[QZ7]`, soleFault(t, jsoncodec.Unmarshal([]byte(input), new(any))).Detail, input)
	}
}

func TestSyntaxErrorUnderARaisedDepthLimit(t *testing.T) {
	deep := strings.Repeat("[", 10_005)
	for tail, slip := range map[string]string{"": "cut off", "1,]": "trailing comma", "1 2]": "unexpected character"} {
		assert.Contains(t, soleFault(t, jsoncodec.Unmarshal([]byte(deep+tail), new(any), codable.MaxDepth(20_000))).Detail, slip)
	}
}
