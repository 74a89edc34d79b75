package jsoncodec_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleFollow() {
	type Trip struct {
		City string `codable:"city"`
		Days int    `codable:"days,min=10"`
	}
	answer := io.MultiReader(strings.NewReader(`{"city": "Os`), strings.NewReader(`lo", "days": 1`), strings.NewReader(`4}`))
	for now, err := range jsoncodec.Follow[Trip](answer) {
		path, _ := jsoncodec.OpenPath(now.Text)
		fmt.Printf("%+v %v, done: %v, open: %q\n", now.Value, err, now.Done, path)
	}
	// Output:
	// {City:Os Days:0} <nil>, done: false, open: "city"
	// {City:Oslo Days:0} <nil>, done: false, open: "days"
	// {City:Oslo Days:14} <nil>, done: false, open: ""
	// {City:Oslo Days:14} <nil>, done: true, open: ""
}

// lastOf follows r byte by byte, and also returns the sum of the texts that were decoded.
func lastOf[T any](r io.Reader, opts ...codable.Option) (last jsoncodec.Progress[T], work int, err error) {
	for last, err = range jsoncodec.Follow[T](iotest.OneByteReader(r), opts...) {
		work += len(last.Text)
	}
	return last, work, err
}

func TestFollowTakesLinearWork(t *testing.T) {
	text := "[" + strings.Repeat(`"some words",`, 8000) + `""]`
	last, work, err := lastOf[[]string](strings.NewReader(text))
	require.NoError(t, err)
	assert.True(t, last.Done)
	assert.Len(t, last.Value, 8001)
	assert.Less(t, work, 1<<20+66*len(text))
	assert.Greater(t, work, 50*len(text), "values must go on coming")
}

func TestFollowEnds(t *testing.T) {
	last, _, err := lastOf[[]int](strings.NewReader(`["a", 1, "b"]`))
	assert.Len(t, codable.Errors(err), 2, "with all the faults")
	assert.False(t, last.Done)

	last, _, err = lastOf[[]int](strings.NewReader(`[1, ?, 2, 3]`))
	require.ErrorIs(t, err, codable.ErrSyntax)
	assert.Equal(t, `[1, ?`, string(last.Text))

	_, _, err = lastOf[[]int](strings.NewReader(`[1, 2`))
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)

	last, _, err = lastOf[[]int](strings.NewReader("["+strings.Repeat("1,", 1000)), codable.MaxSize(100))
	require.ErrorIs(t, err, codable.ErrLimit)
	assert.Len(t, last.Text, 101)

	broken := errors.New("broken")
	_, _, err = lastOf[[]int](io.MultiReader(strings.NewReader(`[1]`), iotest.ErrReader(broken)))
	require.ErrorIs(t, err, broken)
}

func TestFollowWarnsOnce(t *testing.T) {
	warnings := 0
	_, _, err := lastOf[struct {
		A []int `codable:"a,lossy"`
	}](strings.NewReader(`{"a": ["x", 1, 2]}`), codable.OnWarning(func(*codable.DecodingError) { warnings++ }))
	require.NoError(t, err)
	assert.Equal(t, 1, warnings)
}
