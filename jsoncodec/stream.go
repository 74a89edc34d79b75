package jsoncodec

import (
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
)

// Stream yields the records of JSON Lines, or of any JSON values that follow
// each other, each as soon as it has arrived. It holds one record at a time, of
// at most [codable.MaxRecordSize] bytes. The options hold for each record, so
// [codable.StartAt] names a value inside each.
//
// A record that does not fit T yields the zero T and its faults, which tell the
// record's number and count positions from the start of the stream. The stream
// then goes on. Any other error is the last thing yielded: bad syntax or a
// record beyond a limit (but see [ResumeAtNextLine]), or as they are, the errors
// of r and of the context given with [codable.WithContext]. That context does
// not wait for a Read that is under way; closing r ends it.
//
// Stream reads ahead, and so can be ranged over only once.
func Stream[T any](r io.Reader, opts ...codable.Option) iter.Seq2[T, error] {
	return sequence[T](r, opts, func(s *recordReader) error {
		next := s.nextRecord()
		for {
			if _, err := s.text.Peek(); err != nil {
				return unlessEOF(err)
			}
			s.record++
			if err := s.Yield(next); err != nil {
				return err
			}
		}
	})
}

// ResumeAtNextLine has [Stream] take each line that is not blank for one record.
// A line with bad syntax or beyond a limit then yields its error, and the stream
// goes on. Lines end with LF or CRLF.
func ResumeAtNextLine() codable.Option { return codable.BackendOption(resumeAtNextLine{}) }

type resumeAtNextLine struct{}

// Elements yields the elements of one array, each as soon as it has arrived.
// The array is the whole document, or the value that [codable.StartAt] names. A
// null has no elements. Each element is a record as in [Stream], with the same
// limits and errors, and its faults have the whole path.
//
// The rest of the document is validated as it passes, and not kept. So an error
// may follow the last element, and the document is known to be whole only when
// the sequence has ended. A key on the path that comes twice is such an error,
// even with [codable.LastKeyWins].
func Elements[T any](r io.Reader, opts ...codable.Option) iter.Seq2[T, error] {
	return sequence[T](r, opts, func(s *recordReader) error {
		return (&walker{recordReader: s}).document()
	})
}
