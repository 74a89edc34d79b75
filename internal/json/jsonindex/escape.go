package jsonindex

import (
	"unicode/utf16"
	"unicode/utf8"
)

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexValues is negative for a byte that is no hex digit.
var hexValues = func() (table [256]int8) {
	for c := range table {
		switch lower := c | 0x20; {
		case '0' <= c && c <= '9':
			table[c] = int8(c - '0')
		case 'a' <= lower && lower <= 'f':
			table[c] = int8(lower - 'a' + 10)
		default:
			table[c] = -1
		}
	}
	return table
}()

// EscapedString is [Indexer.String] for a string in which i is the first backslash or
// a byte that may not be there. The content is never longer than its spelling, and so
// replaces it in the buffer.
//
// The bitmap leads from one escape to the next, where jsontext would scan the
// string twice more.
func (p *Indexer) EscapedString(start, i int) (contentSize, after int) {
	buffer, end := p.buffer, i // of the content so far
	for p.ByteAt(i) == '\\' {
		if c := shortEscapes[p.ByteAt(i+1)]; c != 0 {
			buffer[end] = c
			end, i = end+1, i+2
		} else {
			r, size := p.unitAt(i), len(`\u0000`)
			if utf16.IsSurrogate(r) {
				if r, size = utf16.DecodeRune(r, p.unitAt(i+size)), 2*size; r == utf8.RuneError {
					r = -1
				}
			}
			if r < 0 {
				return 0, -1
			}
			end, i = end+utf8.EncodeRune(buffer[end:], r), i+size
		}
		if stop := p.NextStop(i); stop > i {
			end, i = end+copy(buffer[end:], p.source[i:stop]), stop
		}
	}
	if p.ByteAt(i) != '"' {
		return 0, -1
	}
	return end - start - 1, i + 1
}

// unitAt returns the code unit of the \u escape at i, or a negative number.
func (p *Indexer) unitAt(i int) rune {
	w := p.WordAt(i)
	if uint16(w) != '\\'|'u'<<8 {
		return -1
	}
	return rune(hexValues[byte(w>>16)])<<12 | rune(hexValues[byte(w>>24)])<<8 | rune(hexValues[byte(w>>32)])<<4 | rune(hexValues[byte(w>>40)])
}
