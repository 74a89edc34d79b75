package wording

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClosest(t *testing.T) {
	long := strings.Repeat("a", Longest)
	cases := []struct{ name, word, candidates, want string }{
		{"a swap", "naem", "age name", "name"},
		{"a letter too few", "pot", "host port", "port"},
		{"two slips in a long word", "tmeoutt", "timeout", "timeout"},
		{"three are too many", "tmeouttt_x", "timeout", ""},
		{"a short word allows none", "id", "ip", ""},
		{"case and separators are free", "I-D", "ip id", "id"},
		{"other scripts", "ГОРАД", "город", "город"},
		{"the nearest wins", "colours", "color colors", "colors"},
		{"the first of equals wins", "cat", "bat hat", "bat"},
		{"never the word itself", "name", "name", ""},
		{"only separators", "_", "-", ""},
		{"too long to compare", long + "b", long, ""},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.want, Closest(c.word, slices.Values(strings.Fields(c.candidates))))
		})
	}
}

func TestClosestBoundsItsWork(t *testing.T) {
	looked := 0
	Closest("name", func(yield func(string) bool) {
		for looked++; yield("other"); looked++ {
		}
	})
	assert.Equal(t, MaxCandidates, looked)
}
