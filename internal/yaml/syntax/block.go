package syntax

// A place is what stands before a node in block style, which decides what the
// node may be.
type place struct {
	// compact allows a block collection to start on the current line, as in "- a: b".
	compact bool
	// inMapping allows a sequence on the lines below to be indented no further than
	// the mapping is.
	inMapping bool
}

var (
	atLineStart      = place{compact: true}
	afterStartMarker = place{}
	afterDash        = place{compact: true}
	afterKey         = place{inMapping: true}
	afterIndicator   = place{compact: true, inMapping: true} // a ? or : that starts an entry
)

// MaxKeyLength is the most characters that YAML allows a key without a "?".
const MaxKeyLength = 1024

// blockNode parses a node of the block collection that is indented by parent
// spaces, and moves on to the next content.
func (p *Parser) blockNode(parent int, where place) {
	node, emptyAt := p.nextEvent(), p.pos
	if p.peek() == ' ' { // the usual single space needs no call
		p.pos++
	}
	if p.tab = -1; isBlank(p.peek()) {
		p.skipSpaces()
	}
	// If the line turns out to start with a key, the properties on it are the key's,
	// and those on earlier lines the mapping's.
	start, lineEvent := p.pos, node
	for !startsPlain[p.peek()] {
		if c := p.peek(); c == '&' || c == '!' {
			p.properties()
		}
		if !p.atLineEnd() {
			break
		}
		if p.nextEvent() > node {
			p.checkProperties(node)
		}
		if p.nextContent(); p.indent <= parent && !p.goesOnUnindented(parent, where) {
			p.addEmpty(emptyAt)
			return
		}
		start, lineEvent, where.compact = p.pos, p.nextEvent(), true
	}

	switch c := p.peek(); {
	case c == '|' || c == '>':
		if p.checkProperties(node); p.err == nil {
			p.blockScalar(parent)
		}
		return
	case (c == '-' || c == '?' || c == ':' && p.pos == start) && isSeparator(p.at(p.pos+1)):
		if !where.compact || p.pos != start {
			p.failMisplacedIndicator()
		} else if c == '-' {
			p.blockSequence(parent)
		} else {
			p.blockMapping(start, lineEvent)
		}
		return
	}

	line, isPlain := p.lineStart, true
	if startsPlain[p.peek()] && !p.hasByteOrderMark {
		p.blockPlain()
	} else {
		isPlain = p.inlineContent(parent)
	}
	if p.atIndicator(':') {
		if !where.compact || p.lineStart != line {
			p.failNear(p.pos, keyCannotEnd)
			return
		}
		p.checkKey(start)
		p.blockMapping(start, lineEvent)
		return
	}
	if lineEvent != node {
		p.checkProperties(node)
	}
	if isPlain {
		p.finishBlockPlain(parent)
	} else {
		p.finishLine()
	}
}

// goesOnUnindented reports whether content that is indented no further than its
// parent collection still belongs to the node before it. The specification does
// not allow that of a block scalar's header, but nothing else can be meant.
func (p *Parser) goesOnUnindented(parent int, where place) bool {
	if p.indent != parent || p.indent == endOfDocument {
		return false
	}
	return where.inMapping && p.atIndicator('-') || p.tab < 0 && (p.peek() == '|' || p.peek() == '>')
}

// inlineContent parses content that may be a key, and the blanks after it. Of a
// plain scalar it parses only the first line, and then returns true.
func (p *Parser) inlineContent(parent int) (isPlain bool) {
	switch c := p.peek(); {
	case !indicators[c]:
	case c == '"' || c == '\'':
		p.quoted()
		p.skipBlanks()
		return false
	case c == '[' || c == '{':
		p.flowCollection(parent)
		p.skipBlanks()
		return false
	case c == '*':
		p.alias()
		p.skipBlanks()
		return false
	case p.atIndicator(':'):
		p.addEmpty(p.pos)
		return false
	case !p.indicatorStartsPlain():
		p.failCannotStart()
		return false
	}
	start := p.pos
	p.blockPlain()
	p.checkPlain(start)
	return true
}

// checkKey lets a key be longer than the specification does. But a key that is a flow
// collection moves its events, so long ones inside each other would take quadratic
// time. Their lengths may therefore add up to only a few times that of the text.
func (p *Parser) checkKey(start int) {
	const maxNesting = 16
	if p.pos-start <= MaxKeyLength {
		return
	}
	if p.longKeyBytes += int64(p.pos - start); p.longKeyBytes > maxNesting*int64(len(p.text)) {
		p.stop(&Error{Cause: TooLarge, Offset: start, detail: "too many long keys lie inside each other"})
	}
}

// beginBlock begins a block collection at offset as event n, and returns its indentation.
func (p *Parser) beginBlock(kind Kind, offset, n int) (indent int) {
	indent = offset - p.lineStart
	if p.tab >= 0 {
		p.failNear(p.tab, tabIndents)
	}
	if p.blockDepth++; p.blockDepth > p.limits.Depth {
		p.stop(&Error{Cause: TooDeep, Offset: offset})
	}
	p.beginCollection(kind, offset, n)
	return indent
}

// endBlock ends the collection that is event n, where the next content is not one
// of its entries. That content must be indented by at most maxIndent.
func (p *Parser) endBlock(n, maxIndent int) {
	if p.indent > maxIndent {
		p.failNotAnEntry(p.doc.Events[n].Offset())
	}
	p.blockDepth--
	p.endCollection(n)
}

// atEntry reports whether the next content is where an entry with that indentation starts.
func (p *Parser) atEntry(indent int) bool { return p.indent == indent && p.tab < 0 && p.err == nil }

func (p *Parser) blockSequence(parent int) {
	n := p.nextEvent()
	indent := p.beginBlock(Sequence, p.pos, n)
	for more := p.err == nil; more; more = p.atEntry(indent) && p.atIndicator('-') {
		p.pos++
		p.blockNode(indent, afterDash)
	}
	p.endBlock(n, max(indent-1, parent))
}

// blockMapping parses a mapping that starts at offset, as event n. Any events from
// n on are its first key, and the parser is then at the colon.
func (p *Parser) blockMapping(offset, n int) {
	hasKey := p.nextEvent() > n
	indent := p.beginBlock(Mapping, offset, n)
	if p.err == nil && hasKey {
		p.pos++
		p.blockNode(indent, afterKey)
	} else if p.err == nil {
		p.blockEntry(indent)
	}
	for p.atEntry(indent) && !p.atIndicator('-') {
		p.blockEntry(indent)
	}
	p.endBlock(n, indent-1)
}

func (p *Parser) blockEntry(indent int) {
	start, line := p.pos, p.lineStart
	switch {
	case startsPlain[p.peek()] && !p.hasByteOrderMark:
		p.blockPlain()
	case p.atIndicator('?') || p.atIndicator(':'):
		p.explicitEntry(indent)
		return
	default:
		if p.properties(); !p.atLineEnd() {
			p.inlineContent(indent)
		}
		if p.atIndicator(':') {
			p.checkKey(start)
		}
	}
	if !p.atIndicator(':') || p.lineStart != line {
		p.failNoColon(start)
		return
	}
	p.pos++
	p.blockNode(indent, afterKey)
}

// explicitEntry parses "? key" and ": value", either of which may be missing. Against
// the specification, a value without a key may also be a collection on the same line.
func (p *Parser) explicitEntry(indent int) {
	if p.peek() == '?' {
		p.pos++
		p.blockNode(indent, afterIndicator)
	} else {
		p.addEmpty(p.pos)
		p.indent = indent
	}
	if p.atEntry(indent) && p.atIndicator(':') {
		p.pos++
		p.blockNode(indent, afterIndicator)
	} else {
		p.addEmpty(p.pos)
	}
}
