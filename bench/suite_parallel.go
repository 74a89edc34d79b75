package main

import (
	"errors"
	"sync"

	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name:  "parallel",
		order: 60,
		about: "Throughput of two goroutines that share a Codec, as a multiple of one's, and that scaling over goccy's.",
		run:   runParallel,
	})
}

// batchBytes is how much a goroutine decodes once started: enough to hide the
// cost of starting it and of waiting for the other.
const batchBytes = 4 << 20

func runParallel(h *harness) (*table, error) {
	inputs, err := corpus.All()
	if err != nil {
		return nil, err
	}
	onWallClock := *h // CPU time would add up the goroutines
	onWallClock.wallClock = true
	shared := library{name: ours.name, unmarshal: codable.New(jsoncodec.Backend()).Unmarshal}
	t := newTable(ratio("Scaling"), ratio("goccy scaling"), ratio("vs goccy"))
	return t, h.each(inputs, func(in corpus.Input) error {
		ops, err := decoding.ops(in, shared, goccy)
		if err != nil {
			return err
		}
		calls := 1 + batchBytes/len(in.Data)
		times, err := onWallClock.race(
			inParallel(ops[0], 2, calls), inParallel(ops[0], 1, calls),
			inParallel(ops[1], 2, calls), inParallel(ops[1], 1, calls),
		)
		if err != nil {
			return err
		}
		// Two goroutines do twice the work, so equal times mean a scaling of 2.
		our, their := times[1].over(times[0]), times[3].over(times[2])
		t.add(in.Name, 2*our.median(), 2*their.median(), our.over(their).median())
		return nil
	})
}

// inParallel returns an op in which each goroutine makes that many calls of do.
func inParallel(do op, goroutines, calls int) op {
	return func() error {
		errs := make([]error, goroutines)
		var group sync.WaitGroup
		for i := range errs {
			group.Go(func() {
				for range calls {
					if err := do(); err != nil {
						errs[i] = err
						return
					}
				}
			})
		}
		group.Wait()
		return errors.Join(errs...)
	}
}
