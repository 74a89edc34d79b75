package model

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A Union describes the types that an interface type can hold, and how the data
// says which one it is. It comes from an option, not from the type.
type Union struct {
	Tagging
	GoType reflect.Type
	Cases  []Case
	// Fallback takes an unknown tag, or a value that no untagged case fits.
	// ForMissingTag takes an object without a tag. Each is one of the Cases, or nil.
	Fallback, ForMissingTag *Case
	// Tags lists the tags of the tagged cases, which are all of one TagKind.
	Tags    []string
	TagKind storage.Kind

	// Decoder is decode.Union, and Encoder is encode.Union. They come with the option, so that
	// a program without unions does not link them.
	Decoder, Encoder any

	byTag map[string]*Case
}

// A Tagging is the way in which a value says which case it is.
type Tagging struct {
	Style TagStyle
	// TagKey is the key of an internal or adjacent tag, and ContentKey that of the
	// value beside an adjacent one.
	TagKey, ContentKey string
}

// A TagStyle is where the tag of a union stands.
type TagStyle uint8

// The styles. Package codable shows each with an example.
const (
	Untagged TagStyle = iota
	InternalTag
	AdjacentTag
	ExternalTag
)

// A Case is one of the types that a [Union] can hold.
type Case struct {
	GoType reflect.Type
	Role   CaseRole
	// Tag is the text of the tag, which is a string, an integer or a bool by TagKind.
	Tag     string
	TagKind storage.Kind
	// SharesType means that a later case has the same type.
	SharesType bool

	// New allocates a value of Type, which is quicker than reflect.New.
	New func() mem.Ptr
	// Converter stores a value of Type in a variable of the union's type.
	Converter mem.Converter
}

// A CaseRole says which values a [Case] is for.
type CaseRole uint8

// The roles.
const (
	TaggedCase CaseRole = iota
	FallbackCase
	MissingTagCase
)

// NewUnion checks the cases of interface type t, and returns their Union.
func NewUnion(t reflect.Type, tagging Tagging, cases []Case) (*Union, error) {
	switch {
	case t.Kind() != reflect.Interface:
		return nil, errors.New("it is not an interface")
	case len(cases) == 0:
		return nil, errors.New("it has no cases")
	case tagging.Style == AdjacentTag && tagging.TagKey == tagging.ContentKey:
		return nil, errors.New("the tag and the content have one key")
	}
	u := &Union{Tagging: tagging, GoType: t, Cases: cases, TagKind: storage.KindString, byTag: map[string]*Case{}}
	for i := range cases {
		c := &cases[i]
		if err := u.checkType(c.GoType); err != nil {
			return nil, err
		}
		if err := u.add(c); err != nil {
			return nil, err
		}
		c.SharesType = c.Role == TaggedCase && slices.ContainsFunc(cases[i+1:], func(later Case) bool { return later.GoType == c.GoType })
		if c.GoType.Kind() != reflect.Interface {
			c.Converter = mem.NewConverter(c.GoType, t)
		}
	}
	return u, nil
}

func (u *Union) checkType(t reflect.Type) error {
	switch {
	case t == nil:
		return errors.New("a case was not made by Case or Fallback")
	case t == u.GoType:
		return errors.New("it is one of its own cases")
	case t.Implements(u.GoType):
		return nil
	case reflect.PointerTo(t).Implements(u.GoType):
		return fmt.Errorf("%v does not implement it, but *%[1]v does", t)
	case shape.IsValue(t):
		return fmt.Errorf("%v does not implement it; embed it in a struct that does", t)
	}
	return fmt.Errorf("%v does not implement it", t)
}

func (u *Union) add(c *Case) error {
	hasTagKey := u.Style == InternalTag || u.Style == AdjacentTag
	switch {
	case c.Role == FallbackCase && u.Fallback != nil:
		return errors.New("it has two fallbacks")
	case c.Role == FallbackCase:
		u.Fallback = c
	case c.Role == MissingTagCase && u.ForMissingTag != nil:
		return errors.New("it has two cases for a missing tag")
	case c.Role == MissingTagCase && !hasTagKey:
		return errors.New("a case for a missing tag needs InternalTag or AdjacentTag")
	case c.Role == MissingTagCase:
		u.ForMissingTag = c
	case c.TagKind != storage.KindString && !hasTagKey:
		return errors.New("a tag that is an integer or a bool needs InternalTag or AdjacentTag")
	case len(u.Tags) > 0 && c.TagKind != u.TagKind:
		return errors.New("its tags must be all strings, all integers or all bools")
	case u.byTag[c.Tag] != nil && u.Style != Untagged:
		return fmt.Errorf("two cases have the tag %q", c.Tag)
	default:
		u.byTag[c.Tag], u.Tags, u.TagKind = c, append(u.Tags, c.Tag), c.TagKind
	}
	return nil
}

// equals reports whether two unions, which may be nil, say the same. A program may make its
// option anew for each call.
func (u *Union) equals(other *Union) bool {
	if u == other || u == nil || other == nil {
		return u == other
	}
	return u.Tagging == other.Tagging && slices.EqualFunc(u.Cases, other.Cases, func(a, b Case) bool {
		return a.GoType == b.GoType && a.Role == b.Role && a.Tag == b.Tag && a.TagKind == b.TagKind
	})
}

// Find returns the case with the given tag, or nil.
func (u *Union) Find(tag []byte) *Case {
	// Comparing a few tags is quicker than hashing one.
	const maxSearched = 8
	if len(u.Cases) > maxSearched {
		return u.byTag[string(tag)]
	}
	for i := range u.Cases {
		if c := &u.Cases[i]; c.Tag == string(tag) && c.Role == TaggedCase {
			return c
		}
	}
	return nil
}

// IsUnit reports whether the case is a struct without fields, and so has no content.
func (c *Case) IsUnit() bool {
	t := c.GoType
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && t.NumField() == 0
}
