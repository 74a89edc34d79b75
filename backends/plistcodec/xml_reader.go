package plistcodec

import (
	"bytes"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// An xmlReader walks the elements of a property list. The Builder's limit on
// depth ends its recursion.
type xmlReader struct{ xmlScanner }

func readXML(data []byte, b *storage.Builder) error {
	source, err := b.Text(data)
	if err != nil {
		return err
	}
	r := xmlReader{newXMLScanner(source, b)}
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
