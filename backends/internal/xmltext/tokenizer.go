// Package xmltext has what the formats that are written in XML share: the tokenizer
// of encoding/xml with offsets and faults of our own, and the escaping of text.
package xmltext

import (
	"bytes"
	"encoding/xml"
	stderrors "errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A Tokenizer splits UTF-8 text into tokens. It leaves it to its caller to match
// the tags and to resolve prefixes. See [Tokenizer.DeclareEntities] for entities.
type Tokenizer struct {
	// AllowsDashesInComments passes over a comment that holds "--", which XML forbids.
	AllowsDashesInComments bool

	b       *storage.Builder
	source  []byte
	decoder *xml.Decoder
	reader  *bytes.Reader // the decoder's
	base    int           // how many bytes have gone by that the decoder has not seen
}

// NewTokenizer returns a Tokenizer whose faults are made by b.
func NewTokenizer(source []byte, b *storage.Builder) Tokenizer {
	t := Tokenizer{b: b, source: source}
	t.startAt(0)
	return t
}

func (t *Tokenizer) startAt(offset int) {
	t.reader = bytes.NewReader(t.source[offset:])
	t.base, t.decoder = offset, xml.NewDecoder(t.reader)
	// The text is UTF-8 by now, whatever it declares.
	t.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
}

// Offset returns where the last token ended.
func (t *Tokenizer) Offset() int { return t.base + int(t.decoder.InputOffset()) }

// SkipSpace returns the first offset from the given one that holds no white space.
func (t *Tokenizer) SkipSpace(at int) int {
	for at < len(t.source) && IsSpace(t.source[at]) {
		at++
	}
	return at
}

// Next returns the next token and its offset. The token is nil at the end of the input
// and with an error. Its bytes are valid until the next call, and the name of an end tag may lie in the source.
func (t *Tokenizer) Next() (token xml.Token, at int, err error) {
	for {
		at = t.Offset()
		if token = t.plainToken(at); token != nil {
			return token, at, nil
		}
		switch token, err = t.decoder.RawToken(); {
		case err == nil && t.namesSurrogate(token, at):
			return nil, at, t.b.Fault(at, errors.ErrSyntax, "a character reference names half of a surrogate pair")
		case err == nil:
			return token, at, nil
		case stderrors.Is(err, io.EOF):
			return nil, at, nil
		case laterVersion.Match(t.source[at:max(at, t.Offset())]):
			t.startAt(t.Offset())
			return xml.ProcInst{Target: "xml"}, at, nil
		}
		switch end, isComment := t.commentEnd(at); {
		case !isComment:
			return nil, at, t.explain(at, err)
		case !t.AllowsDashesInComments:
			return nil, at, t.b.Fault(t.Offset()-len("--x"), errors.ErrSyntax, "a comment cannot hold --")
		default:
			t.startAt(end)
		}
	}
}

// Package xml refuses a version such as 1.1, which XML 1.0 says to read as its own.
var laterVersion = regexp.MustCompile(`^<\?xml\s+version\s*=\s*["']1\.\d+["'][^>]*\?>$`)

// commentEnd returns where the comment at an offset ends, if there is a whole one.
func (t *Tokenizer) commentEnd(at int) (end int, ok bool) {
	comment, ok := bytes.CutPrefix(t.source[at:], []byte("<!--"))
	_, rest, closed := bytes.Cut(comment, []byte("-->"))
	return len(t.source) - len(rest), ok && closed
}

// Package xml turns a reference to a surrogate into U+FFFD without a word.
var surrogateReference = regexp.MustCompile(`&#(x0*[dD][89a-fA-F][[:xdigit:]]{2}|0*(5529[6-9]|55[3-9]\d\d|56\d{3}|57[0-2]\d\d|573[0-3]\d|5734[0-3]));`)

func (t *Tokenizer) namesSurrogate(token xml.Token, at int) bool {
	const replacement = string(utf8.RuneError)
	isSuspect := false
	switch token := token.(type) {
	case xml.CharData:
		isSuspect = bytes.Contains(token, []byte(replacement)) && t.source[at] != '<' // CDATA has no references
	case xml.StartElement:
		for _, a := range token.Attr {
			isSuspect = isSuspect || strings.Contains(a.Value, replacement)
		}
	}
	return isSuspect && surrogateReference.Match(t.source[at:t.Offset()])
}

// explanations replace the messages of package xml, which may quote the input.
var explanations = []struct{ message, detail string }{
	{"invalid character entity", "an & must start a known entity, such as &amp;"},
	{"illegal character code", "XML does not allow a control character, U+FFFE or U+FFFF"},
	{"expected element name", "a < must start a tag: write it as &lt; in text"},
	{"unescaped ]]>", "]]> must be written as ]]&gt; in text"},
	{"unescaped < inside quoted string", "a < must be written as &lt; in an attribute, or a quote is missing"},
	{"attribute name without =", "an attribute needs = and a value in quotes"},
	{"unquoted or missing attribute value", "the value of an attribute goes in straight quotes"},
	{`invalid sequence "--"`, "a comment is not closed"},
}

// explain returns the fault for the token that starts at an offset.
func (t *Tokenizer) explain(at int, err error) error {
	syntax, ok := stderrors.AsType[*xml.SyntaxError](err)
	if !ok {
		return t.b.Fault(at, errors.ErrSyntax, "the version of XML must be 1.0 or 1.1")
	}
	// The decoder has stopped at the slip or just past it, maybe inside a character.
	end := t.Offset()
	for end < len(t.source) && !utf8.RuneStart(t.source[end]) {
		end--
	}
	if strings.HasPrefix(syntax.Msg, "unexpected EOF") {
		return t.b.CutOff(end, "unexpected end of input")
	}
	// It looks for a forbidden character only when it has read all of a text.
	if i := bytes.IndexFunc(t.source[at:max(at, end)], IsForbidden); i >= 0 {
		_, size := utf8.DecodeRune(t.source[at+i:])
		end = at + i + size
	}
	if t.decoder.Entity != nil && strings.HasPrefix(syntax.Msg, "invalid character entity") {
		return t.b.Fault(end, errors.ErrSyntax, "an & must start a known entity: one such as &amp;, or one that the file itself declares to hold only text")
	}
	for _, e := range explanations {
		if strings.HasPrefix(syntax.Msg, e.message) {
			return t.b.Fault(end, errors.ErrSyntax, e.detail)
		}
	}
	return t.b.Fault(end, errors.ErrSyntax, "malformed XML tag")
}

// FullName returns a name of a token as it was written, with its prefix.
func FullName(n xml.Name) string {
	if n.Space != "" {
		return n.Space + ":" + n.Local
	}
	return n.Local
}
