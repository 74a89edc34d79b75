package keys

import "encoding/binary"

// A Name is a key, prepared so that comparing it takes two words for most.
type Name struct {
	size        int
	head, masks [headSize / 8]uint64
	text        string
}

const headSize = 32

// NewName prepares text.
func NewName(text string) Name {
	n := Name{size: len(text), text: text}
	for i := range min(len(text), headSize) {
		n.head[i/8] |= uint64(text[i]) << (i % 8 * 8)
		n.masks[i/8] |= 0xff << (i % 8 * 8)
	}
	return n
}

// Nothing is a Name that no key has.
var Nothing = Name{size: -1}

// Begins reports whether a key has the name's size and first 16 bytes.
func (n *Name) Begins(head *[headSize]byte, size int) bool {
	return size == n.size &&
		binary.LittleEndian.Uint64(head[:])&n.masks[0] == n.head[0] &&
		binary.LittleEndian.Uint64(head[8:])&n.masks[1] == n.head[1]
}

// Ends reports whether a key that the name [Name.Begins] is the name. It fails
// for one that is longer than its head.
func (n *Name) Ends(head *[headSize]byte) bool {
	return n.size <= 16 || n.size <= headSize &&
		binary.LittleEndian.Uint64(head[16:])&n.masks[2] == n.head[2] &&
		binary.LittleEndian.Uint64(head[24:])&n.masks[3] == n.head[3]
}

// Is reports whether key, which has a capacity of at least 32, is the name.
func (n *Name) Is(key []byte) bool {
	return n.Begins((*[headSize]byte)(key[:headSize]), len(key)) && (len(key) <= 16 || string(key) == n.text)
}

// QuickHash mixes the length and three bytes of a key. That tells most keys of one
// object apart, at a fraction of the cost of a full hash.
func QuickHash(key string) uint {
	if key == "" {
		return 0
	}
	return uint(len(key))*0x9d + uint(key[0])*0x35 + uint(key[len(key)/2])*0xb + uint(key[len(key)-1])*0x101
}
