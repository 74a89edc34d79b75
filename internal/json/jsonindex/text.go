package jsonindex

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A text is a copy of the source, followed by zeros and then by two bitmaps
// with a bit for each of its bytes.
//
// This file reads it without bounds checks. That is sound because a zero byte
// is no part of any token, and has its bit set in both bitmaps: so no offset
// gets more than a word past the end of the source, and a block of zeros
// follows there.
type text struct {
	bytes unsafe.Pointer
	stops unsafe.Pointer // quotes, backslashes and control characters
	marks unsafe.Pointer // all but white space
}

// block is the number of bytes that one word of a bitmap covers.
const block = 64

func paddedSize(source int) int { return (source + 16 + block - 1) &^ (block - 1) }

// BufferSize returns the memory that a text needs. It leaves a word after the last bitmap, which
// is read a word at a time.
func BufferSize(source int) int { return paddedSize(source) + paddedSize(source)>>3*2 + 8 }

func (t *text) fill(buffer, source []byte) (isASCII bool) {
	size, whole := paddedSize(len(source)), len(source)&^(block-1)
	if len(source) < 8*block { // a second call of the kernel would cost more than it saves
		whole = 0
	}
	end := buffer[whole:size]
	clear(end)
	copy(end, source[whole:])
	bitmap := size >> 3
	stops, marks := buffer[size:size+bitmap], buffer[size+bitmap:size+2*bitmap]
	isASCII = whole == 0 || classify(buffer, source[:whole], stops, marks)
	isASCII = classify(end, end, stops[whole>>3:], marks[whole>>3:]) && isASCII
	*t = text{unsafe.Pointer(&buffer[0]), unsafe.Pointer(&stops[0]), unsafe.Pointer(&marks[0])}
	return isASCII
}

func (t *text) ByteAt(i int) byte   { return *(*byte)(unsafe.Add(t.bytes, i)) }
func (t *text) WordAt(i int) uint64 { return word(t.bytes, i) }

func word(p unsafe.Pointer, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, i))[:])
}

// nextBit returns the first offset from i whose bit is set.
func nextBit(bitmap unsafe.Pointer, i int) int {
	w := word(bitmap, i>>3) >> (i & 7)
	for w == 0 {
		i = (i + 56) &^ 7
		w = word(bitmap, i>>3)
	}
	return i + bits.TrailingZeros64(w)
}

// NextStop returns the first byte from i that is not plain content of a string.
func (t *text) NextStop(i int) int { return nextBit(t.stops, i) }

// NextMark returns the first byte from i that is not white space.
func (t *text) NextMark(i int) int { return nextBit(t.marks, i) }

// SkipSpace is [text.NextMark] where there is mostly no space.
func (t *text) SkipSpace(i int) int {
	if t.ByteAt(i) <= ' ' {
		return t.NextMark(i)
	}
	return i
}
