//go:build unix

package main

import (
	"syscall"
	"time"
)

// cpuTime returns the CPU time that all threads of the process have used.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
