package cborcodec

import (
	"encoding/binary"
	"math"

	"github.com/gocodable/gocodable/backends/internal/packed"
)

// A major is the type of a data item, as the top three bits of its first byte.
type major byte

const (
	majorUnsigned major = iota << 5
	majorNegative
	majorBytes
	majorText
	majorArray
	majorMap
	majorTag
	majorSimple
)

// The low five bits of an item's first byte.
const (
	infoFalse      = 20
	infoTrue       = 21
	infoNull       = 22
	infoUndefined  = 23
	info8Bits      = 24 // the argument follows; below this, it is the info itself
	info16Bits     = 25
	info32Bits     = 26
	info64Bits     = 27
	infoIndefinite = 31

	infoMask = 0x1f
)

const (
	breakCode = 0xff
	// The simple values from infoFalse to just below this are assigned or reserved.
	firstLongSimple = 32
)

// A head is the start of a data item.
type head struct {
	at    int
	arg   uint64 // a value, a length, a tag number or the bits of a float
	major major
	info  byte
}

func (h head) isFloat() bool { return h.major == majorSimple && h.info > info8Bits }

// head reads a well-formed head.
func (r *reader) head() (head, error) {
	at := r.Offset
	if at >= len(r.Data) {
		return head{}, r.Cut(at)
	}
	first := r.Data[at]
	r.Offset++
	h := head{at: at, arg: uint64(first & infoMask), major: major(first &^ infoMask), info: first & infoMask}
	switch {
	case h.info < info8Bits:
		return h, nil
	case h.info <= info64Bits:
		arg, err := r.Take(at, 1<<(h.info-info8Bits))
		h.arg = packed.BigEndian(arg)
		if err == nil && h.major == majorSimple && h.info == info8Bits && h.arg < firstLongSimple {
			err = r.Malformed(at, "a simple value below 32 takes one byte, not two")
		}
		return h, err
	case first == breakCode:
		return h, r.Malformed(at, "a break stands where a value belongs")
	case h.info == infoIndefinite && h.major >= majorBytes && h.major <= majorMap:
		return h, nil
	}
	return h, r.Malformed(at, "no value starts with this byte")
}

// more reports whether the item that h starts goes on after so many elements,
// pairs or chunks. It reads the break that ends one of indefinite length.
func (r *reader) more(h head, done uint64) bool {
	if h.info != infoIndefinite {
		return done < h.arg
	}
	if r.Offset < len(r.Data) && r.Data[r.Offset] == breakCode {
		r.Offset++
		return false
	}
	return true
}

// appendHead appends the shortest head that holds arg.
func appendHead(dst []byte, m major, arg uint64) []byte {
	switch first := byte(m); {
	case arg < info8Bits:
		return append(dst, first|byte(arg))
	case arg <= math.MaxUint8:
		return append(dst, first|info8Bits, byte(arg))
	case arg <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(dst, first|info16Bits), uint16(arg))
	case arg <= math.MaxUint32:
		return binary.BigEndian.AppendUint32(append(dst, first|info32Bits), uint32(arg))
	default:
		return binary.BigEndian.AppendUint64(append(dst, first|info64Bits), arg)
	}
}
