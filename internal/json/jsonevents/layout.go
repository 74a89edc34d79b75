package jsonevents

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// This file writes what stands between values: keys, closing brackets and line breaks.
// Like those for numbers and strings, its functions take the buffer and return it, so
// that the encoder's loop can keep it in registers.

// roomSize is enough for any prepared key or number. Indexes into such a room are taken
// modulo 128, which changes none of them and spares them their bounds checks.
const roomSize = 160

// reserve makes sure that buf has roomSize bytes of spare capacity.
func reserve(buf []byte) []byte {
	if cap(buf)-len(buf) < roomSize {
		return grow(buf)
	}
	return buf
}

// grow is not inlined, so that reserve can be.
//
//go:noinline
func grow(buf []byte) []byte { return slices.Grow(buf, roomSize) }

// roomAfter returns the spare capacity of a buffer that has come from reserve.
func roomAfter(buf []byte) *[roomSize]byte { return mem.At[[roomSize]byte](mem.End(buf)) }

// HasRoomFor reports whether [AppendShortKey] can take the key.
func HasRoomFor(buf []byte, key *storage.PreparedKey) bool {
	return cap(buf)-len(buf) >= roomSize && key.Size <= 2*blockSize
}

// blockSize is the most that the compiler copies without a call of memmove.
const blockSize = 16

// AppendShortKey is [Writer.AppendKey] for compact output, small enough to be inlined. It
// copies two blocks whatever the key's size, and the excess is overwritten later.
func AppendShortKey(buf []byte, key *storage.PreparedKey) []byte {
	type block = [blockSize]byte
	to, from := mem.At[[2]block](mem.End(buf)), (*[2]block)(mem.Ptr(&key.Text))
	to[0] = from[0]
	to[1] = from[1]
	return buf[:len(buf)+int(key.Size)]
}

// AppendKey appends what comes before a value that lies inside depth arrays and objects:
// its line break, if the Writer indents, and its key, which may be empty. It leaves room for a Literal.
func (w *Writer) AppendKey(buf []byte, key *storage.PreparedKey, depth int) []byte {
	// After white space, a key or a line break has been written already.
	if w.Indents() && depth > 0 && buf[len(buf)-1] > ' ' {
		buf = w.appendLineBreak(buf, depth)
	}
	if HasRoomFor(buf, key) {
		buf = AppendShortKey(buf, key)
	} else {
		buf = append(buf, key.Text[:key.Size]...)
	}
	if w.Indents() && key.Size > 0 {
		buf = append(buf, ' ')
	}
	return reserve(buf)
}

// A Literal is a short text, in the bytes of an integer. The last byte has its size.
type Literal uint64

// Bracket returns the Literal for an opening bracket.
func Bracket(c byte) Literal { return Literal(c) | 1<<56 }

// Like every value, these are followed by a comma.
const (
	EmptyArray Literal = '[' | ']'<<8 | ','<<16 | 3<<56
	Null       Literal = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24 | ','<<32 | 5<<56
	trueText   Literal = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24 | ','<<32 | 5<<56
	falseText  Literal = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32 | ','<<40 | 6<<56
)

// Bool returns the Literal for v.
func Bool(v bool) Literal {
	if v {
		return trueText
	}
	return falseText
}

// Append appends l in the room that is left after a key.
func (l Literal) Append(buf []byte) []byte {
	binary.LittleEndian.PutUint64(buf[len(buf):len(buf)+8], uint64(l))
	return buf[:len(buf)+int(l>>56)]
}

// AppendEnd closes an array or object.
func AppendEnd(buf []byte, bracket byte) []byte {
	if last := len(buf) - 1; buf[last] == ',' {
		buf = buf[:last]
	}
	return append(buf, bracket, ',')
}

// IndentEnd moves the bracket that AppendEnd has written to a line of its own, unless it
// ends an empty array or object. That lies inside depth others.
func (w *Writer) IndentEnd(buf []byte, depth int) []byte {
	at := len(buf) - len("},")
	if bracket := buf[at]; buf[at-1] != '[' && buf[at-1] != '{' {
		return append(w.appendLineBreak(buf[:at], depth), bracket, ',')
	}
	return buf
}

// Indents reports whether values stand on lines of their own.
func (w *Writer) Indents() bool { return w.indent != "" }

func (w *Writer) appendLineBreak(buf []byte, depth int) []byte {
	size := 1 + depth*len(w.indent)
	if size > len(w.lineBreak) {
		w.lineBreak = "\n" + strings.Repeat(w.indent, 2*depth)
	}
	return append(buf, w.lineBreak[:size]...)
}
