package codable

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

func (u *union) decode(s *decoding, n int, p mem.Ptr) {
	standstill := s.standstill
	if s.guard(u.typ, n) {
		var v any
		var ok bool
		if u.style == untagged {
			v, ok = u.tryCases(s, n)
		} else {
			v, ok = u.decodeTagged(s, n)
		}
		if ok {
			u.store(p, v)
		}
	}
	s.standstill = standstill
}

// decode reads n as a new value of the case.
func (c *UnionCase) decode(s *decoding, n int) (v any, ok bool) {
	a, pl := s.attempt(), s.plans.of(c.pointer).pointee
	if !s.check(pl, false) {
		return nil, false
	}
	p := c.create()
	if s.owner.node == n && s.unknownKeys != ignoreUnknown {
		s.share(n, func() { s.decode(pl, n, p) })
	} else {
		s.decode(pl, n, p)
	}
	switch {
	case s.failed(a):
		return nil, false
	case pl.takesNull && pl.Kind() == reflect.Interface:
		return pl.Value(p).Interface(), true
	}
	return pl.Interface(p), true
}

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
		outerTag := s.tag
		s.tag = tag - 1
		v, ok = c.decode(s, n)
		s.tag = outerTag
	case u.style == externallyTagged:
		s.log(tag, byName)
		v, ok = c.decode(s, tag+1)
	default:
		v, ok = u.decodeContent(s, c, n)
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
	if len(tags) == 1 {
		return tags[0]
	}
	if len(tags) == 0 && u.fallback != nil && s.doc.Len(n) > 0 {
		return n + 1
	}
	s.corrupt(n, ErrInvalidValue, fmt.Sprintf("%s as a key, found %d of them", oneOf(u.tags), len(tags)))
	return 0
}

// choose returns the case for a tag, or nil after reporting why there is none.
func (u *union) choose(s *decoding, tag int) *UnionCase {
	text, ok := s.text(tag, "string")
	if !ok {
		return nil
	}
	c := cmp.Or(u.find(text), u.fallback)
	if c == nil {
		s.notAmong(tag, u.tags)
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

func (u *union) decodeContent(s *decoding, c *UnionCase, n int) (v any, ok bool) {
	switch content, ok := s.member(n, u.content); {
	case !ok:
	case c.isUnit() && (content == 0 || s.doc.Is(content, KindNull)):
		return c.unit(), true
	case content == 0:
		s.missing(n, Path{{Name: u.content}}, nil)
	default:
		return c.decode(s, content)
	}
	return nil, false
}

// A trial is the outcome of trying a case, or all of a union's, on a value.
type trial struct {
	value    any
	faults   []fault // none if it fits
	warnings []warning
	progress int
}

type trialKey struct {
	union    *union
	node     int
	leniency leniency
}

// tryCases decodes an untagged union. Inside another, the same value comes up
// again with each outer case; remembering the outcome keeps the time linear.
func (u *union) tryCases(s *decoding, n int) (v any, ok bool) {
	key, isOutermost := trialKey{u, n, s.leniency}, !s.trying
	// An object that is shared must be read again, for its keys to count.
	remembers := !isOutermost && s.owner.node != n && s.doc.Next(n) > n+1
	t := s.tried[key]
	if t == nil || !remembers {
		quota := s.quota
		s.trying, s.quota = true, len(s.faults)+mostFaults+1
		best := u.best(s, n)
		s.trying, s.quota = !isOutermost, quota
		if isOutermost {
			s.tried = nil
		} else if remembers {
			s.remember(key, best)
		}
		return s.replay(&best, n)
	}
	return s.replay(t, n)
}

func (s *decoding) remember(key trialKey, t trial) {
	if s.tried == nil {
		s.tried = map[trialKey]*trial{}
	}
	s.tried[key] = &t
}

func (s *decoding) replay(t *trial, n int) (v any, ok bool) {
	s.progress += t.progress
	s.warnings = append(s.warnings, t.warnings...)
	for _, f := range t.faults {
		s.report(f)
	}
	if len(t.faults) > 0 && s.owner.node == n {
		s.log(n, onlyTried)
	}
	return t.value, len(t.faults) == 0 && s.fatal == nil
}

func (u *union) best(s *decoding, n int) (best trial) {
	var kinds []string // that the cases wanted, while none has got past that
	for i := range u.cases {
		c := &u.cases[i]
		if c.isFallback {
			continue
		}
		t := c.try(s, n)
		switch {
		case len(t.faults) == 0:
			return t
		case t.isMismatchAt(s, n):
			if !slices.Contains(kinds, t.faults[0].Expected) {
				kinds = append(kinds, t.faults[0].Expected)
			}
		case best.faults == nil || t.gotFurtherThan(&best, s):
			best = t
		}
	}
	switch {
	case u.fallback != nil:
		return u.fallback.try(s, n)
	case best.faults == nil:
		return trial{faults: []fault{s.mismatchFault(n, alternatives(kinds))}}
	}
	return best
}

// try leaves nothing behind in s, except the keys that a case which fits has read.
func (c *UnionCase) try(s *decoding, n int) trial {
	a, progress := s.attempt(), s.progress
	v, ok := c.decode(s, n)
	t := trial{v, slices.Clone(s.faults[a.faults:]), slices.Clone(s.warnings[a.warnings:]), s.progress - progress}
	if s.progress = progress; ok && s.owner.node == n {
		a.reads = len(s.reads)
	}
	s.undo(a)
	return t
}

func (t *trial) isMismatchAt(s *decoding, n int) bool {
	f := t.faults[0]
	return len(t.faults) == 1 && f.node == n && f.Kind == ErrTypeMismatch && f.Detail == "" &&
		(!f.located || len(f.Path) == len(s.doc.Path(n)))
}

// gotFurtherThan ranks by the keys found, then by how late the first fault
// comes, and then by how few there are.
func (t *trial) gotFurtherThan(other *trial, s *decoding) bool {
	return cmp.Or(
		cmp.Compare(t.progress, other.progress),
		cmp.Compare(s.offsetOf(t.faults[0]), s.offsetOf(other.faults[0])),
		cmp.Compare(t.faults[0].node, other.faults[0].node),
		cmp.Compare(len(other.faults), len(t.faults)),
	) > 0
}
