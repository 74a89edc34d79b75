package jsonevents

import (
	"encoding/binary"
	"math/bits"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/mem"
)

// Keys, integers and short plain strings are most of all output. They are
// written here a word at a time, as a call for each would cost more than the work.

const ones = 0x0101010101010101

// roomSize is enough for any one member that this file writes.
const roomSize = 256

// room returns the unused part of the buffer.
func (w *Writer) room() *[roomSize]byte {
	n := len(w.buf)
	if n+roomSize > cap(w.buf) {
		w.buf = append(w.buf, make([]byte, roomSize)...)[:n]
	}
	return (*[roomSize]byte)(w.buf[n : n+roomSize])
}

func (w *Writer) advance(size uint) { w.buf = w.buf[:uint(len(w.buf))+size] }

// A Key is the key of a field, quoted once. The zero Key is no key at all.
type Key struct {
	text [4][16]byte
	size uint8
}

// NewKey prepares name. It fails if that is long, or not UTF-8.
func NewKey(name string) (k Key, ok bool) {
	text, err := jsontext.AppendQuote(nil, name)
	for i, c := range append(text, ':') {
		k.text[i/16%4][i%16], k.size = c, uint8(i+1)
	}
	return k, err == nil && len(text) < 64
}

var noKey Key

func (k *Key) put(room *[roomSize]byte) (size uint) {
	*(*[16]byte)(room[:]) = k.text[0]
	if k.size > 16 {
		*(*[16]byte)(room[16:]), *(*[16]byte)(room[32:]), *(*[16]byte)(room[48:]) = k.text[1], k.text[2], k.text[3]
	}
	return uint(k.size) % 128
}

// A Word is a short literal with its comma, or nothing.
type Word struct {
	text uint64
	size uint
}

// The Words.
var (
	Nothing = Word{}
	Null    = newWord("null,")
	True    = newWord("true,")
	False   = newWord("false,")
)

func newWord(text string) Word {
	return Word{binary.LittleEndian.Uint64([]byte(text + "   ")), uint(len(text))}
}

// WordMember writes k and word.
func (w *Writer) WordMember(k *Key, word Word) {
	room := w.room()
	size := k.put(room)
	binary.LittleEndian.PutUint64(room[size:], word.text)
	w.advance(size + word.size)
}

// needsCare has the high bit of some byte set, if any byte of word is a quote,
// a backslash, a control character or not ASCII.
func needsCare(word uint64) uint64 {
	return word | (word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)
}

// StringMember writes k and s if s is short and needs no escapes, and otherwise
// nothing.
func (w *Writer) StringMember(k *Key, s string) (ok bool) {
	const longest = 96 // beyond which jsontext's vectors are quicker
	text, size := mem.Bytes(s), uint(len(s))
	if size > longest {
		return false
	}
	whole := w.room()
	start := k.put(whole)
	room := (*[longest + 3]byte)(whole[start:])
	var care uint64
	switch {
	case size >= 8:
		for i := uint(0); i+8 < size; i += 8 {
			word := binary.LittleEndian.Uint64(text[i : i+8])
			binary.LittleEndian.PutUint64(room[i+1:i+9], word)
			care |= needsCare(word)
		}
		word := binary.LittleEndian.Uint64(text[size-8 : size])
		binary.LittleEndian.PutUint64(room[size-7:size+1], word)
		care |= needsCare(word)
	case size >= 4:
		first, last := binary.LittleEndian.Uint32(text), binary.LittleEndian.Uint32(text[size-4:size])
		binary.LittleEndian.PutUint32(room[1:], first)
		binary.LittleEndian.PutUint32(room[size-3:size+1], last)
		care = needsCare(uint64(first) | uint64(last)<<32)
	case size > 0:
		room[1], room[1+size/2], room[size] = text[0], text[size/2], text[size-1]
		care = needsCare(uint64(text[0])|uint64(text[size/2])<<8|uint64(text[size-1])<<16) & 0xffffff
	}
	if care&(0x80*ones) != 0 {
		return false
	}
	room[0], room[size+1], room[size+2] = '"', '"', ','
	w.advance(start + size + 3)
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

// IntMember writes k and number.
func (w *Writer) IntMember(k *Key, number int64) {
	room := w.room()
	size, v := k.put(room), uint64(number)
	if number < 0 {
		room[size] = '-'
		size, v = size+1, -v
	}
	head := v
	if v >= 1e16 {
		head = v / 1e16
	} else if v >= 1e8 {
		head = v / 1e8
	}
	digits := eightDigits(uint32(head))
	zeros := uint(bits.TrailingZeros64(digits&(0x0f*ones)|1<<56)) & 56
	binary.LittleEndian.PutUint64(room[size%128:], digits>>zeros)
	size += 8 - zeros/8
	if v >= 1e8 {
		if v >= 1e16 {
			binary.LittleEndian.PutUint64(room[size%128:], eightDigits(uint32(v/1e8%1e8)))
			size += 8
		}
		binary.LittleEndian.PutUint64(room[size%128:], eightDigits(uint32(v%1e8)))
		size += 8
	}
	room[size%128] = ','
	w.advance(size + 1)
}
