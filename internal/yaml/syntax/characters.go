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

func firstWord(s string) uint64 {
	_ = s[wordSize-1]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func bytesBelow(word uint64, c byte) uint64 { return (word - uint64(c)*everyByte) &^ word & highBits }
func bytesEqual(word uint64, c byte) uint64 { return bytesBelow(word^uint64(c)*everyByte, 1) }
func firstByte(found uint64) int            { return bits.TrailingZeros64(found) / 8 }

// findInLine returns the offset of the first a, b or line break in text[from:], or
// the length of text.
func findInLine(text string, from int, a, b byte) int {
	for last := len(text) - wordSize; from <= last; {
		word := firstWord(text[from : from+wordSize])
		found := bytesBelow(word, '\r'+1) | bytesEqual(word, a) | bytesEqual(word, b)
		if found == 0 {
			from += wordSize
		} else if from += firstByte(found); text[from] == '\t' {
			from++
		} else {
			return from
		}
	}
	for from < len(text) && text[from] != a && text[from] != b && !isBreak(text[from]) {
		from++
	}
	return from
}

// LineEnd returns the offset of the first CR or LF in text[from:], or the length of text.
func LineEnd(text string, from int) int {
	for last := len(text) - wordSize; from <= last; from += wordSize {
		if found := bytesBelow(firstWord(text[from:from+wordSize]), '\r'+1); found != 0 {
			from += firstByte(found)
			break
		}
	}
	for from < len(text) && !isBreak(text[from]) {
		from++
	}
	return from
}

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
	const blockSize = 4 * wordSize
	for start := 0; start < len(text); start += blockSize {
		block := text[start:]
		if len(block) >= blockSize {
			block = block[:blockSize]
			ordinary := ordinaryBytes(firstWord(block)) & ordinaryBytes(firstWord(block[wordSize:])) &
				ordinaryBytes(firstWord(block[2*wordSize:])) & ordinaryBytes(firstWord(block[3*wordSize:]))
			if ordinary&highBits == highBits {
				continue
			}
		}
		if i := controls.find(block, 0); i < len(block) {
			return start + i
		}
	}
	return -1
}

var controls = setOf("\x00\x01\x02\x03\x04\x05\x06\x07\x08\x0B\x0C\x0E\x0F" +
	"\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1A\x1B\x1C\x1D\x1E\x1F")

// ordinaryBytes sets the high bit of exactly those bytes that are LF, or a space or
// above. With the bits of LF flipped, LF is 0 and the other bytes below a space are 1 to 31.
func ordinaryBytes(word uint64) uint64 {
	flipped := word&^highBits ^ '\n'*everyByte
	isSpaceOrAbove, isNotLF := flipped+(0x80-' ')*everyByte, flipped+(0x80-1)*everyByte
	return word | isSpaceOrAbove | ^isNotLF
}
