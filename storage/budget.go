package storage

import (
	"fmt"
	"math"
)

// A Budget is the memory that one call may still take, under Settings.MaxMemory. The parser, the
// Builder and the engine all spend from it, where they take memory in bulk or in amounts
// that the input can multiply. The zero Budget has nothing to spend.
type Budget struct {
	left, limit int64
	// isFixed means that the caller has set the limit, so more input does not raise it.
	isFixed bool
}

// The default limit is a floor, and a multiple of the input.
const (
	memoryFloor   = 64 << 20
	memoryPerByte = 100
)

// Budget returns the Budget of a call whose input has the given size in bytes.
func (s *Settings) Budget(size int) Budget {
	if s.MaxMemory > 0 {
		return Budget{left: int64(s.MaxMemory), limit: int64(s.MaxMemory), isFixed: true}
	}
	limit := memoryFloor + memoryPerByte*int64(size)
	return Budget{left: limit, limit: limit}
}

var unlimited = Budget{left: math.MaxInt64 / 2, limit: math.MaxInt64 / 2, isFixed: true}

// AddInput raises a default limit, for a call that has found size more bytes of input.
func (b *Budget) AddInput(size int) {
	if !b.isFixed {
		b.left += memoryPerByte * int64(size)
		b.limit += memoryPerByte * int64(size)
	}
}

// Spend counts memory that is about to be taken, and reports whether it is within the limit.
// A negative amount gives memory back.
func (b *Budget) Spend(bytes int64) bool {
	b.left -= bytes
	return b.left >= 0
}

// Left returns how many bytes can still be spent. It is negative once too many have been.
func (b *Budget) Left() int64 { return b.left }

// Nodes returns how many more keys and values of a Document there is room for.
func (b *Budget) Nodes() int { return int(min(b.left/(2*nodeSize), math.MaxInt32/2)) }

// Exceeded returns the Detail of the ErrLimit for a call that has spent too much.
func (b *Budget) Exceeded() string {
	return fmt.Sprintf("decoding would take more than the limit of %d bytes of memory", b.limit)
}

// Budget returns what b spends from. It has no limit if [Builder.Reset] was given no size.
func (b *Builder) Budget() *Budget {
	if b.sharedBudget != nil {
		return b.sharedBudget
	}
	return &b.ownBudget
}

// SpendFrom makes b spend from the Budget of a call that it is a part of, until it is reset.
func (b *Builder) SpendFrom(budget *Budget) { b.sharedBudget = budget }

// Spend counts working memory that a parser is about to take for the input at offset. Past
// the limit it returns the [Builder.Fault], which sticks. The Document is counted already.
func (b *Builder) Spend(offset int, bytes int64) error {
	if !b.Budget().Spend(bytes) && b.err == nil {
		return b.fail(b.TooLarge(offset))
	}
	return b.err
}

// InputSize estimates the size of the input that d was made from, for a source that has none.
// Only the engine uses it.
func (d *Document) InputSize() int { return 2*len(d.nodes) + len(d.text) }
