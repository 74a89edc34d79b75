package mirror_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/mirror"
)

// light is an integer that is coded as a word.
type light int

func (l light) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode([]string{"red", "green"}[l])
}

func (l *light) DecodeFrom(d codable.Decoder) error {
	var word string
	err := d.SingleValue().Decode(&word)
	*l = map[string]light{"red": 0, "green": 1}[word]
	return err
}

func TestTheLabelOfAnEntryIsItsKeyPath(t *testing.T) {
	seconds := map[light]int{1: 30}
	m, err := mirror.Reflect(seconds)
	require.NoError(t, err)
	require.Equal(t, "green", m.Children[0].Label)

	got, err := mirror.Get(seconds, "green")
	require.NoError(t, err)
	assert.Equal(t, 30, got)
}
