package jsonindex

import (
	"math"
	"math/bits"

	"github.com/gocodable/gocodable/storage"
)

// Digits are read once, eight at a time, and kept in the node as an integer.
// Only a number that does not fit there is read again from its text.

var powersOfTen = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

const ones = 0x0101010101010101

// digitsAt returns the eight bytes from i less '0', and a word with the high bit
// set in the first of them that is no digit.
func (t *text) digitsAt(i int) (w, others uint64) {
	w = t.WordAt(i) ^ '0'*ones
	return w, (w + (0x80-10)*ones | w) & (0x80 * ones)
}

// join returns the value of eight digits: neighbours are joined into pairs, then
// fours, then all eight.
func join(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32
}

// first returns how many of the bytes of w are digits, and those with zeros in front.
func first(w, others uint64) (count int, digits uint64) {
	size := bits.TrailingZeros64(others) &^ 7
	return size >> 3, w << 8 << ((56 - size) & 63)
}

// Number reads the number at start. It returns the offset after it, or -1.
func (t *text) Number(start int) (storage.Node, int) {
	i := start
	if t.ByteAt(i) == '-' {
		i++
	}
	whole := i
	var digits uint64
	if d := t.ByteAt(i) - '0'; d < 10 && t.ByteAt(i+1)-'0' >= 10 {
		digits, i = uint64(d), i+1
	} else if d-1 >= 9 {
		return storage.Node{}, -1 // no digit, or a zero in front of one
	} else {
		w, others := t.digitsAt(i)
		for ; others == 0; w, others = t.digitsAt(i) {
			digits, i = digits*1e8+join(w), i+8
		}
		count, last := first(w, others)
		digits, i = digits*powersOfTen[count&7]+join(last), i+count
	}
	const widest = 19 // of what a uint64 always holds
	if c := t.ByteAt(i); c != '.' {
		switch {
		case c|0x20 == 'e':
			return t.exponent(start, i, digits, 0, i-whole <= widest)
		case i-whole > widest || digits > math.MaxInt64:
		case whole == start:
			return storage.IntNode(start, int64(digits)), i
		case digits != 0:
			return storage.IntNode(start, -int64(digits)), i
		}
		return storage.NumberNode(start, i-start), i
	}
	i++
	fraction := i
	w, others := t.digitsAt(i)
	for ; others == 0; w, others = t.digitsAt(i) {
		digits, i = digits*1e8+join(w), i+8
	}
	count, last := first(w, others)
	digits, i = digits*powersOfTen[count&7]+join(last), i+count
	switch scale, width := i-fraction, i-whole-1; {
	case scale == 0:
		return storage.Node{}, -1
	case t.ByteAt(i)|0x20 == 'e':
		return t.exponent(start, i, digits, scale, width <= widest)
	case width <= widest || width-t.leadingZeros(whole) <= widest && scale <= storage.MaxScale:
		return storage.DecimalNode(start, whole != start, digits, scale), i
	}
	return storage.NumberNode(start, i-start), i
}

// exponent reads the rest of the number at start, from its e. So far it is digits
// over 10^scale, if they fit.
func (t *text) exponent(start, i int, digits uint64, scale int, fit bool) (storage.Node, int) {
	const longest = 4
	i++
	sign := t.ByteAt(i)
	if sign == '+' || sign == '-' {
		i++
	}
	from, exponent := i, 0
	for ; t.ByteAt(i)-'0' < 10; i++ {
		exponent = exponent*10 + int(t.ByteAt(i)-'0')
	}
	if sign == '-' {
		exponent = -exponent
	}
	switch {
	case i == from:
		return storage.Node{}, -1
	case fit && i-from <= longest:
		return storage.ScaledNode(start, t.ByteAt(start) == '-', digits, int16(exponent-scale)), i
	}
	return storage.NumberNode(start, i-start), i
}

// leadingZeros counts the zeros in front of a fraction's first other digit.
func (t *text) leadingZeros(whole int) (count int) {
	if t.ByteAt(whole) == '0' {
		for count = 1; t.ByteAt(whole+1+count) == '0'; {
			count++
		}
	}
	return count
}
