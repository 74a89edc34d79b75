package shapes

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/gocodable/gocodable/bench/corpus"
)

// The shapes in this file are arrays of one kind of scalar.

// integers mixes signs and lengths, so that no branch is predictable.
func integers(g generator) corpus.Input {
	return roundTrip("integers", list(20000, func() int64 { return int64(g.Uint64()) >> g.IntN(64) }))
}

func exponents(g generator) corpus.Input {
	numbers := list(10000, func() string {
		return fmt.Sprintf("%.*e", 1+g.IntN(16), g.NormFloat64()*math.Pow10(g.IntN(200)-100))
	})
	return corpus.NewInput[[]float64]("exponent_floats", []byte("["+strings.Join(numbers, ",")+"]"))
}

func float32s(g generator) corpus.Input {
	return roundTrip("float32_vectors", list(40, func() []float32 {
		return list(384, func() float32 { return float32(g.NormFloat64() / 10) })
	}))
}

func shortStrings(g generator) corpus.Input {
	return roundTrip("short_strings", list(20000, g.word))
}

func longStrings(g generator) corpus.Input {
	return roundTrip("long_strings", list(30, func() string { return g.words(200 + g.IntN(2000)) }))
}

func escapes(g generator) corpus.Input {
	sequences := []string{`\n`, `\t`, `\"`, `\\`, `\/`, `\u00e9`, `\u4e16`, `\ud83d\ude00`}
	texts := list(1500, func() string {
		pieces := list(12, func() string { return g.word() + sequences[g.IntN(len(sequences))] })
		return `"` + strings.Join(pieces, "") + `"`
	})
	return corpus.NewInput[[]string]("escapes", []byte("["+strings.Join(texts, ",")+"]"))
}

func blobs(g generator) corpus.Input {
	return roundTrip("base64", list(200, func() []byte {
		return list(16+g.IntN(1500), func() byte { return byte(g.Uint32()) })
	}))
}

func times(g generator) corpus.Input {
	return roundTrip("times", list(5000, func() time.Time { return time.UnixMilli(g.Int64N(2e12)).UTC() }))
}
