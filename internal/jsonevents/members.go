package jsonevents

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// Keys, integers and short plain strings are most of all output. They are
// written here a word at a time, as a call for each would cost more than the work.

const ones = 0x0101010101010101

// roomSize is enough for any one member that this file writes.
const roomSize = 256

// reserve makes sure that there is room for one member.
func (w *Writer) reserve() {
	if len(w.buf)+roomSize > cap(w.buf) {
		w.grow()
	}
}

// room returns the part of the buffer that has been reserved.
func (w *Writer) room() *[roomSize]byte {
	return (*[roomSize]byte)(w.buf[len(w.buf) : len(w.buf)+roomSize])
}

// grow is not inlined, which keeps its callers' arguments in their registers.
//
//go:noinline
func (w *Writer) grow() { w.buf = slices.Grow(w.buf, roomSize) }

func (w *Writer) advance(size uint) { w.buf = w.buf[:uint(len(w.buf))+size] }

// noKey lets the methods for members write a value alone.
var noKey storage.PreparedKey

// PrepareKey implements storage.MemberWriter.
func (w *Writer) PrepareKey(name string, _ bool) []byte {
	text, _ := jsontext.AppendQuote(nil, name)
	return append(text, ':')
}

// putKey copies in blocks of a fixed size, which takes no call. The excess is overwritten.
func putKey(room *[roomSize]byte, k *storage.PreparedKey) (size uint) {
	type block = [16]byte
	*(*block)(room[:]) = block(k.Text[:])
	if k.Size > 16 {
		*(*block)(room[16:]) = block(k.Text[16:])
		*(*block)(room[32:]) = block(k.Text[32:])
		*(*block)(room[48:]) = block(k.Text[48:])
	}
	return uint(k.Size) % 128
}

// A literal is a short text, in the bytes of an integer.
type literal struct {
	text uint64
	size uint
}

var nullLiteral, trueLiteral, falseLiteral = newLiteral("null,"), newLiteral("true,"), newLiteral("false,")

func newLiteral(text string) literal {
	return literal{binary.LittleEndian.Uint64([]byte(text + "   ")), uint(len(text))}
}

// PreparedKey implements storage.MemberWriter.
func (w *Writer) PreparedKey(k *storage.PreparedKey) {
	w.reserve()
	w.advance(putKey(w.room(), k))
}

// ArrayMember implements storage.MemberWriter.
func (w *Writer) ArrayMember(k *storage.PreparedKey) {
	w.reserve()
	w.advance(literal{'[', 1}.put(w.room(), k))
}

// ObjectMember implements storage.MemberWriter.
func (w *Writer) ObjectMember(k *storage.PreparedKey) {
	w.reserve()
	w.advance(literal{'{', 1}.put(w.room(), k))
}

// NullMember implements storage.MemberWriter.
func (w *Writer) NullMember(k *storage.PreparedKey) {
	w.reserve()
	w.advance(nullLiteral.put(w.room(), k))
}

// BoolMember implements storage.MemberWriter.
func (w *Writer) BoolMember(k *storage.PreparedKey, v bool) {
	word := falseLiteral
	if v {
		word = trueLiteral
	}
	w.reserve()
	w.advance(word.put(w.room(), k))
}

func (l literal) put(room *[roomSize]byte, k *storage.PreparedKey) (size uint) {
	size = putKey(room, k)
	binary.LittleEndian.PutUint64(room[size:], l.text)
	return size + l.size
}

// needsCare has the high bit of some byte set, if any byte of word is a quote,
// a backslash, a control character or not ASCII.
func needsCare(word uint64) uint64 {
	return word | (word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)
}

// StringMember implements storage.MemberWriter. It copies a short string while it looks
// for bytes that need escapes, and starts again in the rare case that there are any.
func (w *Writer) StringMember(k *storage.PreparedKey, s string) error {
	const longest = 96 // beyond which jsontext's vectors are quicker
	text, size := mem.Bytes(s), uint(len(s))
	if size > longest {
		return w.escapedMember(k, s)
	}
	w.reserve()
	whole := w.room()
	start := putKey(whole, k)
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
		return w.escapedMember(k, s)
	}
	room[0], room[size+1], room[size+2] = '"', '"', ','
	w.advance(start + size + 3)
	return nil
}

func (w *Writer) escapedMember(k *storage.PreparedKey, s string) error {
	w.PreparedKey(k)
	buf, err := jsontext.AppendQuote(w.buf, s)
	if err != nil {
		return storage.ErrInvalidUTF8
	}
	w.buf = append(buf, ',')
	return nil
}

// fourDigits has the text of each number below 10,000, in the bytes of a word.
var fourDigits = func() (table [10000]uint32) {
	for i := range uint32(len(table)) {
		table[i] = i/1000 | i/100%10<<8 | i/10%10<<16 | i%10<<24 | 0x30303030
	}
	return table
}()

// eightDigits returns the text of a number below 100,000,000, with leading zeros.
func eightDigits(v uint32) uint64 {
	return uint64(fourDigits[v/1e4]) | uint64(fourDigits[v%1e4])<<32
}

// putDigits writes eight digits at an offset without their leading zeros, and returns the end.
func putDigits(room *[roomSize]byte, at uint, digits uint64) (end uint) {
	zeros := uint(bits.TrailingZeros64(digits&(0x0f*ones)|1<<56)) & 56
	binary.LittleEndian.PutUint64(room[at%128:], digits>>zeros)
	return at + 8 - zeros/8
}

// IntMember implements storage.MemberWriter.
func (w *Writer) IntMember(k *storage.PreparedKey, number int64) {
	w.reserve()
	room := w.room()
	size, v := putKey(room, k), uint64(number)
	if number < 0 {
		room[size] = '-'
		size, v = size+1, -v
	}
	switch {
	case v < 1e4:
		size = putDigits(room, size, uint64(fourDigits[v])<<32)
	case v < 1e8:
		size = putDigits(room, size, eightDigits(uint32(v)))
	default:
		switch head := v / 1e8; {
		case head < 1e4:
			size = putDigits(room, size, uint64(fourDigits[head])<<32)
		case head < 1e8:
			size = putDigits(room, size, eightDigits(uint32(head)))
		default:
			size = putDigits(room, size, eightDigits(uint32(head/1e8)))
			binary.LittleEndian.PutUint64(room[size%128:], eightDigits(uint32(head%1e8)))
			size += 8
		}
		binary.LittleEndian.PutUint64(room[size%128:], eightDigits(uint32(v%1e8)))
		size += 8
	}
	room[size%128] = ','
	w.advance(size + 1)
}

// FloatMember implements storage.MemberWriter.
//
// Prices, rates and coordinates have few decimal places. If a whole number of millionths
// gives v back, and has at most 14 digits, no other text that short does. Writing
// its digits takes a third of the instructions of the search for the shortest text.
func (w *Writer) FloatMember(k *storage.PreparedKey, v float64) error {
	const million, limit = 1e6, 1e8
	magnitude := math.Abs(v)
	millionths := int64(magnitude*million + 0.5)
	if !(magnitude < limit) || float64(millionths)/million != magnitude {
		w.PreparedKey(k)
		return w.anyFloat(v, 64)
	}
	w.reserve()
	room := w.room()
	size := putKey(room, k)
	if math.Signbit(v) {
		room[size] = '-'
		size++
	}
	size = putDigits(room, size, eightDigits(uint32(uint64(millionths)/million)))
	if fraction := uint32(uint64(millionths) % million); fraction != 0 {
		digits := eightDigits(fraction) >> 16
		room[size%128] = '.'
		binary.LittleEndian.PutUint64(room[size%128+1:], digits)
		size += 1 + uint(bits.Len64(digits&(0x0f*ones))+7)/8 // without the zeros at the end
	}
	room[size%128] = ','
	w.advance(size + 1)
	return nil
}
