package storage_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/testsupport/seeded"
	"github.com/gocodable/gocodable/storage"
)

func TestDocumentIsNumberedInOrder(t *testing.T) {
	doc := build(t, "{ a: [ { b: 1 } 2 ] c: 3 }")
	assert.Equal(t, map[int]int{1: 2, 7: 8}, maps.Collect(doc.Members(0)))
	assert.Equal(t, map[int]int{0: 3, 1: 6}, maps.Collect(doc.Elements(2)))
	assert.Equal(t, 9, doc.Next(0))
	for n, want := range []string{"", "a", "a", "a[0]", "a[0].b", "a[0].b", "a[1]", "c", "c"} {
		assert.Equal(t, want, doc.Path(n).String())
	}
	head, size := doc.Head(7)
	assert.Equal(t, "c", string(head[:size]))
}

func TestLookUpsAreAlikeInNarrowAndWideContainers(t *testing.T) {
	for _, width := range []int{2, 61, 62, 64, 65, 500} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			var members string
			for i := range width {
				members += fmt.Sprintf("k%d: 0 ", i)
			}
			distinct, repeated := build(t, "{ "+members+"}"), build(t, "{ "+members+"k1: 0 k1: 0 k1: 0 }")
			assert.True(t, distinct.Distinct(0))
			assert.False(t, repeated.Distinct(0))
			assert.Equal(t, storage.Match{First: 3, Last: 3}, distinct.Find(0, "k1"))
			assert.Equal(t, storage.Match{First: 3, Second: 2*width + 1, Last: 2*width + 5}, repeated.Find(0, "k1"))
			assert.Zero(t, repeated.Find(0, "k"))

			array := build(t, "[ "+strings.Repeat("[ 0 ] ", width)+"]")
			last, ok := array.Element(0, width-1)
			assert.True(t, ok)
			assert.Equal(t, 2*width-1, last)
			for _, outside := range []int{-1, width} {
				_, ok = array.Element(0, outside)
				assert.False(t, ok)
			}
		})
	}
}

func TestExtractOutlivesItsSourceAndKeepsItsPlace(t *testing.T) {
	const script = "{ a: 1 b: [ 2 { c: 3 } ] }"
	b := newBuilder()
	require.NoError(t, b.SetSource([]byte(script)))
	doc, err := write(b, script)
	require.NoError(t, err)
	part := doc.Extract(4)

	b.Reset(b.Settings(), 0)
	_, err = write(b, "[ 99999999 99999999 ]")
	require.NoError(t, err)
	assert.Equal(t, `[2,{"c":3}]`, asJSON(t, part))
	assert.Equal(t, "b[1].c", part.Path(4).String())
	assert.Equal(t, errors.Position{Offset: 19, Line: 1, Column: 20}, part.Position(4))
	assert.Equal(t, int64(19), part.Offset(4))
}

func TestPositionsAskedForInAnyOrder(t *testing.T) {
	pieces := []string{"a", "é", "😀", "\n", "\r", "\r\n", strings.Repeat("x", 85), strings.Repeat("日", 40)}
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		text := ""
		for range seeded.Between(r, 20, 60) {
			text += seeded.OneOf(r, pieces...)
		}
		var want []errors.Position
		line, column := 1, 1
		for offset, c := range text {
			want = append(want, errors.Position{Offset: int64(offset), Line: line, Column: column})
			if column++; c == '\n' || c == '\r' && !strings.HasPrefix(text[offset:], "\r\n") {
				line, column = line+1, 1
			}
		}
		b := newBuilder()
		require.NoError(t, b.SetSource([]byte(text)))
		for range 20 {
			p := seeded.OneOf(r, want...)
			require.Equal(t, p, b.Fault(int(p.Offset), errors.ErrSyntax, "").Position)
			require.Equal(t, p, storage.Advance(errors.Position{Line: 1, Column: 1}, []byte(text), int(p.Offset)))
		}
	})
}

func TestText(t *testing.T) {
	for name, data := range map[string]string{
		"plain": "é1", "UTF-8 mark": "\ufeffé1", "UTF-16LE": "\xff\xfe\xe9\x001\x00", "UTF-16BE": "\xfe\xff\x00\xe9\x001",
	} {
		text, err := newBuilder().Text([]byte(data))
		assert.NoError(t, err, name)
		assert.Equal(t, "é1", string(text), name)
	}
	_, err := newBuilder().Text([]byte("\ufeff\ufffd\né\xff"))
	assert.ErrorIs(t, err, errors.ErrSyntax)
	assert.ErrorContains(t, err, "(line 2, column 2)", "a replacement character is itself valid")
}
