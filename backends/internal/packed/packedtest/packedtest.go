// Package packedtest holds the checks that the tests of the binary formats share.
package packedtest

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

// Hex returns the bytes that text spells, with or without spaces and dashes.
func Hex(text string) []byte {
	data, err := hex.DecodeString(strings.NewReplacer(" ", "", "-", "").Replace(text))
	if err != nil {
		panic(err)
	}
	return data
}

// Same checks that two values are equal, where NaN is itself and -0 is not 0.
func Same(t testing.TB, want, got any) {
	t.Helper()
	if text := fmt.Sprint(want); strings.Contains(text, "NaN") {
		assert.Equal(t, text, fmt.Sprint(got))
	} else if assert.Equal(t, want, got) {
		assert.Equal(t, text, fmt.Sprint(got))
	}
}

// A Reading is an input, and what it puts in an any.
type Reading = struct {
	Name  string
	Input []byte
	Want  any
}

// Reads checks each case in a subtest.
func Reads(t *testing.T, b codable.Backend, cases []Reading) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			got, err := codable.Decode[any](codable.New(b), c.Input)
			require.NoError(t, err)
			Same(t, c.Want, got)
		})
	}
}

// A Refusal is an input, and its one fault.
type Refusal = struct {
	Name  string
	Input []byte
	Cause error
	// Ending is how the message ends.
	Ending string
}

// Refuses checks each case in a subtest.
func Refuses(t *testing.T, b codable.Backend, cases []Refusal) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			_, err := codable.Decode[any](codable.New(b), c.Input)
			require.Len(t, codable.Errors(err), 1)
			assert.ErrorIs(t, err, c.Cause)
			assert.True(t, strings.HasSuffix(err.Error(), c.Ending), "%.300q does not end in %q", err.Error(), c.Ending)
		})
	}
}

// Survives is the body of a fuzz target. It checks that data is refused with a
// typed error, or else holds a value that is the same once written and read.
func Survives(t *testing.T, c *codable.Codec, data []byte) {
	first, err := codable.Decode[any](c, data)
	if err != nil {
		require.NotEmpty(t, codable.Errors(err), "%v is not typed", err)
		return
	}
	written, err := c.Marshal(first)
	require.NoError(t, err)
	second, err := codable.Decode[any](c, written)
	require.NoError(t, err)
	Same(t, first, second)
}
