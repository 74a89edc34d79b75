package main

import (
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// One short round on a few inputs keeps the suites from rotting.
func TestSuitesRun(t *testing.T) {
	h := &harness{turn: time.Microsecond, rounds: 1, wallClock: true, filter: regexp.MustCompile("twitter|events|compact|sdk")}
	for _, s := range suites {
		t.Run(s.name, func(t *testing.T) {
			result, err := s.run(h)
			require.NoError(t, err)
			require.NotContains(t, result.String(), "NaN")
		})
	}
}

func TestTable(t *testing.T) {
	result := newTable(whole("MB/s"), ratio("vs peer"))
	result.add("a", 100, 0.5)
	result.add("b", 2000, 8)
	require.Equal(t, `
| Input          | MB/s | vs peer |
| -------------- | ---: | ------: |
| a              |  100 |   0.50x |
| b              | 2000 |   8.00x |
| Geometric mean |      |   2.00x |
`, "\n"+result.String())
}

func TestMedianRatioIgnoresANoisyRound(t *testing.T) {
	require.Equal(t, 2.0, series{2, 90, 6}.over(series{1, 1, 3}).median())
}

func TestSummaryOfAMatchup(t *testing.T) {
	result := newMatchupTable()
	result.add("a", 1, 0.5, 0.5, 10, 40, 0.25)
	result.add("b", 1, 2, 2, 10, 10, 1)
	result.add("c", 1, 64, 64, 40, 10, 4)
	require.InDeltaSlice(t, []float64{3, 4, 2, 0.5, 1, 4}, summarize(result), 1e-9)
}

func TestLoopRunsOneSide(t *testing.T) {
	var calls [2]int
	counting := suite{run: func(h *harness) (*table, error) {
		_, err := h.race(func() error { calls[0]++; return nil }, func() error { calls[1]++; return nil })
		return nil, err
	}}
	h := &harness{loop: &loop{side: "peer", count: 7}}
	require.NoError(t, h.loop.run(h, []suite{counting}))
	require.Equal(t, [2]int{0, 7}, calls)
}
