package xmlcodec

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A parser builds a tree from tokens. It checks the rules of XML that the tokenizer
// leaves out.
type parser struct {
	*tree
	b      *storage.Builder
	tokens xmltext.Tokenizer
	open   []openElement
	// pending has the text of the open elements, the innermost last.
	pending    []byte
	namespaces namespaces
	hasDoctype bool
	// needsDeclarations is for output. Input may use a prefix that it does not declare, as XML
	// without namespaces allows, and a fragment's may be declared around it.
	needsDeclarations bool
}

type openElement struct {
	index        int
	textStart    int // in parser.pending
	declarations int // how many were in scope before the element's own
}

// About what an element and an attribute take in the tree, with their names. The slice of
// attributes leaves garbage as it grows.
const elementBytes, attributeBytes = 128, 256

func (p *parser) malformed(at int, detail string) error {
	return p.b.Fault(at, codable.ErrSyntax, detail)
}

func (p *parser) parse(source []byte) error {
	p.source, p.tokens = source, xmltext.NewTokenizer(source, p.b)
	// Growing step by step would take several times the final size. The shortest element is <a/>.
	expected := min(bytes.Count(source, []byte("<"))-bytes.Count(source, []byte("</")), len(source)/len("<a/>"))
	p.elements = slices.Grow(p.elements, int(min(int64(expected), max(p.b.Budget().Left()/elementBytes, 0))))
	for {
		token, at, err := p.tokens.Next()
		switch token := token.(type) {
		case nil:
			if err != nil {
				return err
			}
			return p.finish(at)
		case xml.StartElement:
			err = p.start(token, at)
		case xml.EndElement:
			err = p.end(token, at)
		case xml.CharData:
			err = p.charData(token, at)
		case xml.Comment:
			err = p.comment(token, at)
		case xml.ProcInst:
			err = p.instruction(token, at)
		case xml.Directive:
			err = p.directive(token, at)
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) finish(at int) error {
	switch {
	case len(p.open) > 0:
		return p.b.CutOff(at, "unexpected end of input: expected "+p.expectedEndTag())
	case len(p.elements) == 0:
		return p.b.CutOff(at, "the document has no root element")
	}
	return nil
}

func (p *parser) innermost() *openElement { return &p.open[len(p.open)-1] }

func (p *parser) expectedEndTag() string {
	e := &p.elements[p.innermost().index]
	return fmt.Sprintf("</%.80s>", xmltext.FullName(xml.Name{Space: e.prefix, Local: e.local}))
}

func (p *parser) start(token xml.StartElement, at int) (err error) {
	textBefore := 0
	switch {
	case len(p.open) > p.b.Settings().MaxDepth: // the deepest element may be a scalar, which is no level
		return p.b.TooDeep(at)
	case len(p.open) > 0:
		textBefore = len(p.pending) - p.innermost().textStart
	case len(p.elements) > 0:
		return p.malformed(at, "a document has only one root element")
	}
	if err := p.b.Spend(at, elementBytes+attributeBytes*int64(len(token.Attr))); err != nil {
		return err
	}
	p.open = append(p.open, openElement{index: len(p.elements), textStart: len(p.pending), declarations: p.namespaces.count()})
	e := element{name: name{prefix: token.Name.Space, local: token.Name.Local}, whole: newSpan(at, 0), inner: newSpan(p.tokens.Offset(), 0)}
	if e.attributes, err = p.readAttributes(token.Attr, at); err != nil {
		return err
	}
	e.textBefore, e.preservesSpace = int32(textBefore), p.preservesSpace(e.attributes)
	e.spaceAt, err = p.resolve(&e.name, at)
	p.elements = append(p.elements, e)
	return err
}

// preservesSpace says what xml:space means for the element that is being opened.
func (p *parser) preservesSpace(attributes span) bool {
	for i := attributes.start; i < attributes.end; i++ {
		if a := &p.attributes[i]; a.local == "space" && a.space == xmlSpace {
			return a.value == "preserve"
		}
	}
	return len(p.open) > 1 && p.elements[p.open[len(p.open)-2].index].preservesSpace
}

func (p *parser) end(token xml.EndElement, at int) error {
	if len(p.open) == 0 {
		return p.malformed(at, "an end tag closes no element")
	}
	open := p.innermost()
	e := &p.elements[open.index]
	if token.Name.Local != e.local || token.Name.Space != e.prefix {
		return p.malformed(at, "expected "+p.expectedEndTag())
	}
	e.inner.end, e.whole.end, e.next = int32(at), int32(p.tokens.Offset()), int32(len(p.elements))
	e.text = newSpan(len(p.text), len(p.text)+len(p.pending)-open.textStart)
	p.text, p.pending = append(p.text, p.pending[open.textStart:]...), p.pending[:open.textStart]
	p.namespaces.popTo(open.declarations)
	p.open = p.open[:len(p.open)-1]
	return nil
}

func (p *parser) charData(text []byte, at int) error {
	if len(p.open) == 0 {
		// The source is asked, since a reference or CDATA is not allowed here even for a space.
		if at = p.tokens.SkipSpace(at); at < p.tokens.Offset() {
			return p.malformed(at, "text stands outside the root element")
		}
		return nil
	}
	p.pending = append(p.pending, text...)
	if e := &p.elements[p.innermost().index]; e.textAt == 0 && !xmltext.IsBlank(text) {
		e.textAt = int32(p.tokens.SkipSpace(at))
	}
	return nil
}

func (p *parser) comment(text []byte, at int) error {
	if len(p.open) > 0 {
		if p.comments == nil {
			p.comments = map[int][]byte{}
		}
		e := p.innermost().index
		p.comments[e] = append(p.comments[e], text...)
	}
	return p.checkCharacters(at)
}

func (p *parser) instruction(token xml.ProcInst, at int) error {
	if strings.EqualFold(token.Target, "xml") && (len(p.elements) > 0 || p.hasDoctype || token.Target != "xml") {
		return p.malformed(at, "the declaration <?xml ...?> must be in lower case and come first")
	}
	return p.checkCharacters(at)
}

// directive reads the document type. Of what it declares, only entities take effect.
func (p *parser) directive(text []byte, at int) (err error) {
	if p.hasDoctype || len(p.elements) > 0 || !bytes.HasPrefix(text, []byte("DOCTYPE")) {
		return p.malformed(at, "<! must start a comment, CDATA, or the one DOCTYPE before the root element")
	}
	p.hasDoctype = true
	if p.entities, err = p.tokens.DeclareEntities(text); err != nil {
		return err
	}
	return p.checkCharacters(at)
}

// checkCharacters does for the last token what the tokenizer does only for text.
func (p *parser) checkCharacters(at int) error {
	if i := bytes.IndexFunc(p.source[at:p.tokens.Offset()], xmltext.IsForbidden); i >= 0 {
		return p.malformed(at+i, "XML does not allow a control character, U+FFFE or U+FFFF")
	}
	return nil
}

// readAttributes adds the attributes of the start tag at an offset, and brings its
// declarations into scope.
func (p *parser) readAttributes(tokens []xml.Attr, at int) (span, error) {
	first := len(p.attributes)
	if len(tokens) == 0 {
		return span{}, nil
	}
	// The tokenizer gives no offsets. It has accepted the tag, so each attribute is a
	// name, an equals sign and a value, which ends at the quote that began it.
	for !xmltext.IsSpace(p.source[at]) {
		at++
	}
	for _, token := range tokens {
		nameAt := p.tokens.SkipSpace(at)
		if nameAt == at {
			return span{}, p.malformed(at, "a space must stand between two attributes")
		}
		quoteAt := p.tokens.SkipSpace(nameAt + bytes.IndexByte(p.source[nameAt:], '=') + 1)
		at = quoteAt + 1 + bytes.IndexByte(p.source[quoteAt+1:], p.source[quoteAt]) + 1
		a := attribute{name: name{prefix: token.Name.Space, local: token.Name.Local}, value: token.Value, at: int32(nameAt), valueAt: int32(quoteAt + 1)}
		if err := p.declare(&a); err != nil {
			return span{}, err
		}
		p.attributes = append(p.attributes, a)
	}
	return newSpan(first, len(p.attributes)), p.resolveAttributes(p.attributes[first:])
}

// resolveAttributes finds their namespaces, and refuses two with the same name in the
// same namespace.
func (p *parser) resolveAttributes(attributes []attribute) (err error) {
	for i := range attributes {
		a := &attributes[i]
		switch {
		case a.prefix == "xmlns":
			a.space = declarationSpace
		case a.prefix != "" || strings.Contains(a.local, ":"): // the default namespace is for elements only
			if a.spaceAt, err = p.resolve(&a.name, int(a.at)); err != nil {
				return err
			}
		}
	}
	if a := firstRepeated(attributes); a != nil && !p.likeEncodingXML {
		return p.malformed(int(a.at), "an attribute is given twice")
	}
	return nil
}

func firstRepeated(attributes []attribute) *attribute {
	const maxSearched = 16
	if len(attributes) <= maxSearched {
		for i := range attributes {
			for j := range i {
				if a, b := &attributes[i], &attributes[j]; a.local == b.local && a.space == b.space {
					return a
				}
			}
		}
		return nil
	}
	seen := make(map[xml.Name]bool, len(attributes))
	for i := range attributes {
		name := attributes[i].token().Name
		if seen[name] {
			return &attributes[i]
		}
		seen[name] = true
	}
	return nil
}

// checkWellFormed returns what is wrong with a document that we have written, or "".
func checkWellFormed(data []byte, settings *storage.Settings, needsDeclarations bool) (problem string) {
	var b storage.Builder
	b.Reset(settings, -1)
	err := b.SetSource(data)
	if err == nil {
		p := parser{tree: new(tree), b: &b, needsDeclarations: needsDeclarations}
		err = p.parse(data)
	}
	if err != nil {
		return codable.Errors(err)[0].Detail
	}
	return ""
}
