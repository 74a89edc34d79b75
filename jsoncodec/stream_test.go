package jsoncodec_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type streamItem struct{ N int }

// transcript prints what a sequence yields.
func transcript[T any](seq iter.Seq2[T, error]) (lines []string) {
	for v, err := range seq {
		if err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, fmt.Sprint(v))
		}
	}
	return lines
}

// chunkReader ends a read after every size bytes.
type chunkReader struct {
	r    io.Reader
	size int
}

func (c chunkReader) Read(p []byte) (int, error) { return c.r.Read(p[:min(len(p), c.size)]) }

// readerFunc is a Reader that is one function.
type readerFunc func(p []byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// chunkings yields readers of text whose reads end in different places.
func chunkings(text string) iter.Seq[io.Reader] {
	return func(yield func(io.Reader) bool) {
		for _, size := range []int{1 << 30, 1, 2, 7, 61} {
			if !yield(chunkReader{strings.NewReader(text), size}) {
				return
			}
		}
		yield(iotest.DataErrReader(strings.NewReader(text)))
	}
}

func streamInUTF16(t *testing.T, order unicode.Endianness, text string) string {
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestStream(t *testing.T) {
	const two = "{\"n\":1}\n{\"é😀\":0,\"n\":\"x\"}\n"
	twoRead := []string{"{1}", "record 2: n: expected int, found string (line 2, column 13)"}
	resume := []codable.Option{jsoncodec.ResumeAtNextLine()}
	tests := []struct {
		name, input string
		opts        []codable.Option
		want        []string
	}{
		{"empty", "", nil, nil},
		{"only white space", " \r\n\n\t", nil, nil},
		{"only a BOM", "\ufeff", nil, nil},
		{"lines", two, nil, twoRead},
		{"no final newline", strings.TrimSpace(two), nil, twoRead},
		{"CRLF", strings.ReplaceAll(two, "\n", "\r\n"), nil, twoRead},
		{"CR", strings.ReplaceAll(two, "\n", "\r"), nil, twoRead},
		{"BOM", "\ufeff" + two, nil, twoRead},
		{"UTF-16LE", streamInUTF16(t, unicode.LittleEndian, two), nil, twoRead},
		{"UTF-16BE", streamInUTF16(t, unicode.BigEndian, two), resume, twoRead},
		{"blank lines are no records", "\n\n{\"n\":1}\r\n\r\n \n{}", nil, []string{"{1}", "record 2: N: key not found (line 6, column 1)"}},
		{"concatenated", `{"n":1}{"n":2} {"n":3}`, nil, []string{"{1}", "{2}", "{3}"}},
		{"indented", "{\n \"n\": 1\n}\n{\n \"n\": 2\n}\n", nil, []string{"{1}", "{2}"}},
		{"brackets in strings", `{"s":"}\"{\\","n":1}{"n":2}`, nil, []string{"{1}", "{2}"}},
		{"a misfit does not end it", `{"n":1.5} [] {"n":3}`, nil, []string{
			"record 1: n: out of range: int holds only whole numbers (line 1, column 6)",
			"record 2: expected object, found array (line 1, column 11)", "{3}"}},
		{"StartAt holds in each record", `{"a":{"n":1}} {"b":2}`, []codable.Option{codable.StartAt("a")}, []string{
			"{1}", "record 2: a: key not found (line 1, column 15)"}},
		{"bad syntax ends it", "{\"n\":1}\n{\"n\":2,}\n{\"n\":3}", nil, []string{
			"{1}", "record 2: syntax error: a trailing comma, which JSON does not allow (line 2, column 7)"}},
		{"cut off", "{\"n\":1}\n{\"n\":2", nil, []string{
			"{1}", "record 2: syntax error: the input is cut off before the value ends (line 2, column 7)"}},
		{"invalid UTF-8", "{\"n\":1}\n{\"s\":\"\xff\"}", nil, []string{
			"{1}", "record 2: s: syntax error: invalid UTF-8; save the file as UTF-8 (line 2, column 7)"}},
		{"a record as large as the limit", `{"n":1}   {"n":22} {"n":3}`, []codable.Option{codable.MaxRecordSize(7)}, []string{
			"{1}", "record 2: limit exceeded: the record is larger than 7 bytes (line 1, column 11)"}},
		{"MaxSize limits a record, not the stream", `{"n":1}{"n":2}{"n":33}`, []codable.Option{codable.MaxSize(7)}, []string{
			"{1}", "{2}", "record 3: limit exceeded: the record is larger than 7 bytes (line 1, column 15)"}},
		{"too deep", `{"n":[[1]]} {"n":2}`, []codable.Option{codable.MaxDepth(2)}, []string{
			"record 1: n[0]: limit exceeded: nested deeper than 2 levels (line 1, column 7)"}},
		{"resumes after a cut line", "{\"n\":1\r\n{\"n\":2}\r\n\r\n{\"n\":3}", resume, []string{
			"record 1: syntax error: the input is cut off before the value ends (line 1, column 7)", "{2}", "{3}"}},
		{"resumes after two values on a line", "{\"n\":1} x\n{\"n\":2}\n", resume, []string{
			"record 1: syntax error: text after the value (line 1, column 9)", "{2}"}},
		{"resumes after a long line", "{\"n\":1}\r\n{\"n\":22}\n" + strings.Repeat("é", 9000) + "\n{}\n{\"n\":333}",
			append(resume, codable.MaxRecordSize(7)), []string{
				"{1}",
				"record 2: limit exceeded: the record is larger than 7 bytes (line 2, column 1)",
				"record 3: limit exceeded: the record is larger than 7 bytes (line 3, column 1)",
				"record 4: N: key not found (line 4, column 1)",
				"record 5: limit exceeded: the record is larger than 7 bytes (line 5, column 1)"}},
		{"a bad option", "", []codable.Option{codable.MaxDepth(0)}, []string{"codable: MaxDepth must be at least 1, not 0"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			for r := range chunkings(tt.input) {
				require.Equal(t, tt.want, transcript(jsoncodec.Stream[streamItem](r, tt.opts...)))
			}
		})
	}
}

func TestStreamOfScalars(t *testing.T) {
	for r := range chunkings("12 true\nnull\"a\"\"b\"-0.5[1]34") {
		require.Equal(t, []string{"12", "true", "<nil>", "a", "b", "-0.5", "[1]", "34"}, transcript(jsoncodec.Stream[any](r)))
	}
	for _, input := range []string{"01", "1.5.2", "truefalse", "tru\n1", "1x", "]", ",1"} {
		got := transcript(jsoncodec.Stream[any](strings.NewReader(input)))
		require.Len(t, got, 1, input)
		assert.Contains(t, got[0], "record 1: syntax error", input)
		assert.NotContains(t, got[0], "cut off", input)
	}
}

func TestStreamPositionsCountFromItsStart(t *testing.T) {
	const records = 30_000
	input := strings.Repeat("{\"é\":0,\"n\":1}\r\n", records) + `{"n":1} {"n":null}`
	var last error
	for v, err := range jsoncodec.Stream[streamItem](strings.NewReader(input)) {
		if last = err; err != nil {
			assert.Zero(t, v)
		}
	}
	faults := codable.Errors(last)
	require.Len(t, faults, 1)
	assert.Equal(t, records+2, faults[0].Record)
	assert.Equal(t, codable.Position{Offset: int64(len(input) - 5), Line: records + 1, Column: 14}, faults[0].Position)
}

func TestStreamResultsOutliveTheBuffer(t *testing.T) {
	type record struct {
		Name  string
		Later codable.Value
	}
	var input strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&input, "{\"name\":\"r%d\",\"later\":true}\n", i)
	}
	var records []record
	for r, err := range jsoncodec.Stream[record](strings.NewReader(input.String())) {
		require.NoError(t, err)
		records = append(records, r)
	}
	assert.Equal(t, "r2", records[2].Name)
	_, err := codable.As[int](records[2].Later)
	assert.EqualError(t, err, "record 3: later: expected int, found bool (line 3, column 22)")
}

// A streamForm is one way to read records, with an input of two.
type streamForm struct {
	name        string
	first, rest string // the first record has arrived with the last byte of first
	open        func(io.Reader, ...codable.Option) iter.Seq2[any, error]
}

func streamLines(r io.Reader, opts ...codable.Option) iter.Seq2[any, error] {
	return jsoncodec.Stream[any](r, append(opts, jsoncodec.ResumeAtNextLine())...)
}

func eachStreamForm(t *testing.T, test func(*testing.T, streamForm)) {
	for _, form := range []streamForm{
		{"objects", `{}`, ` {"a":"b"}`, jsoncodec.Stream[any]},
		{"numbers", "1\n", "23\n", jsoncodec.Stream[any]},
		{"after a BOM", "\ufeff{}", `{}`, jsoncodec.Stream[any]},
		{"lines", "{}\n", "23\n", streamLines},
		{"elements", `[{}`, `, 23]`, jsoncodec.Elements[any]},
	} {
		t.Run(form.name, func(t *testing.T) { test(t, form) })
	}
}

func TestStreamYieldsBeforeItReadsOn(t *testing.T) {
	eachStreamForm(t, func(t *testing.T, form streamForm) {
		yielded := 0
		r := io.MultiReader(strings.NewReader(form.first), readerFunc(func([]byte) (int, error) {
			assert.Equal(t, 1, yielded)
			return 0, io.EOF
		}), strings.NewReader(form.rest))
		for _, err := range form.open(r) {
			require.NoError(t, err)
			yielded++
		}
		assert.Equal(t, 2, yielded)
	})
}

func TestStreamReadErrorIsNeverTheEnd(t *testing.T) {
	eachStreamForm(t, func(t *testing.T, form streamForm) {
		input := form.first + form.rest
		for _, failure := range []error{io.ErrUnexpectedEOF, fmt.Errorf("link down: %w", io.EOF)} {
			for cut := range len(input) + 1 {
				var errs []error
				for v, err := range form.open(io.MultiReader(strings.NewReader(input[:cut]), iotest.ErrReader(failure))) {
					assert.NotEqual(t, int64(2), v, "half of 23")
					if err != nil {
						errs = append(errs, err)
					}
				}
				assert.Equal(t, []error{failure}, errs, "cut at %d", cut)
			}
		}
	})
}

func TestStreamContext(t *testing.T) {
	eachStreamForm(t, func(t *testing.T, form streamForm) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var errs []error
		for _, err := range form.open(strings.NewReader(form.first+form.rest), codable.WithContext(ctx)) {
			errs = append(errs, err)
			cancel()
		}
		assert.Equal(t, []error{nil, context.Canceled}, errs, "between records")

		ctx, cancel = context.WithCancel(t.Context())
		defer cancel()
		stalled := io.MultiReader(strings.NewReader(form.first), readerFunc(func([]byte) (int, error) {
			cancel()
			<-t.Context().Done()
			return 0, io.EOF
		}))
		errs = nil
		for _, err := range form.open(stalled, codable.WithContext(ctx)) {
			errs = append(errs, err)
		}
		assert.Equal(t, []error{nil, context.Canceled}, errs, "during a read")

		assert.PanicsWithValue(t, "the reader's", func() {
			transcript(form.open(readerFunc(func([]byte) (int, error) { panic("the reader's") }), codable.WithContext(t.Context())))
		})
	})
}

func TestStreamMisuse(t *testing.T) {
	eachStreamForm(t, func(t *testing.T, form streamForm) {
		seq := form.open(strings.NewReader(form.first + form.rest))
		for _, err := range seq {
			require.NoError(t, err)
			break
		}
		assert.Equal(t, []string{"jsoncodec: a stream can be ranged over only once"}, transcript(seq))
		assert.Equal(t, []string{"jsoncodec: a stream needs a Reader, not nil"}, transcript(form.open(nil)))
		idle := readerFunc(func([]byte) (int, error) { return 0, nil })
		assert.Equal(t, []string{io.ErrNoProgress.Error()}, transcript(form.open(idle)))
		tiring := io.MultiReader(strings.NewReader(form.first), idle)
		assert.Contains(t, transcript(form.open(tiring)), io.ErrNoProgress.Error())
	})
}

func TestStreamEndsAtAProgrammersMistake(t *testing.T) {
	type unfit struct{ C chan int }
	for _, opts := range [][]codable.Option{nil, {jsoncodec.ResumeAtNextLine()}} {
		got := transcript(jsoncodec.Stream[unfit](strings.NewReader("{}\n{}\n"), opts...))
		require.Len(t, got, 1)
		assert.Contains(t, got[0], "chan int")
	}
}

// endlessly repeats a text and counts the bytes that are read.
func endlessly(text string, count *int) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		for i := range p {
			p[i] = text[(*count+i)%len(text)]
		}
		*count += len(p)
		return len(p), nil
	})
}

func TestStreamRefusesEndlessInputEarly(t *testing.T) {
	tests := []struct {
		name, start, repeated string
		want                  error
	}{
		{"nesting", "", "[", codable.ErrLimit},
		{"digits", "", "1", codable.ErrLimit},
		{"string", `"`, "a", codable.ErrLimit},
		{"array", "[", "1,", codable.ErrLimit},
		{"a record without its end", `{"n":1`, "\n{\"n\":2}", codable.ErrSyntax},
		{"a record without its value", `{"n":`, "\n{\"n\":2}", codable.ErrSyntax},
		{"a string without its end", `{"n":"a`, "\n[1]", codable.ErrSyntax},
	}
	const limit = 100_000
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			read := 0
			r := io.MultiReader(strings.NewReader(tt.start), endlessly(tt.repeated, &read))
			var errs []error
			for _, err := range jsoncodec.Stream[any](r, codable.MaxRecordSize(limit)) {
				errs = append(errs, err)
			}
			assert.Len(t, errs, 1)
			assert.ErrorIs(t, errors.Join(errs...), tt.want)
			assert.Less(t, read, 3*limit)
		})
	}
}

func TestStreamLetsGoOfALargeRecordsBuffer(t *testing.T) {
	const large = 24 << 20
	read := 0
	r := io.MultiReader(strings.NewReader(`{"n":1,"s":"`), io.LimitReader(endlessly("a", &read), large), strings.NewReader(`"}`),
		endlessly(`{"n":2}`+strings.Repeat(" ", 1017), new(int)))
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, records := live(), 0
	for _, err := range jsoncodec.Stream[streamItem](r) {
		require.NoError(t, err)
		if records++; records == large>>10 {
			assert.Less(t, live()-before, int64(large/2))
			break
		}
	}
}
