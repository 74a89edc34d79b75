// Package frame cuts a stream of JSON text into pieces that can be parsed one
// at a time. It validates nothing, and where it cuts never depends on where the
// reads end.
package frame

import (
	"bytes"
	"context"
	"io"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/cancelable"
	"github.com/gocodable/gocodable/storage"
)

// A Reader is a window on a stream of text. It reads only when what it holds is
// not enough, so that nothing which has arrived waits for more. The text that
// it returns is valid until it next reads.
type Reader struct {
	source io.Reader
	err    error // why there is no more to read

	buf  []byte
	head int // the first byte that has not been taken
	size int // the least capacity that buf should have

	inLongLine bool // which Line has refused

	position errors.Position // of buf[placed]
	placed   int

	reach    int // a little more than the recent values' length
	lastLine int // on which the last value started
}

// NewReader returns a Reader for the text of r. It stops when ctx is done.
func NewReader(ctx context.Context, r io.Reader) *Reader {
	return &Reader{
		source:   cancelable.Reader(ctx, &source{r: r}),
		size:     firstSize,
		position: errors.Position{Line: 1, Column: 1},
	}
}

// Position returns where the Reader stands. Call it after [Reader.Peek], since
// only the next byte tells whether a CR has ended a line.
func (r *Reader) Position() errors.Position {
	r.place(r.head)
	return r.position
}

func (r *Reader) place(at int) {
	if at > r.placed {
		r.position, r.placed = storage.Advance(r.position, r.buf[r.placed:], at-r.placed), at
	}
}

// Peek skips white space and returns the next byte. The error is io.EOF at the
// end of the stream, and otherwise the reader's or the context's.
func (r *Reader) Peek() (byte, error) {
	if r.inLongLine {
		r.skipLine()
	}
	for {
		for ; r.head < len(r.buf); r.head++ {
			if c := r.buf[r.head]; classes[c] != space {
				return c, nil
			}
		}
		if !r.fill() {
			return 0, r.err
		}
	}
}

// Skip moves past the byte that [Reader.Peek] returned.
func (r *Reader) Skip() { r.head++ }

// Take moves past a value of n bytes.
func (r *Reader) Take(n int) {
	r.head += n
	// The reach shrinks by a fixed share, so all guesses add up to a multiple of the input.
	r.reach, r.lastLine = max(n+n/4+32, r.reach-r.reach/8), r.position.Line
}

// Guess returns text that has arrived and is likely to hold all of the next
// value, with little after it. It is at most limit bytes long.
func (r *Reader) Guess(limit int) []byte {
	text := r.window(limit)
	if r.Position().Line == r.lastLine+1 { // the last value had a line to itself
		if end := bytes.IndexByte(text[:min(len(text), 16*min(r.reach, largestSize))], '\n'); end >= 0 {
			return text[:end+1]
		}
	}
	return text[:min(len(text), r.reach)]
}

func (r *Reader) window(limit int) []byte {
	text := r.buf[r.head:]
	return text[:min(len(text), limit)]
}

// The buffer doubles from firstSize to usualSize while reads fill it. After large
// values it goes up to largestSize, so that few of them straddle two reads.
const (
	firstSize   = 4 << 10
	usualSize   = 256 << 10
	largestSize = 4 << 20
)

// fill reads once, and reports whether that gave more text.
func (r *Reader) fill() bool {
	if r.err != nil {
		return false
	}
	if len(r.buf) == cap(r.buf) || r.head == len(r.buf) {
		r.makeRoom()
	}
	n, err := r.source.Read(r.buf[len(r.buf):cap(r.buf)])
	r.buf, r.err = r.buf[:len(r.buf)+n], err
	return n > 0
}

// makeRoom drops what has been taken, except for a byte that may be the CR of a
// CRLF.
func (r *Reader) makeRoom() {
	if len(r.buf) == cap(r.buf) && r.buf != nil {
		r.size = max(min(2*r.size, usualSize), 8*min(r.reach, largestSize/8))
	}
	r.place(r.head - 1)
	kept := r.buf[r.placed:]
	const largestStep = 256 << 20 // so that the sum fits 32 bits
	if size := max(r.size, len(kept)+min(len(kept), largestStep)); size > cap(r.buf) || size < cap(r.buf)/4 {
		r.buf = make([]byte, 0, size)
	}
	r.buf, r.head, r.placed = append(r.buf[:0], kept...), r.head-r.placed, 0
}
