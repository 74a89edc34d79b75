package plistcodec

// A binary property list is a header, objects, a table of their offsets, and a
// trailer. A container refers to its children by their places in the table.
const (
	magic  = "bplist"
	header = magic + "00"
)

// A trailer ends the file, in big-endian order.
type trailer struct {
	_          [6]byte
	OffsetSize uint8 // of an entry in the table
	RefSize    uint8
	Objects    uint64
	Top        uint64
	Table      uint64 // its offset
}

const trailerSize = 32

// An object starts with a marker: its type in the high half, and in the low
// half a size.
const (
	markNull    = 0x00
	markFalse   = 0x08
	markTrue    = 0x09
	markInteger = 0x10 // of 2^size bytes
	markReal    = 0x20 // of 2^size bytes
	markFloat32 = markReal | 2
	markFloat64 = markReal | 3
	markDate    = 0x33
	markData    = 0x40
	markASCII   = 0x50
	markUTF16   = 0x60
	markUID     = 0x80 // of size+1 bytes
	markArray   = 0xa0
	markSet     = 0xc0
	markDict    = 0xd0

	// longSize says that the size follows, as an integer.
	longSize = 0x0f
)

const (
	// epoch is 2001, from which dates count, in Unix seconds.
	epoch = 978307200
	// uidKey is the only key of a dictionary that stands for a UID.
	uidKey = "CF$UID"
)
