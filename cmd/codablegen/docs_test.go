package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDocs(t *testing.T) {
	t.Parallel()
	dir := newPackage(t, `
// A Page is "one" page
// of a [Mood].
//
// It has a second paragraph.
//
//go:generate true
type Page[T any] struct {
	// Items are above.
	Items []T // and this is not used
	X, Y int // after
	*Mood // embedded
	Plain int
	Hidden int `+"`json:\"-\"`"+` // not coded
}

// These are no one type's.
type (
	Mood string
	Own struct{}
	Shape interface{}
)

const (
	// Calm is quiet.
	Calm Mood = "calm"
	Loud Mood = "loud"
)

func (Own) CodingDocs() map[string]string { return nil }
`)
	succeeds(t, dir, "-docs -type Page,Mood,Own")
	output := strings.Join(strings.Fields(read(t, dir, "page_docs.go")), " ")
	require.Contains(t, output, `func (*Page[_]) CodingDocs() map[string]string { return map[string]string{ `+
		`"": "A Page is \"one\" page of a Mood.\n\nIt has a second paragraph.", `+
		`"Items": "Items are above.", "X": "after", "Y": "after", "Mood": "embedded", } }`)
	require.Contains(t, output, `{ "": "- \"calm\": Calm is quiet.", }`)
	for _, unwanted := range []string{"DecodeFrom", "import", "Own"} {
		require.NotContains(t, output, unwanted)
	}

	succeeds(t, dir, "-type Mood")
	succeeds(t, dir, "-docs -type Page,Mood,Own -check")
	fails(t, dir, "-docs -type Mood", "Mood is generated here already")
	fails(t, dir, "-docs -type Shape", "Shape cannot have methods")
}

func TestToolExampleIsCurrent(t *testing.T) {
	t.Parallel()
	succeeds(t, "../../examples/tool", "-check -type Seating")
	succeeds(t, "../../examples/tool", "-check -type BookTable,Seating -docs")
}
