package main

import (
	"cmp"
	"fmt"
	"slices"
)

// A suite measures one kind of work and reports it as one table.
type suite struct {
	name  string
	order int    // place in the report, lowest first
	about string // printed above the table
	// headline names the suite's line in the summary, if it has one. See [matchup].
	headline string
	run      func(*harness) (*table, error)
}

var suites []suite

func register(s suite) {
	suites = append(suites, s)
	slices.SortStableFunc(suites, func(a, b suite) int { return cmp.Compare(a.order, b.order) })
}

// chooseSuites returns the named suites, or all when none is named.
func chooseSuites(names []string) ([]suite, error) {
	if len(names) == 0 {
		return suites, nil
	}
	var chosen []suite
	for _, name := range names {
		if name == summaryName {
			chosen = append(chosen, slices.DeleteFunc(slices.Clone(suites), func(s suite) bool { return s.headline == "" })...)
			continue
		}
		i := slices.IndexFunc(suites, func(s suite) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("no suite %q: flags go before suites, and -h lists both", name)
		}
		chosen = append(chosen, suites[i])
	}
	return chosen, nil
}
