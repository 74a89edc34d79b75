//go:build !amd64 || purego

package jsonevents

import "github.com/gocodable/gocodable/internal/mem"

const hasVectors = false

func copyPlain(mem.Ptr, string, *stopSet) int { panic("unreachable") }
