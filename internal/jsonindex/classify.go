package jsonindex

import "encoding/binary"

// classifyPortably sets the bits of the two bitmaps of a text, whose size is a
// multiple of block. It is the twin of the vector kernel.
func classifyPortably(bytes, stops, marks []byte) {
	const low, high = 0x7f * ones, 0x80 * ones
	// differs has the high bit of each byte of w, which has none, that is not c.
	differs := func(w uint64, c uint64) uint64 { return (w ^ c*ones) + low }
	gather := func(w uint64) byte { return byte((w & high >> 7) * 0x0102040810204080 >> 56) }
	for i := range stops {
		w := binary.LittleEndian.Uint64(bytes[8*i:])
		ascii := w & low
		printable := ascii + (0x80-' ')*ones | w
		stops[i] = ^gather(differs(ascii, '"')&differs(ascii, '\\')&printable | w)
		mark := differs(ascii, ' ')
		if printable&high != high {
			mark &= differs(ascii, '\n') & differs(ascii, '\t') & differs(ascii, '\r')
		}
		marks[i] = gather(mark | w)
	}
}
