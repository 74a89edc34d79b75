package jsoncodec

import (
	"fmt"
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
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
	settings, err := c.Settings()
	if err != nil {
		return err
	}
	var line []byte
	number := 0
	for record := range records {
		if err := settings.Context.Err(); err != nil {
			return err
		}
		number++
		if line, err = c.Append(line[:0], &record); err != nil {
			return fmt.Errorf("record %d: %w", number, err)
		}
		line = append(line, '\n')
		if n, err := w.Write(line); err != nil {
			return err
		} else if n < len(line) {
			return io.ErrShortWrite
		}
	}
	return nil
}
