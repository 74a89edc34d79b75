package xmlcodec

import (
	"iter"
	"slices"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A tree is a well-formed document. It is built before anything is decoded, because
// the elements of one list may lie far apart.
type tree struct {
	source     []byte
	elements   []element // in document order, so the root is 0
	attributes []attribute
	text       []byte
	// comments has those directly inside an element, joined.
	comments map[int][]byte
	// entities has the text of those that the DOCTYPE declares.
	entities        map[string]string
	likeEncodingXML bool
}

// A name is that of an element or an attribute.
type name struct {
	prefix, local string
	space         string // the namespace's URI
}

// A span is a range of indexes or offsets.
type span struct{ start, end int32 }

func newSpan(start, end int) span { return span{int32(start), int32(end)} }

type element struct {
	name
	// whole has the element's tags, and inner what lies between them, in tree.source.
	whole, inner span
	attributes   span // in tree.attributes
	// text is all that stands directly in the element, in tree.text.
	text span
	// textAt is the offset of the first text that is not white space, or 0.
	textAt int32
	// textBefore is how much of the parent's text stands before the element.
	textBefore int32
	// preservesSpace means that xml:space="preserve" is in force.
	preservesSpace bool
	// isItem means that the reader has met the element where no key can repeat for it: at the
	// root, or as an item of a list.
	isItem bool
	// next is the index after the element's descendants.
	next int32
	// spaceAt is the offset of the declaration that gave the name its namespace.
	spaceAt int32
	// nextInGroup links the children that the reader gathers under one key. It is 0 in the last.
	nextInGroup int32
}

type attribute struct {
	name
	value       string
	at, valueAt int32
	spaceAt     int32
}

// The namespaces that XML and XML Schema give a meaning.
const (
	xmlSpace      = "http://www.w3.org/XML/1998/namespace"
	instanceSpace = "http://www.w3.org/2001/XMLSchema-instance"
	// declarationSpace is the namespace of xmlns:p, as encoding/xml names it.
	declarationSpace = "xmlns"
)

func (n *name) isDeclaration() bool {
	return n.prefix == "xmlns" || n.prefix == "" && n.local == "xmlns"
}

// isData is false for an attribute that speaks to a parser. Only a field that asks for
// such an attribute gets it.
func (a *attribute) isData() bool {
	return !a.isDeclaration() && (a.space != instanceSpace || a.local == "type")
}

func (t *tree) attributesOf(e int) []attribute {
	at := t.elements[e].attributes
	return t.attributes[at.start:at.end]
}

// textOf returns text that is valid for as long as the tree is.
func (t *tree) textOf(e int) string {
	at := t.elements[e].text
	return mem.View(t.text[at.start:at.end])
}

// textPieces returns the text of e as its children divide it, without pieces that are only white space.
func (t *tree) textPieces(e int) (pieces []string) {
	text, from := t.textOf(e), int32(0)
	for child := range t.children(e) {
		to := t.elements[child].textBefore
		pieces, from = append(pieces, text[from:to]), to
	}
	return slices.DeleteFunc(append(pieces, text[from:]), xmltext.IsBlank)
}

func (t *tree) hasText(e int) bool     { return t.elements[e].textAt != 0 }
func (t *tree) hasChildren(e int) bool { return int(t.elements[e].next) > e+1 }

// hasPreservedSpace reports whether e holds only white space, and that is its text and not layout.
func (t *tree) hasPreservedSpace(e int) bool {
	return t.elements[e].preservesSpace && !t.hasChildren(e) && t.textOf(e) != ""
}

// hasMembers reports whether e holds more than text.
func (t *tree) hasMembers(e int) bool {
	attributes := t.attributesOf(e)
	for i := range attributes {
		if attributes[i].isData() {
			return true
		}
	}
	return t.hasChildren(e)
}

// isNil reports whether e has xsi:nil.
func (t *tree) isNil(e int) bool {
	attributes := t.attributesOf(e)
	for i := range attributes {
		if a := &attributes[i]; a.local == "nil" && a.space == instanceSpace {
			return (a.value == "true" || a.value == "1") && !t.likeEncodingXML
		}
	}
	return false
}

func (t *tree) children(e int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child := e + 1; child < int(t.elements[e].next) && yield(child); {
			child = int(t.elements[child].next)
		}
	}
}

// group yields e and the elements that are linked behind it.
func (t *tree) group(e int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for next := e; yield(next) && t.elements[next].nextInGroup != 0; {
			next = int(t.elements[next].nextInGroup)
		}
	}
}

// reset drops the references to the input, and keeps the buffers.
func (t *tree) reset() {
	clear(t.elements)
	clear(t.attributes)
	*t = tree{elements: t.elements[:0], attributes: t.attributes[:0], text: t.text[:0]}
}
