//go:build !purego

package utf8check

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"golang.org/x/sys/cpu"
)

const block = 32

// The kernel follows Keiser and Lemire, "Validating UTF-8 in less than one
// instruction per byte". Each way in which two adjacent bytes can be wrong is a
// set of values for three of their nibbles, and has one bit in the tables.
var wrongPairs = [8]struct{ firstHigh, firstLow, secondHigh string }{
	{"CDEF", anyNibble, "01234567CDEF"}, // a lead without a continuation
	{"01234567", anyNibble, "89AB"},     // a continuation without a lead
	{"C", "01", "89AB"},                 // overlong, of two bytes
	{"E", "0", "89"},                    // overlong, of three bytes
	{"E", "D", "AB"},                    // a surrogate
	{"F", "056789ABCDEF", "8"},          // overlong, of four bytes, or too large
	{"F", "456789ABCDEF", "9AB"},        // too large
	{"89AB", anyNibble, "89AB"},         // two continuations: the top bit, right only after a long lead
}

const anyNibble = "0123456789ABCDEF"

var tables = func() (t [3][16]byte) {
	for bit, pair := range wrongPairs {
		for i, nibbles := range []string{pair.firstHigh, pair.firstLow, pair.secondHigh} {
			for _, nibble := range nibbles {
				t[i][strings.IndexRune(anyNibble, nibble)] |= 1 << bit
			}
		}
	}
	return t
}()

// validBlocks checks size bytes, a multiple of block, except for a last
// character that is unfinished.
//
//go:noescape
func validBlocks(text *byte, size int, tables *[3][16]byte) bool

// Valid reports whether text is valid UTF-8. The kernel also takes short text that
// is not ASCII, since the binary formats check each string by itself.
func Valid(text []byte) bool {
	if len(text) < 8*block && isASCII(text) {
		return true
	}
	if len(text) < block || !cpu.X86.HasAVX2 {
		return utf8.Valid(text)
	}
	size := len(text) / block * block
	last := size - 1
	for last > size-utf8.UTFMax && !utf8.RuneStart(text[last]) {
		last--
	}
	return validBlocks(&text[0], size, &tables) && utf8.Valid(text[last:])
}

// isASCII is a shortcut for text too short to pay for the kernel's start. It
// fails for less than a block.
func isASCII(text []byte) bool {
	if len(text) < block {
		return false
	}
	joined := func(b *[block]byte) uint64 {
		le := binary.LittleEndian
		return le.Uint64(b[:]) | le.Uint64(b[8:]) | le.Uint64(b[16:]) | le.Uint64(b[24:])
	}
	all := joined((*[block]byte)(text[len(text)-block:]))
	for ; len(text) > block; text = text[block:] {
		all |= joined((*[block]byte)(text))
	}
	return all&0x8080808080808080 == 0
}
