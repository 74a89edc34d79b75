package xmlcodec

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"strings"
	"sync"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// A writer turns a Document into XML. It needs the whole value, because an attribute
// may be the last field. The keys say where each member goes: see xmlkey.Key.
type writer struct {
	doc      *storage.Document
	settings *storage.Settings
	out      []byte
	// hasPrefixes means that the value has spelled a prefix or a declaration itself, so
	// that only the whole output can show whether they agree.
	hasPrefixes bool
	// root is set if the value is a codable.Value that was read from XML.
	root            *rootElement
	likeEncodingXML bool
}

// A place is where an element is written.
type place struct {
	// space is the default namespace around it.
	space string
	// depth is the level of its indentation, or inline.
	depth int
	// inInterface means that the element lies in a struct's field whose type is an interface.
	inInterface bool
	// inNamedSpace means that the parent's own name has a namespace.
	inNamedSpace bool
}

// inline is the depth inside an element whose white space counts.
const inline = -1

func (at place) inner(space string) place {
	if at.space = space; at.depth != inline {
		at.depth++
	}
	return at
}

// A tag is the name of an element that is to be written.
type tag struct {
	xmlkey.Key
	// named is namedByType if the name is only a fallback for the value's XMLName.
	named naming
	// leavesNamespace means that the element must not inherit the default namespace.
	leavesNamespace bool
}

var writerLayouts = sync.Pool{New: func() any { return new(layoutCache) }}

func write(dst []byte, doc *storage.Document, settings *storage.Settings) ([]byte, error) {
	layouts := writerLayouts.Get().(*layoutCache)
	defer writerLayouts.Put(layouts)
	l := layouts.of(target.Of(doc.Target()))
	w, root, at := writer{doc: doc, settings: settings, out: dst, likeEncodingXML: followsEncodingXML(settings)}, typeTag(l, "root"), place{}
	if w.root = w.originalRoot(); w.root != nil {
		root = tag{Key: w.root.name}
	}
	if name, _ := storage.Setting[rootName](settings); name != "" {
		root = tag{Key: xmlkey.Key{Space: root.Space, Local: string(name)}}
	}
	if settings.Indent == "" {
		at.depth = inline
	}
	if err := w.element(0, l, root, at); err != nil {
		return nil, err
	}
	if w.hasPrefixes {
		if problem := checkWellFormed(w.out[len(dst):], settings, true); problem != "" {
			return nil, w.unsupported(0, "the XML would be malformed: "+problem)
		}
	}
	return w.out, nil
}

// typeTag names an element that has no key after its struct, as encoding/xml does.
func typeTag(l *layout, fallback string) tag {
	t := tag{Key: xmlkey.Key{Local: fallback}, named: namedByType}
	if goType := l.shape.Type(); goType != nil && l.kind != target.Any && goType.PkgPath() != "" {
		t.Local, _, _ = strings.Cut(goType.Name(), "[")
	}
	return t
}

func (w *writer) unsupported(n int, detail string) error {
	return plaintext.Unsupported(w.doc, n, detail)
}

func (w *writer) put(parts ...string) {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
}

func (w *writer) newLine(at place) {
	if at.depth != inline {
		w.out = append(w.out, '\n')
		for range at.depth {
			w.put(w.settings.Indent)
		}
	}
}

// textOf returns scalar n as text that is valid for as long as the Document is.
func (w *writer) textOf(n int) (text string, err error) {
	if w.doc.Is(n, storage.KindString) {
		text = w.keyAt(n)
	} else if text, err = plaintext.Of(w.doc, n); err != nil {
		return "", err
	}
	return text, w.checkText(n, text)
}

func (w *writer) checkText(n int, text string) error {
	if !xmltext.CanHold(text) {
		return w.unsupported(n, "XML cannot hold a control character, U+FFFE or U+FFFF")
	}
	return nil
}

// element writes value n as one element.
func (w *writer) element(n int, l *layout, t tag, at place) error {
	if m, ok := marshalerAt[xml.Marshaler](w.doc, n); ok {
		return w.byMethod(n, m, t, at)
	}
	isNull := plaintext.IsNull(w.doc, n)
	if !isNull && w.doc.Is(n, storage.KindObject) {
		return w.object(n, l, t, at)
	}
	if isNull && w.likeEncodingXML && n != 0 {
		return nil
	}
	space, err := w.startTag(n, t, at)
	switch {
	case err != nil:
		return err
	case isNull:
		w.put(nilAttributes, "/>")
		return nil
	}
	if n == 0 {
		if err := (&attributeList{writer: w}).writeRootAttributes(n); err != nil {
			return err
		}
	}
	w.out = append(w.out, '>')
	contentAt := len(w.out)
	if w.doc.Is(n, storage.KindArray) {
		err = w.items(n, l, at.inner(space))
		w.endTag(t, contentAt, at)
		return err
	}
	text, err := w.textOf(n)
	if err == nil && text == "" && !w.likeEncodingXML {
		err = plaintext.CheckEmpty(w.doc, n, target.Field{Shape: l.shape})
	}
	w.put(xmltext.Escape(text))
	w.endTag(t, contentAt, place{depth: inline})
	return err
}

const nilAttributes = ` xmlns:xsi="` + instanceSpace + `" xsi:nil="true"`

// startTag begins the start tag of value n, and returns the default namespace inside it.
func (w *writer) startTag(n int, t tag, at place) (space string, err error) {
	if err := w.checkName(n, t.Local); err != nil {
		return "", err
	}
	if at.depth > 0 {
		w.newLine(at)
	}
	w.out = append(append(w.out, '<'), t.Local...)
	if t.Space == "" && !t.leavesNamespace || t.Space == at.space {
		return at.space, nil
	}
	return t.Space, w.putAttribute(n, "xmlns", t.Space)
}

// endTag closes an element whose content starts at an offset.
func (w *writer) endTag(t tag, contentAt int, at place) {
	if len(w.out) > contentAt {
		w.newLine(at)
	} else if !w.likeEncodingXML {
		w.out = append(w.out[:contentAt-1], "/>"...)
		return
	}
	w.out = append(append(append(w.out, "</"...), t.Local...), '>')
}

// items writes an array that has no key to repeat.
func (w *writer) items(n int, l *layout, at place) error {
	for i, item := range w.doc.Elements(n) {
		itemLayout := l.element(i)
		if err := w.element(item, itemLayout, typeTag(itemLayout, "item"), at); err != nil {
			return err
		}
	}
	return nil
}

// child writes a member as an element, or an array as one element for each item.
func (w *writer) child(n int, l, owner *layout, t tag, at place) error {
	if !w.doc.Is(n, storage.KindArray) {
		if l.kind == target.List && plaintext.IsNull(w.doc, n) && l.element(0).shape.Nullable() && !w.likeEncodingXML {
			return w.unsupported(n, "XML cannot tell a null list from a list of one null")
		}
		return w.element(n, l, t, at)
	}
	if w.doc.Len(n) == 0 {
		return w.emptyList(n, l, owner, t, at)
	}
	for i, item := range w.doc.Elements(n) {
		if t.named == namedByType {
			t = typeTag(l.element(i), "item")
		}
		itemTag, itemLayout := t, l.element(i)
		// In a field that is tagged any, the case of a union names the element.
		if t.named == namedByType && l.listsChoices() && w.isOneElement(item) {
			itemTag.Local, itemTag.named = w.keyAt(item+1), namedByKey
			item, itemLayout = item+2, itemLayout.layoutFor(itemTag.Local)
		}
		if err := w.element(item, itemLayout, itemTag, at); err != nil {
			return err
		}
	}
	return nil
}

// isOneElement reports whether n is an object whose only member is not a list.
func (w *writer) isOneElement(n int) bool {
	return w.doc.Is(n, storage.KindObject) && w.doc.Len(n) == 1 && !w.doc.Is(n+2, storage.KindArray)
}

// emptyList writes a list without items. The engine has left out the fields whose absence
// reads as one. Any other list is marked as nil, so that its key is kept.
func (w *writer) emptyList(n int, l, owner *layout, t tag, at place) error {
	switch {
	case w.likeEncodingXML:
		return nil
	case owner.isGuess || owner.kind == target.Unknown || l.isGuess || l.kind == target.Unknown || t.named == namedByType:
		return nil // code that asks for an absent list gets an empty one
	case l.kind != target.List || l.element(0).shape.Nullable() || l.shape.IsBehindPointer():
		return w.unsupported(n, "XML cannot tell this empty list from a null or an absent key")
	}
	_, err := w.startTag(n, t, at)
	w.put(nilAttributes, "/>")
	return err
}

// byMethod has encoding/xml call MarshalXML, with the checks that it makes of one.
func (w *writer) byMethod(n int, m xml.Marshaler, t tag, at place) error {
	var text bytes.Buffer
	encoder := xml.NewEncoder(&text)
	if at.depth != inline {
		encoder.Indent(strings.Repeat(w.settings.Indent, at.depth), w.settings.Indent)
	}
	start := xml.StartElement{Name: xml.Name{Space: t.Space, Local: t.Local}}
	if err := cmp.Or(encoder.EncodeElement(m, start), encoder.Close()); err != nil {
		return &codable.EncodingError{Path: w.doc.Path(n), Err: err}
	}
	if at.depth > 0 && text.Len() > 0 {
		w.put("\n")
	}
	w.hasPrefixes, w.out = true, append(w.out, text.Bytes()...)
	return nil
}
