package json5codec

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A parser reads JSON5 by recursive descent, which the Builder ends at the
// limit on depth.
type parser struct {
	text    string // a view of the caller's bytes; the Builder copies
	at      int
	b       *storage.Builder
	scratch []byte // the latest string or key that had an escape
}

func (backend) Parse(data []byte, b *storage.Builder) error {
	text, err := b.Text(data)
	if err != nil {
		return err
	}
	p := parser{text: mem.View(text), b: b}
	if err := p.skipSpace(); err != nil {
		return err
	}
	if p.rest() == "" {
		// JSON5 needs a value, but a struct or map is forgiven this fault.
		return cmp.Or(b.Blank(), p.fault(p.at, "the input is empty or holds only comments"))
	}
	if err := p.value(); err != nil {
		return err
	}
	if err := p.skipSpace(); err != nil || p.rest() == "" {
		return err
	}
	return p.unexpected("text after the value")
}

func (p *parser) rest() string { return p.text[p.at:] }

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

// take moves past prefix, if that comes next.
func (p *parser) take(prefix string) bool {
	found := strings.HasPrefix(p.rest(), prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

func (p *parser) fault(offset int, detail string) error {
	return p.b.Fault(offset, errors.ErrSyntax, detail)
}

const cutOff = "the input is cut off before the value ends"

// incomplete returns the fault for the token at start, which lacks a part. If
// the input has ended, that part may have been cut off.
func (p *parser) incomplete(start int, detail string) error {
	if p.rest() == "" {
		return p.b.CutOff(start, detail)
	}
	return p.fault(start, detail)
}

// endsInside reports whether the input ends in the middle of one of the words.
func (p *parser) endsInside(words ...string) bool {
	return p.rest() != "" && slices.ContainsFunc(words, func(word string) bool {
		return len(p.rest()) < len(word) && strings.HasPrefix(word, p.rest())
	})
}

// unexpected returns the fault for what comes next: detail, unless there is a
// likelier cause.
func (p *parser) unexpected(detail string) error {
	switch c, size := utf8.DecodeRuneInString(p.rest()); {
	case size == 0 || p.rest() == "/":
		return p.b.CutOff(p.at, cutOff)
	case c == 0:
		detail = "a zero byte; if the file is UTF-16, it needs a byte-order mark"
	case c == '#':
		detail = "a comment starts with // or /*"
	case strings.ContainsRune("“”‘’", c):
		detail = "typographic quotes; JSON5 needs plain ones"
	}
	return p.fault(p.at, detail)
}

const lineBreaks = "\n\r\u2028\u2029"

// skipSpace moves past white space and comments.
func (p *parser) skipSpace() error {
	for {
		switch c := p.peek(); {
		case c == ' ' || c >= '\t' && c <= '\r':
			p.at++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(p.rest())
			if r != '\ufeff' && !unicode.Is(unicode.Z, r) {
				return nil
			}
			p.at += size
		case c != '/':
			return nil
		case p.take("//"):
			if n := strings.IndexAny(p.rest(), lineBreaks); n >= 0 {
				p.at += n
			} else {
				p.at = len(p.text)
			}
		case p.take("/*"):
			n := strings.Index(p.rest(), "*/")
			if n < 0 {
				return p.b.CutOff(p.at-len("/*"), "a comment is not closed with */")
			}
			p.at += n + len("*/")
		default:
			return nil
		}
	}
}

// value reads the value that starts at the next byte.
func (p *parser) value() error {
	b := p.b.At(p.at)
	switch c := p.peek(); {
	case c == '{':
		return p.container(b.BeginObject, p.member, "}", b.EndObject)
	case c == '[':
		return p.container(b.BeginArray, p.value, "]", b.EndArray)
	case c == '"' || c == '\'':
		s, err := p.string()
		if err != nil {
			return err
		}
		return b.String(s)
	case isDigit(c) || c == '-' || c == '+' || c == '.':
		return p.number()
	case p.takeWord("true"), p.takeWord("false"):
		return b.Bool(c == 't')
	case p.takeWord("null"):
		return b.Null()
	case p.isWord("Infinity"), p.isWord("NaN"):
		return p.number()
	case p.endsInside("true", "false", "null", "Infinity", "NaN"):
		return p.b.CutOff(p.at, cutOff)
	case p.inWord(p.at):
		return p.unexpected("expected a value; a string needs quotes")
	}
	return p.unexpected("expected a value")
}

// inWord reports whether the character at offset could be part of a bare word.
func (p *parser) inWord(offset int) bool {
	c, _ := utf8.DecodeRuneInString(p.text[offset:])
	return continuesName(c)
}

// isWord reports whether word, and no longer one, comes next.
func (p *parser) isWord(word string) bool {
	return strings.HasPrefix(p.rest(), word) && !p.inWord(p.at+len(word))
}

func (p *parser) takeWord(word string) bool { return p.isWord(word) && p.take(word) }

// container reads an array or object, from its opening bracket.
func (p *parser) container(begin, item func() error, closing string, end func() error) error {
	if err := begin(); err != nil {
		return err
	}
	p.at++
	for separated := true; ; {
		if err := p.skipSpace(); err != nil {
			return err
		}
		switch {
		case p.take(closing):
			return end()
		case separated:
			if err := item(); err != nil {
				return err
			}
		case !p.take(","):
			return p.unexpected("expected ',' or '" + closing + "'")
		}
		separated = !separated
	}
}

func (p *parser) member() error {
	b := p.b.At(p.at)
	key, err := p.key()
	if err == nil {
		err = p.skipSpace()
	}
	if err != nil {
		return err
	}
	// Until the colon it may be a stray value, which must stay out of the path.
	if !p.take(":") {
		return p.unexpected("expected ':' after a key; one that is not a plain word needs quotes")
	}
	if err := b.Key(key); err != nil {
		return err
	}
	if err := p.skipSpace(); err != nil {
		return err
	}
	return p.value()
}
