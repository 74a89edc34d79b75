package storage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

func TestShareSource(t *testing.T) {
	const text = "größe: 1"
	for start := range len(text) + 1 {
		for end := start; end <= len(text); end++ {
			source := []byte(text)
			doc, err := buildWith(func(b *storage.Builder) {
				require.NoError(t, b.SetSource(source))
				b.ShareSource(3, 0)
				_, _, _, _ = b.BeginObject(), b.Key("other"), b.String(mem.View(source[start:end])), b.EndObject()
			})
			if want := text[start:end]; string([]rune(want)) != want {
				assert.ErrorIs(t, err, errors.ErrSyntax, "half a character")
				continue
			}
			require.NoError(t, err)
			clear(source)
			assert.Equal(t, "other", string(doc.Text(1)))
			assert.Equal(t, text[start:end], string(doc.Text(2)))
		}
	}
}
