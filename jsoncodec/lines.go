package jsoncodec

import (
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/stream"
)

// WriteLines writes the records to w as JSON Lines, ignoring [codable.Indent].
// Each line is one call of w.Write, made before the next record is asked for;
// to batch them, use a [bufio.Writer].
//
// It stops at a record that cannot be encoded, writes none of it, and returns
// an error that tells its number and wraps the [*codable.EncodingError]. The
// errors of w and of the context given with [codable.WithContext] are returned
// as they are.
func WriteLines[T any](w io.Writer, records iter.Seq[T], opts ...codable.Option) error {
	c := codec.With(opts...).With(codable.Indent(""))
	return stream.Write(c, w, records, func(dst []byte, record *T) ([]byte, error) {
		line, err := c.Append(dst, record)
		return append(line, '\n'), err
	})
}
