package syntax

// A header is the first line of a block scalar.
type header struct {
	isFolded bool // by >, rather than literal by |
	chomping byte // + to keep the last empty lines, - to strip the last line break, or 0
	indent   int  // of the text, or unknownIndent
}

const unknownIndent = -1

// blockScalar parses a | or > scalar of the collection that is indented by parent
// spaces, and moves on to the next content.
func (p *Parser) blockScalar(parent int) {
	start := p.pos
	h := p.blockHeader(parent)
	rewrite := p.beginRewrite()

	emptyLines, longest := p.skipEmptyLines(h.indent, parent)
	if h.indent == unknownIndent {
		// By the specification, no empty line may be longer than the first line of text
		// is indented. Here such a line ends the scalar, so what follows is out of place.
		h.indent = max(longest, parent+1)
	}
	hasBreak, wasIndented := false, false // of the line before
	for p.pos-p.lineStart == h.indent && p.peek() != endOfText && (h.indent > 0 || !p.atMarker()) {
		isIndented := isBlank(p.peek())
		if h.isFolded && hasBreak && !wasIndented && !isIndented {
			p.writeFold(emptyLines)
		} else if hasBreak {
			p.writeBreaks(1 + emptyLines)
		} else {
			p.writeBreaks(emptyLines)
		}
		text := p.pos
		p.pos = LineEnd(p.text, text)
		p.write(p.text[text:p.pos])
		// A last line of only blanks counts as ended, as an empty one does.
		hasBreak, wasIndented = p.peek() != endOfText || p.trimBlanks(text, p.pos) == text, isIndented
		p.skipBreak()
		emptyLines, _ = p.skipEmptyLines(h.indent, parent)
	}
	if hasBreak && h.chomping != '-' {
		p.writeBreaks(1)
	}
	if h.chomping == '+' {
		p.writeBreaks(emptyLines)
	}
	p.addRewritten(Block, start, rewrite)

	if p.peek() != endOfText {
		p.pos = p.lineStart - 1 // the break before the first line that is not the scalar's
	}
	p.nextContent()
}

func (p *Parser) blockHeader(parent int) header {
	h := header{isFolded: p.peek() == '>', indent: unknownIndent}
	for p.pos++; ; p.pos++ {
		if c := p.peek(); (c == '+' || c == '-') && h.chomping == 0 {
			h.chomping = c
		} else if '1' <= c && c <= '9' && h.indent == unknownIndent {
			h.indent = max(parent, 0) + int(c-'0')
		} else {
			break
		}
	}
	if p.skipBlanks(); !p.atLineEnd() {
		p.failNear(p.pos, "the text of a | or > block starts on the next line; quote a string that starts with | or >")
	}
	p.skipLine()
	return h
}

// skipEmptyLines moves from the start of a line past the lines that hold at most the
// scalar's indentation, and past the indentation of the next. It returns their
// number, and the most spaces that it has passed in one line.
func (p *Parser) skipEmptyLines(indent, parent int) (count, longest int) {
	for ; ; count++ {
		spaces := 0
		for spaces != indent && p.at(p.pos+spaces) == ' ' {
			spaces++
		}
		p.pos += spaces
		longest = max(longest, spaces)
		switch c := p.peek(); {
		case c == '\t' && (spaces < indent || spaces <= parent):
			p.fail(p.pos, tabIndents)
			return count, longest
		case c == endOfText && spaces > 0:
			return count + 1, longest
		case !isBreak(c):
			return count, longest
		}
		p.skipBreak()
	}
}
