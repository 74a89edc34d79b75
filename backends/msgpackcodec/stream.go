package msgpackcodec

import (
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/stream"
)

// Stream yields the MessagePack values that follow each other in r, each
// as soon as it has arrived. It holds one record at a time, of at most
// [codable.MaxRecordSize] bytes. The options hold for each record.
//
// A record that does not fit T yields the zero T and its faults, which tell the
// record's number and count offsets from the start of the stream. The stream then
// goes on. Any other error is the last thing yielded: bad syntax or a record
// beyond a limit, or as they are, the errors of r and of the context given with
// [codable.WithContext]. That context does not wait for a Read that is under way;
// closing r ends it.
//
// Stream reads ahead, and so can be ranged over only once. To write a sequence,
// write the results of [Marshal] one after another.
func Stream[T any](r io.Reader, opts ...codable.Option) iter.Seq2[T, error] {
	return stream.Records[T]("msgpackcodec", codec.With(opts...), r, func(s *stream.Stream) error {
		return syntax.ReadSequence(s, r)
	})
}
