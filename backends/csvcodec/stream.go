package csvcodec

import (
	"io"
	"iter"
	"reflect"
	"slices"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/cancelable"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
)

// Stream yields the rows of r, each as soon as it has arrived. It holds one row at a
// time, of at most [codable.MaxRecordSize] bytes. Only the search for the header reads
// ahead, if the first line lacks many of T's columns.
//
// A row that does not fit T yields the zero T and its faults, which tell the row's number
// as their record. The stream then goes on. Any other error is the last thing yielded: the
// faults of the header, bad syntax or a row beyond a limit, or as they are, the errors of r
// and of the context given with [codable.WithContext]. That context does not wait for a
// Read that is under way; closing r ends it.
//
// Stream can be ranged over only once.
func Stream[T any](r io.Reader, opts ...codable.Option) iter.Seq2[T, error] {
	c := codec.With(opts...)
	return stream.Records[T]("csvcodec", c, r, func(s *stream.Stream) error {
		d, top := dialectOf(&s.Settings), c.Target(reflect.TypeFor[T]())
		text := cancelable.Reader(s.Settings.Context, transform.NewReader(cancelable.Insistent(r), d.textDecoder()))
		t := newTable(&s.Settings, new(s.Settings.Budget(0)), top, d, rows.FromStream(text, s.Limit), target.Of(top))
		t.stream = s
		if err := t.open(); err != nil {
			return inRecord(err, 0)
		}
		return t.yieldRows(s)
	})
}

func (t *table) yieldRows(s *stream.Stream) error {
	// Each row has its own limit on memory. So without one on the whole stream, a header of many
	// long names would make short rows take time that grows with the square of the input.
	const firstKeys, keysPerByte = 1 << 20, 4
	keysLeft := int64(firstKeys)
	var row *rows.Row
	fill := func(b *storage.Builder) error {
		if err := b.SetSource(row.Text); err != nil {
			return explainEncoding(err)
		}
		if keysLeft += keysPerByte*int64(len(row.Text)+1) - int64(t.root.storeKeys(b, len(row.Cells))); keysLeft < 0 {
			return b.Fault(0, errors.ErrLimit, "the names of the columns have far more steps than the rows have bytes")
		}
		return t.writeRow(b, row, 0)
	}
	decode := func(dst any) (faults, err error) {
		faults, err = s.Load(storage.Origin{Position: t.rows.Release(row), Record: t.count}, len(row.Text), fill, dst)
		if err != nil && stream.IsRefusal(err) {
			return err, nil
		}
		return faults, err
	}
	for {
		var err error
		if row, err = t.next(); isEnd(err) {
			return nil
		} else if err != nil {
			return inRecord(err, t.count+1)
		}
		if err := s.Yield(decode); err != nil {
			return err
		}
	}
}

// inRecord gives the faults of the table the form that the engine's have. The record is 0 for the header.
func inRecord(err error, record int) error {
	if fault, ok := err.(*errors.DecodingError); ok { //nolint:errorlint // one that is wrapped is the reader's
		err = errors.List{fault}
	}
	faults, _ := err.(errors.List) //nolint:errorlint // likewise
	for _, fault := range faults {
		fault.Record = record
	}
	return err
}

// WriteRows writes the rows to w as CSV, below a header. Each row is one call of w.Write, made
// before the next is asked for; to batch them, use a [bufio.Writer].
//
// The columns are those of T and of the first row. If later rows can have others, as maps
// can, name them all with [Columns].
//
// It stops at a row that cannot be encoded, writes none of it, and returns an error that
// tells its number and wraps the [*codable.EncodingError]. The errors of w and of the
// context given with [codable.WithContext] are returned as they are.
func WriteRows[T any](w io.Writer, records iter.Seq[T], opts ...codable.Option) error {
	c := codec.With(opts...)
	settings, err := c.Settings()
	if err != nil {
		return err
	}
	d := dialectOf(&settings)
	var out *writer
	var header, row []byte
	format := plaintext.Format{
		KeepsNil: true,
		Write: func(doc *storage.Document) (err error) {
			if out == nil {
				out = newWriter(d, target.Of(doc.Target()))
				if header, err = out.begin(nil, doc, []int{0}); err != nil {
					return err
				}
			}
			row, err = out.appendRow(row[:0], doc, 0)
			return err
		},
		Parse: func(b *storage.Builder) error {
			return parse(slices.Concat(header, row), b, out.ofOutput(), target.Of(b.Target()), false)
		},
	}
	err = stream.Write(c, w, records, func(dst []byte, record *T) ([]byte, error) {
		if err := d.encode(format, &settings, func(w storage.Writer) error { return c.Emit(w, record) }); err != nil {
			return dst, err
		}
		if out.count == 1 {
			dst = append(dst, header...)
		}
		return append(dst, row...), nil
	})
	if err != nil || out != nil {
		return err
	}
	if header, err = c.Marshal([]T{}); err != nil {
		return err
	}
	return stream.WriteAll(w, header)
}
