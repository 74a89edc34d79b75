// Package shapes generates documents that differ from the corpus in layout and
// in type, to show up tuning that helps the corpus alone.
package shapes

import (
	"encoding/json"
	"math/rand/v2"
	"strings"

	"github.com/gocodable/gocodable/bench/corpus"
)

// All returns the shapes that vary one thing each. The documents are the same on each call.
func All() []corpus.Input {
	return generate(
		compact, indented, shuffledKeys, unknownKeys, snakeCase, sparse,
		stringMap, structMap, pointers, deep,
		integers, exponents, float32s, shortStrings, longStrings, escapes, blobs, times,
	)
}

// Clients returns documents for the kinds of type that API clients declare.
func Clients() []corpus.Input { return generate(sdk, alphabetical, fewOfMany) }

func generate(shapes ...func(generator) corpus.Input) []corpus.Input {
	var inputs []corpus.Input
	for _, shape := range shapes {
		// A generator each, so that adding a shape changes no other.
		inputs = append(inputs, shape(generator{rand.New(rand.NewPCG(1, 2))}))
	}
	return inputs
}

type generator struct{ *rand.Rand }

func (g generator) word() string {
	letters := make([]byte, 3+g.IntN(8))
	for i := range letters {
		letters[i] = byte('a' + g.IntN(26))
	}
	return string(letters)
}

func (g generator) words(n int) string {
	return strings.Join(list(n, g.word), " ")
}

func list[T any](n int, next func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = next()
	}
	return items
}

// roundTrip returns the input that decodes back into v.
func roundTrip[T any](name string, v T) corpus.Input {
	return corpus.NewInput[T](name, must(json.Marshal(v)))
}

// must is for encoding this package's own values, which fails only by a bug.
func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}
