package jsonevents

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/mem"
)

// Keys, integers and short plain strings are most of all output. They are
// written here a word at a time, as a call for each would cost more than the work.

const ones = 0x0101010101010101

// roomSize is enough for any one value that this file writes.
const roomSize = 128

// room returns the unused part of the buffer.
func (w *Writer) room() *[roomSize]byte {
	if cap(w.buf)-len(w.buf) < roomSize {
		w.grow()
	}
	return (*[roomSize]byte)(w.buf[len(w.buf) : len(w.buf)+roomSize])
}

func (w *Writer) grow() { w.buf = slices.Grow(w.buf, max(roomSize, len(w.buf))) }

func (w *Writer) advance(size int) { w.buf = w.buf[:len(w.buf)+size] }

// A Key is the key of a field, quoted once.
type Key struct {
	head [32]byte
	text []byte
}

// NewKey prepares name. It fails if that is not UTF-8.
func NewKey(name string) (k Key, ok bool) {
	text, err := jsontext.AppendQuote(nil, name)
	k.text = append(text, ':')
	copy(k.head[:], k.text)
	return k, err == nil
}

// PreparedKey writes k.
func (w *Writer) PreparedKey(k *Key) { w.buf = append(w.buf, k.text...) }

// TryKey is PreparedKey for a short key that there is room for.
func (w *Writer) TryKey(k *Key) (ok bool) {
	n := len(w.buf)
	if ok = len(k.text) <= 32 && n+32 <= cap(w.buf); ok {
		room := (*[32]byte)(w.buf[n : n+32])
		*(*[16]byte)(room[:]), *(*[16]byte)(room[16:]) = [16]byte(k.head[:]), [16]byte(k.head[16:])
		w.buf = w.buf[:n+len(k.text)]
	}
	return ok
}

// needsCare has the high bit of some byte set, if any byte of word is a quote,
// a backslash, a control character or not ASCII.
func needsCare(word uint64) uint64 {
	return word | (word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)
}

// TryString writes s and the byte after it, if s is short and needs no escapes.
func (w *Writer) TryString(s string, after byte) bool {
	const longest = 96 // beyond which jsontext's vectors are quicker
	text, size := mem.Bytes(s), len(s)
	if size > longest {
		return false
	}
	room := w.room()
	var care uint64
	switch {
	case size >= 8:
		for i := 0; i < size-8; i += 8 {
			word := binary.LittleEndian.Uint64(text[i:])
			binary.LittleEndian.PutUint64(room[1+i:], word)
			care |= needsCare(word)
		}
		word := binary.LittleEndian.Uint64(text[size-8:])
		binary.LittleEndian.PutUint64(room[1+size-8:], word)
		care |= needsCare(word)
	case size >= 4:
		first, last := binary.LittleEndian.Uint32(text), binary.LittleEndian.Uint32(text[size-4:])
		binary.LittleEndian.PutUint32(room[1:], first)
		binary.LittleEndian.PutUint32(room[1+size-4:], last)
		care = needsCare(uint64(first) | uint64(last)<<32)
	case size > 0:
		room[1], room[1+size/2], room[size] = text[0], text[size/2], text[size-1]
		care = needsCare(uint64(text[0])|uint64(text[size/2])<<8|uint64(text[size-1])<<16) & 0xffffff
	}
	if care&(0x80*ones) != 0 {
		return false
	}
	room[0], room[size+1], room[size+2] = '"', '"', after
	w.advance(size + 3)
	return true
}

// fourDigits has the text of each number below 10,000, in the bytes of a word.
var fourDigits = func() (table [10000]uint32) {
	for i := range uint32(len(table)) {
		table[i] = i/1000 | i/100%10<<8 | i/10%10<<16 | i%10<<24 | 0x30303030
	}
	return table
}()

func eightDigits(v uint32) uint64 {
	return uint64(fourDigits[v/1e4%1e4]) | uint64(fourDigits[v%1e4])<<32
}

// integer writes a number and its comma.
func (w *Writer) integer(negative bool, v uint64) {
	room, size := w.room(), uint(0)
	if room[0] = '-'; negative {
		size = 1
	}
	head := v
	if v >= 1e16 {
		head = v / 1e16
	} else if v >= 1e8 {
		head = v / 1e8
	}
	digits := eightDigits(uint32(head))
	zeros := uint(bits.TrailingZeros64(digits&(0x0f*ones)|1<<56)) & 56
	binary.LittleEndian.PutUint64(room[size%32:], digits>>zeros)
	size += 8 - zeros/8
	if v >= 1e8 {
		if v >= 1e16 {
			binary.LittleEndian.PutUint64(room[size%32:], eightDigits(uint32(v/1e8%1e8)))
			size += 8
		}
		binary.LittleEndian.PutUint64(room[size%32:], eightDigits(uint32(v%1e8)))
		size += 8
	}
	room[size%32] = ','
	w.advance(int(size) + 1)
}
