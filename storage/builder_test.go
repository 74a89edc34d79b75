package storage_test

import (
	stderrors "errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/storage"
)

func newBuilder() *storage.Builder {
	settings := storage.DefaultSettings()
	settings.MaxDepth, settings.MaxDigits = 4, 8
	b := new(storage.Builder)
	b.Reset(&settings, 0)
	return b
}

// write sends b a script: brackets, keys that end with a colon, and numbers,
// with spaces between them. Each stands at its offset in the script.
func write(b *storage.Builder, script string) (*storage.Document, error) {
	offset := 0
	for word := range strings.SplitSeq(script, " ") {
		b.At(offset)
		offset += len(word) + 1
		// The first error sticks, so only Finish is checked.
		if bracket, ok := map[string]func() error{"[": b.BeginArray, "]": b.EndArray, "{": b.BeginObject, "}": b.EndObject}[word]; ok {
			_ = bracket()
		} else if key, ok := strings.CutSuffix(word, ":"); ok {
			_ = b.Key(key)
		} else if word != "" {
			_ = b.Number(word)
		}
	}
	return b.Finish()
}

func build(t *testing.T, script string) *storage.Document {
	t.Helper()
	doc, err := write(newBuilder(), script)
	require.NoError(t, err)
	return doc
}

func asJSON(t *testing.T, doc *storage.Document) string {
	t.Helper()
	var w jsonevents.Writer
	_, err := doc.Emit(0, &w)
	require.NoError(t, err)
	return string(w.Text())
}

func TestBuilderKeepsEveryScalar(t *testing.T) {
	b, data := newBuilder(), []byte("hi")
	box := func(v storage.Box) error {
		_, err := b.Box(v)
		return err
	}
	require.NoError(t, stderrors.Join(
		b.BeginArray(), b.Null(), b.Bool(true), b.Int(-1), b.Uint(math.MaxUint64), b.Float(float64(float32(0.1)), 32), b.Number("1.10"),
		b.String("é"), b.Bytes(data), b.Time(time.Unix(0, 0).UTC()), box(storage.Untyped("7")), b.EndArray(),
	))
	clear(data)
	doc, err := b.Finish()
	require.NoError(t, err)
	assert.Equal(t, `[null,true,-1,18446744073709551615,0.1,1.10,"é","aGk=","1970-01-01T00:00:00Z","7"]`, asJSON(t, doc))
}

func TestBuilderRefusesBadInput(t *testing.T) {
	cases := []struct {
		name, script, path string
		offset             int64
		cause              error
	}{
		{"too deep", "{ a: [ 1 [ [ [", "a[1][0][0]", 13, errors.ErrLimit},
		{"too long", "[ 12345678 123456789 ]", "[1]", 11, errors.ErrLimit},
		{"no number", "{ a: 01 }", "a", 5, errors.ErrSyntax},
		{"a key that is not UTF-8", "[ { \xff: 1 } ]", "[0]", 4, errors.ErrSyntax},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, err := write(newBuilder(), c.script)
			fault, ok := stderrors.AsType[*errors.DecodingError](err)
			require.True(t, ok, "%v", err)
			assert.ErrorIs(t, fault, c.cause)
			assert.Equal(t, c.path, fault.Path.String())
			assert.Equal(t, errors.Position{Offset: c.offset}, fault.Position)
		})
	}
}

func TestBuilderRefusesMisuse(t *testing.T) {
	for _, script := range []string{"", "1 2", "[", "]", "[ }", "{ 1 }", "{ a: }", "{ a: b: 1 }", "[ a: 1 ]", "a:"} {
		_, err := write(newBuilder(), script)
		assert.ErrorContains(t, err, "Builder misused", script)
	}
}

func TestBuilderStopsADocumentThatOutgrowsItsInput(t *testing.T) {
	b, chunk := newBuilder(), make([]byte, 1<<20)
	err := b.BeginArray()
	for i := 0; i < 100 && err == nil; i++ {
		err = b.Bytes(chunk)
	}
	assert.ErrorIs(t, err, errors.ErrLimit)
}

func TestResetForgetsTheLastDocument(t *testing.T) {
	b := newBuilder()
	b.SetOrigin(storage.Origin{Path: errors.Path{}.Key("outer"), Record: 2})
	doc, err := write(b, "{ a: 1 }")
	require.NoError(t, err)
	assert.Equal(t, "outer.a", doc.Path(2).String())

	b.Reset(b.Settings(), 0)
	doc, err = write(b, "[ 1 2 ]")
	require.NoError(t, err)
	assert.Equal(t, "[1]", doc.Path(2).String())
	assert.Zero(t, doc.Origin())
}

func TestBlankIsAnEmptyObjectThatIsWrittenAsNull(t *testing.T) {
	b := newBuilder()
	require.NoError(t, b.Blank())
	doc, err := b.Finish()
	require.NoError(t, err)
	assert.True(t, doc.IsBlank(0) && doc.Is(0, storage.KindObject) && doc.Len(0) == 0)
	assert.Equal(t, "null", asJSON(t, doc))
	assert.False(t, build(t, "{ }").IsBlank(0))
}

func TestSettingFindsTheLastOfItsType(t *testing.T) {
	settings := &storage.Settings{Own: []any{1, 2, "s"}}
	got, ok := storage.Setting[int](settings)
	assert.True(t, ok)
	assert.Equal(t, 2, got)
	_, ok = storage.Setting[bool](settings)
	assert.False(t, ok)
}
