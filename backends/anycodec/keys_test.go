package anycodec_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/codable"
)

type upperKey string

func (k upperKey) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode(strings.ToUpper(string(k)))
}

type weekdayKey int

func (k *weekdayKey) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode([]string{"sun", "mon"}[*k])
}

// A twoWayKey has EncodeTo and MarshalText, which disagree.
type twoWayKey string

func (twoWayKey) EncodeTo(e codable.Encoder) error { return e.SingleValue().Encode("by EncodeTo") }
func (twoWayKey) MarshalText() ([]byte, error)     { return []byte("by MarshalText"), nil }

type textKey struct{ name string }

func (k textKey) MarshalText() ([]byte, error) { return []byte(k.name), nil }

var errBadKey = errors.New("bad key")

type failingKey string

func (failingKey) EncodeTo(codable.Encoder) error { return errBadKey }

func TestKeysOfASourceAreThoseThatMarshalWrites(t *testing.T) {
	for _, source := range []any{
		map[upperKey]int{"a": 1},
		map[weekdayKey]int{1: 1},
		map[twoWayKey]int{"a": 1},
		map[textKey]int{{"a"}: 1},
		[]any{map[string]any{"inner": map[upperKey]int{"a": 1}}},
	} {
		want, err := anycodec.Marshal(source)
		require.NoError(t, err)
		got, err := anycodec.Decode[any](source)
		require.NoError(t, err)
		assert.Equal(t, want, got, "%T", source)
	}
}

func TestKeyInsideAnAnyIsWrittenByItsMethod(t *testing.T) {
	got, err := anycodec.Decode[map[string]int](map[any]int{upperKey("a"): 1, "b": 2})
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"A": 1, "b": 2}, got)
}

func TestErrorOfAKeysMethodIsKept(t *testing.T) {
	_, err := anycodec.Decode[any](map[failingKey]int{"a": 1})
	assert.ErrorIs(t, err, errBadKey)
}
