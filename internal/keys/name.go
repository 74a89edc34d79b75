package keys

import "encoding/binary"

// A Name is a key, prepared so that comparing it takes two words for most.
type Name struct {
	size        int
	head, masks [2]uint64
	text        string
}

const headSize = 16

// NewName prepares text.
func NewName(text string) Name {
	var head, masks [headSize]byte
	for i := range copy(head[:], text) {
		masks[i] = 0xff
	}
	return Name{size: len(text), head: headWords(&head), masks: headWords(&masks), text: text}
}

// Nothing is a Name that no key has.
var Nothing = Name{size: -1}

func headWords(b *[headSize]byte) [2]uint64 {
	return [2]uint64{binary.LittleEndian.Uint64(b[:]), binary.LittleEndian.Uint64(b[8:])}
}

// Is reports whether key, which has a capacity of at least 16, is the name.
func (n *Name) Is(key []byte) bool {
	return len(key) == n.size &&
		binary.LittleEndian.Uint64(key[:8])&n.masks[0] == n.head[0] &&
		binary.LittleEndian.Uint64(key[8:headSize])&n.masks[1] == n.head[1] &&
		(len(key) <= headSize || string(key) == n.text)
}
