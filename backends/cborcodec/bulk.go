package cborcodec

import (
	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
)

// syntax describes the items of definite length, for the reader's fast path.
var syntax = packed.Syntax{Heads: commonHeads(), ReadOther: readHalfOrTime, MeasureOther: measureOther}

func commonHeads() (heads [256]packed.Head) {
	for m, t := range map[major]packed.Type{
		majorUnsigned: packed.Unsigned, majorNegative: packed.Inverted,
		majorBytes: packed.Bytes, majorText: packed.Text,
		majorArray: packed.Array, majorMap: packed.Map,
	} {
		for info := range byte(info8Bits) {
			heads[byte(m)|info] = packed.Head{Type: t, Argument: info}
		}
		for info := byte(info8Bits); info <= info64Bits; info++ {
			heads[byte(m)|info] = packed.Head{Type: t, Size: 1 << (info - info8Bits)}
		}
	}
	simple := heads[majorSimple:]
	simple[infoFalse] = packed.Head{Type: packed.Bool}
	simple[infoTrue] = packed.Head{Type: packed.Bool, Argument: 1}
	simple[infoNull] = packed.Head{Type: packed.Null}
	simple[infoUndefined] = packed.Head{Type: packed.Null}
	simple[info32Bits] = packed.Head{Type: packed.Float32, Size: 4}
	simple[info64Bits] = packed.Head{Type: packed.Float64, Size: 8}
	return heads
}

// readHalfOrTime reads a float of 16 bits or a time.
func readHalfOrTime(in packed.Input) (node storage.Node, end int, ok bool) {
	r := reader{in}
	h, err := r.head()
	switch {
	case err == nil && h.isFloat():
		return storage.FloatNode(h.at, h.float()), r.Offset, true
	case err == nil && h.isTime():
		if t, err := r.time(h); err == nil {
			return r.B.TimeNode(h.at, t), r.Offset, true
		}
	}
	return node, 0, false
}

// measureOther measures a tag, a break, a simple value, a float of 16 bits, or the start of an
// item of indefinite length.
func measureOther(data []byte) packed.Extent {
	m, info := major(data[0]&^infoMask), data[0]&infoMask
	extent := packed.Extent{Head: 1}
	switch {
	case data[0] == breakCode:
		extent.Closes = true
	case info == infoIndefinite && m >= majorBytes && m <= majorMap:
		extent.Opens = true
	case info > info64Bits:
		return packed.Extent{}
	case info >= info8Bits:
		extent.Head += 1 << (info - info8Bits)
	}
	if m == majorTag {
		extent.Elements = 1
	}
	return extent
}
