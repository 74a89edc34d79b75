package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"time"
)

// A loop repeats one side of each race, for a profiler or an instruction
// counter. Running it alone keeps the other libraries and their garbage out.
type loop struct {
	side    string
	count   int    // calls of each op, or 0 to repeat it for loopTime
	profile string // the file for a CPU profile, if any
	ops     []op
}

const loopTime = 2 * time.Second

// sides names the first ops of a race.
var sides = []string{"ours", "peer"}

// errNotRaced ends a suite's work on an input whose op a loop has taken.
var errNotRaced = errors.New("taken by -loop")

// take keeps the loop's side of a race.
func (l *loop) take(ops []op) error {
	if i := slices.Index(sides, l.side); i < len(ops) {
		l.ops = append(l.ops, ops[i])
	}
	return errNotRaced
}

// run has the suites set up their ops, and then repeats those.
func (l *loop) run(h *harness, chosen []suite) (err error) {
	if !slices.Contains(sides, l.side) {
		return errors.New("-loop must be ours or peer; -count and -cpuprofile need it")
	}
	for _, s := range chosen {
		if _, err := s.run(h); err != nil && !errors.Is(err, errNotRaced) {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	if len(l.ops) == 0 {
		return errors.New("nothing to loop over: the chosen suites time no input that matches")
	}
	if l.profile == "" {
		return l.repeat()
	}
	file, err := os.Create(l.profile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return l.repeat()
}

func (l *loop) repeat() error {
	timer := harness{turn: loopTime}
	for _, do := range l.ops {
		if l.count == 0 {
			if _, err := timer.timeOp(do); err != nil {
				return err
			}
		}
		for range l.count {
			if err := do(); err != nil {
				return err
			}
		}
	}
	return nil
}
