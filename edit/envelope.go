package edit

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// An envelope is what sets the bytes of a file apart from the text that a backend edits,
// which is UTF-8 without a byte-order mark and ends with a line break.
type envelope struct {
	// encoding writes the byte-order mark. It is nil for a file without one.
	encoding        encoding.Encoding
	lacksFinalBreak bool
}

var encodingsByMark = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// unwrap takes the bytes of a file that has been parsed.
func unwrap(data []byte) (text string, e envelope) {
	decoded := data
	for mark, encoding := range encodingsByMark {
		if bytes.HasPrefix(data, []byte(mark)) {
			e.encoding = encoding
			decoded, _ = encoding.NewDecoder().Bytes(data) // parsing has refused what is not valid
		}
	}
	if last := bytes.LastIndexAny(decoded, "\r\n"); last < len(decoded)-1 {
		e.lacksFinalBreak = true
		return string(decoded) + lineBreakAtEnd(decoded[:last+1]), e
	}
	return string(decoded), e
}

// lineBreakAtEnd returns the line break that text ends with, or else LF.
func lineBreakAtEnd(text []byte) string {
	for _, lineBreak := range []string{"\r\n", "\r"} {
		if bytes.HasSuffix(text, []byte(lineBreak)) {
			return lineBreak
		}
	}
	return "\n"
}

// wrap returns the bytes of the file that has the text.
func (e envelope) wrap(text []byte, keepsFinalBreak bool) []byte {
	if e.lacksFinalBreak && !keepsFinalBreak {
		text = bytes.TrimSuffix(text, []byte(lineBreakAtEnd(text)))
	}
	if e.encoding != nil {
		text, _ = e.encoding.NewEncoder().Bytes(text) // each can hold all of Unicode
	}
	return text
}
