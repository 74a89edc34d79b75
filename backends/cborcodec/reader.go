package cborcodec

import (
	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
)

var syntax = packed.Syntax{Heads: heads(), Value: readValue, Key: readKey, ReadRare: readHalfOrTime}

// families has the first bytes of RFC 8949, section 3.
var families = packed.Families{
	packed.Unsigned: majorType(0),
	packed.Inverted: majorType(1),
	packed.Bytes:    majorType(2),
	packed.Text:     majorType(3),
	packed.Array:    majorType(4),
	packed.Map:      majorType(5),
	packed.Tag:      majorType(6),
	packed.Simple:   {Short: 0xe0, ShortLimit: simpleFalse, Sized: [4]byte{0xf8}},
	packed.Bool:     {Short: 0xf4, ShortLimit: 2},
	packed.Null:     {Short: 0xf6, ShortLimit: 1},
	packed.Float16:  {Sized: [4]byte{1: 0xf9}},
	packed.Float32:  {Sized: [4]byte{2: 0xfa}},
	packed.Float64:  {Sized: [4]byte{3: 0xfb}},
}

// majorType returns the first bytes that have a number in their top three bits.
func majorType(number byte) packed.Family {
	first := number << 5
	return packed.Family{Short: first, ShortLimit: 24, Sized: [4]byte{first + 24, first + 25, first + 26, first + 27}}
}

// heads adds the first bytes that are only read.
func heads() [256]packed.Head {
	const indefinite, undefined, breakCode = 31, 0xf7, 0xff
	heads := families.Heads()
	for _, t := range []packed.Type{packed.Bytes, packed.Text, packed.Array, packed.Map} {
		heads[families[t].Short+indefinite] = packed.Head{Type: packed.Indefinite, Argument: uint8(t)}
	}
	heads[undefined].Type, heads[breakCode].Type = packed.Null, packed.Break
	return heads
}

func readValue(r *packed.Reader, h packed.Item) error {
	switch h, err := readTags(r, h); {
	case err != nil:
		return err
	case h.Type == packed.Simple:
		_, err := r.B.Box(Simple(h.Argument))
		return err
	case isBignum(h):
		v, err := readBigInteger(r, h)
		if err != nil {
			return err
		}
		return r.B.Number(v.String())
	case isTime(h):
		t, err := readTime(r, h)
		if err != nil {
			return err
		}
		return r.B.Time(t)
	case h.Type == packed.Tag:
		return readDecimalFraction(r, h)
	default:
		return r.Value(h)
	}
}

// readHalfOrTime reads a float of 16 bits or a time.
func readHalfOrTime(r packed.Reader) (node storage.Node, end int, ok bool) {
	switch h, err := r.Head(); {
	case err == nil && h.IsFloat():
		return storage.FloatNode(h.At, h.Float()), r.Offset, true
	case err == nil && isTime(h):
		if t, err := readTime(&r, h); err == nil {
			return r.B.TimeNode(h.At, t), r.Offset, true
		}
	}
	return node, 0, false
}
