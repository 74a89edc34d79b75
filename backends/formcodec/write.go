package formcodec

import (
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
)

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	start := len(dst)
	err := flatten(settings, emit, func(key []byte, value string) {
		if len(dst) > start {
			dst = append(dst, '&')
		}
		dst = append(append(dst, url.QueryEscape(mem.View(key))...), '=')
		dst = append(dst, url.QueryEscape(value)...)
	}, func(b *storage.Builder) error { return backend{}.Parse(dst[start:], b) })
	return dst, err
}

// flatten calls add for each pair of the value that emit writes. It only lends the key and the value.
// The function parse reads the pairs back.
func flatten(settings *storage.Settings, emit func(storage.Writer) error, add func(key []byte, value string), parse func(*storage.Builder) error) error {
	write := func(doc *storage.Document) error {
		if !doc.Is(0, storage.KindObject) {
			return storage.Unsupported("a form is an object")
		}
		f := flattener{doc: doc, add: add}
		return f.members(make([]byte, 0, 64), 0, target.Of(doc.Target()))
	}
	return plaintext.Format{Write: write, Parse: parse}.Encode(settings, emit)
}

type flattener struct {
	doc *storage.Document
	add func(key []byte, value string)
	// pairs counts the key=value pairs that have been written.
	pairs int
}

func (f *flattener) pair(key []byte, value string) {
	f.add(key, value)
	f.pairs++
}

// textOf returns scalar n as text that may lie in the Document.
func (f *flattener) textOf(n int) (string, error) {
	if f.doc.Is(n, storage.KindString) {
		return mem.View(f.doc.Text(n)), nil
	}
	return plaintext.Of(f.doc, n)
}

func (f *flattener) scalar(key []byte, n int, field target.Field) error {
	text, err := f.textOf(n)
	if err == nil && text == "" {
		err = plaintext.CheckEmpty(f.doc, n, field)
	}
	if err == nil {
		f.pair(key, text)
	}
	return err
}

func (f *flattener) isScalar(n int) bool {
	return f.doc.Kind(n) < storage.KindArray && !plaintext.IsNull(f.doc, n)
}

func (f *flattener) members(path []byte, n int, s target.Shape) (err error) {
	inMap := s.Kind() == target.Map
	for key, value := range f.doc.Members(n) {
		name := mem.View(f.doc.Text(key))
		inner := appendStep(path, name, inMap)
		// Most members are written alike for every field, and are spared the search for theirs.
		if nameLength(name) == len(name) && name != "" && f.isScalar(value) {
			if text, err := f.textOf(value); err == nil && text != "" {
				f.pair(inner, text)
				continue
			}
		}
		field, _ := s.Member(name)
		if field.Declared && nameLength(name) < len(name) && f.isPlainList(value, field.Shape) {
			inner = appendListKey(path, name)
		}
		switch {
		case n == 0 && inMap && f.doc.Is(value, storage.KindArray) && f.doc.Len(value) == 0 && s.Type() != reflect.TypeFor[url.Values]():
			// Only to url.Values is a key without values the same as no key.
			err = plaintext.Unsupported(f.doc, value, "in a top map, an empty value would be read as a list of one")
		case n == 0 && (inMap || string(inner) != name && f.isScalar(value)) && isLiteralKey(s, name):
			err = f.repeatedKey(append(path, name...), value, field)
		case f.isScalar(value):
			err = f.scalar(inner, value, field)
		case f.doc.Is(value, storage.KindArray) && taggedSeparator(field) != "" && f.isPlainList(value, field.Shape):
			err = f.joined(inner, value, taggedSeparator(field))
		case !plaintext.IsNull(f.doc, value):
			err = f.container(inner, value, field.Shape, field.Optional)
		case field.Optional && !field.Declared: // an entry of a map
			err = plaintext.Unsupported(f.doc, value, "a form has no null")
		default:
			err = plaintext.CheckLeftOut(f.doc, value, s, field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// container writes an array or object. If it may be absent, an empty value would say that it is.
func (f *flattener) container(path []byte, n int, s target.Shape, mayBeAbsent bool) (err error) {
	before := f.pairs
	if f.doc.Is(n, storage.KindObject) {
		err = f.members(path, n, s)
	} else {
		err = f.elements(path, n, s)
	}
	if err != nil || f.pairs > before {
		return err
	}
	switch kind := s.Kind(); {
	case kind == target.List, kind == target.Map:
	case (kind == target.Struct || kind == target.Unknown && s.Type() != nil) && !mayBeAbsent && !s.Nullable():
	default:
		return plaintext.Unsupported(f.doc, n, "a form cannot hold an empty "+f.doc.Kind(n).String()+" here")
	}
	f.pair(path, "")
	return nil
}

func (f *flattener) hasOnlyScalars(array int) bool {
	for _, element := range f.doc.Elements(array) {
		if !f.isScalar(element) {
			return false
		}
	}
	return true
}

// isPlainList reports whether n is a list that is read back from its key, once for each element.
func (f *flattener) isPlainList(n int, s target.Shape) bool {
	return s.Kind() == target.List && f.doc.Is(n, storage.KindArray) && f.hasOnlyScalars(n) && !f.isOneEmptyText(n)
}

// joined writes list n as one value.
func (f *flattener) joined(key []byte, n int, separator string) error {
	var texts []string
	for _, element := range f.doc.Elements(n) {
		text, err := plaintext.Of(f.doc, element)
		if err != nil {
			return err
		} else if strings.Contains(text, separator) {
			return plaintext.Unsupported(f.doc, element, "the element holds the separator of its list")
		}
		texts = append(texts, text)
	}
	f.pair(key, strings.Join(texts, separator))
	return nil
}

func (f *flattener) elements(path []byte, n int, s target.Shape) error {
	switch {
	case f.isPlainList(n, s):
		return f.repeatedKey(path, n, target.Field{Shape: s})
	case f.hasOnlyScalars(n): // the brackets tell that this is a list
		return f.repeatedKey(append(path, "[]"...), n, target.Field{Shape: s})
	}
	field := target.Field{Shape: s.Elem()}
	var tuple []target.Field
	if s.UnderlyingKind() == target.Tuple {
		tuple = s.Fields()
	}
	for i, element := range f.doc.Elements(n) {
		if i < len(tuple) {
			field = tuple[i]
		}
		if err := f.element(append(strconv.AppendInt(append(path, '['), int64(i), 10), ']'), element, field); err != nil {
			return err
		}
	}
	return nil
}

func (f *flattener) element(path []byte, n int, field target.Field) error {
	s := field.Shape
	switch kind := s.Kind(); {
	case f.isScalar(n):
		return f.scalar(path, n, field)
	case !plaintext.IsNull(f.doc, n):
		return f.container(path, n, s, false)
	case !s.Nullable() || s.TakesEmptyText() || kind == target.List || kind == target.Map || field.NullDiffersFromAbsent():
		return plaintext.Unsupported(f.doc, n, "a form has no null, and an empty value would not be read as one here")
	}
	f.pair(path, "")
	return nil
}

// isOneEmptyText reports whether a repeated key would make list n look like an empty one.
func (f *flattener) isOneEmptyText(n int) bool {
	if f.doc.Len(n) != 1 {
		return false
	}
	text, _ := plaintext.Of(f.doc, n+1)
	return text == ""
}

// repeatedKey writes each element of array n under the same key. For a scalar it writes that.
func (f *flattener) repeatedKey(key []byte, n int, field target.Field) error {
	if !f.doc.Is(n, storage.KindArray) {
		return f.scalar(key, n, field)
	}
	each := target.Field{Shape: field.Shape.Elem()}
	for _, element := range f.doc.Elements(n) {
		if err := f.scalar(key, element, each); err != nil {
			return err
		}
	}
	return nil
}
