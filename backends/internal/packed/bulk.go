package packed

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/internal/lib/utf8check"
	"github.com/gocodable/gocodable/storage"
)

// A level is the state of the array or map that is being read, or of the document.
type level struct {
	left uint32 // the keys and values still to come
	// inMap is 1 in a map, and else 0. A key is an item that leaves an odd number to come.
	inMap uint32
}

// An unfinished is an array or map that has not ended, with the level of its parent.
type unfinished struct {
	node   int
	parent level
}

// Read is the fast path of a reader. It makes the nodes of a whole document in
// one loop, and its strings point into a single copy of the input. That makes
// decoding into structs over 1.5 times as fast as a Builder call for each value.
//
// It gives up at a fault, and at a rare item such as a big number. It then
// leaves b empty, for [Syntax.ReadFully] to start again. So only that
// reader has to explain what is wrong.
func (s *Syntax) Read(data []byte, b *storage.Builder) bool {
	text, nodes := b.Lend(len(data))
	copy(text, data)
	nodes, ok := s.readNodes(text, nodes, b)
	if !ok {
		b.Lend(0)
		nodes = nodes[:0]
	}
	b.Adopt(nodes)
	return ok
}

// readNodes is the loop of Read. It loads whole words even at the end of text,
// which the padding of [storage.Builder.Lend] allows.
func (s *Syntax) readNodes(text []byte, nodes []storage.Node, b *storage.Builder) (_ []storage.Node, ok bool) {
	var room [16]unfinished
	open, top := room[:0], level{left: 1}
	for i := 0; i < len(text); {
		at, head := i, &s.Heads[text[i]]
		argument := uint64(head.Argument)
		if i++; head.Size != 0 {
			argument = binary.BigEndian.Uint64(text[i:i+8]) >> ((64 - 8*head.Size) & 63)
			if i += int(head.Size); i > len(text) {
				break
			}
		}
		top.left--

		var node storage.Node
		switch {
		case head.Type == Text:
			if argument > uint64(len(text)-i) {
				return nodes, false
			}
			size := int(argument)
			if !isShortASCII((*[16]byte)(text[i:i+16]), size) && !utf8check.Valid(text[i:i+size]) {
				return nodes, false
			}
			node, i = storage.StringNode(at, i, size), i+size
		case top.left&top.inMap != 0:
			if node, ok = integerKey(b, at, head, argument); !ok {
				return nodes, false
			}
		case head.Type >= Array:
			if argument > uint64(len(text)-i) || len(open) >= b.Settings().MaxDepth {
				return nodes, false
			}
			kind, inner := storage.KindArray, level{left: uint32(argument)}
			if head.Type == Map {
				kind, inner = storage.KindObject, level{left: 2 * uint32(argument), inMap: 1}
			}
			if int(inner.left) >= cap(nodes)-len(nodes) {
				if nodes, ok = withRoom(nodes, int(inner.left), b); !ok {
					return nodes, false
				}
			}
			node = storage.ContainerNode(at, kind, int(argument), 1)
			if argument > 0 {
				open, top = append(open, unfinished{len(nodes), top}), inner
			}
		default:
			switch head.Type {
			case Unsigned:
				node = storage.UintNode(at, argument)
			case Signed, Inverted:
				v, ok := signedValue(head, argument)
				if !ok {
					return nodes, false
				}
				node = storage.IntNode(at, v)
			case Float32:
				node = storage.FloatNode(at, float64(math.Float32frombits(uint32(argument))))
			case Float64:
				node = storage.FloatNode(at, math.Float64frombits(argument))
			case Null:
				node = storage.NullNode(at)
			case Bool:
				node = storage.BoolNode(at, argument != 0)
			case Bytes:
				if argument > uint64(len(text)-i) {
					return nodes, false
				}
				node, i = storage.BytesNode(at, i, int(argument)), i+int(argument)
			default:
				if node, i, ok = s.ReadRare(Reader{Input{B: b, Data: text, Offset: at}, s}); !ok {
					return nodes, false
				}
			}
		}
		nodes = append(nodes, node)

		for top.left == 0 {
			if len(open) == 0 {
				return nodes, i == len(text)
			}
			ended := open[len(open)-1]
			nodes[ended.node].SetExtent(len(nodes) - ended.node)
			open, top = open[:len(open)-1], ended.parent
		}
	}
	return nodes, false
}

// withRoom makes room for a container and its children, if the limit on memory allows. Asking
// there spares each scalar the question. Doubling leaves less garbage than append does.
func withRoom(nodes []storage.Node, children int, b *storage.Builder) (_ []storage.Node, ok bool) {
	if children > b.Budget().Nodes()-len(nodes) {
		return nodes, false
	}
	return slices.Grow(nodes, max(children+1, len(nodes))), true
}

// signedValue returns the value of an integer, if it is one that fits an int64.
func signedValue(head *Head, argument uint64) (v int64, ok bool) {
	switch head.Type {
	case Signed:
		unused := 64 - 8*max(head.Size, 1)
		return int64(argument<<unused) >> unused, true
	case Inverted:
		return ^int64(argument), argument <= math.MaxInt64
	}
	return int64(argument), head.Type == Unsigned && argument <= math.MaxInt64
}

func integerKey(b *storage.Builder, at int, head *Head, argument uint64) (node storage.Node, ok bool) {
	v, ok := signedValue(head, argument)
	if !ok {
		return node, false
	}
	var digits [len("-9223372036854775808")]byte
	return b.IntKeyNode(at, strconv.AppendInt(digits[:0], v, 10)), true
}

const highBits = 0x8080808080808080

// highBitsOf has, for each size of text, the high bit of each of its bytes in two words.
var highBitsOf = func() (masks [17][2]uint64) {
	for size := range masks {
		for i := range size {
			masks[size][i/8] |= 0x80 << (i % 8 * 8)
		}
	}
	return masks
}()

// isShortASCII reports whether a text lies within block and is ASCII, as most
// keys are. It spares them the call of a full check, which saves a quarter or
// more of the time to read a document.
func isShortASCII(block *[16]byte, size int) bool {
	le := binary.LittleEndian
	return uint(size) <= 16 && le.Uint64(block[:])&highBitsOf[size][0]|le.Uint64(block[8:])&highBitsOf[size][1] == 0
}
