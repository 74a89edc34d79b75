package main

import (
	"runtime"
	"runtime/debug"
)

// heapUse is what one call allocates.
type heapUse struct{ bytes, allocs float64 }

// warmHeapUse measures do as in a running service, with its pools filled.
func warmHeapUse(do op) (heapUse, error) {
	// Pools are kept per processor, and collections empty them.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	rough, err := countHeapUse(do, 2)
	if err != nil {
		return heapUse{}, err
	}
	// Small values share chunks, so only many calls give their average.
	return countHeapUse(do, 20+int(16e6/(rough.bytes+1e3)))
}

// peakHeapUse measures one call that starts with empty pools. It counts all
// that the call allocates, which is the peak if no collection comes to help.
func peakHeapUse(do op) (heapUse, error) {
	runtime.GC()
	runtime.GC() // pooled items survive one collection
	return countHeapUse(do, 1)
}

func countHeapUse(do op, calls int) (heapUse, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range calls {
		if err := do(); err != nil {
			return heapUse{}, err
		}
	}
	runtime.ReadMemStats(&after)
	return heapUse{
		bytes:  float64(after.TotalAlloc-before.TotalAlloc) / float64(calls),
		allocs: float64(after.Mallocs-before.Mallocs) / float64(calls),
	}, nil
}

// heapUses applies measure to each op.
func heapUses(measure func(op) (heapUse, error), ops []op) ([]heapUse, error) {
	uses := make([]heapUse, len(ops))
	for i, do := range ops {
		var err error
		if uses[i], err = measure(do); err != nil {
			return nil, err
		}
	}
	return uses, nil
}
