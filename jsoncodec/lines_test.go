package jsoncodec_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type lineSink func(p []byte) (int, error)

func (f lineSink) Write(p []byte) (int, error) { return f(p) }

func TestWriteLinesKeepsEachRecordOnItsLine(t *testing.T) {
	var writes []string
	sink := lineSink(func(p []byte) (int, error) {
		writes = append(writes, string(p))
		return len(p), nil
	})
	records := []any{map[string][]int{"a": {1}}, "x\ny", json.RawMessage("[\n1\n]"), nil}
	require.NoError(t, jsoncodec.WriteLines(sink, slices.Values(records), codable.Indent("  ")))
	assert.Equal(t, []string{"{\"a\":[1]}\n", "\"x\\ny\"\n", "[1]\n", "null\n"}, writes)
}

func TestWriteLinesStopsAtABadRecord(t *testing.T) {
	var out strings.Builder
	err := jsoncodec.WriteLines(&out, slices.Values([][]float64{{1}, {2, math.NaN()}, {3}}))
	assert.ErrorContains(t, err, "record 2: [1]: unsupported value")
	assert.ErrorAs(t, err, new(*codable.EncodingError))
	assert.Equal(t, "[1]\n", out.String())
}

func TestWriteLinesReturnsOtherErrorsIntact(t *testing.T) {
	full := errors.New("disk full")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	tests := []struct {
		name string
		w    io.Writer
		opt  codable.Option
		want error
	}{
		{"the writer's", lineSink(func([]byte) (int, error) { return 0, full }), codable.Option{}, full},
		{"a short write", lineSink(func([]byte) (int, error) { return 1, nil }), codable.Option{}, io.ErrShortWrite},
		{"the context's", io.Discard, codable.WithContext(cancelled), context.Canceled},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			assert.Equal(t, tt.want, jsoncodec.WriteLines(tt.w, slices.Values([]int{1, 2}), tt.opt))
		})
	}
	assert.ErrorContains(t, jsoncodec.WriteLines(io.Discard, slices.Values([]int{}), codable.MaxDepth(0)), "MaxDepth")
}
