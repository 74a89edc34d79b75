// Command bench measures gocodable against other libraries and prints the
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
	flag.BoolVar(&h.wallClock, "wall", false, "measure elapsed time instead of the process's CPU time")
	var l loop
	flag.StringVar(&l.side, "loop", "", "compare nothing, and run one `side` in a loop: ours or peer")
	flag.IntVar(&l.count, "count", 0, "with -loop, the calls per input (default: as many as take two seconds)")
	flag.StringVar(&l.profile, "cpuprofile", "", "with -loop, write a CPU profile of the loop to `file`")
	flag.Usage = usage
	flag.Parse()
	if l.side != "" || l.count != 0 || l.profile != "" {
		h.loop = &l
	}

	if err := run(h, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(h *harness, names []string) error {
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

	if h.loop != nil {
		return h.loop.run(h, chosen)
	}
	return report(h, chosen)
}

// report prints the table of each suite, and then the summary of those that have a line in it.
func report(h *harness, chosen []suite) error {
	fmt.Printf("%s %s/%s, GOMAXPROCS=%d, live heap %d MB, median of %d rounds of %v.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), liveHeap>>20, h.rounds, h.turn)
	measured := false
	summary := newSummary()
	for _, s := range chosen {
		t, err := s.run(h)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		if len(t.rows) == 0 {
			continue
		}
		fmt.Printf("\n### %s\n\n%s\n\n%s", s.name, s.about, t)
		measured = true
		if s.headline != "" {
			summary.add(s.headline, summarize(t)...)
		}
	}
	if !measured {
		return fmt.Errorf("no input matches %q", h.filter)
	}
	if len(summary.rows) > 0 {
		fmt.Printf("\n### %s\n\n%s\n\n%s", summaryName, summaryAbout, summary)
	}
	return nil
}

func usage() {
	fmt.Fprintln(os.Stderr, "Usage: go run . [flags] [suite ...]\n\nSuites:")
	fmt.Fprintf(os.Stderr, "  %s\n    \tAll the suites that have a line in the summary.\n", summaryName)
	for _, s := range suites {
		fmt.Fprintf(os.Stderr, "  %s\n    \t%s\n", s.name, s.about)
	}
	fmt.Fprintln(os.Stderr, "\nFlags:")
	flag.PrintDefaults()
}
