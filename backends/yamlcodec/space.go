package yamlcodec

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Text that is copied from a web page often has no-break spaces. YAML takes them
// for letters, so a line that is indented with them would move, in silence, to
// another collection and under another key.

const falseIndent = "a no-break or other special space cannot indent; use ordinary spaces, or quote the string"

func isFalseSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

// startsWithFalseSpace reports whether an unquoted s would look indented, or
// look like an element of a sequence.
func startsWithFalseSpace(s string) bool {
	if s != "" && s[0] == '-' {
		s = s[1:]
	}
	r, _ := utf8.DecodeRuneInString(s)
	return isFalseSpace(r)
}

// startsLine reports whether only indentation and dashes stand before an offset
// of the Builder's.
func (s *source) startsLine(offset int) bool {
	before := bytes.TrimRight(s.text[:offset-s.base], " -")
	return len(before) == 0 || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
}

// findFalseIndent returns the offset of a false space that indents one of the
// lines in text, or -1.
func findFalseIndent(text []byte) int {
	for start := 0; start < len(text); start = lineEnd(text, start) + 1 {
		rest := bytes.TrimLeft(text[start:], " -")
		if r, _ := utf8.DecodeRune(rest); isFalseSpace(r) {
			return len(text) - len(rest)
		}
	}
	return -1
}
