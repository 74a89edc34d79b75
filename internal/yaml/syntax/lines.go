package syntax

import (
	"math"
	"strings"
)

// The values of Parser.indent that are not a number of spaces. They compare as
// less and as more than any indentation, so that the first ends every block
// collection and the second is an entry of none.
const (
	endOfDocument = -1          // at the end of the text, or at a marker
	midLine       = math.MaxInt // at text that follows a value on its line
)

func (p *Parser) at(i int) byte {
	if uint(i) < uint(len(p.text)) {
		return p.text[i]
	}
	return endOfText
}

func (p *Parser) peek() byte { return p.at(p.pos) }

// atIndicator reports whether the parser is at c, with white space after it.
func (p *Parser) atIndicator(c byte) bool { return p.peek() == c && isSeparator(p.at(p.pos+1)) }

// atComment reports whether a comment starts here. That takes white space before the #.
func (p *Parser) atComment() bool { return p.peek() == '#' && isSeparator(p.at(p.pos-1)) }

// atLineEnd reports whether at most a comment is left of the line, once blanks are skipped.
func (p *Parser) atLineEnd() bool { return p.peek() < ' ' || p.atComment() }

// atMarker reports whether the line that starts here ends the document.
func (p *Parser) atMarker() bool {
	line := strings.TrimPrefix(p.text[p.pos:], ByteOrderMark)
	return HasMarker(line, StartMarker) || HasMarker(line, EndMarker)
}

var markerStarts = setOf("-." + ByteOrderMark[:1])

func (p *Parser) skipBlanks() {
	for isBlank(p.peek()) {
		p.pos++
	}
}

// skipSpaces moves past spaces, and notes in p.tab whether a tab follows them. If
// one does, it also moves past the remaining blanks. It returns the number of spaces.
func (p *Parser) skipSpaces() (count int) {
	text, i := p.text, p.pos
	for i+wordSize <= len(text) {
		others := firstWord(text[i:i+wordSize]) ^ ' '*everyByte
		if i += firstByte(others); others != 0 {
			break
		}
	}
	for p.at(i) == ' ' {
		i++
	}
	count, p.pos, p.tab = i-p.pos, i, -1
	if p.at(i) == '\t' {
		p.tab = i
		p.skipBlanks()
	}
	return count
}

// skipBreak moves past the line break that the parser is at, if the text has not ended.
func (p *Parser) skipBreak() {
	if p.peek() == '\r' {
		p.pos++
	}
	if p.peek() == '\n' {
		p.pos++
	}
	p.lineStart = p.pos
}

// skipLine moves to the start of the next line.
func (p *Parser) skipLine() {
	if p.peek() != '\n' {
		p.pos = LineEnd(p.text, p.pos)
	}
	p.skipBreak()
}

// nextContent moves from the end of a line, or from its comment, to the next
// content, and sets p.indent.
func (p *Parser) nextContent() {
	// Most lines end with LF, and the next has a few spaces and then text.
	if rest := p.text[p.pos:]; len(rest) > 2*wordSize+1 && rest[0] == '\n' {
		indent := firstByte(firstWord(rest[1:]) ^ ' '*everyByte)
		if indent == wordSize {
			indent += firstByte(firstWord(rest[1+wordSize:]) ^ ' '*everyByte)
		}
		if c := rest[1+indent]; c > '#' && (indent > 0 || !markerStarts[c]) {
			p.lineStart, p.pos, p.indent, p.tab = p.pos+1, p.pos+1+indent, indent, -1
			return
		}
	}
	for {
		p.skipLine()
		p.indent = p.skipSpaces()
		switch c := p.peek(); {
		case c == endOfText, p.pos == p.lineStart && markerStarts[c] && p.atMarker():
			p.indent = endOfDocument
			return
		case c != '#' && !isBreak(c):
			return
		}
	}
}

// finishLine moves from the end of a value to the next content.
func (p *Parser) finishLine() {
	if p.skipBlanks(); p.atLineEnd() {
		p.nextContent()
	} else {
		p.indent = midLine
	}
}

// fold moves from a line break inside a scalar to the next character that is not
// white space, and returns the number of empty lines on the way. It fails if the
// document ends first.
func (p *Parser) fold() (emptyLines int, ok bool) {
	for ; ; emptyLines++ {
		if p.skipBreak(); p.atMarker() {
			return 0, false
		}
		if p.indent = p.skipSpaces(); !isBreak(p.peek()) {
			return emptyLines, p.peek() != endOfText
		}
	}
}

// writeFold writes what a folded line break stands for.
func (p *Parser) writeFold(emptyLines int) {
	if emptyLines == 0 {
		p.write(" ")
	}
	p.writeBreaks(emptyLines)
}

// trimBlanks returns where the text from start to end stops without its last blanks.
func (p *Parser) trimBlanks(start, end int) int {
	for end > start && isBlank(p.text[end-1]) {
		end--
	}
	return end
}
