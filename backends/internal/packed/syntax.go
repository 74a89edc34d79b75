package packed

import (
	"encoding/binary"
	"math"

	"github.com/gocodable/gocodable/storage"
)

// A Type is what an item is, and so what its argument means.
type Type uint8

// The types of CBOR and MessagePack.
const (
	Invalid    Type = iota // no item starts with the byte
	Text                   // the argument is the size of the content that follows
	Bytes                  // as Text
	Unsigned               // the argument is the value
	Signed                 // the argument is the value in two's complement
	Inverted               // the value is -1 minus the argument
	Float32                // the argument holds the bits
	Float64                // as Float32
	Null                   // the argument is 0
	Bool                   // the argument is 0 or 1
	Float16                // as Float32
	Simple                 // the argument is one of CBOR's further simple values
	Tag                    // the argument is a number that says more about the item that follows
	Extension              // as Bytes, but one more byte stands before the content
	Indefinite             // the argument is the Type of an item whose parts follow until a Break
	Break                  // there is no argument
	Array                  // the argument is the number of elements
	Map                    // the argument is the number of pairs
)

// A Head says what the first byte of an item means.
type Head struct {
	Type Type
	// Size is the number of bytes that follow and hold the argument, in big-endian order.
	Size uint8
	// Argument is the argument if Size is 0.
	Argument uint8
}

// A Family is the first bytes with which one Type is written.
type Family struct {
	// An argument below ShortLimit is added to the byte Short, and needs no further byte.
	Short, ShortLimit byte
	// Sized has the first bytes for an argument of 1, 2, 4 and 8 bytes, or 0 where there is none.
	Sized [4]byte
}

// Families has the Family of each Type.
type Families [Map + 1]Family

// Heads returns the meaning of the first bytes that belong to a Family.
func (families *Families) Heads() (heads [256]Head) {
	for t, f := range families {
		for argument := range f.ShortLimit {
			heads[f.Short+argument] = Head{Type: Type(t), Argument: argument}
		}
		for i, first := range f.Sized {
			if first != 0 {
				heads[first] = Head{Type: Type(t), Size: 1 << i}
			}
		}
	}
	return heads
}

// Append appends the shortest head that holds the argument.
func (f *Family) Append(dst []byte, argument uint64) []byte {
	switch {
	case argument < uint64(f.ShortLimit):
		return append(dst, f.Short+byte(argument))
	case argument <= math.MaxUint8 && f.Sized[0] != 0:
		return append(dst, f.Sized[0], byte(argument))
	case argument <= math.MaxUint16 && f.Sized[1] != 0:
		return binary.BigEndian.AppendUint16(append(dst, f.Sized[1]), uint16(argument))
	case argument <= math.MaxUint32 && f.Sized[2] != 0:
		return binary.BigEndian.AppendUint32(append(dst, f.Sized[2]), uint32(argument))
	}
	return binary.BigEndian.AppendUint64(append(dst, f.Sized[3]), argument)
}

// A Syntax describes a format in which the first byte of an item gives its type, as in CBOR
// and MessagePack.
type Syntax struct {
	Heads [256]Head
	// Value and Key read what h starts. They leave the common items to [Reader.Value] and [Reader.Key].
	Value, Key func(r *Reader, h Item) error
	// ReadRare serves the fast path. It reads the item at r.Offset, of a type that only this
	// format has, if that is a scalar. It returns the offset after it.
	ReadRare func(r Reader) (node storage.Node, end int, ok bool)
}

// Parse is that of the format's backend.
func (s *Syntax) Parse(data []byte, b *storage.Builder) error {
	b.SetBinarySource(data) // see RawValue
	if s.Read(data, b) {
		return nil
	}
	return s.ReadFully(data, b)
}
