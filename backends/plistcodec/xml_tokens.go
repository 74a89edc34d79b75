package plistcodec

import (
	"bytes"
	"encoding/xml"
	stderrors "errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

const xmlSpace = " \t\r\n"

// A tag is the start or end of an element. The end of the input is a tag
// without a name.
type tag struct {
	name  string
	at    int
	isEnd bool
}

func (t tag) starts(name string) bool { return !t.isEnd && t.name == name }
func (t tag) ends(name string) bool   { return t.isEnd && t.name == name }

// An xmlScanner splits XML into tags and text. It leaves it to its caller to
// match the tags.
type xmlScanner struct {
	b         *storage.Builder
	source    []byte
	decoder   *xml.Decoder
	base      int    // where the decoder started
	text      []byte // what stood before the last tag
	textAt    int    // where the first of it that is not space stands, or -1
	hasProlog bool
}

func newXMLScanner(source []byte, b *storage.Builder) xmlScanner {
	s := xmlScanner{b: b, source: source}
	s.startAt(0)
	return s
}

func (s *xmlScanner) startAt(offset int) {
	s.base, s.decoder = offset, xml.NewDecoder(bytes.NewReader(s.source[offset:]))
	// The text is UTF-8 by now, whatever it declares.
	s.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
}

func (s *xmlScanner) offset() int { return s.base + int(s.decoder.InputOffset()) }

// skipComment passes over the comment at an offset, if there is a whole one.
// Package xml refuses one that holds "--", as a launchd job's arguments do when
// they are commented out. Apple's parser takes it.
func (s *xmlScanner) skipComment(at int) bool {
	comment, ok := bytes.CutPrefix(s.source[at:], []byte("<!--"))
	_, rest, closed := bytes.Cut(comment, []byte("-->"))
	if ok && closed {
		s.startAt(len(s.source) - len(rest))
	}
	return ok && closed
}

func (s *xmlScanner) malformed(at int, detail string) error {
	return s.b.Fault(at, codable.ErrSyntax, detail)
}

// unexpected returns the error for a tag that is not the wanted one.
func (s *xmlScanner) unexpected(t tag, want string) error {
	if t.name == "" {
		return s.b.CutOff(t.at, "unexpected end of input: expected "+want)
	}
	return s.malformed(t.at, "expected "+want)
}

// Package xml turns a reference to a surrogate into U+FFFD without a word.
var surrogateReference = regexp.MustCompile(`&#(x0*[dD][89a-fA-F][[:xdigit:]]{2}|0*(5529[6-9]|55[3-9]\d\d|56\d{3}|57[0-2]\d\d|573[0-3]\d|5734[0-3]));`)

// scan reads up to the next tag, and gathers the text before it.
func (s *xmlScanner) scan() (tag, error) {
	s.text, s.textAt = s.text[:0], -1
	for {
		at := s.offset()
		token, err := s.decoder.RawToken()
		if stderrors.Is(err, io.EOF) {
			return tag{at: at, isEnd: true}, nil
		} else if err != nil && !s.skipComment(at) {
			return tag{}, s.explain(at, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			return tag{name: fullName(token.Name), at: at}, nil
		case xml.EndElement:
			return tag{name: fullName(token.Name), at: at, isEnd: true}, nil
		case xml.CharData:
			raw := s.source[at:s.offset()]
			if bytes.ContainsRune(token, utf8.RuneError) && raw[0] != '<' && surrogateReference.Match(raw) {
				return tag{}, s.malformed(at, "a character reference names half of a surrogate pair")
			}
			if s.textAt < 0 && len(bytes.TrimLeft(token, xmlSpace)) > 0 {
				s.textAt = s.offset() - len(bytes.TrimLeft(raw, xmlSpace))
			}
			s.text = append(s.text, token...)
		case xml.ProcInst, xml.Directive:
			s.hasProlog = true
		}
	}
}

func fullName(n xml.Name) string {
	if n.Space != "" {
		return n.Space + ":" + n.Local
	}
	return n.Local
}

// tag reads the next tag, before which there must be no text.
func (s *xmlScanner) tag() (tag, error) {
	t, err := s.scan()
	if err == nil && s.textAt >= 0 {
		err = s.malformed(s.textAt, "text stands where an element belongs")
	}
	return t, err
}

// content reads the text of an element, and its end. The text is valid until
// the next call.
func (s *xmlScanner) content(start tag) ([]byte, error) {
	t, err := s.scan()
	if err == nil && !t.ends(start.name) {
		err = s.unexpected(t, "</"+start.name+">")
	}
	return s.text, err
}

// explanations replace the messages of package xml, which may quote the input.
var explanations = []struct{ message, detail string }{
	{"invalid character entity", "an & must start a known entity, such as &amp;"},
	{"illegal character code", "XML does not allow a control character, U+FFFE or U+FFFF"},
	{"expected element name", "a < must start a tag: write it as &lt; in text"},
	{"unescaped ]]>", "]]> must be written as ]]&gt; in text"},
	{`invalid sequence "--"`, "a comment is not closed"},
}

// explain returns the fault for the token that starts at an offset.
func (s *xmlScanner) explain(at int, err error) error {
	syntax, ok := stderrors.AsType[*xml.SyntaxError](err)
	if !ok {
		return s.malformed(at, "only XML 1.0 is supported")
	}
	// The decoder has stopped at the mistake or just past it, maybe inside a character.
	for at = s.offset(); at < len(s.source) && !utf8.RuneStart(s.source[at]); {
		at--
	}
	if strings.HasPrefix(syntax.Msg, "unexpected EOF") {
		return s.b.CutOff(at, "unexpected end of input")
	}
	for _, e := range explanations {
		if strings.HasPrefix(syntax.Msg, e.message) {
			return s.malformed(at, e.detail)
		}
	}
	return s.malformed(at, "malformed XML tag")
}
