package jsonevents

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/goccy/go-json/jsontext"
)

// ones has a 1 in each byte.
const ones = 0x0101010101010101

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

// AppendInt appends a number and a comma. It writes up to eight digits at a time.
func AppendInt(buf []byte, number int64) []byte {
	buf = reserve(buf)
	room, size, v := roomAfter(buf), uint(0), uint64(number)
	if number < 0 {
		room[0], size, v = '-', 1, -v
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
	return buf[:uint(len(buf))+size+1]
}

// AppendFloat appends a finite number and a comma.
//
// Prices, rates and coordinates have few decimal places. If a whole number of millionths
// gives v back, and has at most 14 digits, no other text that short does. Writing
// its digits takes a third of the instructions of the search for the shortest text.
func AppendFloat(buf []byte, v float64) []byte {
	const million, limit = 1e6, 1e8
	magnitude := math.Abs(v)
	millionths := int64(magnitude*million + 0.5)
	if magnitude >= limit || float64(millionths)/million != magnitude {
		return append(jsontext.AppendFloat(buf, v, 64), ',')
	}
	buf = reserve(buf)
	room, size := roomAfter(buf), uint(0)
	if math.Signbit(v) {
		room[0], size = '-', 1
	}
	size = putDigits(room, size, eightDigits(uint32(uint64(millionths)/million)))
	if fraction := uint32(uint64(millionths) % million); fraction != 0 {
		digits := eightDigits(fraction) >> 16
		room[size%128] = '.'
		binary.LittleEndian.PutUint64(room[size%128+1:], digits)
		size += 1 + uint(bits.Len64(digits&(0x0f*ones))+7)/8 // without the zeros at the end
	}
	room[size%128] = ','
	return buf[:uint(len(buf))+size+1]
}
