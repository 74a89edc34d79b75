package csvcodec

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

func (d *dialect) textDecoder() transform.Transformer {
	if d.charset == nil {
		return storage.TextDecoder()
	}
	return unicode.BOMOverride(d.charset.NewDecoder())
}

// checkEncoding validates a line above the rows.
func (t *table) checkEncoding(line *rows.Row) error {
	if t.rows.Release(line); utf8.Valid(line.Text) {
		return t.checkCharset(line) // there may be millions of blank lines, which need no Builder each
	}
	return cmp.Or(explainEncoding(t.builderFor(line).SetSource(line.Text)), t.checkCharset(line))
}

// checkCharset refuses the U+FFFD that a decoder puts in the place of bytes which it cannot read.
func (t *table) checkCharset(row *rows.Row) error {
	if t.charset == nil {
		return nil
	}
	if at := bytes.IndexRune(row.Text, utf8.RuneError); at >= 0 {
		return t.builderFor(row).Fault(at, errors.ErrSyntax, "the file is not in the expected encoding")
	}
	return nil
}

// explainEncoding names this package's option in the fault of text that is not UTF-8.
func explainEncoding(err error) error {
	faults, _ := errors.Split(err)
	for _, fault := range faults {
		fault.Detail = "the file is not UTF-8; save it as CSV in UTF-8"
	}
	return err
}
