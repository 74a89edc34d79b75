package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/bench/handwritten"
)

func TestDecodesLikeEncodingJSON(t *testing.T) {
	t.Run("structs", func(t *testing.T) { check(t, decoding, everyInput) })
	t.Run("handwritten", func(t *testing.T) { check(t, decoding, handwritten.Inputs) })
	t.Run("any", func(t *testing.T) { check(t, decoding, anyInputs) })
	t.Run("shapes", func(t *testing.T) { check(t, decoding, shapeInputs) })
}

func TestEncodingJSONReadsOurOutputBack(t *testing.T) {
	t.Run("structs", func(t *testing.T) { check(t, encoding, everyInput) })
	t.Run("handwritten", func(t *testing.T) { check(t, encoding, handwritten.Inputs) })
}

// check sets the task up on each input, which verifies our result.
func check(t *testing.T, work task, load func() ([]corpus.Input, error)) {
	inputs, err := load()
	require.NoError(t, err)
	for _, in := range inputs {
		t.Run(in.Name, func(t *testing.T) {
			_, err := work(ours, in)
			require.NoError(t, err)
		})
	}
}

func TestWrongResultIsNotMeasured(t *testing.T) {
	idle := library{
		name:      "idle",
		unmarshal: func([]byte, any) error { return nil },
		marshal:   func(any) ([]byte, error) { return []byte("0"), nil },
	}
	for _, work := range []task{decoding, encoding} {
		_, err := work.ops(corpus.NewInput[int]("seven", []byte("7")), idle)
		require.EqualError(t, err, "idle: value: want 7, got 0")
	}
}
