//go:build !unix

package main

import "time"

// cpuTime returns elapsed time, because Windows counts CPU time in steps as long as a turn.
func cpuTime() time.Duration { return time.Since(started) }
