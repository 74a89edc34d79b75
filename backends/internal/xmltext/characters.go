package xmltext

import (
	"strings"
	"unicode/utf8"
)

// Space has the characters that XML takes for white space.
const Space = " \t\r\n"

// IsSpace reports whether c is one of [Space].
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// IsBlank reports whether text has nothing but white space.
func IsBlank[T ~string | ~[]byte](text T) bool {
	for i := range len(text) {
		if !IsSpace(text[i]) {
			return false
		}
	}
	return true
}

// ASCIINameSize returns the size of the name that text starts with, as far as that is ASCII without a colon.
func ASCIINameSize(text []byte) int {
	for i, c := range text {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_'
		if !isLetter && (i == 0 || (c < '0' || c > '9') && c != '-' && c != '.') {
			return i
		}
	}
	return len(text)
}

// IsForbidden reports whether XML has no way to write c, not even as a reference.
func IsForbidden(c rune) bool {
	return c < ' ' && c != '\t' && c != '\n' && c != '\r' || c == 0xfffe || c == 0xffff
}

// startOfFFFE is the first byte of U+FFFE and U+FFFF in UTF-8.
const startOfFFFE = 0xef

// CanHold reports whether text has no forbidden character.
func CanHold(text string) bool {
	// Only the characters that start with one of these bytes need to be decoded.
	for i := range len(text) {
		if text[i] < ' ' || text[i] == startOfFFFE {
			if c, _ := utf8.DecodeRuneInString(text[i:]); IsForbidden(c) {
				return false
			}
		}
	}
	return true
}

var (
	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	// A parser may turn the line breaks and tabs of an attribute into spaces.
	attributeEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;", `"`, "&quot;")
)

// Escape returns text as the content of an element. Unlike xml.EscapeText, it leaves
// line feeds, tabs and quotes readable.
func Escape(text string) string { return textEscaper.Replace(text) }

// EscapeAttribute returns text as it stands between double quotes.
func EscapeAttribute(text string) string { return attributeEscaper.Replace(text) }
