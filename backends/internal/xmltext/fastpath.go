package xmltext

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// plainToken reads the commonest tokens without package xml, which takes several calls
// for each byte: text that needs no decoding, and a tag with nothing but an ASCII name.
// It returns nil for all else, and so leaves every fault to that package.
func (t *Tokenizer) plainToken(at int) xml.Token {
	rest := t.source[at:]
	hasReadAhead := t.reader.Len() != len(rest)
	owesEndTag := at >= len("/>") && string(t.source[at-len("/>"):at]) == "/>"
	if len(rest) < len("<a>") || hasReadAhead || owesEndTag {
		return nil
	}
	var token xml.Token
	var size int
	switch {
	case rest[0] != '<':
		if size = plainTextSize(rest); size > 0 {
			token = xml.CharData(rest[:size:size])
		}
	case rest[1] == '/':
		if name := plainName(rest[len("</"):]); name != "" {
			token, size = xml.EndElement{Name: xml.Name{Local: name}}, len("</>")+len(name)
		}
	default:
		if name := plainName(rest[len("<"):]); name != "" {
			token, size = xml.StartElement{Name: xml.Name{Local: strings.Clone(name)}}, len("<>")+len(name)
		}
	}
	t.base += size
	_, _ = t.reader.Seek(int64(size), io.SeekCurrent) // which fails only for a negative position
	return token
}

// plainTextSize returns the size of the text up to the next tag, or 0 if it is not plain.
func plainTextSize(text []byte) int {
	for i, c := range text {
		switch {
		case c == '<':
			return i
		case c == '&' || c == ']' || c == startOfFFFE || c < ' ' && c != '\n' && c != '\t':
			return 0
		}
	}
	return 0
}

// plainName lends the name that text starts with, if a > follows it at once.
func plainName(text []byte) string {
	if size := ASCIINameSize(text); size < len(text) && text[size] == '>' {
		return mem.View(text[:size])
	}
	return ""
}
