package syntax

// flowCollection parses [...] or {...} inside the block collection that is indented
// by parent spaces. Against the specification, its lines need not be indented.
func (p *Parser) flowCollection(parent int) {
	start, n := p.pos, p.nextEvent()
	kind, closer := Sequence, byte(']')
	if p.peek() == '{' {
		kind, closer = Mapping, '}'
		if p.at(start+1) == '{' {
			p.placeholder = start
		}
	}
	if p.flowDepth == p.limits.Depth {
		p.stop(&Error{Cause: TooDeep, Offset: start})
		return
	}
	p.flowDepth++
	p.add(Event{Kind: kind, offset: uint32(start)})
	p.pos++
	for p.skipFlowSpace(); p.peek() != closer && p.peek() != endOfText; p.skipFlowSpace() {
		p.flowEntry(parent, kind)
		if p.peek() != ',' || p.err != nil {
			break
		}
		p.pos++
	}
	if p.peek() == closer {
		p.pos++
	} else {
		p.failUnclosed(kind, start)
	}
	p.flowDepth--
	p.endCollection(n)
}

// flowEntry parses an entry of a collection, and the space after it. A key and a
// value in a sequence are a mapping of their own.
func (p *Parser) flowEntry(parent int, in Kind) {
	start, line, n := p.pos, p.lineStart, p.nextEvent()
	isExplicit := p.atIndicator('?')
	if isExplicit {
		p.pos++
		p.skipFlowSpace()
	} else if p.peek() == ',' {
		p.failNear(start, "a value is missing before this comma")
	}
	isJSON := p.flowNode(parent, p.pos)
	hasValue := p.peek() == ':'
	if in == Sequence {
		if !isExplicit {
			if !hasValue || p.lineStart != line { // such a key has one line
				return
			}
			p.checkKey(start)
		}
		p.beginCollection(Mapping, start, n)
	}
	if hasValue && p.err == nil {
		p.flowValue(parent, in, isJSON)
	} else {
		p.addEmpty(p.pos)
	}
	if in == Sequence {
		p.endCollection(n)
	}
}

// flowValue parses a colon and the value after it. The value may touch the colon
// only if the key ends with a quote or a bracket, as in JSON.
func (p *Parser) flowValue(parent int, in Kind, keyIsJSON bool) {
	colon := p.pos
	if colon-p.lineStart <= parent {
		p.failNear(colon, keyCannotEnd)
		return
	}
	p.pos++
	if c := p.peek(); !keyIsJSON && (c == '[' || c == '{') {
		p.failNear(p.pos, "a space must follow the colon of an unquoted key")
	}
	if p.skipFlowSpace(); in == Sequence {
		p.flowNode(parent, colon)
	} else {
		p.flowNode(parent, p.pos)
	}
}

// flowNode parses a node and the space after it. If there is none, it adds an empty
// one at emptyAt. It reports whether the node ends with a quote or a bracket.
func (p *Parser) flowNode(parent, emptyAt int) (isJSON bool) {
	if c := p.peek(); c == '&' || c == '!' {
		for node := p.nextEvent(); c == '&' || c == '!'; c = p.peek() {
			p.properties()
			p.skipFlowSpace()
			p.checkProperties(node)
		}
	}
	switch c := p.peek(); {
	case !indicators[c]:
		p.flowPlain()
	case c == '"' || c == '\'':
		p.quoted()
		isJSON = true
	case c == '[' || c == '{':
		p.flowCollection(parent)
		isJSON = true
	case c == '*':
		p.alias()
	case c == ',' || c == ']' || c == '}' || c == endOfText || p.atFlowColon():
		p.addEmpty(emptyAt)
	case p.indicatorStartsPlain() && (c != '-' || !isFlowIndicator(p.at(p.pos+1))):
		p.flowPlain() // against the specification, a lone ? is text too
	default:
		p.failCannotStart()
	}
	p.skipFlowSpace()
	return isJSON
}

// atFlowColon reports whether the parser is at a colon that cannot be part of a
// plain scalar in a flow collection.
func (p *Parser) atFlowColon() bool {
	next := p.at(p.pos + 1)
	return p.peek() == ':' && (isSeparator(next) || isFlowIndicator(next))
}

// skipFlowSpace moves past blanks, comments and line breaks.
func (p *Parser) skipFlowSpace() {
	if p.peek() <= '#' { // all of them start with such a byte
		p.skipFlowLines()
	}
}

func (p *Parser) skipFlowLines() {
	if p.skipBlanks(); !p.atLineEnd() {
		return
	}
	tab := p.tab // of the line on which the outermost collection starts
	if p.nextContent(); p.indent == endOfDocument && p.peek() != endOfText {
		p.fail(p.pos, "a document marker stands inside [...] or {...}; close the bracket before it")
	}
	p.tab = tab
}
