package main

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	register(suite{
		name:  "size",
		order: 90,
		about: "An array of one copy of a file, and of ten. Peak is all that a decode allocates, starting with empty pools.",
		run:   runSize,
	})
}

func runSize(h *harness) (*table, error) {
	files, err := corpus.Files()
	if err != nil {
		return nil, err
	}
	t := newTable(amount("Input MB"), amount("ms at 1x"), amount("ms at 10x"), ratio("Time growth"),
		amount("Peak MB at 1x"), amount("Peak MB at 10x"), ratio("Peak growth"))
	return t, h.each(files, func(in corpus.Input) error {
		once, err := decoding(ours, repeated(in, 1))
		if err != nil {
			return err
		}
		tenfold, err := decoding(ours, repeated(in, 10))
		if err != nil {
			return err
		}
		times, err := h.race(tenfold, once)
		if err != nil {
			return err
		}
		peaks, err := heapUses(peakHeapUse, []op{tenfold, once})
		if err != nil {
			return err
		}
		t.add(in.Name, megabytes(len(in.Data)),
			1e3*times[1].median(), 1e3*times[0].median(), times[0].over(times[1]).median(),
			megabytes(peaks[1].bytes), megabytes(peaks[0].bytes), peaks[0].bytes/peaks[1].bytes)
		return nil
	})
}

// repeated returns an array of n copies of in, which decodes into a slice.
func repeated(in corpus.Input, n int) corpus.Input {
	copies := bytes.Join(slices.Repeat([][]byte{in.Data}, n), []byte(","))
	slice := reflect.SliceOf(reflect.TypeOf(in.New()).Elem())
	fresh := func() any { return reflect.New(slice).Interface() }
	return corpus.Input{Name: in.Name, Data: slices.Concat([]byte("["), copies, []byte("]")), New: fresh, NewOurs: fresh}
}
