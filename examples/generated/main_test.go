package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func Example() {
	main()
	// Output:
	// 2 animals; open: false
	// {"residents":[{"name":"Mabel","legs":4,"mood":"playful","size":3,"born":"2019-04-01"},{"name":"Pip","legs":2,"mood":"hungry"}],"feedings":{"hungry":3}}
	// mood: invalid value: expected one of "calm", "playful", "hungry"; did you mean "hungry"? (line 1, column 25)
	// size: invalid value: expected one of 1, 2, 3 (line 1, column 42)
}

func TestEnumsRefuseOtherValues(t *testing.T) {
	for name, c := range map[string]struct {
		input string
		dst   any
		want  error
	}{
		"other word":   {`"sleepy"`, new(Mood), codable.ErrInvalidValue},
		"other case":   {`"Calm"`, new(Mood), codable.ErrInvalidValue},
		"other number": {`0`, new(Size), codable.ErrInvalidValue},
		"element":      {`["calm","sleepy"]`, new([]Mood), codable.ErrInvalidValue},
		"map key":      {`{"sleepy":1}`, new(map[Mood]int), codable.ErrInvalidValue},
		"other kind":   {`"large"`, new(Size), codable.ErrTypeMismatch},
		"null":         {`null`, new(Mood), codable.ErrValueNotFound},
	} {
		t.Run(name, func(t *testing.T) {
			require.ErrorIs(t, jsoncodec.Unmarshal([]byte(c.input), c.dst), c.want)
			require.ErrorIs(t, yamlcodec.Unmarshal([]byte(c.input), c.dst), c.want)
		})
	}
}

func TestEnumsAreCheckedWhenWritten(t *testing.T) {
	_, err := jsoncodec.Marshal(Animal{Name: "Rex"})
	require.ErrorIs(t, err, codable.ErrInvalidValue)
	require.ErrorContains(t, err, `mood: invalid value: expected one of "calm", "playful", "hungry"`)
}

func TestUnexportedFieldsSurviveEmbedding(t *testing.T) {
	type enclosure struct {
		Pen[string]
		Keeper string `json:"keeper"`
	}
	const text = `{"residents":["Pip"],"keeper":"Ada"}`
	got, err := jsoncodec.Decode[enclosure]([]byte(text), codable.RejectUnknownKeys())
	require.NoError(t, err)
	require.Equal(t, enclosure{Pen[string]{residents: []string{"Pip"}}, "Ada"}, got)

	data, err := jsoncodec.Marshal(got)
	require.NoError(t, err)
	require.Equal(t, text, string(data))
}
