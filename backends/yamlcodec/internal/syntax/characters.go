package syntax

import (
	"math/bits"
	"strings"
)

// The marks that stand between documents.
const (
	StartMarker   = "---"
	EndMarker     = "..."
	ByteOrderMark = "\uFEFF"
)

// endOfText is what the parser reads past the end. No text may hold it.
const endOfText = 0

// HasMarker reports whether line starts with the marker, as a word of its own.
func HasMarker(line, marker string) bool {
	return strings.HasPrefix(line, marker) && (len(line) == len(marker) || isBlank(line[len(marker)]) || isBreak(line[len(marker)]))
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
func isBreak(c byte) bool { return c == '\n' || c == '\r' }

// isSeparator reports whether c is a blank, a line break or endOfText. The other
// bytes below a space have been refused.
func isSeparator(c byte) bool { return c <= ' ' }

func isFlowIndicator(c byte) bool { return flowIndicators[c] }

// A byteSet tells in one step whether a byte is one of several.
type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

var flowIndicators = setOf(",[]{}")

// find returns the offset of the first member of the set in text[from:], or the
// length of text.
func (set *byteSet) find(text string, from int) int {
	for uint(from) < uint(len(text)) && !set[text[from]] {
		from++
	}
	return from
}

// The loops that cover most of a text read it eight bytes at a time, as a word.
// A test of a word sets the high bit of the first byte that passes, and perhaps
// of later bytes.
const (
	wordSize  = 8
	everyByte = 0x0101010101010101
	highBits  = 0x80 * everyByte
)

func wordAt(text string, i int) uint64 {
	s := text[i : i+wordSize]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func bytesBelow(word uint64, c byte) uint64 { return (word - uint64(c)*everyByte) &^ word & highBits }
func bytesEqual(word uint64, c byte) uint64 { return bytesBelow(word^uint64(c)*everyByte, 1) }
func firstByte(found uint64) int            { return bits.TrailingZeros64(found) / 8 }

// findInLine returns the offset of the first a, b or line break in text[from:], or
// the length of text.
func findInLine(text string, from int, a, b byte) int {
	for from+wordSize <= len(text) {
		word := wordAt(text, from)
		found := bytesBelow(word, '\r'+1) | bytesEqual(word, a) | bytesEqual(word, b)
		if found == 0 {
			from += wordSize
			continue
		}
		if from += firstByte(found); text[from] >= ' ' || isBreak(text[from]) {
			return from
		}
		from++ // a tab
	}
	for from < len(text) && text[from] != a && text[from] != b && !isBreak(text[from]) {
		from++
	}
	return from
}

// LineEnd returns the offset of the first CR or LF in text[from:], or the length of text.
func LineEnd(text string, from int) int { return findInLine(text, from, '\n', '\r') }

// checkCharacters refuses the characters that YAML allows nowhere, so that the
// rest of the parser need not look for them.
func (p *Parser) checkCharacters() {
	const mustBeEscaped = "a control character must be escaped, inside double quotes"
	if i := findControl(p.text); i >= 0 {
		if p.text[i] == 0 {
			p.fail(i, "a NUL character is not allowed; UTF-16 needs a byte-order mark")
		}
		p.fail(i, mustBeEscaped)
	}
	if strings.IndexByte(p.text, ByteOrderMark[0]) < 0 { // U+FFFE and U+FFFF start with that byte too
		return
	}
	p.hasByteOrderMark = strings.Contains(p.text, ByteOrderMark)
	for _, nonCharacter := range []string{"\uFFFE", "\uFFFF"} {
		if i := strings.Index(p.text, nonCharacter); i >= 0 {
			p.fail(i, mustBeEscaped)
		}
	}
}

// findControl returns the offset of the first byte below a space that is neither
// a tab nor a line break, or -1.
func findControl(text string) int {
	// atLeast sets the high bit of exactly those bytes of seven bits that are c or more.
	atLeast := func(word uint64, c byte) uint64 { return word + uint64(0x80-c)*everyByte }
	i := 0
	for ; i+wordSize <= len(text); i += wordSize {
		word := wordAt(text, i)
		low := word &^ highBits
		allowed := word | atLeast(low, ' ') | atLeast(low, '\t')&^atLeast(low, '\n'+1) | atLeast(low, '\r')&^atLeast(low, '\r'+1)
		if allowed&highBits != highBits {
			break
		}
	}
	for ; i < len(text); i++ {
		if c := text[i]; c < ' ' && c != '\t' && !isBreak(c) {
			return i
		}
	}
	return -1
}
