package xmlcodec

import (
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// An attributeList writes the attributes of one start tag.
type attributeList struct {
	*writer
	// space is the default namespace inside the element.
	space string
	// hasOwnSpace means that the element's name has settled that namespace.
	hasOwnSpace bool
	// prefixes has those that the tag has declared, by namespace.
	prefixes map[string]string
	declared map[string]bool // the same prefixes
}

// write writes the members of object n that are attributes.
func (l *attributeList) write(n int, owner *layout, o *outline) (err error) {
	if err := l.writeRootAttributes(n); err != nil {
		return err
	}
	for key, value := range l.doc.Members(n) {
		switch name, from := l.keyAt(key), l.originOf(key); {
		case from != nil && from.isAttr:
			err = l.writeWithOrigin(value, localOf(name), from)
		case name == xmlkey.AnyAttr:
			err = l.others(value, "")
		case o.isAttribute(name):
			l.hasPrefixes = l.hasPrefixes || o.hasLooseText && name != localOf(name) // a and @a would clash
			err = l.field(value, owner, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// field is member for a value that may be an xml.Attr, or a list of those.
func (l *attributeList) field(n int, owner *layout, key string) error {
	name := xmlkey.Parse(key)
	switch {
	case l.doc.Is(n, storage.KindObject) && owner.layoutFor(key).isAttr:
		return l.xmlAttr(n, name.Local)
	case l.doc.Is(n, storage.KindArray) && owner.layoutFor(key).element(0).isAttr:
		return l.others(n, name.Local)
	}
	return l.member(n, name)
}

func (l *attributeList) member(n int, name xmlkey.Key) error {
	if l.doc.Is(n, storage.KindArray) && l.doc.Len(n) == 1 {
		n++ // it is read back as a list of one
	}
	if m, ok := marshalerAt[xml.MarshalerAttr](l.doc, n); ok {
		a, err := m.MarshalXMLAttr(xml.Name{Space: name.Space, Local: name.Local})
		if err != nil {
			return &codable.EncodingError{Path: l.doc.Path(n), Err: err}
		} else if a.Name.Local == "" { // which asks to be left out
			return nil
		}
		l.hasPrefixes = true // the method chooses the name, which another attribute may have
		return l.add(n, xmlkey.Key{Space: a.Name.Space, Local: a.Name.Local}, a.Value)
	}
	if plaintext.IsNull(l.doc, n) || l.doc.Is(n, storage.KindArray) || l.doc.Is(n, storage.KindObject) {
		return l.unsupported(n, "an attribute holds one scalar, not a null, a list or an object")
	}
	text, err := l.textOf(n)
	if err != nil {
		return err
	}
	return l.add(n, name, text)
}

// others writes a []xml.Attr.
func (l *attributeList) others(n int, local string) error {
	if !l.doc.Is(n, storage.KindArray) {
		return l.checkName(n, xmlkey.AnyAttr)
	}
	for _, attr := range l.doc.Elements(n) {
		if err := l.xmlAttr(attr, local); err != nil {
			return err
		}
	}
	return nil
}

// xmlAttr writes an xml.Attr. Its field reads it back only under the name local, if there is one.
func (l *attributeList) xmlAttr(n int, local string) error {
	if !l.doc.Is(n, storage.KindObject) {
		return l.checkName(n, xmlkey.AnyAttr)
	}
	l.hasPrefixes = true // the names may repeat
	var name xmlkey.Key
	var text string
	for _, value := range l.doc.Members(n) {
		if l.doc.Is(value, storage.KindString) {
			text = l.keyAt(value)
		} else {
			name = l.xmlNameAt(value)
		}
	}
	switch {
	case name.Local == "" && l.likeEncodingXML:
		return nil
	case local != "" && name.Local != local && !l.likeEncodingXML:
		return l.unsupported(n, "the xml.Attr must have the name of its field; to leave it out, use a nil pointer")
	}
	return l.add(n, name, text)
}

// add writes an attribute for value n, and declares its namespace if it must.
func (l *attributeList) add(n int, name xmlkey.Key, text string) error {
	full := name.Local
	switch name.Space {
	case "":
	case xmlSpace:
		full = "xml:" + full
	case declarationSpace:
		full = "xmlns:" + full
	default:
		if l.prefixes[name.Space] == "" {
			if err := l.add(n, xmlkey.Key{Space: declarationSpace, Local: l.freePrefix()}, name.Space); err != nil {
				return err
			}
		}
		full = l.prefixes[name.Space] + ":" + full
	}
	if prefix, isDeclaration := strings.CutPrefix(full, "xmlns:"); isDeclaration {
		if text == "" || l.prefixes[text] == prefix {
			return nil // a field for a declaration that the data did not have, or that is there already
		}
		if l.prefixes == nil {
			l.prefixes, l.declared = map[string]string{}, map[string]bool{}
		}
		l.prefixes[text], l.declared[prefix] = prefix, true
	} else if full == "xmlns" && l.hasOwnSpace {
		return nil
	} else if full == "xmlns" {
		l.space, l.hasPrefixes = text, true
	}
	if err := l.checkName(n, full); err != nil {
		return err
	}
	return l.putAttribute(n, full, text)
}

func (l *attributeList) freePrefix() string {
	for i := len(l.declared) + 1; ; i++ {
		if prefix := "ns" + strconv.Itoa(i); !l.declared[prefix] {
			return prefix
		}
	}
}

func (w *writer) putAttribute(n int, name, text string) error {
	if len(text) > maxSpaceLength && (name == "xmlns" || strings.HasPrefix(name, "xmlns:")) {
		return &errors.EncodingError{Path: w.doc.Path(n), Err: errors.ErrLimit, Detail: spaceTooLong}
	}
	w.put(" ", name, `="`, xmltext.EscapeAttribute(text), `"`)
	return w.checkText(n, text)
}

// checkName refuses value n if its name is not one that XML allows.
func (w *writer) checkName(n int, name string) error {
	if name != "" && xmltext.ASCIINameSize(mem.Bytes(name)) == len(name) {
		return nil
	}
	// Package xml has the tables of letters, but does not export them.
	token, _ := xml.NewDecoder(strings.NewReader("<" + name + ">")).RawToken()
	if start, ok := token.(xml.StartElement); !ok || xmltext.FullName(start.Name) != name {
		return w.unsupported(n, "the key is not an XML name, which starts with a letter or _ and goes on with those, digits, - and .")
	}
	w.hasPrefixes = w.hasPrefixes || strings.Contains(name, ":")
	return nil
}
