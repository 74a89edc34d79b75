package stream

import (
	"fmt"
	"io"
	"iter"

	"github.com/gocodable/gocodable/codable"
)

// Write writes each record to w in one call, before it asks for the next. The
// function appends a record's bytes to dst, and its error gains the record's number.
func Write[T any](c *codable.Codec, w io.Writer, records iter.Seq[T], appendRecord func(dst []byte, record *T) ([]byte, error)) error {
	settings, err := c.Settings()
	if err != nil {
		return err
	}
	var data []byte
	number := 0
	for record := range records {
		if err := settings.Context.Err(); err != nil {
			return err
		}
		number++
		if data, err = appendRecord(data[:0], &record); err != nil {
			return fmt.Errorf("record %d: %w", number, c.HideSecrets(&record, err))
		}
		if err := WriteAll(w, data); err != nil {
			return err
		}
	}
	return nil
}

// WriteAll writes data in one call, and reports a short write as an error.
func WriteAll(w io.Writer, data []byte) error {
	n, err := w.Write(data)
	if err == nil && n < len(data) {
		return io.ErrShortWrite
	}
	return err
}
