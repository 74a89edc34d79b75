package plistcodec

import (
	"encoding/xml"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

const xmlSpace = xmltext.Space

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
	tokens    xmltext.Tokenizer
	text      []byte // what stood before the last tag
	textAt    int    // where the first of it that is not space stands, or -1
	hasProlog bool
}

func newXMLScanner(source []byte, b *storage.Builder) xmlScanner {
	s := xmlScanner{b: b, tokens: xmltext.NewTokenizer(source, b)}
	// A launchd job's arguments hold "--" when they are commented out. Apple's parser takes that.
	s.tokens.AllowsDashesInComments = true
	return s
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

// scan reads up to the next tag, and gathers the text before it.
func (s *xmlScanner) scan() (tag, error) {
	s.text, s.textAt = s.text[:0], -1
	for {
		token, at, err := s.tokens.Next()
		switch token := token.(type) {
		case nil:
			return tag{at: at, isEnd: true}, err
		case xml.StartElement:
			return tag{name: xmltext.FullName(token.Name), at: at}, nil
		case xml.EndElement:
			return tag{name: xmltext.FullName(token.Name), at: at, isEnd: true}, nil
		case xml.CharData:
			if s.textAt < 0 && !xmltext.IsBlank(token) {
				s.textAt = s.tokens.SkipSpace(at)
			}
			s.text = append(s.text, token...)
		case xml.ProcInst, xml.Directive:
			s.hasProlog = true
		}
	}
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
