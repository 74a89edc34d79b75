package xmlcodec

import (
	"cmp"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// An outline is what must be known of an object before its start tag is written.
type outline struct {
	tag
	// hasText means that white space inside the element would be a part of its value.
	hasText bool
	// hasLooseText means that the object has the key #text. It is how data without
	// a struct holds an element with text and attributes, so its other keys are attributes.
	hasLooseText  bool
	hasNamespaces bool
}

func (w *writer) keyAt(key int) string { return mem.View(w.doc.Text(key)) }

func (w *writer) outlineOf(n int, t tag, at place) (o outline) {
	// As in encoding/xml, a struct in an interface is named by its XMLName. No key has to find it again.
	if o.tag = t; at.inInterface || w.likeEncodingXML {
		o.named = namedByType
	}
	for key, value := range w.doc.Members(n) {
		switch name := w.keyAt(key); name {
		case xmlkey.Text:
			o.hasText, o.hasLooseText = true, true
		case xmlkey.CharData, xmlkey.CData, xmlkey.Inner:
			o.hasText = true
		default:
			o.hasNamespaces = o.hasNamespaces || strings.HasPrefix(name, "{")
			if tagged, ok := xmlkey.NameIn(name); ok {
				o.applyXMLName(tagged, w.xmlNameAt(value))
				// To encoding/xml, an XMLName without a tag says that no namespace is meant.
				o.leavesNamespace = o.leavesNamespace || w.likeEncodingXML && at.inNamedSpace && tagged.Local == ""
			}
		}
	}
	return o
}

// applyXMLName takes the name from the tag of a field XMLName, and else from its value.
// A key has the last word, or the element would not be found again.
func (t *tag) applyXMLName(tagged, held xmlkey.Key) {
	own := tagged
	if own.Local == "" {
		own = held
	}
	if t.Space = cmp.Or(t.Space, own.Space); t.named == namedByType && own.Local != "" {
		t.Local = own.Local
	}
}

// xmlNameAt returns the xml.Name that n holds, or none if n is of another type.
func (w *writer) xmlNameAt(n int) (name xmlkey.Key) {
	if !w.doc.Is(n, storage.KindObject) {
		return name
	}
	// A key strategy may have changed the case of the keys, and SortKeys their order.
	for key, value := range w.doc.Members(n) {
		switch {
		case !w.doc.Is(value, storage.KindString):
		case strings.EqualFold(w.keyAt(key), "Space"):
			name.Space = w.keyAt(value)
		case strings.EqualFold(w.keyAt(key), "Local"):
			name.Local = w.keyAt(value)
		}
	}
	return name
}

func (w *writer) object(n int, l *layout, t tag, at place) error {
	if err := cmp.Or(w.checkMapKeys(n, l), w.checkEmptyFields(n, l)); err != nil {
		return err
	}
	o := w.outlineOf(n, t, at)
	if o.hasLooseText && w.doc.Is(w.doc.Find(n, xmlkey.Text).First+1, storage.KindArray) {
		return w.unsupported(n, "the pieces of text have lost their places among the elements; keep such content in a field that is tagged innerxml")
	}
	space, err := w.startTag(n, o.tag, at)
	if err != nil {
		return err
	}
	start := attributeList{writer: w, space: space, hasOwnSpace: o.Space != "" || o.leavesNamespace}
	if err := start.write(n, l, &o); err != nil {
		return err
	}
	w.out = append(w.out, '>')
	contentAt := len(w.out)
	if at.inNamedSpace = o.Space != ""; o.hasText {
		at.depth = inline
	}
	for key := range w.doc.Members(n) {
		if err := w.content(n, key, l, &o, at.inner(start.space)); err != nil {
			return err
		}
	}
	w.endTag(o.tag, contentAt, at)
	return nil
}

// checkEmptyFields refuses an attribute or a child without text that would be read as absent, and
// so as nil or as its default.
func (w *writer) checkEmptyFields(n int, l *layout) error {
	for key, value := range w.doc.Members(n) {
		isEmpty := (w.doc.Is(value, storage.KindString) || w.doc.Is(value, storage.KindBytes)) && len(w.doc.Text(value)) == 0
		if !isEmpty || w.likeEncodingXML {
			continue
		}
		if s := l.find(w.keyAt(key)); s != nil {
			if err := plaintext.CheckEmpty(w.doc, value, s.Field); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkMapKeys refuses the keys of a map that name a place, but would not be read back.
func (w *writer) checkMapKeys(n int, l *layout) error {
	if l.kind != target.Map || l.isGuess {
		return nil
	}
	for key, value := range w.doc.Members(n) {
		name := w.keyAt(key)
		isBlank := w.doc.Is(value, storage.KindString) && xmltext.IsBlank(w.doc.Text(value))
		isKept := name == xmlkey.Text && w.doc.Len(n) > 1 && !isBlank
		if local := localOf(name); local != name {
			isKept = w.doc.Find(n, local).First != 0
		}
		if isKept {
			continue
		}
		if err := w.checkName(value, name); err != nil {
			return err
		}
		if strings.Contains(name, ":") {
			return w.unsupported(value, "the key of a map cannot have a colon, which XML takes for a prefix")
		}
	}
	return nil
}

func localOf(key string) string { return xmlkey.Parse(strings.TrimPrefix(key, "{}")).Local }

// content writes a member of object n, unless it belongs in the start tag.
func (w *writer) content(n, key int, l *layout, o *outline, at place) error {
	name, value := w.keyAt(key), key+1
	switch name {
	case xmlkey.Text, xmlkey.CharData, xmlkey.CData, xmlkey.Comment, xmlkey.Inner:
		return w.textPart(value, name, at)
	case xmlkey.Any:
		anyLayout := l.layoutFor(name)
		return w.child(value, anyLayout, l, typeTag(anyLayout, "item"), at)
	}
	from := w.originOf(key)
	if _, isName := xmlkey.NameIn(name); isName || from != nil && from.isAttr || name == xmlkey.AnyAttr || o.isAttribute(name) || w.isTagInAttribute(n, key, l) {
		return nil
	}
	bare, leavesNamespace := strings.CutPrefix(name, "{}")
	t := tag{Key: xmlkey.Parse(bare), leavesNamespace: leavesNamespace}
	if o.hasNamespaces && t.Space == "" && at.space != "" { // it must not pass for its namesake
		t.leavesNamespace = t.leavesNamespace || w.doc.Find(n, xmlkey.Key{Space: at.space, Local: bare}.String()).First != 0
	}
	if from != nil {
		t.Space, t.leavesNamespace = from.space, true
	}
	part := l.layoutFor(name)
	if l.kind == target.Struct && (part.isInterface() || part.kind == target.List && part.element(0).isInterface()) {
		at.inInterface = true
	}
	return w.child(value, part, l, t, at)
}

func (o *outline) isAttribute(key string) bool {
	return strings.HasPrefix(key, "@") || o.hasLooseText && !strings.HasPrefix(key, "#")
}

// isTagInAttribute reports whether a key is the tag of a union whose case has that
// tag as an attribute too. It is then written only there.
func (w *writer) isTagInAttribute(n, key int, l *layout) bool {
	if l.kind != target.Union || len(l.all) == 0 || l.all[0].Key != w.keyAt(key) {
		return false
	}
	attribute := w.doc.Find(n, "@"+w.keyAt(key)).First
	return attribute != 0 && l.all[0].GoName() == ""
}

func (w *writer) textPart(n int, part string, at place) error {
	if plaintext.IsNull(w.doc, n) {
		return w.unsupported(n, "only an element can be null")
	}
	text, err := w.textOf(n)
	switch {
	case err != nil || text == "":
		return err
	case part == xmlkey.Comment:
		if strings.Contains(text, "--") || strings.HasSuffix(text, "-") {
			return w.unsupported(n, "a comment cannot hold -- or end with -")
		}
		w.newLine(at)
		w.put("<!--", text, "-->")
	case part == xmlkey.Inner:
		if problem := checkWellFormed([]byte("<inner>"+text+"</inner>"), w.settings, false); problem != "" {
			return w.unsupported(n, "the inner XML is malformed: "+problem)
		}
		w.hasPrefixes = true
		w.put(text)
	case part == xmlkey.CData:
		w.put("<![CDATA[", cdataEscaper.Replace(text), "]]>")
	default:
		w.put(xmltext.Escape(text))
	}
	return nil
}

// A section cannot hold its own end, and a carriage return in one is read as a line feed.
var cdataEscaper = strings.NewReplacer("]]>", "]]]]><![CDATA[>", "\r", "]]>&#13;<![CDATA[")
