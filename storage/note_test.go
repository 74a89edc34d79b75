package storage_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// goSyntax resolves integers and bools as package strconv reads them.
type goSyntax struct{}

func (goSyntax) Resolve(text string, want storage.Kind) (storage.Scalar, error) {
	if v, err := strconv.ParseInt(text, 0, 64); err == nil && want == storage.KindNumber {
		return storage.IntScalar(v), nil
	}
	if v, err := strconv.ParseBool(text); err == nil && want == storage.KindBool {
		return storage.BoolScalar(v), nil
	}
	return storage.Scalar{}, nil
}

func unquoted(text string, kind storage.Kind) storage.Unquoted {
	return storage.Unquoted{Text: text, Default: kind, Resolver: goSyntax{}}
}

// buildWith returns what fill writes. A Builder's first error sticks, so fill need not check.
func buildWith(fill func(b *storage.Builder)) (*storage.Document, error) {
	settings := storage.DefaultSettings()
	return storage.Build(&settings, func(w storage.Writer) error {
		fill(w.(*storage.Builder))
		return nil
	})
}

func TestUnquotedKeepsItsText(t *testing.T) {
	for kind, texts := range map[storage.Kind][]string{
		storage.KindNumber: {"0", "-0", "12", "-12", "1.10", "-0.0", "1e3", "0x1F", "1234567890123456789012"},
		storage.KindBool:   {"true", "false", "True"},
		storage.KindString: {"t", "1:30"},
	} {
		for _, text := range texts {
			doc, err := buildWith(func(b *storage.Builder) { _ = b.Unquoted(unquoted(text, kind)) })
			require.NoError(t, err)
			assert.Equal(t, unquoted(text, kind), doc.Box(0))
			asString, _ := doc.Scalar(0, storage.KindString)
			assert.Equal(t, text, string(asString.Text()))
			asAny, _ := doc.Scalar(0, storage.KindInvalid)
			assert.Equal(t, kind, asAny.Kind(), text)
		}
	}
}

func TestCopiesKeepTagsAndUnquotedText(t *testing.T) {
	doc, err := buildWith(func(b *storage.Builder) {
		_, _, _ = b.Tag("!top"), b.Hint("a hint"), b.BeginObject()
		_, _ = b.Tag("!key"), b.UnquotedKey(unquoted("0x0A", storage.KindString))
		_, _ = b.Tag("!value"), b.Unquoted(unquoted("7", storage.KindNumber))
		_, _, _ = b.Key("0x0B"), b.Null(), b.EndObject()
	})
	require.NoError(t, err)
	emitted, err := buildWith(func(b *storage.Builder) { _, _ = doc.Emit(0, b) })
	require.NoError(t, err)
	pieced, err := buildWith(func(b *storage.Builder) {
		_, _, _ = b.CopyHead(doc, 0), b.CopyHead(doc, 1), b.Copy(doc, 2)
		_, _, _ = b.CopyHead(doc, 3), b.Copy(doc, 4), b.EndObject()
	})
	require.NoError(t, err)

	for name, d := range map[string]*storage.Document{"built": doc, "extracted": doc.Extract(0), "emitted": emitted, "pieced": pieced} {
		assert.Equal(t, []string{"!top", "!key", "!value", "", ""}, []string{d.Tag(0), d.Tag(1), d.Tag(2), d.Tag(3), d.Tag(4)}, name)
		assert.Equal(t, unquoted("7", storage.KindNumber), d.Box(2), name)
		resolved, _ := d.IntKeyText(1)
		quoted, _ := d.IntKeyText(3)
		assert.Equal(t, []string{"10", "0x0B"}, []string{resolved, quoted}, name)
	}
	assert.Equal(t, "a hint", doc.Extract(0).Hint(0))
}

func TestManyDifferentTags(t *testing.T) {
	tagged := func(count int) (*storage.Document, error) {
		return buildWith(func(b *storage.Builder) {
			_ = b.BeginArray()
			for i := range count {
				_, _ = b.Tag(strconv.Itoa(i)), b.Null()
			}
			_ = b.EndArray()
		})
	}
	doc, err := tagged(65_535)
	require.NoError(t, err)
	for i, element := range doc.Elements(0) {
		require.Equal(t, strconv.Itoa(i), doc.Tag(element))
	}
	_, err = tagged(65_536)
	assert.ErrorIs(t, err, errors.ErrLimit)
}
