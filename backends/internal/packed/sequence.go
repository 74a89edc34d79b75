package packed

import (
	"bufio"
	"io"

	"github.com/gocodable/gocodable/internal/lib/cancelable"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/storage"
)

// ReadSequence yields the values that follow each other in r.
func (s *Syntax) ReadSequence(records *stream.Stream, r io.Reader) error {
	scanner := bufio.NewScanner(cancelable.Reader(records.Settings.Context, r))
	f := framer{syntax: s, limit: uint64(records.Limit), maxDepth: records.Settings.MaxDepth, awaited: 1}
	scanner.Buffer(nil, records.Limit+1)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		// The scanner also says atEOF after a failed read, which does not cut a record off.
		return f.split(data, atEOF && scanner.Err() == nil)
	})

	origin := storage.Origin{Record: 1}
	fill := func(b *storage.Builder) error { return s.Parse(scanner.Bytes(), b) }
	decode := func(dst any) (faults, err error) {
		faults, err = records.Load(origin, len(scanner.Bytes()), fill, dst)
		if err != nil && !f.isBroken && stream.IsRefusal(err) {
			return err, nil
		}
		return faults, err
	}
	for scanner.Scan() {
		if err := records.Yield(decode); err != nil {
			return err
		}
		origin.Record++
		origin.Position.Offset += int64(len(scanner.Bytes()))
	}
	if f.isTooLarge {
		return records.TooLarge("the record", origin)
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
		head, rest := &f.syntax.Heads[data[f.size]], data[f.size+1:]
		if int(head.Size) > len(rest) {
			return
		}
		// A length is capped just above the limit, so that no sum overflows.
		tooMany := f.limit + 1
		argument := min(uint64(head.Argument)|BigEndian(rest[:head.Size]), tooMany)
		f.size += 1 + uint64(head.Size)
		// Inside a value of indefinite length, none is awaited in particular.
		awaited := max(f.awaited, 1) - 1
		switch head.Type {
		case Invalid:
			f.isBroken = true
		case Text, Bytes:
			f.size += argument
		case Extension:
			f.size += 1 + argument
		case Tag:
			awaited++
		case Array:
			awaited += argument
		case Map:
			awaited += 2 * argument
		case Indefinite:
			awaited, f.outer = 0, append(f.outer, awaited)
			f.isBroken = len(f.outer)-1 > f.maxDepth // the innermost may be a string
		case Break:
			if f.isBroken = f.awaited > 0; !f.isBroken {
				awaited, f.outer = f.outer[len(f.outer)-1], f.outer[:len(f.outer)-1]
			}
		}
		f.awaited = min(awaited, tooMany)
	}
}
