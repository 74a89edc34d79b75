package jsonevents_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

func TestTextIsWhatAFullScanFinds(t *testing.T) {
	backend := jsoncodec.Backend().(codable.JSONBackend)
	settings := storage.DefaultSettings()
	for _, input := range []string{
		`1e3`, ` "a" `, `[]`, `{ }`, `[[[]]]`, `[[1],[2,[ ] ] ,3 ]`,
		"\ufeff{\"a\": {\"b\": [1, {\"c\": \"]}\\\"\\\\\"}\r\n\t]\n}, \"d\": {\"e\": {}} , \"f\":[null]}\n",
	} {
		var b storage.Builder
		b.Reset(&settings, len(input))
		require.NoError(t, backend.Parse([]byte(input), &b))
		doc, err := b.Finish()
		require.NoError(t, err)
		for n := range doc.Next(0) {
			source, offset := doc.Source(n)
			require.Equal(t, string(backend.RawJSON(source[offset:])), string(jsonevents.RawText(doc, n, backend.RawJSON)))
		}
	}
}
