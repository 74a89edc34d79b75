package index

import (
	"math"
	"math/bits"

	"github.com/gocodable/gocodable/storage"
)

// Digits are read once, eight at a time, and kept in the node as an integer.
// Only a number that does not fit there is read again from its text.

var powersOfTen = [16]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

const ones = 0x0101010101010101

// leadingDigits returns how many of a word's first bytes are digits, and their value.
func leadingDigits(w uint64) (count int, value uint64) {
	w ^= '0' * ones
	count = bits.TrailingZeros64((w+(0x80-10)*ones|w)&(0x80*ones)) >> 3
	w <<= 64 - 8*uint(count)
	// Neighbours are joined into pairs, then fours, then all eight.
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return count, w * (10000<<32 + 1) >> 32
}

// number reads the number at start. It returns the offset after it, or -1.
func (t text) number(start int) (storage.Node, int) {
	i, negative := start, t.byteAt(start) == '-'
	if negative {
		i++
	}
	first := i
	count, digits := leadingDigits(t.wordAt(i))
	for i += count; count == 8; i += count {
		var more uint64
		count, more = leadingDigits(t.wordAt(i))
		digits = digits*powersOfTen[count&15] + more
	}
	width := i - first
	if width == 0 || width > 1 && t.byteAt(first) == '0' {
		return storage.Node{}, -1
	}
	const widest = 19 // of what a uint64 always holds
	c := t.byteAt(i)
	if c != '.' && c|0x20 != 'e' {
		switch {
		case width > widest || digits > math.MaxInt64 || negative && digits == 0:
			return storage.NumberNode(start, i-start), i
		case negative:
			return storage.IntNode(start, -int64(digits)), i
		}
		return storage.IntNode(start, int64(digits)), i
	}
	if c == '.' {
		i++
		point := i
		for count = 8; count == 8; i += count {
			var more uint64
			count, more = leadingDigits(t.wordAt(i))
			digits = digits*powersOfTen[count&15] + more
		}
		scale := i - point
		if scale == 0 {
			return storage.Node{}, -1
		}
		if t.byteAt(i)|0x20 != 'e' {
			if width+scale > widest {
				width -= t.leadingZeros(first)
			}
			if width+scale <= widest && scale <= storage.MaxScale {
				return storage.DecimalNode(start, negative, digits, scale), i
			}
			return storage.NumberNode(start, i-start), i
		}
	}
	if i++; t.byteAt(i) == '+' || t.byteAt(i) == '-' {
		i++
	}
	exponent := i
	for t.byteAt(i)-'0' < 10 {
		i++
	}
	if i == exponent {
		return storage.Node{}, -1
	}
	return storage.NumberNode(start, i-start), i
}

// leadingZeros counts the zeros in front of a fraction's first other digit.
func (t text) leadingZeros(first int) (count int) {
	if t.byteAt(first) == '0' {
		for count = 1; t.byteAt(first+1+count) == '0'; {
			count++
		}
	}
	return count
}
