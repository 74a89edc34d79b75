// Package packed holds what the backends for binary formats share.
package packed

import (
	"encoding/binary"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/utf8check"
	"github.com/gocodable/gocodable/storage"
)

// An Output collects a document in a format that puts a container's length
// before its content. A Writer learns that length only at the end, so Output
// leaves one byte for each head, and moves the content if the head is longer.
type Output struct {
	// Data is the document so far. The Writer appends to it.
	Data []byte

	length int         // the values so far in the innermost container
	open   []container // from the outermost
	long   []longHead  // those that Finish has to make room for
}

// A container has its head at an offset of Data.
type container struct {
	at           int
	parentLength int
}

// maxHeadSize is the size of the longest head.
const maxHeadSize = 9

type longHead struct {
	at, size int
	text     [maxHeadSize]byte
}

// Reset starts a document at the end of dst. It keeps the Output's own buffers.
func (o *Output) Reset(dst []byte) { o.Data, o.length, o.open, o.long = dst, 0, o.open[:0], o.long[:0] }

// Count counts a value in its container. Keys do not count.
func (o *Output) Count() { o.length++ }

// Raw appends a value that is already encoded.
func (o *Output) Raw(value []byte) error {
	o.Count()
	o.Data = append(o.Data, value...)
	return nil
}

// BeginObject implements storage.Writer.
func (o *Output) BeginObject() error { return o.BeginArray() }

// BeginArray implements storage.Writer.
func (o *Output) BeginArray() error {
	o.open = append(o.open, container{at: len(o.Data), parentLength: o.length + 1})
	o.length = 0
	o.Data = append(o.Data, 0)
	return nil
}

// End ends the innermost container. The Writer then stores a head of one byte
// in Data[at], or gives a longer one to [Output.SetHead].
func (o *Output) End() (at, length int) {
	c := o.open[len(o.open)-1]
	o.open = o.open[:len(o.open)-1]
	length, o.length = o.length, c.parentLength
	return c.at, length
}

// maxMovedAtOnce is the most content that SetHead moves, while it is still in
// the cache. Larger containers wait for a single pass in Finish, as moving
// them at each level of nesting would take quadratic time.
const maxMovedAtOnce = 4 << 10

// SetHead gives its head to the container that has just ended.
func (o *Output) SetHead(at int, head []byte) {
	if len(o.Data)-at > maxMovedAtOnce {
		long := longHead{at: at, size: len(head)}
		copy(long.text[:], head)
		o.long = append(o.long, long)
		return
	}
	end := len(o.Data)
	o.Data = append(o.Data, head[1:]...)
	copy(o.Data[at+len(head):], o.Data[at+1:end])
	copy(o.Data[at:], head)
}

// Finish returns the document, once every container has ended.
func (o *Output) Finish() []byte {
	if len(o.long) == 0 {
		return o.Data
	}
	slices.SortFunc(o.long, func(a, b longHead) int { return b.at - a.at })
	shift, end := 0, len(o.Data)
	for _, head := range o.long {
		shift += head.size - 1
	}
	data := append(o.Data, make([]byte, shift)...)
	for _, head := range o.long {
		copy(data[head.at+1+shift:], data[head.at+1:end])
		shift -= head.size - 1
		copy(data[head.at+shift:], head.text[:head.size])
		end = head.at
	}
	return data
}

// PreparedKey implements storage.MemberWriter. It copies most keys as two
// blocks of a fixed size, which needs no call of memmove. That saves 10% to 30%
// of the time to write a member.
func (o *Output) PreparedKey(key *storage.PreparedKey) {
	type block = [16]byte
	const twoBlocks = 32
	end := len(o.Data)
	if key.Size > twoBlocks || cap(o.Data)-end < twoBlocks {
		o.Data = append(o.Data, key.Text[:key.Size]...)
		return
	}
	room := (*[twoBlocks]byte)(o.Data[end : end+twoBlocks])
	*(*block)(room[:]), *(*block)(room[16:]) = block(key.Text[:]), block(key.Text[16:])
	o.Data = o.Data[:end+int(key.Size)]
}

// ArrayMember implements storage.MemberWriter.
func (o *Output) ArrayMember(key *storage.PreparedKey) {
	o.PreparedKey(key)
	_ = o.BeginArray() // it cannot fail
}

// ObjectMember implements storage.MemberWriter.
func (o *Output) ObjectMember(key *storage.PreparedKey) { o.ArrayMember(key) }

// Text appends the content of a string, or returns [storage.ErrInvalidUTF8].
// Short text is copied and checked for ASCII in one pass, without calls, which
// saves 5% to 40% of the time to write a member.
func (o *Output) Text(text string) error {
	const word, longest = 8, 64
	end, size := len(o.Data), len(text)
	var all uint64 // the bits of all the bytes
	switch {
	case size > longest || size > cap(o.Data)-end:
		o.Data, all = append(o.Data, text...), highBits
	case size < word:
		o.Data = o.Data[:end+size]
		for i, to := 0, o.Data[end:]; i < size; i++ {
			to[i] = text[i]
			all |= uint64(text[i])
		}
	default:
		o.Data = o.Data[:end+size]
		to := o.Data[end:]
		for i := 0; i < size; i += word {
			at := min(i, size-word) // the last word overlaps the one before
			w := binary.LittleEndian.Uint64([]byte(text[at : at+word]))
			binary.LittleEndian.PutUint64(to[at:], w)
			all |= w
		}
	}
	if all&highBits != 0 && !utf8check.Valid(o.Data[end:]) {
		return storage.ErrInvalidUTF8
	}
	return nil
}
