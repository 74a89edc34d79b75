package main

import (
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// One short round on a few inputs keeps the suites from rotting.
func TestSuitesRun(t *testing.T) {
	h := &harness{turn: time.Microsecond, rounds: 1, filter: regexp.MustCompile("twitter|events|compact")}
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
