package tomlcodec

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func appendKey(dst, key []byte) []byte {
	if len(key) == 0 || slices.ContainsFunc(key, needsQuotes) {
		return appendString(dst, key)
	}
	return append(dst, key...)
}

func needsQuotes(c byte) bool {
	return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && c != '_' && c != '-'
}

// appendString writes text on one line, as a literal string if that saves escapes.
func appendString(dst, text []byte) []byte {
	if !slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }) {
		return append(append(append(dst, '"'), text...), '"') // not decoding each rune saves a quarter of the time
	}
	if bytes.ContainsAny(text, `\"`) && canBeLiteral(text) {
		return append(append(append(dst, '\''), text...), '\'')
	}
	return appendBasic(dst, text)
}

func canBeLiteral(text []byte) bool {
	return bytes.IndexByte(text, '\'') < 0 && !bytes.ContainsFunc(text, unicode.IsControl)
}

func appendBasic(dst, text []byte) []byte {
	dst = append(dst, '"')
	for _, c := range string(text) {
		dst = appendEscaped(dst, c)
	}
	return append(dst, '"')
}

func appendMultiline(dst, text []byte) []byte {
	dst = append(dst, `"""`+"\n"...)
	for i, c := range string(text) {
		// A quote is safe as long as no other follows it.
		if c == '\n' || c == '\t' || c == '"' && i+1 < len(text) && text[i+1] != '"' {
			dst = append(dst, byte(c))
		} else {
			dst = appendEscaped(dst, c)
		}
	}
	return append(dst, `"""`...)
}

func appendEscaped(dst []byte, c rune) []byte {
	if c != '"' && c != '\\' && !unicode.IsControl(c) {
		return utf8.AppendRune(dst, c)
	}
	if i := strings.IndexRune("\"\\\b\t\n\f\r", c); i >= 0 {
		return append(dst, '\\', `"\btnfr`[i])
	}
	return fmt.Appendf(dst, `\u%04X`, c)
}
