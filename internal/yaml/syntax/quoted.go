package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// quoted parses a scalar in single or double quotes. Against the specification, its
// lines need not be indented.
func (p *Parser) quoted() {
	start, quote := p.pos, p.peek()
	escape := quote // two single quotes stand for one
	if quote == '"' {
		escape = '\\'
	}
	end := findInLine(p.text, start+1, quote, escape)
	if p.at(end) == quote && (quote == '"' || p.at(end+1) != quote) {
		p.addText(Quoted, start, start+1, end)
		p.pos = end + 1
		return
	}
	rewrite := p.beginRewrite()
	if p.pos++; !p.rewriteQuoted(quote, escape) {
		p.fail(start, "a quoted string is not closed")
	}
	p.addRewritten(Quoted, start, rewrite)
}

// rewriteQuoted writes the value of a scalar that has escapes or several lines. It
// fails if the closing quote is missing.
func (p *Parser) rewriteQuoted(quote, escape byte) (isClosed bool) {
	for {
		start := p.pos
		p.pos = findInLine(p.text, start, quote, escape)
		switch c, next := p.peek(), p.at(p.pos+1); {
		case c == endOfText:
			return false
		case isBreak(c):
			p.write(p.text[start:p.trimBlanks(start, p.pos)])
			emptyLines, ok := p.fold()
			if !ok {
				return false
			}
			p.writeFold(emptyLines)
		case c == '\'' && next == '\'':
			p.write(p.text[start : p.pos+1])
			p.pos += 2
		case c == quote:
			p.write(p.text[start:p.pos])
			p.pos++
			return true
		case isBreak(next): // a backslash joins two lines
			p.write(p.text[start:p.pos])
			p.pos++
			emptyLines, ok := p.fold()
			if !ok {
				return false
			}
			p.writeBreaks(emptyLines)
		default:
			p.write(p.text[start:p.pos])
			p.escape()
		}
	}
}

var (
	escapes = [256]string{
		'0': "\x00", 'a': "\a", 'b': "\b", 't': "\t", '\t': "\t", 'n': "\n", 'v': "\v", 'f': "\f", 'r': "\r", 'e': "\x1B",
		' ': " ", '"': `"`, '/': "/", '\\': `\`, 'N': "\u0085", '_': "\u00A0", 'L': "\u2028", 'P': "\u2029",
	}
	escapeDigits = [256]uint8{'x': 2, 'u': 4, 'U': 8}
)

const malformedEscape = "an escape is malformed; for plain backslashes use 'single quotes'"

// escape writes the character that the escape at the parser's position stands for.
func (p *Parser) escape() {
	start, letter := p.pos, p.at(p.pos+1)
	switch {
	case escapes[letter] != "":
		p.write(escapes[letter])
		p.pos += 2
	case escapeDigits[letter] != 0:
		p.codePoint()
	case letter == endOfText:
		p.pos++
	default:
		p.fail(start, malformedEscape)
	}
}

// codePoint writes the character of a \x, \u or \U escape. JSON is YAML, so two \u
// may be a surrogate pair.
func (p *Parser) codePoint() {
	digits, isShort := p.pos+2, p.at(p.pos+1) == 'u'
	r := p.hexEscape()
	if rest := p.text[p.pos:]; isShort && utf16.IsSurrogate(r) {
		if strings.HasPrefix(rest, `\u`) {
			if pair := utf16.DecodeRune(r, p.hexEscape()); pair != utf8.RuneError {
				r = pair
			}
		} else if rest == `\` {
			p.pos++
		}
	}
	if !utf8.ValidRune(r) {
		p.fail(digits, "an escape is not a Unicode character, or is half of a surrogate pair")
	}
	var encoded [utf8.UTFMax]byte
	p.write(string(encoded[:utf8.EncodeRune(encoded[:], r)]))
}

// hexEscape moves past a backslash, a letter and its digits, and returns their number.
func (p *Parser) hexEscape() rune {
	start := p.pos + 2
	end := start + int(escapeDigits[p.at(p.pos+1)])
	p.pos = start
	for p.pos < end && hexDigits[p.peek()] {
		p.pos++
	}
	if p.pos < end {
		p.fail(start, malformedEscape)
		return 0
	}
	r, _ := strconv.ParseInt(p.text[start:end], 16, 32) // too large saturates, and is no character
	return rune(r)
}

var hexDigits = setOf("0123456789abcdefABCDEF")
