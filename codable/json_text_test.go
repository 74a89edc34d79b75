package codable_test

import (
	"encoding/json"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestJSONTextNestsOnlySoDeep(t *testing.T) {
	type envelope struct {
		Inner *envelope `codable:"inner,format=json"`
	}
	nested := func(depth int) []byte {
		text := "{}"
		for range depth {
			text = `{"inner":` + strconv.Quote(text) + `}`
		}
		return []byte(text)
	}
	_, err := jsoncodec.Decode[envelope](nested(8))
	require.NoError(t, err)
	_, err = jsoncodec.Decode[envelope](nested(9))
	require.ErrorIs(t, err, codable.ErrLimit)
}

func TestJSONTextHoldsValuesAndRawMessages(t *testing.T) {
	type arguments struct {
		Raw   json.RawMessage
		Value codable.Value
	}
	got, err := jsoncodec.Decode[struct {
		Args arguments `codable:"args,format=json"`
	}]([]byte(`{"args":"{\"Raw\":[1],\"Value\":{\"a\":\"b\"}}"}`))
	require.NoError(t, err)
	assert.Equal(t, "[1]", string(got.Args.Raw))
	_, err = codable.As[map[string]int](got.Args.Value)
	assert.Equal(t, []string{"args.Value.a"}, pathsOfFaults(err))
}

func TestAPanicInJSONTextExpiresTheDecoder(t *testing.T) {
	var kept codable.Decoder
	keep := codable.DecodeFunc(func(d codable.Decoder, _ *hotelRoom) error {
		kept = d
		panic("kept")
	})
	assert.PanicsWithValue(t, "kept", func() {
		_, _ = jsoncodec.Decode[struct {
			Room hotelRoom `codable:"room,format=json"`
		}]([]byte(`{"room":"{}"}`), keep)
	})
	_, err := kept.Keyed()
	require.ErrorContains(t, err, "after the call")
}
