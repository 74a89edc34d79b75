package storage

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/utf8check"
)

const invalidUTF8 = "invalid UTF-8"

// Text is the first call of a backend for a text format. It returns data as
// UTF-8 without a byte-order mark. Offsets count in that text, and positions
// get lines and columns from it. The text is returned with an error too.
func (b *Builder) Text(data []byte) ([]byte, error) {
	// No mark starts with an ASCII byte, and the transformation copies.
	if len(data) > 0 && data[0] >= utf8.RuneSelf {
		data, _, _ = transform.Bytes(TextDecoder(), data)
	}
	return data, b.SetSource(data)
}

// SetSource is [Builder.Text] for text that cannot start with a byte-order
// mark, such as a record in the middle of a stream.
func (b *Builder) SetSource(text []byte) error {
	if b.doc.source = text; text == nil {
		b.doc.source = []byte{}
	}
	if utf8check.Valid(text) {
		return nil
	}
	rest := text
	for {
		rest = rest[bytes.IndexRune(rest, utf8.RuneError):]
		const detail = invalidUTF8 + "; save the file as UTF-8"
		if !utf8.FullRune(rest) {
			return b.CutOff(len(text)-len(rest), detail)
		}
		if _, size := utf8.DecodeRune(rest); size == 1 {
			return b.Fault(len(text)-len(rest), errors.ErrSyntax, detail)
		}
		rest = rest[utf8.RuneLen(utf8.RuneError):]
	}
}
