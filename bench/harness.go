package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/gocodable/gocodable/bench/corpus"
)

// An op is one piece of work to measure, such as one decode of one document.
type op func() error

// A harness times ops against each other.
type harness struct {
	turn      time.Duration // how long one op runs before the next takes over
	rounds    int
	filter    *regexp.Regexp
	wallClock bool  // whether to measure elapsed time instead of CPU time
	loop      *loop // if set, it gets the ops of each race, and nothing is compared
}

// each calls f for the inputs that pass the filter.
func (h *harness) each(inputs []corpus.Input, f func(corpus.Input) error) error {
	for _, in := range inputs {
		if !h.filter.MatchString(in.Name) {
			continue
		}
		if err := f(in); err != nil && !errors.Is(err, errNotRaced) {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
	}
	return nil
}

// race runs the ops in turn, round after round, so that a slow spell of the
// machine hits all alike. The first op must be ours.
func (h *harness) race(ops ...op) ([]series, error) {
	if h.loop != nil {
		return nil, h.loop.take(ops)
	}
	times := make([]series, len(ops))
	for round := range h.rounds {
		for turn := range ops {
			i := (round + turn) % len(ops) // nobody is always first
			seconds, err := h.timeOp(ops[i])
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], seconds)
		}
	}
	return times, nil
}

// timeOp repeats do for a turn and returns the seconds per call.
func (h *harness) timeOp(do op) (float64, error) {
	// The turns of others may have emptied the pools and caches.
	if err := do(); err != nil {
		return 0, err
	}
	start := h.now()
	for calls := 0; ; {
		// Batches grow, since reading the clock is dear beside a small decode.
		for range 1 + calls/2 {
			if err := do(); err != nil {
				return 0, err
			}
			calls++
		}
		if elapsed := h.now() - start; elapsed >= h.turn {
			return elapsed.Seconds() / float64(calls), nil
		}
	}
}

var started = time.Now()

// now reads the clock. CPU time leaves out the time that other programs take,
// and includes what the collector does on other processors.
func (h *harness) now() time.Duration {
	if h.wallClock {
		return time.Since(started)
	}
	return cpuTime()
}

// A series holds one figure per round, or per input.
type series []float64

// over divides round by round, which cancels the noise that a round shares.
func (s series) over(other series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

func (s series) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

func (s series) geometricMean() float64 {
	sum := 0.0
	for _, figure := range s {
		sum += math.Log(figure)
	}
	return math.Exp(sum / float64(len(s)))
}
