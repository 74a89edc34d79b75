package msgpackcodec

import (
	"io"
	"iter"

	"github.com/gocodable/gocodable/backends/internal/packed"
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
		return packed.ReadSequence(s, r, measure, backend{}.Parse)
	})
}

// measure is the [packed.MeasureFunc] of MessagePack.
func measure(data []byte) packed.Extent {
	// withLength reads a length of so many bytes, which follows the first byte.
	withLength := func(size int) (head int, length uint64) {
		return 1 + size, packed.BigEndian(data[1:min(1+size, len(data))])
	}
	extent := packed.Extent{Head: 1}
	switch first := data[0]; {
	case first < fixmap, first > map32, first == nilByte, first == falseByte, first == trueByte:
	case first < fixarray:
		extent.Members = uint64(first - fixmap)
	case first < fixstr:
		extent.Elements = uint64(first - fixarray)
	case first < nilByte:
		extent.Content = uint64(first - fixstr)
	case first < bin8:
		return packed.Extent{}
	case first <= bin32:
		extent.Head, extent.Content = withLength(1 << (first - bin8))
	case first <= ext32:
		extent.Head, extent.Content = withLength(1 << (first - ext8))
		extent.Content++ // the extension's type
	case first < uint8Byte:
		extent.Content = 4 << (first - float32Byte)
	case first < fixext1:
		extent.Content = 1 << ((first - uint8Byte) % 4) // four unsigned widths, then four signed
	case first < str8:
		extent.Content = 1 + 1<<(first-fixext1)
	case first <= str32:
		extent.Head, extent.Content = withLength(1 << (first - str8))
	case first < map16:
		extent.Head, extent.Elements = withLength(2 << (first - array16))
	default:
		extent.Head, extent.Members = withLength(2 << (first - map16))
	}
	return extent
}
