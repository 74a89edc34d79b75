package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func replay(t *testing.T, file string) string {
	stream, err := os.ReadFile(file)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, run(&out, strings.NewReader(string(stream))))
	return out.String()
}

func TestGoodCall(t *testing.T) {
	out := replay(t, "testdata/good.jsonl")
	assert.Contains(t, out, `"description": "The name of the restaurant, as the user gave it. Must have at least 1 character."`)
	assert.Contains(t, out, `"terrace\": Outdoors, and open only in summer.`)
	assert.Contains(t, out, `
  "Caf", time ?, guests 0, seating [], note "" (reading restaurant)
  "Café Nord", time ?, guests 0, seating [], note "" (reading time)
  "Café Nord", time Jun 18 19:30, guests 0, seating [], note "" (reading guests)
`)
	assert.Contains(t, out, `"Booked: \"Café Nord\", time Jun 18 19:30, guests 10, seating [inside], note \"One high chair, please\""`)
}

func TestBadCall(t *testing.T) {
	_, answer, _ := strings.Cut(replay(t, "testdata/bad.jsonl"), "The result to send back:")
	for _, want := range []string{`"is_error": true`, `seating[1]: `, `did you mean \"terrace\"?`, "time: ", "guests: must be at most 12"} {
		assert.Contains(t, answer, want)
	}
}

func TestCallThatIsCutOff(t *testing.T) {
	const event = `{"delta": "{\"restaurant\": \"Nord\", \"time\": \"2027-06-18T19:30:00Z\", \"guests\": 2, \"note\": \"A "}`
	answer, err := call(receive(io.Discard, strings.NewReader(event)))
	require.NoError(t, err)
	assert.True(t, answer.IsError)
}
