package csvcodec

import (
	"bytes"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// In UTF-16, every other byte of a Latin name is zero, and that is valid UTF-8.
var bareUTF16 = regexp.MustCompile(`^\x00?[^"\x00]\x00([ -~]\x00){2}`)

func (d *dialect) textDecoder() transform.Transformer {
	if d.charset == nil {
		return storage.TextDecoder()
	}
	return unicode.BOMOverride(d.charset.NewDecoder())
}

// checkTitle validates the lines from start up to where the reader stands.
func (t *table) checkTitle(start int64) error {
	end := t.rows.Offset()
	defer t.rows.MoveTo(end)
	for t.rows.MoveTo(start); t.rows.Offset() < end; {
		line, err := t.rows.Line()
		if err != nil {
			return t.rowError(line, err)
		}
		if err := t.checkEncoding(line); err != nil {
			return err
		}
	}
	return nil
}

// checkEncoding validates a line above the rows.
func (t *table) checkEncoding(line *rows.Row) error {
	b := t.builderFor(line)
	if err := b.SetSource(line.Text); err != nil {
		return explainEncoding(line.Text, err)
	}
	if line.Start == 0 && bareUTF16.Match(line.Text) {
		return b.Fault(0, errors.ErrSyntax, "the file seems to be UTF-16 without a byte-order mark"+chooseCharset)
	}
	return nil
}

const chooseCharset = "; save it as UTF-8, or name its encoding with csvcodec.Charset"

// explainEncoding rewords the fault of text that is not UTF-8.
func explainEncoding(text []byte, err error) error {
	faults, _ := errors.Split(err)
	for _, fault := range faults {
		fault.Detail = "the file is not UTF-8" + chooseCharset
		if bytes.HasPrefix(text, []byte("PK\x03\x04")) {
			fault.Detail = "the file is a workbook or a zip archive; save it as CSV"
		}
	}
	return err
}
