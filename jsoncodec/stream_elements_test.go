package jsoncodec_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestElements(t *testing.T) {
	const cutOff = "syntax error: the input is cut off before the value ends"
	tests := []struct {
		name, start, input string
		want               []string
	}{
		{"the whole document", "", " [1, 2 ,3]\n", []string{"1", "2", "3"}},
		{"an empty array", "", "[ ]", nil},
		{"null", "a", `{"a":null}`, nil},
		{"among other members", "a.b", "\ufeff" + `{"x":[{"b":[9]},"]"],"a":{"y":{},"\u0062":[1,2],"z":1e3},"b":[8]}`, []string{"1", "2"}},
		{"an index in the path", "[1].a", `[{"a":[9]},{"a":[1]},7]`, []string{"1"}},
		{"a misfit does not end it", "a", "{\"a\":[1,\r\n\"é\",null,4]}", []string{"1",
			"record 2: a[1]: expected int, found string (line 2, column 1)",
			"record 3: a[2]: expected int, found null (line 2, column 5)", "4"}},

		{"not an array", "a", `{"a":{}}`, []string{"a: expected array, found object (line 1, column 6)"}},
		{"not an object", "a.b", `{"a":"x"}`, []string{"a: expected object, found string (line 1, column 6)"}},
		{"null on the way", "a.b", `{"a":null}`, []string{"a: expected object, found null (line 1, column 6)"}},
		{"a missing key", "items", ` {"itemz":[1]}`, []string{`items: key not found; did you mean "itemz"? (line 1, column 2)`}},
		{"a missing element", "[2]", `[[],[]]`, []string{"[2]: value not found: the array's length is 2 (line 1, column 1)"}},
		{"the key twice", "a", `{"a":[1],"a":[2]}`, []string{"1", "a: duplicate key, first at line 1, column 2 (line 1, column 10)"}},

		{"empty", "", "", []string{"syntax error: the input is empty (line 1, column 1)"}},
		{"half a number is not yielded", "", "[1,23", []string{"1", "record 2: [1]: " + cutOff + " (line 1, column 6)"}},
		{"cut off after the array", "a", `{"a":[1]`, []string{"1", cutOff + " (line 1, column 9)"}},
		{"a trailing comma", "", "[1,\n]", []string{"1", "syntax error: a trailing comma, which JSON does not allow (line 1, column 3)"}},
		{"a missing comma", "", "[1 2]", []string{"1", "syntax error: expected ',' or ']' after the value (line 1, column 4)"}},
		{"a missing colon", "a", `{"a" [1]}`, []string{"a: syntax error: expected ':' after the key (line 1, column 6)"}},
		{"a bare key", "a", `{a:[1]}`, []string{"syntax error: expected a key in double quotes (line 1, column 2)"}},
		{"a comment", "", "[1 // one\n]", []string{"1", "syntax error: a comment, which JSON does not allow (line 1, column 4)"}},
		{"text after the document", "", "[1] [2]", []string{"1", "syntax error: text after the value (line 1, column 5)"}},
		{"a slip in another member", "a", `{"a":[1],"b":[{"c":'x'}]}`, []string{"1",
			"b[0].c: syntax error: single quotes; JSON needs double quotes (line 1, column 20)"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			for r := range chunkings(tt.input) {
				require.Equal(t, tt.want, transcript(jsoncodec.Elements[int](r, codable.StartAt(tt.start))))
			}
		})
	}
}

func TestElementsLimits(t *testing.T) {
	long := strings.Repeat("1", 30)
	tests := []struct {
		name, input string
		want        []string
	}{
		{"other members may be larger than a record", `{"b":[` + strings.Repeat("1,", 50) + `1],"a":[1]}`, []string{"1"}},
		{"an element", `{"a":["` + long + `",1]}`, []string{"record 1: a[0]: limit exceeded: the record is larger than 20 bytes (line 1, column 7)"}},
		{"another string", `{"b":"` + long + `"}`, []string{"b: limit exceeded: a key or value is larger than 20 bytes (line 1, column 6)"}},
		{"another number", `{"b":123456}`, []string{"b: limit exceeded: a number is longer than 5 characters (line 1, column 6)"}},
		{"other nesting", `{"b":` + strings.Repeat("[", 1e6), []string{"b[0][0]: limit exceeded: nested deeper than 3 levels (line 1, column 8)"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			assert.Equal(t, tt.want, transcript(jsoncodec.Elements[int](strings.NewReader(tt.input),
				codable.StartAt("a"), codable.MaxRecordSize(20), codable.MaxDigits(5), codable.MaxDepth(3))))
		})
	}
}

func TestElementsRefusesEveryPrefix(t *testing.T) {
	const whole = `{"x":[true,{"y":"é\n"}],"a":[12,{"b":[]},"c"],"z":-1.5e3}`
	for cut := range len(whole) {
		var last error
		for _, err := range jsoncodec.Elements[any](strings.NewReader(whole[:cut]), codable.StartAt("a")) {
			last = err
		}
		assert.ErrorIs(t, last, codable.ErrSyntax, whole[:cut])
	}
}

func TestElementsKeepTheirOwnPaths(t *testing.T) {
	var values []codable.Value
	for v, err := range jsoncodec.Elements[codable.Value](strings.NewReader(`{"a":[true,2,3]}`), codable.StartAt("a")) {
		require.NoError(t, err)
		values = append(values, v)
	}
	_, err := codable.As[int](values[0])
	assert.EqualError(t, err, "record 1: a[0]: expected int, found bool (line 1, column 7)")
}
