package xmlcodec

import (
	"cmp"
	"strings"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// An origin is what the key of a codable.Value does not say of the XML that it was read from.
// It travels with the key as its storage.Resolver, so that the Value is written as it was.
type origin struct {
	storage.PlainTextResolver
	isAttr bool
	// space is the namespace of the element or attribute. Only an attribute keeps its prefix.
	space, prefix string
	// root is set for the members of the root element, or for its text if it has none.
	root *rootElement
}

// A rootElement has the parts of the root that are not among a Value's members.
type rootElement struct {
	name xmlkey.Key
	// attributes are the declarations of prefixes, and the attributes of xsi.
	attributes []attribute
}

func (r *reader) rootElement() *rootElement {
	if r.root != nil {
		return r.root
	}
	r.root = &rootElement{name: xmlkey.Key{Space: strings.Clone(r.elements[0].space), Local: strings.Clone(r.elements[0].local)}}
	for _, a := range r.attributesOf(0) {
		if !a.isData() && a.prefix != "" {
			own := name{local: strings.Clone(a.local), space: strings.Clone(a.space)}
			r.root.attributes = append(r.root.attributes, attribute{name: own, value: strings.Clone(a.value)})
		}
	}
	return r.root
}

// keyWithOrigin writes a key of the Value that element e is read into.
func (r *reader) keyWithOrigin(key string, at int32, e int, from origin) {
	if from.space, from.prefix = strings.Clone(from.space), strings.Clone(from.prefix); e == 0 {
		from.root = r.rootElement()
	}
	_ = r.b.At(int(at)).UnquotedKey(storage.Unquoted{Text: key, Default: storage.KindString, Resolver: from})
}

// originOf returns the origin of key or scalar n if that was read from XML into a Value, and otherwise nil.
func (w *writer) originOf(n int) *origin {
	if unquoted, ok := w.doc.Box(n).(storage.Unquoted); ok {
		if from, ok := unquoted.Resolver.(origin); ok {
			return new(from)
		}
	}
	return nil
}

// originalRoot returns the root element that the top value was read from, or nil.
func (w *writer) originalRoot() *rootElement {
	if !w.doc.Is(0, storage.KindObject) {
		return cmp.Or(w.originOf(0), &origin{}).root
	}
	for key := range w.doc.Members(0) {
		if from := w.originOf(key); from != nil && from.root != nil {
			return from.root
		}
	}
	return nil
}

// writeRootAttributes gives value n the attributes of the original root, if n is the top value.
func (l *attributeList) writeRootAttributes(n int) error {
	if n != 0 || l.root == nil {
		return nil
	}
	// The declarations come first, so that the other attributes find their prefixes.
	for _, isDeclaration := range []bool{true, false} {
		for _, a := range l.root.attributes {
			if (a.space == declarationSpace) != isDeclaration {
				continue
			}
			if err := l.add(n, xmlkey.Key{Space: a.space, Local: a.local}, a.value); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeWithOrigin writes a member that was read from an attribute, with the prefix that it had.
func (l *attributeList) writeWithOrigin(value int, local string, from *origin) error {
	if from.space != "" && from.space != xmlSpace && l.prefixes[from.space] == "" && !l.declared[from.prefix] {
		if err := l.add(value, xmlkey.Key{Space: declarationSpace, Local: from.prefix}, from.space); err != nil {
			return err
		}
	}
	l.hasPrefixes = true // an edit may have added another attribute of that name
	return l.member(value, xmlkey.Key{Space: from.space, Local: local})
}
