package yamlcodec_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

type named struct{ Name string }

// outcomes returns each record's name or error.
func outcomes(r io.Reader, opts ...codable.Option) (got []string) {
	for v, err := range yamlcodec.Stream[named](r, opts...) {
		if err != nil {
			v.Name += err.Error()
		}
		got = append(got, v.Name)
	}
	return got
}

func TestStream(t *testing.T) {
	const turnedOff = "name: web\n---\n# turned off\n---\nname: db\n"
	for name, tc := range map[string]struct {
		text   string
		option codable.Option
		want   []string
	}{
		"nothing":        {text: ""},
		"only comments":  {text: "# a\n\n# b"},
		"only a marker":  {text: "---\n"},
		"outer markers":  {text: "# licence\n---\nname: a\n---\nname: b\n---\n\n", want: []string{"a", "b"}},
		"end markers":    {text: "name: a\n...\n...\n%YAML 1.2\n--- {name: b}\n... # c\nname: c", want: []string{"a", "b", "c"}},
		"not markers":    {text: "name: |-\n  ---\n---x: 1\n...y: 2\n", want: []string{"---"}},
		"UTF-16":         {text: utf16(t, "name: é\r\n---\r\nname: b"), want: []string{"é", "b"}},
		"joined files":   {text: "\uFEFFname: a\n\uFEFF---\nname: b\n---\n\uFEFFname: c", want: []string{"a", "b", "c"}},
		"empty document": {text: turnedOff, option: codable.AllowMissing(), want: []string{"web", "", "db"}},
		"empty document lacks keys": {
			text: turnedOff,
			want: []string{"web", "record 2: Name: key not found (line 2, column 1)", "db"},
		},
		"empty document skipped": {
			text: turnedOff + "---\n---\nname: []\n---\n# off", option: yamlcodec.SkipEmpty(),
			want: []string{"web", "db", "record 5: name: expected string, found array (line 8, column 7)"},
		},
		"fault goes on": {
			text: "name: a\r\n...\r\nname: []\r\n---\r\nname: c\r\n",
			want: []string{"a", "record 2: name: expected string, found array (line 3, column 7)", "c"},
		},
		"syntax error ends": {
			text: "name: a\n---\nname: 'b\n---\nname: c\n",
			want: []string{"a", "record 2: syntax error: a quoted string is not closed (line 3, column 7)"},
		},
		"anchors stay in their document": {
			text: "name: &n a\n---\nname: *n\n",
			want: []string{"a", "record 2: syntax error: an alias has no anchor before it; quote a string that starts with * (line 3, column 7)"},
		},
		"limit is for each document": {
			text: strings.Repeat("---\nname: a\n", 3), option: codable.MaxSize(12), want: []string{"a", "a", "a"},
		},
		"document just too large": {
			text: "name: a\n---\nname: bb\n", option: codable.MaxSize(12),
			want: []string{"a", "record 2: limit exceeded: the document is larger than 12 bytes (line 2, column 1)"},
		},
		"record far too large": {
			text: "name: a\n---\nname: " + strings.Repeat("b", 9000), option: codable.MaxRecordSize(12),
			want: []string{"a", "record 2: limit exceeded: the document is larger than 12 bytes (line 2, column 1)"},
		},
		"bad option": {option: codable.MaxDepth(0), want: []string{"codable: MaxDepth must be at least 1, not 0"}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want, outcomes(strings.NewReader(tc.text), tc.option))
			assert.Equal(t, tc.want, outcomes(iotest.OneByteReader(strings.NewReader(tc.text)), tc.option), "a byte at a time")
			assert.Equal(t, tc.want, outcomes(iotest.DataErrReader(strings.NewReader(tc.text)), tc.option), "EOF with the data")
		})
	}
}

func TestStreamCountsOffsetsFromItsStart(t *testing.T) {
	const text = "name: é\r\n...\r\n---\r\nname: []"
	_, err := collect(yamlcodec.Stream[named](strings.NewReader(text)))
	require.Len(t, codable.Errors(err), 1)
	assert.EqualValues(t, strings.Index(text, "["), codable.Errors(err)[0].Position.Offset)
}

func TestStreamYieldsNoPartOfADocument(t *testing.T) {
	broken := errors.New("broken")
	got, err := collect(yamlcodec.Stream[named](io.MultiReader(strings.NewReader("name: a\n---\nname: cut\n"), iotest.ErrReader(broken))))
	assert.Equal(t, []named{{"a"}}, got)
	assert.ErrorIs(t, err, broken)
}

func TestStreamDoesNotWaitForMore(t *testing.T) {
	for _, text := range []string{"name: a\n---\n", "name: a\n...\n"} {
		r := strings.NewReader("unread")
		for v, err := range yamlcodec.Stream[named](io.MultiReader(strings.NewReader(text), r)) {
			require.NoError(t, err)
			assert.Equal(t, named{"a"}, v)
			break
		}
		assert.Equal(t, len("unread"), r.Len())
	}
}

func TestStreamStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range yamlcodec.Stream[named](strings.NewReader("name: a\n---\nname: b\n---\n"), codable.WithContext(ctx)) {
		errs = append(errs, err)
		cancel()
	}
	assert.Equal(t, []error{nil, context.Canceled}, errs)
}

func TestContextEndsABlockedRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		stalled, w := io.Pipe()
		r := io.MultiReader(strings.NewReader("name: a\n---\nname: cut"), stalled)
		assert.Equal(t, []string{"a", context.DeadlineExceeded.Error()}, outcomes(r, codable.WithContext(ctx)))
		require.NoError(t, w.Close())
	})
}

func TestStreamMisuse(t *testing.T) {
	assert.Equal(t, []string{"yamlcodec: a stream needs a Reader, not nil"}, outcomes(nil))

	records, count := yamlcodec.Stream[chan int](strings.NewReader("1\n---\n2\n")), 0
	for _, err := range records {
		require.Error(t, err)
		count++
	}
	assert.Equal(t, 1, count, "a type that cannot be decoded is reported once")
	_, err := collect(records)
	assert.ErrorContains(t, err, "only once")
}

func TestSkippedDocumentsAreValidated(t *testing.T) {
	for _, input := range []string{"a: 1\n---\n# \x80", "a: 1\n...\n%YAML 9\n---\n"} {
		_, err := collect(yamlcodec.Stream[any](strings.NewReader(input), yamlcodec.SkipEmpty()))
		assert.ErrorIs(t, err, codable.ErrSyntax, "%q", input)
	}
}

// A stalledReader returns neither data nor an error.
type stalledReader struct{}

func (stalledReader) Read([]byte) (int, error) { return 0, nil }

func TestStreamGivesUpOnAStalledReader(t *testing.T) {
	for _, start := range []string{"", "a", "name: a\n"} {
		_, err := collect(yamlcodec.Stream[any](io.MultiReader(strings.NewReader(start), stalledReader{})))
		assert.ErrorIs(t, err, io.ErrNoProgress, "after %q", start)
	}
}
