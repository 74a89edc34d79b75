package codable_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// The only coded field of a LateField does not lie at the struct's own address.
type LateField[T any] struct {
	Skipped T `json:"-"`
	Coded   T `json:"coded"`
}

type embedsLateField[T any] struct {
	LateField[T]
	Name string `json:"name"`
}

func (v *embedsLateField[T]) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("LateField", &v.LateField), c.Decode("name", &v.Name))
}

func (v *embedsLateField[T]) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v)
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("LateField", &v.LateField), c.Encode("name", &v.Name))
}

func TestKeyedByReachesTheOnlyFieldOfAnEmbeddedStruct(t *testing.T) {
	checkLateField(t, `"admin"`, "admin")
	checkLateField(t, `7`, int64(7))
	checkLateField(t, `7`, int32(7))
	checkLateField(t, `0.5`, 0.5)
	checkLateField(t, `true`, true)
	checkLateField(t, `["a"]`, []string{"a"})
	checkLateField(t, `7`, new(7))
}

func checkLateField[T any](t *testing.T, text string, want T) {
	t.Helper()
	document := `{"coded":` + text + `,"name":"x"}`
	got, err := jsoncodec.Decode[embedsLateField[T]]([]byte(document))
	require.NoError(t, err)
	assert.Equal(t, embedsLateField[T]{LateField[T]{Coded: want}, "x"}, got)

	written, err := jsoncodec.Marshal(&got)
	require.NoError(t, err)
	assert.Equal(t, document, string(written))
}
