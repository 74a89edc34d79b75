package codable

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A Tagging is the way in which a value of a [Union] says which case it is.
type Tagging struct {
	tagging model.Tagging
}

// InternalTag has the tag among the case's own members, anywhere in the object:
//
//	{"type": "circle", "radius": 2}
func InternalTag(key string) Tagging {
	return Tagging{model.Tagging{Style: model.InternalTag, TagKey: key}}
}

// AdjacentTag has the tag beside the case:
//
//	{"type": "circle", "data": {"radius": 2}}
//
// A case that is a struct without fields needs no content.
func AdjacentTag(tag, content string) Tagging {
	return Tagging{model.Tagging{Style: model.AdjacentTag, TagKey: tag, ContentKey: content}}
}

// ExternalTag has the tag as the only key:
//
//	{"circle": {"radius": 2}}
//
// A case that is a struct without fields is also read from its bare tag.
func ExternalTag() Tagging { return Tagging{model.Tagging{Style: model.ExternalTag}} }

// Untagged takes the first case that reads every key, and only otherwise the first that
// fits. If none fits, the error is that of the case that got furthest. The cases' tags
// are not used.
func Untagged() Tagging { return Tagging{model.Tagging{Style: model.Untagged}} }

// A UnionCase is one of the types that a [Union] can hold.
type UnionCase struct {
	description model.Case
}

func newCase[T any](role model.CaseRole, tag string, kind Kind) UnionCase {
	return UnionCase{model.Case{
		GoType: reflect.TypeFor[T](), Role: role, Tag: tag, TagKind: kind, New: func() mem.Ptr { return mem.Of(new(T)) },
	}}
}

// Case makes T the type for a tag. If it is *T that implements the union's
// interface, give *T.
//
// A type may have several tags. It is written with the first, unless the tag is
// internal and the type has a field for it that names another.
func Case[T any](tag string) UnionCase { return newCase[T](model.TaggedCase, tag, KindString) }

// IntCase is [Case] for a tag that is an integer, as in {"version": 2}. The tags of one
// union are all of one kind, and only [InternalTag] and [AdjacentTag] take integers.
func IntCase[T any](tag int64) UnionCase {
	return newCase[T](model.TaggedCase, strconv.FormatInt(tag, 10), KindNumber)
}

// BoolCase is [IntCase] for a tag that is a bool, as in {"ok": true}.
func BoolCase[T any](tag bool) UnionCase {
	return newCase[T](model.TaggedCase, strconv.FormatBool(tag), KindBool)
}

// MissingTagCase makes T the type for an object that lacks the key of an [InternalTag] or
// [AdjacentTag]. A T is written without a tag, unless another case gives it one.
func MissingTagCase[T any]() UnionCase { return newCase[T](model.MissingTagCase, "", KindInvalid) }

// Fallback makes T the type for a tag that no [Case] has, or for a value that
// no untagged one fits. It reads and writes the whole value, tag and all.
func Fallback[T any]() UnionCase { return newCase[T](model.FallbackCase, "", KindInvalid) }

// Union decodes and encodes the interface type I as one of the cases. A null is
// a nil I.
//
// A field or element is written with a tag if its declared type is I. An argument of
// Marshal has no declared type, so a case that is passed to it is taken for an I. Pass an
// address to say which is meant: &shape is written with the tag, and &circle without,
// unless the case is *Circle.
func Union[I any](style Tagging, cases ...UnionCase) Option {
	t, descriptions := reflect.TypeFor[I](), make([]model.Case, len(cases))
	for i, c := range cases {
		descriptions[i] = c.description
	}
	u, err := model.NewUnion(t, style.tagging, descriptions)
	if err != nil {
		return badOption(fmt.Errorf("Union of %v: %w", t, err))
	}
	u.Decoder, u.Encoder = decode.Union, encode.Union
	return option(func(c *model.Config) { c.AddUnion(u) })
}
