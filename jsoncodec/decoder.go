package jsoncodec

import (
	"io"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/jsoncodec/internal/frame"
)

// A Decoder reads JSON values that follow each other, each into a type of the caller's choice.
// It reads ahead, but never waits for more than the next value. It is not safe for concurrent use.
type Decoder struct {
	records recordReader
	// err is why no more can be read.
	err error
}

// NewDecoder returns a Decoder for r. Each value is a record as in [Stream], with the same
// options and limits.
func NewDecoder(r io.Reader, opts ...codable.Option) *Decoder {
	s, err := stream.Open("jsoncodec", codec.With(opts...), r)
	if err != nil {
		return &Decoder{err: err}
	}
	return &Decoder{records: recordReader{Stream: s, text: frame.NewReader(s.Settings.Context, r)}}
}

// Decode reads the next value into dst. At the end of the input it returns [io.EOF].
//
// After the faults of a value that does not fit dst, the next call reads the next value. After bad
// syntax, a value beyond a limit or an error of the reader, every call returns that error.
func (d *Decoder) Decode(dst any) error {
	if d.err == nil {
		d.err = d.records.Settings.Context.Err()
	}
	if d.err == nil {
		_, d.err = d.records.text.Peek()
	}
	if d.err != nil {
		return d.err
	}
	d.records.record++
	start := d.records.text.Position()
	faults, err := d.records.nextRecord()(dst)
	switch {
	case err == nil:
		return d.records.Worded(faults)
	case stream.IsAboutData(err):
		d.err = d.records.Worded(err)
		return d.err
	case d.records.text.Position() == start:
		// The reader keeps its own error, and a programmer's mistake is about this dst alone. So
		// the next call reads the same record.
		d.records.record--
	}
	return err
}
