package tomlcodec_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
)

var likeGoTOML = codable.New(tomlcodec.Backend(), tomlcodec.LikeGoTOML())

// A verbatim has the methods of go-toml, which work on text.
type verbatim string

func (v verbatim) MarshalTOML() ([]byte, error) { return []byte(v), nil }

func (v *verbatim) UnmarshalTOML(text []byte) error {
	*v = verbatim(text)
	return nil
}

func TestMethodsWithText(t *testing.T) {
	want := map[string]verbatim{"a": "[1, 2]", "b": "x = 1\n"}
	data, err := likeGoTOML.Marshal(want)
	require.NoError(t, err)
	assert.Equal(t, "a = [1, 2]\n\n[b]\nx = 1\n", string(data))
	got, err := codable.Decode[map[string]verbatim](likeGoTOML, data)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = likeGoTOML.Marshal(map[string]verbatim{"a": "no value"})
	assert.ErrorIs(t, err, codable.ErrSyntax)
}

func ExampleLikeGoTOML() {
	type Key struct {
		Bytes   []byte    `toml:"bytes"`
		Expires time.Time `toml:"expires,omitempty"`
	}
	data, err := tomlcodec.Marshal(Key{Bytes: []byte{1, 2}}, tomlcodec.LikeGoTOML())
	fmt.Print(string(data), err)
	// Output:
	// bytes = [1, 2]
	// <nil>
}
