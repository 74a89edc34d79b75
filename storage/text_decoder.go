package storage

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// TextDecoder returns the transformation from a text file's bytes to its text.
// It drops a byte-order mark, and turns UTF-16 that has one into UTF-8. Invalid
// UTF-16 becomes invalid UTF-8, which [Builder.SetSource] refuses at its position.
func TextDecoder() transform.Transformer { return new(textDecoder) }

// A textDecoder stands in for the decoders of x/text, which hide invalid UTF-16 behind U+FFFD.
type textDecoder struct {
	isPastMark bool
	order      binary.ByteOrder // nil for UTF-8
}

var byteOrderMarks = []struct {
	mark  []byte
	order binary.ByteOrder
}{
	{[]byte{0xef, 0xbb, 0xbf}, nil},
	{[]byte{0xff, 0xfe}, binary.LittleEndian},
	{[]byte{0xfe, 0xff}, binary.BigEndian},
}

func (d *textDecoder) Reset() { *d = textDecoder{} }

func (d *textDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for i := 0; i < len(byteOrderMarks) && !d.isPastMark; i++ {
		switch m := byteOrderMarks[i]; {
		case bytes.HasPrefix(src, m.mark):
			d.isPastMark, d.order, read = true, m.order, len(m.mark)
		case bytes.HasPrefix(m.mark, src) && !atEOF:
			return 0, 0, transform.ErrShortSrc
		}
	}
	if d.isPastMark = true; d.order == nil {
		written, _, err = transform.Nop.Transform(dst, src[read:], atEOF)
		return written, read + written, err
	}
	for read < len(src) {
		var room [utf8.UTFMax]byte
		text, size := d.appendCharacter(room[:0], src[read:])
		if size == 0 && !atEOF {
			return written, read, transform.ErrShortSrc
		}
		if size == 0 {
			const startOfCharacter = 0xf0 // so the text is cut off as the input is
			text, size = append(text, startOfCharacter), len(src)-read
		}
		if len(text) > len(dst)-written {
			return written, read, transform.ErrShortDst
		}
		written, read = written+copy(dst[written:], text), read+size
	}
	return written, read, nil
}

// appendCharacter appends the character that src starts with, and returns its size in
// src. That is 0 if src ends inside the character.
func (d *textDecoder) appendCharacter(dst, src []byte) (text []byte, size int) {
	const firstLowSurrogate, neverInUTF8 = 0xdc00, 0xff
	if len(src) < 2 {
		return dst, 0
	}
	first := rune(d.order.Uint16(src))
	switch {
	case !utf16.IsSurrogate(first):
		return utf8.AppendRune(dst, first), 2
	case first >= firstLowSurrogate:
		return append(dst, neverInUTF8), 2
	case len(src) < 4:
		return dst, 0
	}
	if r := utf16.DecodeRune(first, rune(d.order.Uint16(src[2:]))); r != utf8.RuneError {
		return utf8.AppendRune(dst, r), 4
	}
	return append(dst, neverInUTF8), 2
}
