package jsoncodec_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestDecoderDoesNotWaitForMoreThanOneValue(t *testing.T) {
	r, w := io.Pipe()
	d := jsoncodec.NewDecoder(r)
	send := func(text string) { go func() { _, _ = io.WriteString(w, text) }() }

	var request struct{ ID int }
	send(`{"id": 7}`)
	require.NoError(t, d.Decode(&request))
	assert.Equal(t, 7, request.ID)

	var names []string
	send(`["a"]`)
	require.NoError(t, d.Decode(&names))
	assert.Equal(t, []string{"a"}, names)

	require.NoError(t, w.Close())
	assert.Equal(t, io.EOF, d.Decode(&names))
}

func TestDecoderGoesOnAfterFaultsButNotAfterBadSyntax(t *testing.T) {
	d := jsoncodec.NewDecoder(strings.NewReader("\"a\"\n2 {] 3"))
	var n int
	require.ErrorContains(t, d.Decode(n), "must be a pointer")
	require.EqualError(t, d.Decode(&n), "record 1: expected int, found string (line 1, column 1)")
	require.NoError(t, d.Decode(&n))
	assert.Equal(t, 2, n)
	require.ErrorIs(t, d.Decode(&n), codable.ErrSyntax)
	require.ErrorIs(t, d.Decode(&n), codable.ErrSyntax)

	require.ErrorIs(t, jsoncodec.NewDecoder(strings.NewReader(`{"a":`)).Decode(new(any)), codable.ErrSyntax)
	require.ErrorContains(t, jsoncodec.NewDecoder(nil).Decode(&n), "needs a Reader")
}

func TestMessagesIsNotAskedAboutAValueThatArrivesInPieces(t *testing.T) {
	type login struct {
		Password string `codable:"password,secret"`
	}
	var asked []string
	pieces := io.MultiReader(strings.NewReader(`{"password":"a"} {"password":"b"} {"password":`), strings.NewReader(`"c"}`))
	d := jsoncodec.NewDecoder(pieces, codable.Messages(func(e *codable.DecodingError) string {
		asked = append(asked, e.Error())
		return ""
	}))
	for range 3 {
		require.NoError(t, d.Decode(new(login)))
	}
	assert.Empty(t, asked)
}

func TestARecordKeepsItsNumberAfterAMistakeInTheMiddleOfAnother(t *testing.T) {
	d := jsoncodec.NewDecoder(strings.NewReader(`{"Value":1} "a"`))
	require.Error(t, d.Decode(new(struct{ Value io.Reader })))
	faults := codable.Errors(d.Decode(new(int)))
	require.Len(t, faults, 1)
	assert.Equal(t, "string", faults[0].Found)
	assert.Equal(t, 2, faults[0].Record)
}

func TestMessagesIsAskedOnceAboutEachFaultOfAStream(t *testing.T) {
	const input = `"a" 1 "b" [`
	asked := 0
	counting := codable.Messages(func(*codable.DecodingError) string {
		asked++
		return ""
	})
	d := jsoncodec.NewDecoder(strings.NewReader(input), counting)
	for range 5 {
		_ = d.Decode(new(int))
	}
	assert.Equal(t, 3, asked)

	asked = 0
	failed := 0
	for _, err := range jsoncodec.Stream[int](strings.NewReader(input), counting) {
		if err != nil {
			failed++
		}
	}
	assert.Equal(t, []int{3, 3}, []int{failed, asked})
}
