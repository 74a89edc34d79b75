package corpus_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/bench/corpus"
)

// A key without a field would be skipped, which is cheaper than decoding it.
func TestTypesCoverEveryField(t *testing.T) {
	inputs, err := corpus.All()
	require.NoError(t, err)
	for _, in := range inputs {
		t.Run(in.Name, func(t *testing.T) {
			decoder := json.NewDecoder(bytes.NewReader(in.Data))
			decoder.DisallowUnknownFields()
			require.NoError(t, decoder.Decode(in.New()))
		})
	}
}

func TestFilesComeFromTheGoInstallation(t *testing.T) {
	t.Setenv("CODABLE_TESTDATA", "")
	files, err := corpus.Files()
	require.NoError(t, err)
	require.Len(t, files, 6)
	for _, file := range files {
		require.True(t, json.Valid(file.Data), file.Name)
	}
}

func TestMissingFileIsNamed(t *testing.T) {
	t.Setenv("CODABLE_TESTDATA", t.TempDir())
	_, err := corpus.Files()
	require.ErrorContains(t, err, "canada_geometry")
}
