package frame

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/internal/lib/cancelable"
	"github.com/gocodable/gocodable/storage"
)

// A source gives the text of a reader as UTF-8 without a byte-order mark.
type source struct {
	r     io.Reader
	begun bool
}

// Read returns at least one byte or an error.
func (s *source) Read(p []byte) (int, error) {
	if !s.begun {
		peeker := bufio.NewReaderSize(cancelable.Insistent(s.r), 0)
		first, err := peeker.Peek(1)
		if err != nil {
			return 0, err
		}
		// The decoder waits for three bytes, which is more than a record may have.
		if s.r, s.begun = peeker, true; first[0] >= utf8.RuneSelf {
			s.r = transform.NewReader(peeker, storage.TextDecoder())
		}
	}
	return s.r.Read(p)
}
