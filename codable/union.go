package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

// A Tagging is the way in which a value of a [Union] says which case it is.
type Tagging struct {
	style        taggingStyle
	tag, content string
}

type taggingStyle uint8

const (
	untagged taggingStyle = iota
	internallyTagged
	adjacentlyTagged
	externallyTagged
)

// InternalTag has the tag among the case's own members, anywhere in the object:
//
//	{"type": "circle", "radius": 2}
func InternalTag(key string) Tagging { return Tagging{style: internallyTagged, tag: key} }

// AdjacentTag has the tag beside the case:
//
//	{"type": "circle", "data": {"radius": 2}}
//
// A case that is a struct without fields needs no content.
func AdjacentTag(tag, content string) Tagging { return Tagging{adjacentlyTagged, tag, content} }

// ExternalTag has the tag as the only key:
//
//	{"circle": {"radius": 2}}
//
// A case that is a struct without fields is also read from its bare tag.
func ExternalTag() Tagging { return Tagging{style: externallyTagged} }

// Untagged takes the first case that fits. If none does, the error is that of
// the case that got furthest. The cases' tags are not used.
func Untagged() Tagging { return Tagging{style: untagged} }

// A UnionCase is one of the types that a [Union] can hold.
type UnionCase struct {
	tag        string
	isFallback bool
	hasTwin    bool // a later case has its type
	typ        reflect.Type
	pointer    any // a nil *T, by which its plan is found
	create     func() mem.Ptr
	converter  mem.Converter // to the union's interface
}

// Case makes T the type for a tag. If it is *T that implements the union's
// interface, give *T.
//
// A type may have several tags. It is written with the first, unless the tag is
// internal and the type has a field for it that names another.
func Case[T any](tag string) UnionCase {
	return UnionCase{tag: tag, typ: reflect.TypeFor[T](), pointer: (*T)(nil), create: func() mem.Ptr { return mem.Of(new(T)) }}
}

// Fallback makes T the type for a tag that no [Case] has, or for a value that
// no untagged one fits. It reads and writes the whole value, tag and all.
func Fallback[T any]() UnionCase {
	c := Case[T]("")
	c.isFallback = true
	return c
}

// Union decodes and encodes the interface type I as one of the cases. A null is
// a nil I.
//
// Go drops an interface type when a value is passed as an any, as to Marshal.
// So a case that is passed that way is taken for an I, and written with its tag.
func Union[I any](style Tagging, cases ...UnionCase) Option {
	u := &union{Tagging: style, typ: reflect.TypeFor[I]()}
	u.assert = func(p mem.Ptr, v any) { *(*I)(p), _ = v.(I) }
	u.load = func(p mem.Ptr) any { return *(*I)(p) }
	if err := u.add(cases); err != nil {
		return badOption(fmt.Errorf("Union of %v: %w", u.typ, err))
	}
	for i := range u.cases {
		var variable I
		example := reflect.Zero(u.cases[i].typ).Interface()
		u.assert(mem.Of(&variable), example)
		u.cases[i].converter = mem.NewConverter(example, mem.Of(&variable))
	}
	return (&override{typ: u.typ, union: u, coder: coder{u.decode, u.encode}}).option()
}

type union struct {
	Tagging
	typ      reflect.Type
	cases    []UnionCase
	tags     []string
	byTag    map[string]*UnionCase
	fallback *UnionCase
	assert   func(p mem.Ptr, v any)
	load     func(p mem.Ptr) any
}

func (u *union) add(cases []UnionCase) error {
	switch {
	case u.typ.Kind() != reflect.Interface:
		return fmt.Errorf("it is not an interface")
	case len(cases) == 0:
		return fmt.Errorf("it has no cases")
	case u.style == adjacentlyTagged && u.tag == u.content:
		return fmt.Errorf("the tag and the content have one key")
	}
	u.cases, u.byTag = slices.Clone(cases), make(map[string]*UnionCase, len(cases))
	for i := range u.cases {
		switch c := &u.cases[i]; {
		case c.typ == nil:
			return fmt.Errorf("a case was not made by Case or Fallback")
		case !c.typ.Implements(u.typ) && reflect.PointerTo(c.typ).Implements(u.typ):
			return fmt.Errorf("%v does not implement it, but *%[1]v does", c.typ)
		case !c.typ.Implements(u.typ) && c.typ == valueType:
			return fmt.Errorf("%v does not implement it; embed it in a struct that does", c.typ)
		case !c.typ.Implements(u.typ):
			return fmt.Errorf("%v does not implement it", c.typ)
		case c.typ == u.typ:
			return fmt.Errorf("it is one of its own cases")
		case c.isFallback && u.fallback != nil:
			return fmt.Errorf("it has two fallbacks")
		case c.isFallback:
			u.fallback = c
		case u.byTag[c.tag] != nil && u.style != untagged:
			return fmt.Errorf("two cases have the tag %q", c.tag)
		default:
			u.byTag[c.tag], u.tags = c, append(u.tags, c.tag)
			c.hasTwin = slices.ContainsFunc(cases[i+1:], func(later UnionCase) bool { return later.typ == c.typ })
		}
	}
	return nil
}

func (u *union) store(p mem.Ptr, v any) {
	for i := range min(len(u.cases), fewCases) {
		if u.cases[i].converter.Store(p, v) {
			return
		}
	}
	u.assert(p, v)
}

// fewCases is how many are searched sooner than looked up.
const fewCases = 8

// find returns the case with a tag, or nil.
func (u *union) find(tag []byte) *UnionCase {
	if len(u.cases) > fewCases {
		return u.byTag[string(tag)]
	}
	for i := range u.cases {
		if c := &u.cases[i]; c.tag == string(tag) && !c.isFallback {
			return c
		}
	}
	return nil
}

// isUnit reports whether the case has nothing to read.
func (c *UnionCase) isUnit() bool {
	t := bare(c.typ)
	return t.Kind() == reflect.Struct && t.NumField() == 0
}

func (c *UnionCase) unit() any {
	if c.typ.Kind() == reflect.Pointer {
		return reflect.New(c.typ.Elem()).Interface()
	}
	return reflect.Zero(c.typ).Interface()
}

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
