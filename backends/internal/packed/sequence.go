package packed

import (
	"bufio"
	"io"

	"github.com/gocodable/gocodable/internal/lib/cancelable"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/storage"
)

// An Extent is what the head of a value says about the value's size. The zero
// Extent means that no value starts with that byte.
type Extent struct {
	// Head is the size of the head, in bytes.
	Head int
	// Content is the number of bytes that follow the head.
	Content uint64
	// Elements and Members count the values, and the pairs of values, that follow.
	Elements, Members uint64
	// Opens means that values follow until a head that Closes.
	Opens, Closes bool
}

// ReadSequence yields the values that follow each other in r.
func ReadSequence(s *stream.Stream, r io.Reader, syntax *Syntax, parse func([]byte, *storage.Builder) error) error {
	scanner := bufio.NewScanner(cancelable.Reader(s.Settings.Context, r))
	f := framer{syntax: syntax, limit: uint64(s.Limit), maxDepth: s.Settings.MaxDepth, awaited: 1}
	scanner.Buffer(nil, s.Limit+1)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		// The scanner also says atEOF after a failed read, which does not cut a record off.
		return f.split(data, atEOF && scanner.Err() == nil)
	})

	origin := storage.Origin{Record: 1}
	fill := func(b *storage.Builder) error { return parse(scanner.Bytes(), b) }
	decode := func(dst any) (faults, err error) {
		faults, err = s.Load(origin, len(scanner.Bytes()), fill, dst)
		if err != nil && !f.isBroken && stream.IsRefusal(err) {
			return err, nil
		}
		return faults, err
	}
	for scanner.Scan() {
		if err := s.Yield(decode); err != nil {
			return err
		}
		origin.Record++
		origin.Position.Offset += int64(len(scanner.Bytes()))
	}
	if f.isTooLarge {
		return s.TooLarge("the record", origin)
	}
	return scanner.Err()
}

// A framer finds where each value of a sequence ends. It goes on where it stopped
// when more bytes arrive, so it looks at each head once, however short the reads.
type framer struct {
	syntax   *Syntax
	limit    uint64
	maxDepth int

	size    uint64   // of the record so far, with content that may not have arrived
	awaited uint64   // how many values must still start
	outer   []uint64 // for each open value of indefinite length, what is awaited after it

	// isBroken means that the last record is malformed or cut off, and the parser
	// is to say how. No record can be found after it.
	isBroken   bool
	isTooLarge bool
}

// split is a bufio.SplitFunc.
func (f *framer) split(data []byte, atEOF bool) (advance int, record []byte, err error) {
	f.scan(data)
	switch arrived := uint64(len(data)); {
	case f.isBroken:
		return 0, data[:f.size], bufio.ErrFinalToken
	case f.size > f.limit || f.awaited > f.limit-f.size || !f.hasEnded() && arrived > f.limit:
		f.isTooLarge = true
		return 0, nil, bufio.ErrTooLong
	case f.hasEnded() && f.size <= arrived:
		record, f.size, f.awaited = data[:f.size], 0, 1
		return len(record), record, nil
	case atEOF && arrived > 0:
		f.isBroken = true
		return 0, data, bufio.ErrFinalToken
	}
	return 0, nil, nil
}

func (f *framer) hasEnded() bool { return f.awaited == 0 && len(f.outer) == 0 }

// scan reads the heads that have arrived.
func (f *framer) scan(data []byte) {
	for !f.hasEnded() && !f.isBroken && f.size < min(uint64(len(data)), f.limit) {
		extent := f.syntax.measure(data[f.size:])
		if extent.Head > len(data[f.size:]) {
			return
		}
		// A length is capped just above the limit, so that no sum overflows.
		tooMany := f.limit + 1
		f.size += uint64(max(extent.Head, 1)) + min(extent.Content, tooMany)
		switch {
		case extent.Head == 0, extent.Closes && f.awaited > 0:
			f.isBroken = true
		case extent.Closes:
			f.awaited, f.outer = f.outer[len(f.outer)-1], f.outer[:len(f.outer)-1]
		case extent.Opens:
			f.awaited, f.outer = 0, append(f.outer, max(f.awaited, 1)-1)
			f.isBroken = len(f.outer)-1 > f.maxDepth // the innermost may be a string
		default:
			// Inside a value of indefinite length, none is awaited in particular.
			f.awaited = min(max(f.awaited, 1)-1+min(extent.Elements, tooMany)+2*min(extent.Members, tooMany), tooMany)
		}
	}
}

// measure reads the head that data starts with. Data has at least one byte. If it ends inside
// the head, only the Head of the result counts.
func (s *Syntax) measure(data []byte) Extent {
	head := s.Heads[data[0]]
	extent := Extent{Head: 1 + int(head.Size)}
	argument := uint64(head.Argument) | BigEndian(data[1:min(extent.Head, len(data))])
	switch head.Type {
	case Other:
		return s.MeasureOther(data)
	case Text, Bytes:
		extent.Content = argument
	case Array:
		extent.Elements = argument
	case Map:
		extent.Members = argument
	}
	return extent
}
