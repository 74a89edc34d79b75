// Command bench measures gocodable against other JSON libraries and prints the
// results as Markdown tables.
//
//	go run . [flags] [suite ...]
//
// Without a suite it runs them all; -h lists the suites and flags. Figures are
// ratios between libraries that take turns in one process, because those hold
// on a noisy machine where absolute times do not.
//
// To add a suite, add a file that calls register from its init function.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"time"
)

// liveHeap spaces collections as in a real service. On an empty heap the
// collector would run after nearly every large decode.
const liveHeap = 64 << 20

func main() {
	h := &harness{filter: regexp.MustCompile("")}
	flag.DurationVar(&h.turn, "time", 20*time.Millisecond, "how long each library runs in a round")
	flag.IntVar(&h.rounds, "rounds", 11, "rounds per input")
	flag.TextVar(h.filter, "input", h.filter, "measure only the inputs that match this `regexp`")
	cpuProfile := flag.String("cpuprofile", "", "after the tables, run gocodable alone and write its CPU profile to `file`")
	flag.Usage = usage
	flag.Parse()

	if err := run(h, flag.Args(), *cpuProfile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(h *harness, names []string, cpuProfile string) error {
	if h.rounds < 1 || h.turn <= 0 {
		return errors.New("-rounds and -time must be positive")
	}
	chosen, err := chooseSuites(names)
	if err != nil {
		return err
	}
	// The ballast holds no pointers, so a collection costs little and a turn
	// does not pay for the garbage of the turn before.
	ballast := make([]byte, liveHeap)
	defer runtime.KeepAlive(ballast)

	fmt.Printf("%s %s/%s, GOMAXPROCS=%d, live heap %d MB, median of %d rounds of %v.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), liveHeap>>20, h.rounds, h.turn)
	measured := false
	for _, s := range chosen {
		t, err := s.run(h)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		if len(t.rows) > 0 {
			fmt.Printf("\n### %s\n\n%s\n\n%s", s.name, s.about, t)
			measured = true
		}
	}
	if !measured {
		return fmt.Errorf("no input matches %q", h.filter)
	}
	if cpuProfile != "" {
		return h.profile(cpuProfile)
	}
	return nil
}

func usage() {
	fmt.Fprintln(os.Stderr, "Usage: go run . [flags] [suite ...]\n\nSuites:")
	for _, s := range suites {
		fmt.Fprintf(os.Stderr, "  %s\n    \t%s\n", s.name, s.about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}
