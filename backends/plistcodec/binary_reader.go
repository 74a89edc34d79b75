package plistcodec

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A binaryReader follows the references from the top object. The Builder's
// limit on depth ends its recursion.
type binaryReader struct {
	packed.Input // the header and the objects
	trailer
	table     []byte
	enclosing []bool // for each object, whether it is being read
}

func readBinary(data []byte, b *storage.Builder) error {
	r := binaryReader{Input: packed.Input{B: b, Data: data}}
	at := len(data) - trailerSize
	if at < len(header) {
		return r.Cut(len(data))
	}
	if !bytes.HasPrefix(data, []byte(header[:len(header)-1])) { // Apple takes any version 0x
		return r.Malformed(len(magic), "only version 00 of binary property lists is supported")
	}
	if _, err := binary.Decode(data[at:], binary.BigEndian, &r.trailer); err != nil || !r.fits(uint64(at)) {
		return b.CutOff(at, "the trailer does not fit the file, which may be cut off")
	}
	r.Data, r.table, r.enclosing = data[:r.Table], data[r.Table:at], make([]bool, r.Objects)
	if err := r.checkExpansion(); err != nil {
		return err
	}
	return r.value(r.Top, at)
}

// fits reports whether the table that t describes ends where t starts.
func (t *trailer) fits(at uint64) bool {
	return t.OffsetSize >= 1 && t.OffsetSize <= 8 && t.RefSize >= 1 && t.RefSize <= 8 &&
		t.Top < t.Objects && t.Objects < at && t.Table < at && t.Objects*uint64(t.OffsetSize) == at-t.Table
}

// seek reads the marker of an object, which the one at offset from refers to.
func (r *binaryReader) seek(ref uint64, from int) (at int, marker byte, err error) {
	if ref >= r.Objects {
		return 0, 0, r.Malformed(from, "a reference leads to no object")
	}
	offset := entry(r.table, int(ref), r.OffsetSize)
	if offset < uint64(len(header)) || offset >= uint64(len(r.Data)) {
		return 0, 0, r.Malformed(len(r.Data)+int(ref)*int(r.OffsetSize), "an offset lies outside the objects")
	}
	at = int(offset)
	r.B.At(at)
	r.Offset = at + 1
	return at, r.Data[at], nil
}

// entry returns integer i of a list of integers of one size.
func entry(list []byte, i int, size uint8) uint64 { return packed.BigEndian(list[i*int(size):][:size]) }

// content reads the bytes of data or a string, or the references of a container.
func (r *binaryReader) content(at int, marker byte) ([]byte, error) {
	size, unit := uint64(marker&longSize), uint64(1)
	switch marker &^ longSize {
	case markUTF16:
		unit = 2
	case markArray, markSet:
		unit = uint64(r.RefSize)
	case markDict:
		unit = 2 * uint64(r.RefSize)
	}
	if size == longSize {
		sizeMarker, err := r.Take(at, 1)
		if err != nil {
			return nil, err
		}
		if sizeMarker[0] < markInteger || sizeMarker[0] > markInteger|3 {
			return nil, r.Malformed(at, "a length must be an integer of up to 64 bits")
		}
		digits, err := r.Take(at, 1<<(sizeMarker[0]&longSize))
		if err != nil {
			return nil, err
		}
		size = packed.BigEndian(digits)
	}
	if size > uint64(len(r.Rest()))/unit {
		return nil, r.Malformed(at, "a length reaches past the end of the objects")
	}
	return r.Take(at, size*unit)
}

func (r *binaryReader) value(ref uint64, from int) error {
	at, marker, err := r.seek(ref, from)
	if err != nil {
		return err
	}
	switch kind := marker &^ longSize; {
	case marker == markNull:
		return r.B.Null()
	case marker == markFalse || marker == markTrue:
		return r.B.Bool(marker == markTrue)
	case kind == markInteger && marker <= markInteger|4:
		return r.integer(at, marker)
	case marker == markFloat32 || marker == markFloat64 || marker == markDate:
		return r.float(at, marker)
	case kind == markData:
		data, err := r.content(at, marker)
		if err != nil {
			return err
		}
		return r.B.Bytes(data)
	case kind == markASCII || kind == markUTF16:
		return r.text(at, marker, func(text string) error { return addString(r.B, text) })
	case kind == markUID && marker < markUID|8:
		return r.uid(at, marker)
	case kind == markArray || kind == markSet || kind == markDict:
		if r.enclosing[ref] {
			return r.Malformed(at, "a container holds itself")
		}
		r.enclosing[ref] = true
		defer func() { r.enclosing[ref] = false }()
		return r.container(at, marker)
	}
	return r.Malformed(at, "no object starts with this byte")
}

// integer reads one that is unsigned up to 4 bytes, and signed in 8 or 16.
func (r *binaryReader) integer(at int, marker byte) error {
	digits, err := r.Take(at, 1<<(marker&longSize))
	if err != nil {
		return err
	}
	if len(digits) <= 8 {
		return r.B.Int(int64(packed.BigEndian(digits)))
	}
	switch high, low := packed.BigEndian(digits[:8]), packed.BigEndian(digits[8:]); {
	case high == 0:
		return r.B.Uint(low)
	case high == math.MaxUint64 && int64(low) < 0:
		return r.B.Int(int64(low))
	}
	return r.B.Fault(at, codable.ErrRange, integerRange)
}

// float reads a real or a date.
func (r *binaryReader) float(at int, marker byte) error {
	digits, err := r.Take(at, 1<<(marker&longSize))
	if err != nil {
		return err
	}
	bits := packed.BigEndian(digits)
	switch marker {
	case markFloat32:
		return r.B.Float(float64(math.Float32frombits(uint32(bits))), 64)
	case markFloat64:
		return r.B.Float(math.Float64frombits(bits), 64)
	}
	t, ok := packed.Time(math.Float64frombits(bits), epoch)
	if !ok || !isDate(t) {
		return r.B.Fault(at, codable.ErrRange, dateRange)
	}
	return r.B.Time(t)
}

// text hands a string to use, which must not keep it.
func (r *binaryReader) text(at int, marker byte, use func(string) error) error {
	units, err := r.content(at, marker)
	if err != nil {
		return err
	}
	if marker&^longSize == markASCII {
		return use(mem.View(units))
	}
	const bigEndianMark = "\xfe\xff"
	text, _, err := transform.Bytes(storage.TextDecoder(), append([]byte(bigEndianMark), units...))
	if err != nil || !utf8.Valid(text) {
		return r.Malformed(at, "invalid UTF-16")
	}
	return use(mem.View(text))
}

func (r *binaryReader) uid(at int, marker byte) error {
	digits, err := r.Take(at, uint64(marker&longSize)+1)
	if err != nil {
		return err
	}
	_, _, _ = r.B.BeginObject(), r.B.Key(uidKey), r.B.Uint(packed.BigEndian(digits)) // an error sticks
	return r.B.EndObject()
}

// child returns reference i of a container, in the order key, value, key, value.
// A dictionary lists all its keys and then all its values.
func (r *binaryReader) child(marker byte, refs []byte, i int) uint64 {
	if marker&^longSize == markDict {
		return entry(refs[i%2*len(refs)/2:], i/2, r.RefSize)
	}
	return entry(refs, i, r.RefSize)
}

func (r *binaryReader) container(at int, marker byte) error {
	isDict, begin, end := marker&^longSize == markDict, r.B.BeginArray, r.B.EndArray
	if isDict {
		begin, end = r.B.BeginObject, r.B.EndObject
	}
	refs, err := r.content(at, marker)
	if err == nil {
		err = begin()
	}
	for i := 0; err == nil && i < len(refs)/int(r.RefSize); i++ {
		if ref := r.child(marker, refs, i); isDict && i%2 == 0 {
			err = r.key(ref, at)
		} else {
			err = r.value(ref, at)
		}
	}
	if err != nil {
		return err
	}
	return end()
}

func (r *binaryReader) key(ref uint64, from int) error {
	at, marker, err := r.seek(ref, from)
	if err != nil {
		return err
	}
	if kind := marker &^ longSize; kind != markASCII && kind != markUTF16 {
		return r.Malformed(at, "a key must be a string")
	}
	return r.text(at, marker, r.B.Key)
}
