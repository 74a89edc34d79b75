package plistcodec

import (
	"bytes"
	"encoding/xml"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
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

// An xmlReader walks the elements of a property list. The Builder's limit on
// depth ends its recursion.
type xmlReader struct {
	b         *storage.Builder
	tokens    xmltext.Tokenizer
	text      []byte // what stood before the last tag
	textAt    int    // where the first of it that is not space stands, or -1
	hasProlog bool
}

func readXML(data []byte, b *storage.Builder) error {
	source, err := b.Text(data)
	if err != nil {
		return err
	}
	r := xmlReader{b: b, tokens: xmltext.NewTokenizer(source, b)}
	// A launchd job's arguments hold "--" when they are commented out. Apple's parser takes that.
	r.tokens.AllowsDashesInComments = true
	if start := bytes.TrimLeft(source, xmlSpace); len(start) > 0 && start[0] != '<' {
		return r.malformed(len(source)-len(start), "expected a property list in XML or binary; the OpenStep and JSON forms are not read")
	}
	t, err := r.tag()
	switch {
	case err != nil:
	case t.name == "" && !r.hasProlog:
		return b.Blank()
	case t.starts("plist"):
		err = r.plist(t)
	default: // Apple's tools also take a bare value
		err = r.value(t)
	}
	if err != nil {
		return err
	}
	return r.expectEnd("", "nothing after the top value")
}

func (r *xmlReader) expectEnd(name, want string) error {
	t, err := r.tag()
	if err == nil && !t.ends(name) {
		return r.unexpected(t, want)
	}
	return err
}

func (r *xmlReader) plist(start tag) error {
	t, err := r.tag()
	if err != nil {
		return err
	}
	if t.ends("plist") {
		return r.b.At(start.at).Blank()
	}
	if err := r.value(t); err != nil {
		return err
	}
	return r.expectEnd("plist", "</plist>")
}

// value reads the element that t starts.
func (r *xmlReader) value(t tag) error {
	r.b.At(t.at)
	switch {
	case t.starts("array"):
		return r.children(t, r.b.BeginArray, r.value, r.b.EndArray)
	case t.starts("dict"):
		return r.children(t, r.b.BeginObject, r.member, r.b.EndObject)
	}
	parse, ok := scalars[t.name]
	if !ok || t.isEnd {
		return r.unexpected(t, "a value: dict, array, string, integer, real, true, false, date or data")
	}
	text, err := r.content(t)
	if err != nil {
		return err
	}
	return parse(r.b, t.at, mem.View(text))
}

func (r *xmlReader) children(start tag, begin func() error, child func(tag) error, end func() error) error {
	if err := begin(); err != nil {
		return err
	}
	for {
		t, err := r.tag()
		switch {
		case err != nil:
		case t.ends(start.name):
			return end()
		case t.isEnd:
			err = r.unexpected(t, "</"+start.name+">")
		default:
			err = child(t)
		}
		if err != nil {
			return err
		}
	}
}

func (r *xmlReader) member(key tag) error {
	if !key.starts("key") {
		return r.unexpected(key, "<key> or </dict>")
	}
	name, err := r.content(key)
	if err == nil {
		err = r.b.At(key.at).Key(mem.View(name))
	}
	if err != nil {
		return err
	}
	t, err := r.tag()
	if err != nil {
		return err
	}
	return r.value(t)
}

func (r *xmlReader) malformed(at int, detail string) error {
	return r.b.Fault(at, codable.ErrSyntax, detail)
}

// unexpected returns the error for a tag that is not the wanted one.
func (r *xmlReader) unexpected(t tag, want string) error {
	if t.name == "" {
		return r.b.CutOff(t.at, "unexpected end of input: expected "+want)
	}
	return r.malformed(t.at, "expected "+want)
}

// scan reads up to the next tag, and gathers the text before it.
func (r *xmlReader) scan() (tag, error) {
	r.text, r.textAt = r.text[:0], -1
	for {
		token, at, err := r.tokens.Next()
		switch token := token.(type) {
		case nil:
			return tag{at: at, isEnd: true}, err
		case xml.StartElement:
			return tag{name: xmltext.FullName(token.Name), at: at}, nil
		case xml.EndElement:
			return tag{name: xmltext.FullName(token.Name), at: at, isEnd: true}, nil
		case xml.CharData:
			if r.textAt < 0 && !xmltext.IsBlank(token) {
				r.textAt = r.tokens.SkipSpace(at)
			}
			r.text = append(r.text, token...)
		case xml.ProcInst, xml.Directive:
			r.hasProlog = true
		}
	}
}

// tag reads the next tag, before which there must be no text.
func (r *xmlReader) tag() (tag, error) {
	t, err := r.scan()
	if err == nil && r.textAt >= 0 {
		err = r.malformed(r.textAt, "text stands where an element belongs")
	}
	return t, err
}

// content reads the text of an element, and its end. The text is valid until
// the next call.
func (r *xmlReader) content(start tag) ([]byte, error) {
	t, err := r.scan()
	if err == nil && !t.ends(start.name) {
		err = r.unexpected(t, "</"+start.name+">")
	}
	return r.text, err
}
