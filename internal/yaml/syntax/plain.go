package syntax

import "strings"

var (
	// indicators are the bytes that do not simply start a plain scalar.
	indicators = setOf("-?:,[]{}#&*!|>'\"%@`\x00")
	// startsPlain is the bytes that start a plain scalar which needs no further check:
	// printable ASCII that is no indicator.
	startsPlain = func() (set byteSet) {
		for c := '!'; c <= '~'; c++ {
			set[c] = !indicators[c]
		}
		return set
	}()
	// flowPlainEnds are the bytes that may end a plain scalar's line in a flow collection.
	flowPlainEnds = setOf(":#,[]{}\r\n")
)

// indicatorStartsPlain reports whether the indicator that the parser is at is text,
// as in -1 or :name.
func (p *Parser) indicatorStartsPlain() bool {
	c := p.peek()
	return (c == '-' || c == '?' || c == ':') && !isSeparator(p.at(p.pos+1))
}

// blockPlain adds the first line of a plain scalar outside flow collections.
func (p *Parser) blockPlain() {
	start := p.pos
	// Most keys and short values end at the first colon or line break, within two
	// words, and need neither a loop nor a call.
	if rest := p.text[start:]; len(rest) > 2*wordSize {
		size := firstByte(plainStops(firstWord(rest)))
		if size == wordSize {
			size += firstByte(plainStops(firstWord(rest[wordSize:])))
		}
		if size < 2*wordSize && (rest[size] == '\n' || rest[size] == ':' && isSeparator(rest[size+1])) {
			p.add(Event{Kind: Plain, offset: uint32(start), value: uint32(size)})
			p.pos = start + size
			return
		}
	}
	p.addText(Plain, start, start, p.blockPlainLine())
}

// plainStops tests a word for colons and white space.
func plainStops(word uint64) uint64 { return bytesBelow(word, ' '+1) | bytesEqual(word, ':') }

// blockPlainLine moves past one line of a plain scalar outside flow collections,
// and past the blanks after it. It returns where the text ends.
func (p *Parser) blockPlainLine() (end int) {
	text, start := p.text, p.pos
	i := findInLine(text, start, ':', '#')
	for i < len(text) && (text[i] == ':' && !isSeparator(p.at(i+1)) || text[i] == '#' && !isBlank(text[i-1])) {
		i = findInLine(text, i+1, ':', '#')
	}
	p.pos = i
	return p.trimBlanks(start, i)
}

// flowPlainLine is blockPlainLine inside a flow collection.
func (p *Parser) flowPlainLine() (end int) {
	start := p.pos
	for {
		p.pos = flowPlainEnds.find(p.text, p.pos)
		if c := p.peek(); c == ':' && !p.atFlowColon() || c == '#' && !p.atComment() {
			p.pos++
			continue
		}
		return p.trimBlanks(start, p.pos)
	}
}

// finishBlockPlain parses any further lines of the plain scalar that was added last,
// and moves on to the next content.
func (p *Parser) finishBlockPlain(parent int) {
	lineEnd := p.pos
	if p.nextContent(); p.indent <= parent {
		return
	}
	p.pos = lineEnd
	p.foldPlain(func() bool { return p.indent > parent }, p.blockPlainLine)
	if p.atIndicator(':') {
		p.failNear(p.pos, keyCannotEnd)
	}
	p.finishLine()
}

func (p *Parser) flowPlain() {
	start := p.pos
	p.addText(Plain, start, start, p.flowPlainLine())
	if p.hasByteOrderMark || !startsPlain[p.text[start]] {
		p.checkPlain(start)
	}
	if isBreak(p.peek()) {
		p.foldPlain(func() bool { return !isFlowIndicator(p.peek()) && !p.atFlowColon() }, p.flowPlainLine)
	}
}

// foldPlain adds further lines to the plain scalar that was added last, as long as
// goesOn accepts their starts. The parser stops where the last of them does.
func (p *Parser) foldPlain(goesOn func() bool, scanLine func() (end int)) {
	last, rewrite := p.nextEvent()-1, -1
	first := p.doc.Events[last]
	for isBreak(p.peek()) {
		pos, lineStart, tab := p.pos, p.lineStart, p.tab
		emptyLines, ok := p.fold()
		if p.tab = tab; !ok || p.peek() == '#' || !goesOn() {
			p.pos, p.lineStart = pos, lineStart
			break
		}
		if rewrite < 0 {
			rewrite = p.beginRewrite()
			p.write(p.doc.Text(first))
		}
		p.writeFold(emptyLines)
		start := p.pos
		p.write(p.text[start:scanLine()])
	}
	if rewrite >= 0 {
		p.doc.Events = p.doc.Events[:last]
		p.addRewritten(Plain, first.Offset(), rewrite)
		p.checkByteOrderMark(first.Offset())
	}
}

// checkPlain refuses invisible characters in the plain scalar from start to the
// parser's position, where they would change the structure in silence.
func (p *Parser) checkPlain(start int) {
	if StartsWithFalseSpace(p.text[start:]) && strings.TrimRight(p.text[p.lineStart:start], " -") == "" {
		p.refuse(start, falseIndent)
	}
	p.checkByteOrderMark(start)
}

func (p *Parser) checkByteOrderMark(start int) {
	if p.hasByteOrderMark && strings.Contains(p.text[start:p.pos], ByteOrderMark) {
		p.refuse(start, "a byte-order mark stands inside the document")
	}
}
