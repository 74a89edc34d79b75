//go:build !amd64 || purego

package jsonevents

import "github.com/gocodable/gocodable/internal/lib/mem"

const hasVectors = false

func copyPlain(mem.Ptr, string, *stopSet) int { panic("unreachable") }
