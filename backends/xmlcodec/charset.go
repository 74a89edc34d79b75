package xmlcodec

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]*)["']`)

// toUTF8 returns the text of a document, by its byte-order mark or else its declaration.
func toUTF8(data []byte, b *storage.Builder) ([]byte, error) {
	charset, isKnown := charsetOf(data)
	if !isKnown {
		_ = b.SetSource(data) // for the position, which lies before any byte that it could refuse
		return nil, b.Fault(bytes.Index(data, []byte("encoding")), codable.ErrSyntax, "the declared encoding is not known; save the file as UTF-8")
	}
	if charset == unicode.UTF8 {
		return b.Text(data)
	}
	text, err := charset.NewDecoder().Bytes(data)
	if err != nil {
		return nil, err
	}
	if err := b.SetSource(text); err != nil {
		return nil, err
	}
	// A decoder puts U+FFFD in the place of bytes that it cannot read.
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 {
		return nil, b.Fault(at, codable.ErrSyntax, "the text is not in its declared encoding; save the file as UTF-8")
	}
	return text, nil
}

// charsetOf returns UTF-8 for all that Builder.Text reads, so also for any byte-order mark.
func charsetOf(data []byte) (charset encoding.Encoding, isKnown bool) {
	switch {
	case bytes.HasPrefix(data, []byte("<\x00?\x00")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), true
	case bytes.HasPrefix(data, []byte("\x00<\x00?")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), true
	}
	var match [][]byte
	// Most documents need no match, which is slow beside the reading of a short one.
	if first := data[:bytes.IndexByte(data, '>')+1]; bytes.HasSuffix(first, []byte("?>")) && !bytes.HasSuffix(first, []byte(`encoding="UTF-8"?>`)) {
		match = declaredEncoding.FindSubmatch(first)
	}
	if match == nil {
		return unicode.UTF8, true
	}
	// A declaration that can be read byte by byte is not in UTF-16, whatever it says.
	// .NET writes such files. The index would take ASCII for Windows-1252.
	label := strings.ToLower(string(match[1]))
	if strings.HasPrefix(label, "utf-16") || strings.HasSuffix(label, "ascii") {
		return unicode.UTF8, true
	}
	charset, err := htmlindex.Get(label)
	return charset, err == nil && charset != encoding.Replacement
}
