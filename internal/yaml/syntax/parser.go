// Package syntax parses YAML 1.2.2 into a flat list of events with byte offsets.
// It knows the grammar alone: what scalars, tags, aliases and merge keys mean is
// left to its caller.
//
// The parser descends recursively, reads the text once, and allocates nothing
// for a scalar. It accepts a little more than the specification, where other
// parsers do and the meaning is plain. Each such place says so.
package syntax

import "strings"

// Limits bound the work that a text can cause.
type Limits struct {
	// Depth is the deepest nesting of block collections, and of flow collections.
	Depth int
	// Memory is the most bytes for the events of a document, and for what %TAG directives add to its tags.
	Memory int64
}

// A Parser reads the documents of a text. Its buffers serve one text after another.
//
// Its methods return no errors among themselves. The first fault is kept in err
// and moves the parser to the end of the text, which ends every loop.
type Parser struct {
	text   string
	limits Limits
	doc    Document
	err    *Error

	pos       int
	lineStart int
	// indent is the number of spaces before the content that the parser has moved
	// on to, or endOfDocument or midLine.
	indent int
	// tab is the offset of a tab in the white space before that content, or -1.
	// A scalar may follow a tab, but an entry of a block collection may not.
	tab int

	blockDepth, flowDepth int
	directives            directives
	colonAnchors          map[string]bool // the names of anchors that end with a colon
	longKeyBytes          int64           // see checkKey

	hasByteOrderMark bool
	placeholder      int // the offset of the latest {{ outside a scalar, or -1
	grownAt          struct{ events, pos int }
}

// Reset readies p for a text, which must be valid UTF-8.
func (p *Parser) Reset(text string, limits Limits) {
	doc := Document{Events: p.doc.Events[:0], rewrites: p.doc.rewrites[:0], text: text}
	*p = Parser{text: text, limits: limits, doc: doc, placeholder: -1}
	p.checkCharacters()
}

// SkipTo passes over the text before an offset that lies between two documents.
func (p *Parser) SkipTo(offset int) { p.pos = max(p.pos, offset) }

// BufferSize returns the bytes that p keeps from one text to the next.
func (p *Parser) BufferSize() int64 {
	return int64(cap(p.doc.Events))*EventBytes + int64(cap(p.doc.rewrites))
}

// Err returns the fault that has stopped the parser, or nil.
func (p *Parser) Err() *Error { return p.err }

// NextDocument moves past comments, directives, markers and empty documents to
// the next document that has content, and returns where that document starts.
// It fails at the end of the text, and at a fault.
func (p *Parser) NextDocument() (start int, ok bool) {
	p.directives, start = directives{}, -1
	for {
		p.skipPrefixLines()
		hasStarted, line := start >= 0, p.text[p.pos:]
		switch {
		case !hasStarted && strings.HasPrefix(line, "%"):
			p.directive()
		case HasMarker(line, StartMarker):
			if hasStarted {
				p.directives = directives{}
			}
			if p.endDirectives(); p.err != nil {
				return 0, false
			}
			start, p.tab = p.lineStart, -1
			p.pos += len(StartMarker)
			if p.skipBlanks(); !p.atLineEnd() {
				return start, true
			}
			p.skipLine()
		case !hasStarted && p.directives.count > 0:
			p.fail(p.pos, "a directive must be followed by a line with ---")
			return 0, false
		case HasMarker(line, EndMarker):
			p.endMarker()
			p.directives, start = directives{}, -1
		case line == "":
			return 0, false
		default:
			if !hasStarted {
				start = p.lineStart
			}
			p.lineStart = p.pos // after a byte-order mark
			return start, true
		}
	}
}

// Parse reads the document that NextDocument has found. The result is valid until
// p is used again. It is nil at a fault.
func (p *Parser) Parse() *Document {
	p.doc = Document{Events: p.doc.Events[:0], rewrites: p.doc.rewrites[:0], text: p.text}
	p.colonAnchors, p.grownAt.events, p.grownAt.pos = nil, 0, p.pos
	place := afterStartMarker
	if p.pos == p.lineStart {
		place = atLineStart
	}
	if p.blockNode(-1, place); p.indent != endOfDocument {
		p.failNear(p.pos, "text follows the document's value")
	}
	if p.err != nil {
		return nil
	}
	return &p.doc
}

// skipPrefixLines moves past lines that hold at most a comment. Before a document's
// content each line may start with a byte-order mark, as when files are joined.
func (p *Parser) skipPrefixLines() {
	for {
		p.lineStart = p.pos
		if strings.HasPrefix(p.text[p.pos:], ByteOrderMark) {
			p.pos += len(ByteOrderMark)
		}
		start := p.pos
		if p.skipBlanks(); p.peek() == endOfText {
			return
		}
		if c := p.peek(); c != '#' && !isBreak(c) {
			p.pos = start
			return
		}
		p.skipLine()
	}
}

func (p *Parser) endMarker() {
	p.pos += len(EndMarker)
	if p.skipBlanks(); !p.atLineEnd() {
		p.fail(p.pos, "only a comment may follow the ... that ends a document")
	}
	p.skipLine()
}
