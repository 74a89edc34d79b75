package report_test

import (
	stderrors "errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/report"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

func faultAt(source string, offset int) *errors.DecodingError {
	at := storage.Advance(errors.Position{Line: 1, Column: 1}, []byte(source), offset)
	return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Position: at}
}

func TestCaret(t *testing.T) {
	r := strings.Repeat
	tests := []struct {
		name, before, after string
		line                string
		caret               int
	}{
		{"plain", "x\na: ", "1\ny", "a: 1", 3},
		{"CRLF", "x\r\na: ", "1\r\ny", "a: 1", 3},
		{"CR", "x\ra: ", "1\ry", "a: 1", 3},
		{"inside a CRLF", "ab\r", "\ny", "ab", 2},
		{"at the end of the input", "ab", "", "ab", 2},
		{"tabs", "\ta:\t", "1", "    a:    1", 10},
		{"wide characters", "名前Ａ😀ｱ: ", "1", "名前Ａ😀ｱ: 1", 11},
		{"combining marks", "e\u0301か\u3099\u1112\u1161\u11ab", "1", "e\u0301か\u3099\u1112\u1161\u11ab1", 5},
		{"control characters", "\x1b[2J\u202e", "\x00\u0085", `\x1b[2J\u202e\x00\u0085`, 13},
		{"invalid UTF-8", "a\xff\ufffd", "\xc3", `a\xff` + "\ufffd" + `\xc3`, 6},
		{"a line that just fits", r("a", 90), r("b", 10), r("a", 90) + r("b", 10), 90},
		{"the start of a long line", "a", r("b", 5000), "a" + r("b", 96) + "...", 1},
		{"the end of a long line", r("a", 5000), "b", "..." + r("a", 96) + "b", 99},
		{"the middle of a long line", r("a", 200), r("b", 200), "..." + r("a", 47) + r("b", 47) + "...", 50},
		{"a long line of wide characters", r("名", 5000), r("前", 5000), "..." + r("名", 23) + r("前", 24) + "...", 49},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			source := tt.before + tt.after
			fault := faultAt(source, len(tt.before))
			want := fmt.Sprintf("f:%[1]d:%d: data corrupted\n %[1]d | %[3]s\n   | %s^\n",
				fault.Position.Line, fault.Position.Column, tt.line, r(" ", tt.caret))
			assert.Equal(t, want, report.String(fault, "f", []byte(source)))
		})
	}
}

func TestEncodingsGiveOneReport(t *testing.T) {
	const source = "[\"é\",\n\n\n\n\n\n\n\n\n  1, true]\n"
	const want = `a.json:1:2: [0]: expected int, found string
  1 | ["é",
    |  ^
a.json:10:6: [2]: expected int, found bool
 10 |   1, true]
    |      ^
`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	require.NoError(t, err)
	for name, source := range map[string]string{
		"plain": source, "BOM": "\ufeff" + source, "UTF-16": utf16, "CRLF": strings.ReplaceAll(source, "\n", "\r\n"),
	} {
		_, err := jsoncodec.Decode[[]int]([]byte(source))
		assert.Equal(t, want, report.String(err, "a.json", []byte(source)), name)
	}
}

func TestHeadings(t *testing.T) {
	const source = "a\nb\n"
	path := errors.Path{}.Key("k")
	tests := []struct {
		name, filename string
		err            error
		want           string
	}{
		{"no error", "f", nil, ""},
		{"not about the data", "f", stderrors.New("bad\x1b tag\nof T"), "bad\\x1b tag\nof T\n"},
		{"a binary format", "f", &errors.DecodingError{Kind: errors.ErrKeyNotFound, Path: path, Position: errors.Position{Offset: 2}},
			"f: k: key not found (offset 2)\n"},
		{"no position", "f", &errors.DecodingError{Kind: errors.ErrKeyNotFound, Path: path}, "f: k: key not found\n"},
		{"another source", "f", faultAt("abc", 2), "f:1:3: data corrupted\n"},
		{"a longer source", "f", faultAt("abcdefgh", 7), "f:1:8: data corrupted\n"},
		{"no file name", "", faultAt(source, 0), "data corrupted (line 1, column 1)\n 1 | a\n   | ^\n"},
		{"a hostile file name", "f\n\x1b", faultAt(source, 4), "f\\n\\x1b:3:1: data corrupted\n 3 |\n   | ^\n"},
		{"joined, out of order", "f", stderrors.Join(faultAt(source, 2), stderrors.New("other"), faultAt(source, 0)),
			"other\nf:2:1: data corrupted\n 2 | b\n   | ^\nf:1:1: data corrupted\n 1 | a\n   | ^\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			assert.Equal(t, tt.want, report.String(tt.err, tt.filename, []byte(source)))
		})
	}
}

// FuzzReport checks that a report is short and safe to print, whatever the source.
func FuzzReport(f *testing.F) {
	f.Add("a\tb\r\n\x1b名\xff", uint16(5))
	f.Add(strings.Repeat("\u0301", 3000), uint16(3001))
	f.Fuzz(func(t *testing.T, source string, offset uint16) {
		source = " " + source // so that it starts with no byte-order mark
		text := report.String(faultAt(source, int(offset)%(len(source)+1)), "f", []byte(source))
		require.True(t, utf8.ValidString(text))
		require.Equal(t, 3, strings.Count(text, "\n"))
		require.Less(t, len(text), 4000)
		require.False(t, strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !strconv.IsGraphic(r) }))
	})
}
