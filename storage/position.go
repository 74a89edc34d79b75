package storage

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
)

// Position returns where n stood in the input.
func (d *Document) Position(n int) errors.Position {
	if n < len(d.places) {
		return d.places[n]
	}
	return d.positionAt(d.nodes[n].offset())
}

// Offset returns the Offset of n's [Document.Position], without counting lines.
func (d *Document) Offset(n int) int64 {
	if n < len(d.places) {
		return d.places[n].Offset
	}
	return d.origin.Position.Offset + int64(d.nodes[n].offset())
}

// Source returns the text that the Document was parsed from, and n's offset
// in it. The text is nil for a binary format and for a copy.
func (d *Document) Source(n int) (text []byte, offset int) {
	if d.takenEnd > 0 && (n == 0 || n >= d.takenEnd) {
		return nil, 0
	}
	return d.source, d.nodes[n].offset()
}

// SetBinarySource makes the input of a binary format available to [Document.BinarySource].
func (b *Builder) SetBinarySource(input []byte) { b.doc.binary = input }

// BinarySource returns the input from where n starts, if the Document's backend called
// [Builder.SetBinarySource]. It returns nil otherwise, and for a copy.
func (d *Document) BinarySource(n int) []byte {
	if d.binary == nil {
		return nil
	}
	return d.binary[d.nodes[n].offset():]
}

// stride is the distance between the positions that a lineTable remembers. It
// bounds the work for each error, however long the lines are.
const stride = 256

type lineTable struct {
	marks      []errors.Position // at every stride bytes
	last       errors.Position   // the latest answer, since the next is often near it
	lastOffset int
}

func (d *Document) positionAt(offset int) errors.Position {
	start := d.origin.Position
	if d.isNested {
		return start
	}
	if d.source == nil {
		return errors.Position{Offset: start.Offset + int64(offset)}
	}
	all := d.tables()
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.lines.find(d.source, start, offset)
}

// appendPositions appends the positions of the nodes from start up to end. It takes
// the lock once for all of them, as locking for each node costs about as much as
// finding its line and column.
func (d *Document) appendPositions(positions []errors.Position, start, end int) []errors.Position {
	if countsLines := d.source != nil && !d.isNested && start >= len(d.places); !countsLines {
		for n := start; n < end; n++ {
			positions = append(positions, d.Position(n))
		}
		return positions
	}
	all := d.tables()
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, node := range d.nodes[start:end] {
		positions = append(positions, all.lines.find(d.source, d.origin.Position, node.offset()))
	}
	return positions
}

// find returns the position of an offset in source, which begins at start.
func (t *lineTable) find(source []byte, start errors.Position, offset int) errors.Position {
	offset = min(max(offset, 0), len(source))
	if t.marks == nil {
		start.Line, start.Column = max(start.Line, 1), max(start.Column, 1)
		t.marks, t.last = []errors.Position{start}, start
	}
	if offset < t.lastOffset || offset > t.lastOffset+stride {
		for last := len(t.marks) - 1; last < offset/stride; last++ {
			t.marks = append(t.marks, Advance(t.marks[last], source[last*stride:], stride))
		}
		t.last, t.lastOffset = t.marks[offset/stride], offset/stride*stride
	}
	t.last, t.lastOffset = Advance(t.last, source[t.lastOffset:], offset-t.lastOffset), offset
	return t.last
}

// Advance returns the position n bytes into text, which starts at p. A line
// ends with LF, CRLF or CR; the bytes after n only serve to tell the last two
// apart.
func Advance(p errors.Position, text []byte, n int) errors.Position {
	p.Offset += int64(n)
	lines, start := bytes.Count(text[:n], []byte{'\n'}), 0
	if lines > 0 {
		start = bytes.LastIndexByte(text[:n], '\n') + 1
	}
	for i := 0; ; {
		next := bytes.IndexByte(text[i:n], '\r')
		if next < 0 {
			break
		}
		if i += next + 1; i == len(text) || text[i] != '\n' {
			lines, start = lines+1, max(start, i)
		}
	}
	if lines > 0 {
		p.Line, p.Column = p.Line+lines, 1
	}
	p.Column += runeStarts(text[start:n])
	return p
}

// runeStarts counts characters in text that may begin or end inside one.
func runeStarts(text []byte) (count int) {
	for ; len(text) >= 8; text = text[8:] {
		w := binary.LittleEndian.Uint64(text)
		count += 8 - bits.OnesCount64(w&^(w<<1)&0x8080808080808080)
	}
	for _, c := range text {
		if utf8.RuneStart(c) {
			count++
		}
	}
	return count
}
