package main

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/bench/handwritten"
	"github.com/gocodable/gocodable/bench/shapes"
)

// These benchmarks are for profiling and benchstat. To compare libraries use
// the command, which interleaves them.

func BenchmarkStructs(b *testing.B)     { benchmark(b, decoding, everyInput) }
func BenchmarkHandwritten(b *testing.B) { benchmark(b, decoding, handwritten.Inputs) }
func BenchmarkAny(b *testing.B)         { benchmark(b, decoding, anyInputs) }
func BenchmarkShapes(b *testing.B)      { benchmark(b, decoding, shapeInputs) }
func BenchmarkEncode(b *testing.B)      { benchmark(b, encoding, everyInput) }

func shapeInputs() ([]corpus.Input, error) { return shapes.All(), nil }

func benchmark(b *testing.B, work task, load func() ([]corpus.Input, error)) {
	inputs, err := load()
	require.NoError(b, err)
	ballast := make([]byte, liveHeap)
	defer runtime.KeepAlive(ballast)

	for _, in := range inputs {
		for _, lib := range []library{ours, goccy} {
			b.Run(in.Name+"/"+lib.name, func(b *testing.B) {
				do, err := work(lib, in)
				require.NoError(b, err)
				b.SetBytes(int64(len(in.Data)))
				b.ReportAllocs()
				for b.Loop() {
					if err := do(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkUnions(b *testing.B) {
	in := eventsTagLast()
	b.SetBytes(int64(len(in.Data)))
	for b.Loop() {
		if err := eventCodec.Unmarshal(in.Data, in.NewOurs()); err != nil {
			b.Fatal(err)
		}
	}
}
