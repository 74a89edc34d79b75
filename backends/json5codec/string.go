package json5codec

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// string reads a quoted string. The result is valid until the next is read.
func (p *parser) string() (string, error) {
	opening, quote := p.at, p.peek()
	p.at++
	p.scratch = p.scratch[:0]
	for start := p.at; p.at < len(p.text); {
		switch p.text[p.at] {
		case quote:
			plain := p.text[start:p.at]
			if p.at++; len(p.scratch) == 0 {
				return plain, nil
			}
			p.scratch = append(p.scratch, plain...)
			return mem.View(p.scratch), nil
		case '\\':
			p.scratch = append(p.scratch, p.text[start:p.at]...)
			if err := p.escape(); err != nil {
				return "", err
			}
			start = p.at
		case '\n', '\r':
			return "", p.fault(p.at, "a line break in a string; the closing quote may be missing")
		default:
			p.at++
		}
	}
	return "", p.b.CutOff(opening, "the input is cut off before the string ends")
}

// escape appends to scratch what the escape sequence that comes next stands for.
func (p *parser) escape() error {
	start := p.at
	p.at++
	c, size := utf8.DecodeRuneInString(p.rest())
	p.at += size
	valid := true
	switch simple := strings.IndexRune("bfnrtv", c); {
	case simple >= 0:
		c = rune("\b\f\n\r\t\v"[simple])
	case c == 'x':
		c, valid = p.hex(2)
	case c == 'u':
		if c, valid = p.hex(4); valid && utf16.IsSurrogate(c) {
			if c = p.pair(c); c == utf8.RuneError {
				return p.incomplete(start, "half of a surrogate pair")
			}
		}
	case c >= '0' && c <= '9':
		c, valid = 0, c == '0' && !isDigit(p.peek())
	case strings.ContainsRune(lineBreaks, c):
		if c == '\r' {
			p.take("\n")
		}
		return nil
	}
	if !valid {
		return p.incomplete(start, "invalid escape sequence; a plain backslash is written twice")
	}
	p.scratch = utf8.AppendRune(p.scratch, c)
	return nil
}

// hex reads a number of so many hexadecimal digits.
func (p *parser) hex(digits int) (c rune, ok bool) {
	if len(p.rest()) < digits {
		p.takeAll(isHexDigit)
		return 0, false
	}
	v, err := strconv.ParseUint(p.rest()[:digits], 16, 16)
	p.at += digits
	return rune(v), err == nil
}

// pair reads the second half of a surrogate pair, and returns the character or
// utf8.RuneError.
func (p *parser) pair(first rune) rune {
	var second rune
	if p.take(`\u`) {
		second, _ = p.hex(4)
	} else {
		p.take(`\`) // so that the caller sees if the input ends here
	}
	return utf16.DecodeRune(first, second)
}

// key reads a string or a name. The result is valid until the next is read.
func (p *parser) key() (string, error) {
	if c := p.peek(); c == '"' || c == '\'' {
		return p.string()
	}
	p.scratch = p.scratch[:0]
	for allowed := startsName; ; allowed = continuesName {
		c, size := utf8.DecodeRuneInString(p.rest())
		switch start := p.at; {
		case p.take(`\u`):
			if c, _ = p.hex(4); !allowed(c) {
				return "", p.incomplete(start, "invalid escape sequence in a key without quotes")
			}
		case p.endsInside(`\u`):
			return "", p.b.CutOff(start, cutOff)
		case allowed(c):
			p.at += size
		case len(p.scratch) == 0:
			return "", p.unexpected("expected a key; one that is not a plain word needs quotes")
		default:
			return mem.View(p.scratch), nil
		}
		p.scratch = utf8.AppendRune(p.scratch, c)
	}
}

// Names are those of ECMAScript 5.1, section 7.6.

func startsName(c rune) bool {
	return unicode.IsLetter(c) || c == '$' || c == '_' || unicode.Is(unicode.Nl, c)
}

func continuesName(c rune) bool {
	const nonJoiner, joiner = '\u200c', '\u200d'
	return startsName(c) || unicode.IsDigit(c) ||
		c >= utf8.RuneSelf && (c == nonJoiner || c == joiner || unicode.In(c, unicode.Mn, unicode.Mc, unicode.Pc))
}
