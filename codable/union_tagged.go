package codable

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

func (u *union) decodeTagged(s *decoding, n int) (v any, ok bool) {
	if u.style == externallyTagged && s.doc.Kind(n) == KindString {
		return u.decodeBareTag(s, n)
	}
	if !s.doc.Is(n, KindObject) {
		s.mismatch(n, "object")
		return nil, false
	}
	outer := s.own(n)
	tag := u.findTag(s, n)
	var c *UnionCase
	if tag != 0 {
		c = u.choose(s, tag)
	}
	switch {
	case c == nil:
	case c.isFallback:
		if u.style != externallyTagged {
			s.reads = s.reads[:len(s.reads)-1] // the fallback's rest gets the tag too
		}
		if v, ok = c.decode(s, n); u.style != externallyTagged {
			s.log(tag-1, byName)
		}
	case u.style == internallyTagged:
		s.reads[len(s.reads)-1].what = asTag
		v, ok = c.decode(s, n)
	case u.style == externallyTagged:
		s.log(tag, byName)
		v, ok = c.decodeContent(s, tag+1)
	default:
		v, ok = u.decodeAdjacent(s, c, n)
	}
	s.release(outer, !ok, c != nil)
	return v, ok
}

// findTag returns the node that holds the tag, or 0 after reporting why none does.
func (u *union) findTag(s *decoding, n int) int {
	s.open(n)
	if u.style != externallyTagged {
		tag, ok := s.member(n, u.tag)
		if ok && tag == 0 {
			s.missing(n, Path{{Name: u.tag}}, nil)
		}
		return tag
	}
	if s.doc.Len(n) == 1 {
		return n + 1
	}
	// An object that is shared has the keys of others too.
	var tags []int
	for key := range s.doc.Members(n) {
		if u.find(s.doc.Text(key)) != nil {
			tags = append(tags, key)
		}
	}
	isOther := func(key int) bool { return !bytes.Equal(s.doc.Text(key), s.doc.Text(tags[0])) }
	if len(tags) > 0 && !slices.ContainsFunc(tags, isOther) {
		if len(tags) > 1 && !s.lastKeyWins {
			s.duplicate(tags[1], tags[0])
			return 0
		}
		return tags[len(tags)-1]
	}
	if len(tags) == 0 && u.fallback != nil && s.doc.Len(n) > 0 {
		return n + 1
	}
	s.corrupt(n, ErrInvalidValue, fmt.Sprintf("%s as a key, found %d of them", oneOf(u.tags, KindString), len(tags)))
	return 0
}

// lacksTag reports whether pl is a union whose tag is not in object n.
func (s *decoding) lacksTag(pl *plan, n int) bool {
	i := s.findOverride(pl.Type.Type, n, s.replacing, false)
	if i < 0 || s.list[i].union == nil || s.list[i].union.style == untagged {
		return false
	}
	u := s.list[i].union
	if u.style != externallyTagged {
		s.noteAbsent(n, u.tag)
		return s.doc.Find(n, u.tag).First == 0
	}
	for key := range s.doc.Members(n) {
		if u.find(s.doc.Text(key)) != nil {
			return false
		}
	}
	return u.fallback == nil
}

// choose returns the case for a tag, or nil after reporting why there is none.
func (u *union) choose(s *decoding, tag int) *UnionCase {
	text, ok := s.text(tag, "string")
	if !ok {
		return nil
	}
	c := cmp.Or(u.find(text), u.fallback)
	if c == nil {
		s.notAmong(tag, u.tags, KindString)
	}
	return c
}

func (u *union) decodeBareTag(s *decoding, n int) (v any, ok bool) {
	switch c := u.choose(s, n); {
	case c == nil:
	case c.isFallback:
		return c.decode(s, n)
	case c.isUnit():
		return c.unit(), true
	default:
		s.mismatch(n, "object")
	}
	return nil, false
}

func (u *union) decodeAdjacent(s *decoding, c *UnionCase, n int) (v any, ok bool) {
	switch content, ok := s.member(n, u.content); {
	case !ok:
	case content != 0:
		return c.decodeContent(s, content)
	case c.isUnit():
		return c.unit(), true
	default:
		s.missing(n, Path{{Name: u.content}}, nil)
	}
	return nil, false
}

// decodeContent never gives a nil pointer, which an interface would hide.
func (c *UnionCase) decodeContent(s *decoding, n int) (v any, ok bool) {
	switch {
	case !s.doc.Is(n, KindNull):
	case c.isUnit():
		return c.unit(), true
	case c.typ.Kind() == reflect.Pointer:
		s.report(s.mismatchFault(n, "the content of "+strconv.Quote(c.tag)))
		return nil, false
	}
	return c.decode(s, n)
}
