package csvcodec

import (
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
	return explainEncoding(t.builderFor(line).SetSource(line.Text))
}

// explainEncoding names this package's option in the fault of text that is not UTF-8.
func explainEncoding(err error) error {
	faults, _ := errors.Split(err)
	for _, fault := range faults {
		fault.Detail = "the file is not UTF-8; save it as UTF-8, or name its encoding with csvcodec.Charset"
	}
	return err
}
