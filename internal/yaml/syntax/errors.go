package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Cause is the kind of an [Error].
type Cause uint8

// The causes of an Error.
const (
	Malformed Cause = iota
	CutOff          // the text ends where more of it might have made it valid
	TooDeep         // past Limits.Depth; the Error has no detail
	TooLarge        // past another limit
)

// An Error is why a text cannot be parsed. It never quotes the text.
type Error struct {
	Cause  Cause
	Offset int

	detail string
	// If namesLine is set, detail is a format for the line of the offset related.
	namesLine bool
	related   int
}

// Detail explains the fault. lineOf gives the line of an offset, since the text may
// be part of a stream.
func (e *Error) Detail(lineOf func(offset int) int) string {
	if e.namesLine {
		return fmt.Sprintf(e.detail, lineOf(e.related))
	}
	return e.detail
}

// Placeholder explains a fault that {{ name }} has caused.
const Placeholder = "an unquoted {{ starts a mapping, but this looks like a template placeholder; fill it in, or quote it"

const (
	keyCannotEnd = "a key cannot end here; check the indentation, or quote a string that holds a colon"
	tabIndents   = "a tab cannot indent; use spaces"
	falseIndent  = "a no-break or other special space cannot indent; use ordinary spaces, or quote the string"
)

// stop keeps the first fault, and moves the parser to the end of the text.
func (p *Parser) stop(e *Error) {
	if p.err == nil {
		p.err = e
	}
	p.pos, p.lineStart, p.indent = len(p.text), len(p.text), endOfDocument
}

// fail stops at bad syntax. If the parser has come to the end of the text in
// finding it, the text counts as cut off.
func (p *Parser) fail(offset int, detail string) {
	p.stop(&Error{Cause: p.cause(), Offset: offset, detail: detail})
}

func (p *Parser) cause() Cause {
	if p.pos >= len(p.text) {
		return CutOff
	}
	return Malformed
}

// refuse is fail for a fault that no further text could mend.
func (p *Parser) refuse(offset int, detail string) { p.stop(&Error{Offset: offset, detail: detail}) }

// failNear is fail for a fault in the structure, whose true cause may be a common
// mistake nearby.
func (p *Parser) failNear(offset int, detail string) {
	p.stopNear(&Error{Cause: p.cause(), Offset: offset, detail: detail})
}

func (p *Parser) stopNear(e *Error) {
	if p.err == nil {
		if offset, detail := p.findMistake(e.Offset); detail != "" {
			e = &Error{Cause: e.Cause, Offset: offset, detail: detail}
		}
	}
	p.stop(e)
}

// findMistake looks for a common mistake on the line of a fault, on the one before, and on
// the line where the latest node starts, which a mistake may have made go on too far.
func (p *Parser) findMistake(fault int) (offset int, detail string) {
	if strings.HasPrefix(p.text[fault:], "{{") {
		return fault, Placeholder
	}
	lineStart := func(offset int) int { return strings.LastIndexAny(p.text[:offset], "\r\n") + 1 }
	before := strings.TrimSuffix(strings.TrimSuffix(p.text[:lineStart(fault)], "\n"), "\r")
	offset, detail = p.findMistakeIn(lineStart(len(before)), LineEnd(p.text, fault))
	if n := p.nextEvent() - 1; detail == "" && n >= 0 && p.doc.Events[n].Kind == Plain {
		latest := p.doc.Events[n].Offset()
		return p.findMistakeIn(lineStart(latest), LineEnd(p.text, latest))
	}
	return offset, detail
}

// findMistakeIn looks for a common mistake in the whole lines from start to end.
func (p *Parser) findMistakeIn(start, end int) (offset int, detail string) {
	for line := start; line < end; line = LineEnd(p.text, line) + 1 {
		if rest := strings.TrimLeft(p.text[line:end], " -"); StartsWithFalseSpace(rest) {
			return end - len(rest), falseIndent
		}
	}
	if i := strings.Index(p.text[start:end], ":\u00A0"); i >= 0 {
		return start + i + len(":"), "a no-break space follows a colon; use an ordinary space"
	}
	if start <= p.placeholder && p.placeholder < end && strings.Contains(p.text[p.placeholder:end], "}}") {
		return p.placeholder, Placeholder
	}
	return 0, ""
}

// StartsWithFalseSpace reports whether an unquoted s would look indented, or look
// like an element of a sequence. Text that is copied from a web page often has
// no-break spaces. YAML takes them for letters, so a line that is indented with them
// would move, in silence, to another collection and under another key.
func StartsWithFalseSpace(s string) bool {
	r, _ := utf8.DecodeRuneInString(strings.TrimPrefix(s, "-"))
	return r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r)
}

// failMisplacedIndicator reports a -, ? or : where no block collection can start.
func (p *Parser) failMisplacedIndicator() {
	switch p.peek() {
	case '-':
		p.failNear(p.pos, "a sequence cannot start here; begin it on a new line, or quote a string that starts with -")
	case '?':
		p.failCannotStart()
	default:
		p.failNear(p.pos, keyCannotEnd)
	}
}

// failCannotStart reports an indicator that starts no node here.
func (p *Parser) failCannotStart() {
	switch line := p.text[p.lineStart:]; {
	case strings.HasPrefix(line, "%YAML ") || strings.HasPrefix(line, "%TAG "):
		p.fail(p.pos, "a directive stands inside a document; end the document with a line of ... first")
	case strings.HasPrefix(line, "```"):
		p.fail(p.pos, "a code fence of Markdown is not YAML; remove the lines that start with ```")
	default:
		p.failNear(p.pos, "a value cannot start with this character; quote it")
	}
}

func (p *Parser) failNoColon(key int) {
	p.failNear(key, "a key lacks its colon, or the space after it")
}

// failNotAnEntry reports content that fits no open block collection, the innermost
// of which starts at an offset.
func (p *Parser) failNotAnEntry(collection int) {
	if p.tab >= 0 && p.indent != midLine {
		p.failNear(p.tab, tabIndents)
		return
	}
	if p.peek() == '#' {
		p.failNear(p.pos, commentNeedsSpace)
		return
	}
	p.stopNear(&Error{
		Offset: p.pos, namesLine: true, related: collection,
		detail: "this is not an entry of the collection that starts on line %d; check the indentation and the quotes",
	})
}

const commentNeedsSpace = "a comment needs a space before its #"

// failUnclosed reports that the flow collection at start goes on with neither a
// comma nor its closing bracket.
func (p *Parser) failUnclosed(kind Kind, start int) {
	if p.err != nil {
		return
	}
	name, closer := "flow sequence", "]"
	if kind == Mapping {
		name, closer = "flow mapping", "}"
	}
	detail := "did not find expected ',' or '" + closer + "' while parsing a " + name
	switch {
	case p.peek() == endOfText:
		p.fail(start, "a "+name+" is not closed with "+closer)
	case p.peek() == '#':
		p.failNear(p.pos, commentNeedsSpace)
	case start < p.lineStart:
		p.stopNear(&Error{Offset: p.pos, namesLine: true, related: start, detail: detail + " that starts on line %d"})
	default:
		p.failNear(p.pos, detail)
	}
}
