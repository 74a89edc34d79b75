//go:build !purego

package jsonevents

import (
	"golang.org/x/sys/cpu"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// copyPlain copies s to dst up to its first byte in stops, and returns how far it came. It may
// stop early near the end of s. There must be room for len(s)+vectorSize bytes at dst.
//
//go:noescape
func copyPlain(dst mem.Ptr, s string, stops *stopSet) int
