package jsoncodec_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
	"github.com/gocodable/gocodable/jsoncodec"
)

type streamOpener func(io.Reader, ...codable.Option) iter.Seq2[any, error]

// streamed is all that a sequence yields.
type streamed struct {
	values []any
	faults []*codable.DecodingError
}

func drainStream(t *testing.T, seq iter.Seq2[any, error]) (s streamed) {
	for v, err := range seq {
		if err == nil {
			s.values = append(s.values, v)
			continue
		}
		require.IsType(t, codable.ErrorList{}, err)
		s.faults = append(s.faults, codable.Errors(err)...)
	}
	return s
}

// FuzzStream checks that where the reads end changes nothing, and that streams
// agree with decoding the input whole.
func FuzzStream(f *testing.F) {
	for _, seed := range []string{
		"{\"a\":[1,2]}\r\n\r\n{\"a\":null}\n", `1 2"x"[]{}true`, "\ufeff[\"é\\\"\",\r-1e3]", "\xff\xfe[\x001\x00]\x00",
		`{"x":[{"a":[0]},"a long enough string"],"a":[{"b":1},{"b":[2]},{"b":3},"\u00e9"],"y":{}}`,
		"{\"a\":1\n{\"a\":2}\n", `[1,]`, `{"a":[1] // c`, "[\"\xff\"]", `[[[[[[1]]]]]]`, `{"a":[],"a":[1e999]}`,
	} {
		f.Add([]byte(seed), uint8(0), uint8(9))
	}
	f.Fuzz(checkStreams)
}

func TestStreamsAgreeOnTheSuite(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(suites.Path(t, "suites/json"), "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		t.Run(filepath.Base(name), func(t *testing.T) {
			for _, place := range []string{`%s`, `{"a":[{},%s]}`, `{"x":%s,"a":[1]}`} {
				checkStreams(t, fmt.Appendf(nil, place, data), 0, 7)
			}
		})
	}
}

func checkStreams(t *testing.T, data []byte, size, limit uint8) {
	for _, opts := range [][]codable.Option{nil, {codable.MaxRecordSize(int(limit) + 1), codable.MaxDepth(4)}} {
		for _, open := range []streamOpener{
			jsoncodec.Stream[any], streamLines, jsoncodec.Elements[any], elementsOfA,
		} {
			chunked := chunkReader{bytes.NewReader(data), int(size) + 1}
			require.Equal(t, drainStream(t, open(bytes.NewReader(data), opts...)), drainStream(t, open(chunked, opts...)))
		}
	}

	whole, err := jsoncodec.Decode[any](data)
	got := drainStream(t, jsoncodec.Stream[any](bytes.NewReader(data)))
	if err == nil {
		require.Equal(t, streamed{values: []any{whole}}, got)
	} else {
		require.True(t, len(got.faults) > 0 || len(got.values) != 1, "%v", err)
	}

	for start, open := range map[string]streamOpener{"": jsoncodec.Elements[any], "a": elementsOfA} {
		elements, err := jsoncodec.Decode[[]any](data, codable.StartAt(start))
		got := drainStream(t, open(bytes.NewReader(data)))
		if err == nil {
			require.Equal(t, streamed{values: append([]any(nil), elements...)}, got)
		} else if !errors.Is(err, codable.ErrLimit) { // an element's depth counts from the element
			require.NotEmpty(t, got.faults, "%v", err)
		}
	}
}

func elementsOfA(r io.Reader, opts ...codable.Option) iter.Seq2[any, error] {
	return jsoncodec.Elements[any](r, append(opts, codable.StartAt("a"))...)
}
