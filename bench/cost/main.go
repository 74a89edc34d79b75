//go:build unix

// Command cost checks that MaxMemory bounds what an input can cost. It feeds every backend and
// package config the densest inputs that we know, at 1 MB and at 10 MB, and prints a Markdown table.
//
//	go run ./cost [-input regexp] [-small]
//
// Each call runs in a process of its own, which is ended at 2 GiB or 60 seconds of CPU time. The command
// fails unless every call gives a result or ErrLimit within 1.5 times the limit, and ten times the input
// takes at most fifteen times the CPU time.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/gocodable/gocodable/codable"
)

const (
	small, large = 1_000_000, 10_000_000

	maxPeak, maxTime             = 1<<31 - 1, time.Minute
	maxPeakRatio, maxGrowthRatio = 1.5, 15
	// shortestTime stands in for any time below it, which says more about the machine than about the call.
	shortestTime = 20 * time.Millisecond
)

func defaultLimit(size int) int { return 64<<20 + 100*size }

func main() {
	filter := regexp.MustCompile("")
	flag.TextVar(filter, "input", filter, "run only the inputs that match this `regexp`")
	onlySmall := flag.Bool("small", false, "leave out the inputs of 10 MB")
	child := flag.Int("case", -1, "run the case with this `index` in this process, and print its figures")
	size := flag.Int("size", small, "with -case, the `bytes` of input")
	flag.Parse()
	if *child >= 0 {
		runHere(cases()[*child], *size)
	} else if !report(filter, *onlySmall) {
		os.Exit(1)
	}
}

// A measurement is what one call took.
type measurement struct {
	size, peak int
	time       time.Duration
	// outcome is "result", "ErrLimit" or "failure".
	outcome string
}

func (m measurement) peakRatio() float64 { return float64(m.peak) / float64(defaultLimit(m.size)) }
func (m measurement) isWithin() bool     { return m.outcome != "failure" && m.peakRatio() <= maxPeakRatio }

func (m measurement) String() string {
	return fmt.Sprintf("%s | %d | %.2f | %d", m.outcome, m.peak/1e6, m.peakRatio(), m.time.Milliseconds())
}

func report(filter *regexp.Regexp, onlySmall bool) (ok bool) {
	fmt.Println("| Input | 1 MB | Peak MB | Of the limit | ms | 10 MB | Peak MB | Of the limit | ms | Time ratio | |")
	fmt.Println("|---|---|--:|--:|--:|---|--:|--:|--:|--:|---|")
	ok = true
	for i, c := range cases() {
		if !filter.MatchString(c.name) {
			continue
		}
		first := runApart(i, small)
		line, holds := fmt.Sprintf("| %s | %v |", c.name, first), first.isWithin()
		if !onlySmall {
			second := runApart(i, large)
			growth := float64(second.time) / float64(max(first.time, shortestTime))
			line, holds = fmt.Sprintf("%s %v | %.1f |", line, second, growth), holds && second.isWithin() && growth <= maxGrowthRatio
		}
		if !holds {
			line, ok = line+" FAILS |", false
		}
		fmt.Println(line)
	}
	return ok
}

func runApart(index, size int) (m measurement) {
	self, err := os.Executable()
	if err == nil {
		command := exec.Command(self, "-case", strconv.Itoa(index), "-size", strconv.Itoa(size))
		command.Stderr = os.Stderr
		output, _ := command.Output() // a process that fails prints no figures
		_, err = fmt.Sscan(string(output), &m.size, &m.peak, &m.time, &m.outcome)
	}
	if err != nil {
		return measurement{size: size, outcome: "failure"}
	}
	return m
}

func runHere(c costCase, size int) {
	data := c.input(size)
	peakBefore, timeBefore := usage()
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			if peak, cpu := usage(); peak > maxPeak || cpu > maxTime {
				fmt.Fprintf(os.Stderr, "%s: ended at %d MB and %v\n", c.name, peak/1e6, cpu)
				os.Exit(1)
			}
		}
	}()
	err := c.decode(data)
	peak, cpu := usage()
	outcome := "result"
	if errors.Is(err, codable.ErrLimit) {
		outcome = "ErrLimit"
	} else if err != nil {
		outcome = "failure"
		fmt.Fprintf(os.Stderr, "%s: %.200v\n", c.name, err)
	}
	fmt.Println(len(data), peak-peakBefore, int64(cpu-timeBefore), outcome)
}

// usage returns the most bytes that the process has had in memory, and its CPU time.
func usage() (peak int, cpu time.Duration) {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only for bad arguments
	if peak = int(u.Maxrss); runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak, time.Duration(u.Utime.Nano() + u.Stime.Nano())
}
