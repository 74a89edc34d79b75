package syntax

import (
	"fmt"
	"regexp"
	"strings"
)

// directives is what the lines that start with % say about one document.
type directives struct {
	count      int
	hasVersion bool
	tags       int               // the number of %TAG directives
	prefixes   map[string]string // by handle
	repeated   int               // the offset of a directive that repeats another, or 0
	added      int64             // the bytes that prefixes have added to tags
}

const maxTagDirectives = 4096

var (
	version    = regexp.MustCompile(`^(\d+)\.\d+$`)
	separators = setOf(" \t\r\n")
)

// directive parses one line. As the specification asks, an unknown directive is ignored.
func (p *Parser) directive() {
	start := p.pos
	p.directives.count++
	switch p.word() {
	case "%":
		p.fail(start, "a directive lacks its name; quote a string that starts with %")
	case "%YAML":
		p.versionDirective(start)
	case "%TAG":
		p.tagDirective(start)
	default:
		p.pos = LineEnd(p.text, p.pos)
	}
	if p.skipBlanks(); !p.atLineEnd() {
		p.fail(p.pos, "only a comment may follow a directive")
	}
	p.skipLine()
}

// word moves past the text up to the next white space and the blanks after it, and
// returns the text.
func (p *Parser) word() string {
	start := p.pos
	p.pos = separators.find(p.text, start)
	word := p.text[start:p.pos]
	p.skipBlanks()
	return word
}

func (p *Parser) versionDirective(start int) {
	switch match := version.FindStringSubmatch(p.word()); {
	case match == nil:
		p.fail(start, "%YAML takes a version, such as 1.2")
	case strings.TrimLeft(match[1], "0") != "1":
		p.refuse(start, "only YAML 1.x is supported")
	case p.directives.hasVersion:
		p.directives.repeated = start
	}
	p.directives.hasVersion = true
}

func (p *Parser) tagDirective(start int) {
	const usage = "%TAG takes a handle and a prefix, such as !e! tag:example.com,2000:"
	d := &p.directives
	if d.tags++; d.tags > maxTagDirectives {
		p.stop(&Error{Cause: TooLarge, Offset: start, detail: fmt.Sprintf("the document has more than %d %%TAG directives", maxTagDirectives)})
	}
	if p.peek() != '!' {
		p.fail(start, usage)
		return
	}
	handle := p.tagHandle()
	isSeparated := isBlank(p.peek())
	p.skipBlanks()
	prefix := p.skipWhile(&inURI)
	if !isSeparated || prefix == "" || prefix[0] == '#' || !isSeparator(p.peek()) {
		p.fail(start, usage)
	}
	if _, isDeclared := d.prefixes[handle]; isDeclared {
		d.repeated = start
	}
	if d.prefixes == nil {
		d.prefixes = map[string]string{}
	}
	d.prefixes[handle] = p.unescapeURI(start, prefix)
}

// endDirectives checks the directives as a whole, at the marker that ends them.
func (p *Parser) endDirectives() {
	if p.directives.repeated > 0 {
		p.fail(p.directives.repeated, "a directive repeats an earlier one")
	}
}
