package jsonevents_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/internal/json/jsonevents"
)

func TestShortFloatsAreWrittenAsEncodingJSONWritesThem(t *testing.T) {
	values := []float64{0, 1e-6, 1e-7, 5e-7, 0.1 + 0.2, 99999999.999999, 1e8, 1e15, 1e21, math.MaxFloat64, math.SmallestNonzeroFloat64}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		v := float64(random.Int64N(1<<random.IntN(56))) / math.Pow10(random.IntN(9))
		values = append(values, v, math.Nextafter(v, math.Inf(1)))
	}
	for _, magnitude := range values {
		for _, v := range []float64{magnitude, -magnitude} {
			var w jsonevents.Writer
			require.NoError(t, w.Float(v, 64))
			want, err := json.Marshal(v)
			require.NoError(t, err)
			require.Equal(t, string(want), string(w.Text()))
		}
	}
}

func TestReplayRefusesWhatOnlyLooksLikeAPlainValue(t *testing.T) {
	for _, text := range []string{``, `"`, `"a"b"`, `"a\"`, "\"\n\"", "\"\xff\"", `01`, `1a`, `nul`} {
		assert.Error(t, jsonevents.Replay([]byte(text), new(jsonevents.Writer)), "%q", text)
	}
	for _, text := range []string{`""`, `"a b"`, `"a\"b"`, `0`, `120`, `null`} {
		var w jsonevents.Writer
		require.NoError(t, jsonevents.Replay([]byte(text), &w))
		assert.Equal(t, text, string(w.Text()))
	}
}
