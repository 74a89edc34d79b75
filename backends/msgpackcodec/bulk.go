package msgpackcodec

import (
	"github.com/tinylib/msgp/msgp"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
)

// syntax describes all values but extensions, for the reader's fast path.
var syntax = packed.Syntax{Heads: commonHeads(), ReadOther: readTimestamp, MeasureOther: measureExtension}

func commonHeads() (heads [256]packed.Head) {
	// In these ranges the first byte holds the argument.
	for i := range byte(128) {
		heads[i] = packed.Head{Type: packed.Unsigned, Argument: i}
	}
	for i := range byte(fixContainerLimit) {
		heads[fixmap+i] = packed.Head{Type: packed.Map, Argument: i}
		heads[fixarray+i] = packed.Head{Type: packed.Array, Argument: i}
	}
	for i := range byte(fixstrLimit) {
		heads[fixstr+i] = packed.Head{Type: packed.Text, Argument: i}
		heads[0xff-i] = packed.Head{Type: packed.Inverted, Argument: i}
	}
	heads[nilByte] = packed.Head{Type: packed.Null}
	heads[falseByte] = packed.Head{Type: packed.Bool}
	heads[trueByte] = packed.Head{Type: packed.Bool, Argument: 1}

	// Each of these families has one first byte for each size of its argument.
	family := func(first int, t packed.Type, sizes ...uint8) {
		for i, size := range sizes {
			heads[first+i] = packed.Head{Type: t, Size: size}
		}
	}
	family(0xc4, packed.Bytes, 1, 2, 4)
	family(0xca, packed.Float32, 4)
	family(0xcb, packed.Float64, 8)
	family(0xcc, packed.Unsigned, 1, 2, 4, 8)
	family(0xd0, packed.Signed, 1, 2, 4, 8)
	family(str8, packed.Text, 1, 2, 4)
	family(0xdc, packed.Array, 2, 4)
	family(0xde, packed.Map, 2, 4)
	return heads
}

func readTimestamp(in packed.Input) (node storage.Node, end int, ok bool) {
	r := reader{in}
	if t, err := r.next(); err != nil || t != msgp.ExtensionType {
		return node, 0, false
	}
	if code, err := r.extensionType(); err != nil || code != timestampType {
		return node, 0, false
	}
	t, rest, err := msgp.ReadTimeUTCBytes(r.Rest())
	if err != nil || !isOrdinary(t) {
		return node, 0, false
	}
	return r.B.TimeNode(in.Offset, r.inZone(t)), len(r.Data) - len(rest), true
}

// measureExtension counts an extension's type among its content.
func measureExtension(data []byte) packed.Extent {
	switch first := data[0]; {
	case first >= fixext1:
		return packed.Extent{Head: 1, Content: 1 + 1<<(first-fixext1)}
	case first >= ext8:
		head := 1 + 1<<(first-ext8)
		return packed.Extent{Head: head, Content: 1 + packed.BigEndian(data[1:min(head, len(data))])}
	}
	return packed.Extent{}
}
