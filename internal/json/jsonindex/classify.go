package jsonindex

import "encoding/binary"

// classifyPortably copies a text, whose size is a multiple of block, and sets the bits of its two
// bitmaps. It is the twin of the vector kernel, for which doing both at once saves about 4%.
func classifyPortably(to, bytes, stops, marks []byte) (isASCII bool) {
	copy(to, bytes)
	var all uint64
	const low, high = 0x7f * ones, 0x80 * ones
	// differs has the high bit of each byte of w, which has none, that is not c.
	differs := func(w uint64, c uint64) uint64 { return (w ^ c*ones) + low }
	gather := func(w uint64) byte { return byte((w & high >> 7) * 0x0102040810204080 >> 56) }
	for i := range len(bytes) / 8 {
		w := binary.LittleEndian.Uint64(bytes[8*i:])
		all |= w
		ascii := w & low
		printable := ascii + (0x80-' ')*ones | w
		stops[i] = ^gather(differs(ascii, '"')&differs(ascii, '\\')&printable | w)
		mark := differs(ascii, ' ')
		if printable&high != high {
			mark &= differs(ascii, '\n') & differs(ascii, '\t') & differs(ascii, '\r')
		}
		marks[i] = gather(mark | w)
	}
	return all&high == 0
}
