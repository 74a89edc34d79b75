package xmlcodec

import (
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A reader writes a tree to a Builder, in the form that the target asks for. The parser's
// limit on depth ends its recursion.
//
// The Builder's first error sticks, so the reader goes on after one and leaves it
// to Builder.Finish. It is the size of the tree that bounds the work.
type reader struct {
	tree
	b       *storage.Builder
	options target.Options
	layouts layoutCache
	// groups is a stack, with the children of each element that is being written.
	groups []group
	// root is made by the first call of rootElement.
	root          *rootElement
	isConfigLayer bool
}

// A pooled reader keeps its layouts, so they need no lock.
var readers = sync.Pool{New: func() any { return new(reader) }}

// maxPooledSize is the largest document whose buffers are kept for the next.
const maxPooledSize = 8 << 20

func read(source []byte, b *storage.Builder) error {
	r := readers.Get().(*reader)
	r.likeEncodingXML = followsEncodingXML(b.Settings())
	l := parser{tree: &r.tree, b: b}
	err := l.parse(source)
	if err == nil {
		r.b, r.options = b, target.OptionsAt(b.Target(), target.Shape{})
		_, r.isConfigLayer = storage.Setting[storage.ConfigLayer](b.Settings())
		r.elements[0].isItem = true
		r.value(0, r.layouts.of(target.Of(b.Target())), namedByType)
	}
	if len(source) <= maxPooledSize {
		r.reset()
		r.b, r.root, r.options = nil, nil, target.Options{}
		readers.Put(r)
	}
	return err
}

// A naming says what has vouched for the name of an element.
type naming bool

const (
	namedByKey  naming = false
	namedByType naming = true // so it must agree with the tag of the type's XMLName
)

// value writes element e as one value.
func (r *reader) value(e int, l *layout, named naming) {
	r.b.At(int(r.elements[e].whole.start))
	switch {
	case r.isNil(e) && (r.hasText(e) || r.hasChildren(e)):
		r.refuse("an element with xsi:nil must be empty")
	case r.isNil(e):
		_ = r.b.Null()
	case l.hasXMLMethods:
		_, _ = r.b.Box(rawElements{r.rawElement(e)})
	case l.isName && (r.likeEncodingXML || !r.spellsName(e, l)):
		r.xmlName(&r.elements[e].name, l)
	case l.isByteArray() && !r.hasChildren(e):
		_ = r.b.At(r.textOffset(e)).PlainText(withoutSpace(r.textOf(e)))
	case l.isList() && (!l.isGuess || named == namedByType):
		r.wrappedList(e, l)
	case l.isList() && l.element(0).kind == target.Struct:
		r.value(e, l.element(0), named) // the type's code will take it for a list of one
	case r.isObject(e, l):
		r.object(e, l, named)
	case e == 0 && l.isValue:
		_ = r.b.At(r.textOffset(e)).Unquoted(storage.Unquoted{Text: r.textOf(e), Default: storage.KindString, Resolver: origin{root: r.rootElement()}})
	case !r.refusesAttributes(e):
		r.scalar(r.textOf(e), r.textOffset(e), l)
	}
}

// spellsName reports whether e has the fields of an xml.Name, which is how one is written.
func (r *reader) spellsName(e int, l *layout) bool {
	return r.hasChildren(e) && l.find(r.elements[e+1].local) != nil
}

// refusesAttributes is for an element that is read as text or as a list, so that nothing takes
// its attributes. They are unknown keys, and a fault if the call rejects those.
func (r *reader) refusesAttributes(e int) bool {
	if !r.options.RejectUnknownKeys {
		return false
	}
	for _, a := range r.attributesOf(e) {
		if a.isData() && a.space != xmlSpace && a.space != instanceSpace {
			r.b.At(int(a.at))
			r.refuse("the element has an unknown attribute")
			return true
		}
	}
	return false
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// isObject reports whether the target is to see e as an object, rather than as its text.
func (r *reader) isObject(e int, l *layout) bool {
	switch {
	case l.kind.IsScalar():
		return r.hasChildren(e) && !r.likeEncodingXML
	case r.hasMembers(e), r.likeEncodingXML && l.kind == target.Struct && !l.isGuess:
		return true
	case l.kind == target.Map && !l.isGuess:
		return !r.hasText(e)
	case l.kind != target.Struct:
		return false
	}
	if r.hasText(e) {
		return l.hasXMLTags || l.text != nil
	}
	// An empty element is a struct if it can be one. Otherwise it is absent, but not to a pointer,
	// where that would be the same as no element.
	canBeEmpty := (!l.needsKeys || l.shape.IsBehindPointer()) && (!l.isGuess || l.hasXMLTags)
	return canBeEmpty || l.hasXMLTags && len(r.attributesOf(e)) > 0
}

// textOffset returns where the text of e begins, or else e itself.
func (r *reader) textOffset(e int) int {
	if r.hasText(e) {
		return int(r.elements[e].textAt)
	}
	return int(r.elements[e].whole.start)
}

// scalar writes text. White space is a part of a string, and to other types only layout.
func (r *reader) scalar(text string, at int, l *layout) {
	if r.b.At(at); text == "" && r.likeEncodingXML {
		switch l.kind { // neither of these is absent, as empty plain text would be
		case target.Text:
			_ = r.b.String("")
			return
		case target.Number, target.Duration, target.Bool:
			text = "0"
		}
	}
	switch l.kind {
	case target.Any, target.Unknown:
	case target.Text:
		if l.refusesPadding {
			text = strings.Trim(text, xmltext.Space)
		} else if l.isRawBytes && r.isConfigLayer { // which is merged with other formats, where text would be base64
			_ = r.b.Bytes([]byte(text))
			return
		}
	case target.Bytes:
		if !l.isGuess {
			text = withoutSpace(text)
		}
	default:
		if !l.isOpen() && l.kind.IsScalar() || xmltext.IsBlank(text) {
			text = strings.Trim(text, xmltext.Space)
		}
	}
	// XML Schema has INF and NaN, and other writers +Inf and Infinity. Only these end in a letter.
	if l.kind == target.Number && !l.isGuess && text != "" && text[len(text)-1] > '9' {
		if v, err := strconv.ParseFloat(text, 64); err == nil {
			_ = r.b.Float(v, 64)
			return
		}
	}
	_ = r.b.PlainText(text)
}

// wrappedList writes a list that has an element of its own, because no key can repeat
// for it. That is so at the root and inside another list.
func (r *reader) wrappedList(e int, l *layout) {
	switch {
	case r.hasText(e) && !r.hasChildren(e):
		r.scalar(r.textOf(e), r.textOffset(e), l.element(0))
		return
	case r.hasText(e):
		r.refuseMixedContent(e)
		return
	}
	if r.refusesAttributes(e) || r.b.BeginArray() != nil {
		return
	}
	i := 0
	for child := range r.children(e) {
		r.elements[child].isItem = true
		r.item(child, l.element(i))
		i++
	}
	_ = r.b.EndArray()
}

func (r *reader) refuseMixedContent(e int) {
	r.b.At(r.textOffset(e))
	r.refuse("the element mixes text with other elements; if those are a part of the text, put it all in a CDATA section")
}

// refuse writes a value that is a fault to whatever reads it. So it does no harm in a
// part of the document that is ignored, and the faults of the other parts are found too.
func (r *reader) refuse(detail string) {
	_ = r.b.Hint(detail)
	_, _ = r.b.Box(refusal(detail))
}

// A refusal is a storage.Box that holds only the reason why there is no value.
type refusal string

func (refusal) Kind() storage.Kind { return storage.KindString }

func (r refusal) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.Scalar{}, errors.New(string(r))
}
