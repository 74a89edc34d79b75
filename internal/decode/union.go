package decode

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A chosen is a decoded value of one of a union's cases. The zero chosen is none.
type chosen struct {
	*model.Case
	value any
}

// Union decodes value n as one of the cases. Plans reach it through [model.Union.Decoder].
func Union(s *State, u *model.Union, n int, p mem.Ptr) {
	// A union's value is replaced as a whole, even under Patch.
	var result chosen
	recursion, patch := s.recursion, s.patch.suspend()
	switch {
	case !s.enterNode(u.GoType, n):
	case u.Style == model.Untagged:
		result = s.decodeUntagged(u, n)
	default:
		result = s.decodeTagged(u, n)
	}
	s.recursion, s.patch = recursion, patch
	switch {
	case result.Case == nil:
	case result.GoType.Kind() != reflect.Interface:
		result.Converter.Store(p, result.value)
	case result.value == nil:
		reflect.NewAt(u.GoType, p).Elem().SetZero()
	default:
		reflect.NewAt(u.GoType, p).Elem().Set(reflect.ValueOf(result.value))
	}
}

// decodeCase reads n as a new value of the case.
func (s *State) decodeCase(c *model.Case, n int) chosen {
	start, pl := s.mark(), s.plans.forType(c.GoType)
	size := pl.size()
	if !s.checkDeclarations(pl, byOwnCoding) || !s.spend(n, size) {
		return chosen{}
	}
	p := c.New()
	if s.owner.node == n && s.tracksUnknown {
		s.share(n, func() { s.decode(pl, n, p) })
	} else {
		s.decoderOf(pl)(s, n, p) // s.decode would add a stack frame for each nested union
	}
	switch {
	case s.failedSince(start):
		return chosen{}
	case pl.Kind == model.Interface:
		return chosen{c, pl.memory.Value(p).Interface()}
	}
	return chosen{c, pl.memory.Interface(p)}
}

// unit returns the one value of a case that is a struct without fields.
func unit(c *model.Case) chosen {
	if c.GoType.Kind() == reflect.Pointer {
		return chosen{c, reflect.New(c.GoType.Elem()).Convert(c.GoType).Interface()}
	}
	return chosen{c, reflect.Zero(c.GoType).Interface()}
}

func (s *State) decodeTagged(u *model.Union, n int) (result chosen) {
	if u.Style == model.ExternalTag && s.doc.Kind(n) == storage.KindString {
		return s.decodeBareTag(u, n)
	}
	if !s.doc.Is(n, storage.KindObject) {
		s.mismatch(n, "object")
		return chosen{}
	}
	outer := s.own(n, len(s.reads))
	s.openObject(n)
	var knowsCase bool
	if u.Style == model.ExternalTag {
		result, knowsCase = s.decodeUnderTag(u, n)
	} else {
		result, knowsCase = s.decodeBesideTag(u, n)
	}
	s.release(outer, result.Case == nil, knowsCase)
	return result
}

// decodeBesideTag decodes an object that has an internal or adjacent tag.
func (s *State) decodeBesideTag(u *model.Union, n int) (result chosen, knowsCase bool) {
	tag, ok := s.member(n, u.TagKey)
	c := u.ForMissingTag
	switch {
	case !ok:
		return chosen{}, false
	case tag != 0:
		c = s.caseFor(u, tag)
	case c == nil:
		s.missingKey(n, u.TagKey)
	}
	switch {
	case c == nil:
		return chosen{}, false
	case c.Role == model.FallbackCase:
		// The tag is logged only afterwards, so that a rest field of the fallback gets it too.
		s.reads = s.reads[:len(s.reads)-1]
		result = s.decodeCase(c, n)
		s.log(tag-1, keyByName)
		return result, true
	case u.Style == model.AdjacentTag:
		return s.decodeAdjacentContent(u, c, n), true
	case tag != 0:
		s.reads[len(s.reads)-1].what = keyAsTag
	}
	return s.decodeCase(c, n), true
}

func (s *State) decodeAdjacentContent(u *model.Union, c *model.Case, n int) chosen {
	switch content, ok := s.member(n, u.ContentKey); {
	case !ok:
	case content != 0:
		return s.decodeContent(c, content)
	case c.IsUnit():
		return unit(c)
	default:
		s.missingKey(n, u.ContentKey)
	}
	return chosen{}
}

// decodeUnderTag decodes an object whose key is an external tag.
func (s *State) decodeUnderTag(u *model.Union, n int) (result chosen, knowsCase bool) {
	key := s.findExternalTag(u, n)
	if key == 0 {
		return chosen{}, false
	}
	switch c := s.caseFor(u, key); {
	case c == nil:
		return chosen{}, false
	case c.Role == model.FallbackCase:
		return s.decodeCase(c, n), true
	default:
		s.log(key, keyByName)
		return s.decodeContent(c, key+1), true
	}
}

// findExternalTag returns the key that is the tag, or 0 after reporting why none is.
func (r *reader) findExternalTag(u *model.Union, n int) int {
	if r.doc.Len(n) == 1 {
		return n + 1
	}
	// The object of an inline union has the keys of other fields too.
	tags := r.keysThatAreTags(u, n)
	isAnotherTag := func(key int) bool { return !bytes.Equal(r.doc.Text(key), r.doc.Text(tags[0])) }
	switch {
	case len(tags) == 0 && u.Fallback != nil && r.doc.Len(n) > 0:
		return n + 1
	case len(tags) == 0 || slices.ContainsFunc(tags, isAnotherTag):
		r.corrupt(n, errors.ErrInvalidValue, fmt.Sprintf("%s as a key, found %d of them", enum.Expected(u.Tags, u.TagKind), len(tags)))
		return 0
	case len(tags) > 1 && !r.LastKeyWins:
		r.duplicate(tags[1], tags[0])
		return 0
	}
	return tags[len(tags)-1]
}

func (r *reader) keysThatAreTags(u *model.Union, n int) (tags []int) {
	for key := range r.doc.Members(n) {
		if u.Find(r.doc.Text(key)) != nil {
			tags = append(tags, key)
		}
	}
	return tags
}

// lacksUnionTag reports whether pl is a tagged union that finds no case for object n,
// because its tag is not there.
func (k *keyReader) lacksUnionTag(pl *plan, n int) bool {
	switch u := pl.Union; {
	case u == nil || u.Style == model.Untagged || u.ForMissingTag != nil:
		return false
	case u.Style == model.ExternalTag:
		return u.Fallback == nil && k.keysThatAreTags(u, n) == nil
	default:
		k.noteAbsent(n, u.TagKey)
		return k.doc.Find(n, k.asSpelled(n, u.TagKey)).First == 0
	}
}

// caseFor returns the case for the tag at node n, or nil after reporting why there is none.
func (r *reader) caseFor(u *model.Union, n int) *model.Case {
	if r.refusesTags(n, n+1) {
		return nil
	}
	tag, ok := r.tagText(n, u.TagKind)
	if !ok {
		return nil
	}
	c := u.Find(tag)
	if c == nil && r.EnumsInAnyCase && u.Style != model.ExternalTag { // whose tags are keys
		if text, ok := enum.InAnotherCase(u.Tags, r.doc, n); ok {
			c = u.Find([]byte(text))
		}
	}
	if c = cmp.Or(c, u.Fallback); c == nil {
		r.notAmong(n, u.Tags, u.TagKind)
	}
	return c
}

// tagText returns a tag as model.Case spells it, so the number 1.0 is "1".
func (r *reader) tagText(n int, kind storage.Kind) (text []byte, ok bool) {
	if r.ignoresNull(n) { // to pass over this null would lose the rest of the object
		r.report(r.mismatchFault(n, kind.String()))
		return nil, false
	}
	if kind == storage.KindString {
		return r.text(n, "string")
	}
	v, ok := r.scalar(n, kind, kind.String())
	if !ok || kind == storage.KindBool {
		return strconv.AppendBool(nil, v.Bool()), ok
	}
	if i, isInt := v.Int(); isInt {
		return strconv.AppendInt(nil, i, 10), true
	}
	return nil, true // no case has such a tag
}

// decodeBareTag decodes a string that stands for an externally tagged case without content.
func (s *State) decodeBareTag(u *model.Union, n int) chosen {
	switch c := s.caseFor(u, n); {
	case c == nil:
	case c.Role == model.FallbackCase:
		return s.decodeCase(c, n)
	case c.IsUnit():
		return unit(c)
	default:
		s.mismatch(n, "object")
	}
	return chosen{}
}

// decodeContent never gives a nil pointer, which the interface would hide from a test for nil.
func (s *State) decodeContent(c *model.Case, n int) chosen {
	switch {
	case !s.doc.Is(n, storage.KindNull):
	case c.IsUnit():
		return unit(c)
	case c.GoType.Kind() == reflect.Pointer:
		s.report(s.mismatchFault(n, "the content of "+strconv.Quote(c.Tag)))
		return chosen{}
	}
	return s.decodeCase(c, n)
}
