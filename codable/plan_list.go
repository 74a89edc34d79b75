package codable

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/mem"
)

// isCollection reports whether lossy drops parts of t, rather than all of it.
func isCollection(t reflect.Type) bool {
	t = bare(t)
	return !methodsOf(t).decodes() && (t.Kind() == reflect.Map || t.Kind() == reflect.Slice && !holdsBytes(t))
}

func holdsBytes(t reflect.Type) bool {
	return t.Elem().Kind() == reflect.Uint8 && methodsOf(t.Elem()) == methodSet{}
}

// elementStyle returns what of a collection's style reaches its elements.
func elementStyle(style fields.Style) fields.Style {
	style.Lossy, style.Quoted = false, false
	return style
}

// A listPlan codes a slice or an array.
type listPlan struct {
	*plan
	element          *plan
	length           int // of an array
	lossy, oneOrMany bool
}

func (ps *planSet) listPlan(pl *plan, style fields.Style) *listPlan {
	inner := elementStyle(style)
	inner.OneOrMany = style.OneOrMany && pl.Kind() == reflect.Array
	if holdsBytes(pl.Type.Type) {
		inner.Format = ""
	}
	return &listPlan{plan: pl, element: ps.part(pl, pl.Elem(), inner), lossy: style.Lossy, oneOrMany: style.OneOrMany}
}

func (ps *planSet) sliceCoder(pl *plan, style fields.Style) coder {
	l := ps.listPlan(pl, style)
	c := coder{l.decodeSlice, l.encodeSlice}
	if l.lossy || l.oneOrMany {
		c.decode = l.decodeLoosely
	}
	if holdsBytes(pl.Type.Type) && style.Enum == "" && !style.OneOrMany {
		return formatted(pl, style.Format, formats.ParseBytes, func(f *formats.Bytes) coder { return l.bytesCoder(c, f) })
	}
	return c
}

func (ps *planSet) arrayCoder(pl *plan, style fields.Style) coder {
	l := ps.listPlan(pl, style)
	l.length = pl.Len()
	c := coder{l.decodeArray, func(e *encoding, p mem.Ptr) error { return l.encodeElements(e, p, l.length) }}
	if holdsBytes(pl.Type.Type) && style.Enum == "" {
		return formatted(pl, style.Format, formats.ParseBytes, func(f *formats.Bytes) coder { return l.bytesCoder(c, f) })
	}
	return c
}

func (l *listPlan) decodeSlice(s *decoding, n int, p mem.Ptr) {
	if !s.doc.Is(n, KindArray) {
		s.nilOrMismatch(l.plan, n, p, "array")
		return
	}
	length := s.doc.Len(n)
	l.decodeElements(s, n, s.arena.MakeSlice(&l.Type, &l.element.Type, p, length), length)
}

func (s *decoding) nilOrMismatch(pl *plan, n int, p mem.Ptr, expected string) {
	if s.isNull(n) {
		pl.Clear(p)
	} else {
		s.mismatch(n, expected)
	}
}

func (l *listPlan) decodeElements(s *decoding, n int, first mem.Ptr, length int) {
	doc, element, i := s.doc, l.element, 0
	switch element.leaf & s.leaves() {
	case stringLeaf:
		for ; i < length && doc.Is(n+1+i, KindString); i++ {
			*mem.At[string](element.Element(first, i)) = s.arena.String(doc.Text(n + 1 + i))
		}
	case float64Leaf:
		for ; i < length; i++ {
			v, ok := doc.Float(n + 1 + i)
			if !ok {
				break
			}
			*mem.At[float64](mem.Add(first, 8*uintptr(i))) = v
		}
	case int64Leaf:
		for ; i < length; i++ {
			v, ok := doc.Int(n + 1 + i)
			if !ok {
				break
			}
			*mem.At[int64](mem.Add(first, 8*uintptr(i))) = v
		}
	}
	decode := element.decoderIn(s)
	for child := n + 1 + i; i < length && !s.halted; i++ {
		decode(s, child, element.Element(first, i))
		child = doc.Next(child)
	}
}

// decodeLoosely is decodeSlice with lossy or oneormany.
func (l *listPlan) decodeLoosely(s *decoding, n int, p mem.Ptr) {
	child, length := n, 1
	if s.doc.Is(n, KindArray) {
		child, length = n+1, s.doc.Len(n)
	} else if !l.oneOrMany || s.isNull(n) {
		s.nilOrMismatch(l.plan, n, p, "array")
		return
	}
	first, kept := s.arena.MakeSlice(&l.Type, &l.element.Type, p, length), 0
	for ; length > 0 && !s.halted; child, length = s.doc.Next(child), length-1 {
		element := l.element.Element(first, kept)
		if !l.lossy {
			s.decode(l.element, child, element)
		} else if !s.decodeOrDrop(l.element, child, element) {
			l.element.Clear(element)
			continue
		}
		kept++
	}
	mem.At[mem.Slice](p).Len = kept
}

func (l *listPlan) decodeArray(s *decoding, n int, p mem.Ptr) {
	switch {
	case !s.doc.Is(n, KindArray):
		s.mismatch(n, "array")
		return
	case s.doc.Len(n) == l.length:
	case s.likeEncodingJSON:
		for i := s.doc.Len(n); i < l.length; i++ {
			l.element.Clear(l.element.Element(p, i))
		}
	default:
		s.wrongLength(n, count(l.length, "element"), s.doc.Len(n))
	}
	l.decodeElements(s, n, p, min(s.doc.Len(n), l.length))
}

func (s *decoding) wrongLength(n int, expected string, found int) {
	s.corrupt(n, ErrRange, fmt.Sprintf("expected %s, found %d", expected, found))
}

func (l *listPlan) encodeSlice(e *encoding, p mem.Ptr) error {
	slice := mem.At[mem.Slice](p)
	if slice.Data == nil && !e.nullFree {
		return e.w.Null()
	}
	return l.encodeElements(e, slice.Data, slice.Len)
}

func (l *listPlan) encodeElements(e *encoding, first mem.Ptr, length int) error {
	if w := e.quickWriter(); w != nil {
		return l.encodeQuickly(e, w, first, length)
	}
	return e.array(func() error { return l.eachElement(e, first, length) })
}

func (l *listPlan) eachElement(e *encoding, first mem.Ptr, length int) error {
	level, element := len(e.path)-1, l.element
	encode := element.encoderIn(e)
	for i := range length {
		e.path[level].Index = i
		if err := encode(e, element.Element(first, i)); err != nil {
			return err
		}
	}
	return nil
}

// bytesCoder reads bytes from the format's own, from text or from a list of
// numbers. As in encoding/json, a Go array is written as such a list unless its
// tag has a format.
func (l *listPlan) bytesCoder(asList coder, ofTag *formats.Bytes) coder {
	isArray := l.Kind() == reflect.Array
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if s.doc.Is(n, KindArray) || s.isNull(n) {
				asList.decode(s, n, p)
				return
			}
			switch data, ok := s.bytes(n, *orDefault(ofTag, &s.bytesFormat)); {
			case !ok:
			case !isArray:
				*mem.At[[]byte](p) = data
			case len(data) != l.length:
				s.wrongLength(n, count(l.length, "byte"), len(data))
			default:
				copy(l.Value(p).Bytes(), data)
			}
		},
		func(e *encoding, p mem.Ptr) error {
			if isArray && ofTag == nil || l.isNil(p) && !e.nullFree {
				return asList.encode(e, p)
			}
			return orDefault(ofTag, &e.bytesFormat).Write(e.w, l.Value(p).Bytes())
		},
	}
}

func (s *decoding) bytes(n int, format formats.Bytes) (data []byte, ok bool) {
	v, ok := s.unbox(n, KindBytes)
	if ok && v.Kind() == KindBytes {
		return append([]byte{}, v.Text()...), true
	}
	if outer := s.leniency; ok {
		s.leniency = strict // the digits of a number are no base64
		v, ok = s.scalar(n, KindString, "bytes")
		s.leniency = outer
	}
	if ok {
		if data, ok = format.FromText(v.Text()); !ok {
			s.corrupt(n, ErrInvalidValue, "expected "+format.String())
		}
	}
	return data, ok
}
