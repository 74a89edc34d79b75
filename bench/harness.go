package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/gocodable/gocodable/bench/corpus"
)

// An op is one piece of work to measure, such as one decode of one document.
type op func() error

// A harness times ops against each other.
type harness struct {
	turn   time.Duration // how long one op runs before the next takes over
	rounds int
	filter *regexp.Regexp
	raced  []op // our side of every race so far, for profile
}

// each calls f for the inputs that pass the filter.
func (h *harness) each(inputs []corpus.Input, f func(corpus.Input) error) error {
	for _, in := range inputs {
		if !h.filter.MatchString(in.Name) {
			continue
		}
		if err := f(in); err != nil {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
	}
	return nil
}

// race runs the ops in turn, round after round, so that a slow spell of the
// machine hits all alike. The first op must be ours.
func (h *harness) race(ops ...op) ([]series, error) {
	h.raced = append(h.raced, ops[0])
	times := make([]series, len(ops))
	for round := range h.rounds {
		for turn := range ops {
			i := (round + turn) % len(ops) // nobody is always first
			seconds, err := timeOp(ops[i], h.turn)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], seconds)
		}
	}
	return times, nil
}

// timeOp repeats do for at least d and returns the seconds per call.
func timeOp(do op, d time.Duration) (float64, error) {
	// The turns of others may have emptied the pools and caches.
	if err := do(); err != nil {
		return 0, err
	}
	start := time.Now()
	for calls := 0; ; {
		// Batches grow, since reading the clock is dear beside a small decode.
		for range 1 + calls/8 {
			if err := do(); err != nil {
				return 0, err
			}
			calls++
		}
		if elapsed := time.Since(start); elapsed >= d {
			return elapsed.Seconds() / float64(calls), nil
		}
	}
}

// profile runs our side of every race again, for a second each, under the CPU
// profiler. A run apart keeps the peers and their garbage out of the profile.
func (h *harness) profile(path string) (err error) {
	if len(h.raced) == 0 {
		return errors.New("nothing to profile: no chosen suite measures time")
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, do := range h.raced {
		if _, err := timeOp(do, time.Second); err != nil {
			return err
		}
	}
	return nil
}

// A series holds one figure per round.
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
