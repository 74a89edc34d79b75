package codable

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/model"
)

// Rule gives a name to a check of your own, for the tag option rule=name or rule=name:argument,
// and for the tags that [ValidatorTags] reads.
//
// The tag option goes through pointers and collections until it meets a T. A type that is defined
// as a string, a number or a bool counts as that too, and if T is an interface, so does a type that
// has it. Several Rules may share a name if they take different types.
//
// An error of check becomes an [ErrConstraint] with the error's message, and the name as its Rule.
// A name in a tag that no Rule gives is a programmer's mistake.
func Rule[T any](name string, check func(value T, argument string) error) Option {
	if name == "" || check == nil {
		return badOption(errors.New("Rule needs a name and a function"))
	}
	given := &model.Func{GoType: reflect.TypeFor[T](), Purpose: model.ForRule, Name: name, Func: ruleOf(check)}
	return option(func(c *model.Config) { c.AddFunc(given) })
}

func ruleOf[T any](f func(value T, argument string) error) check.Rule {
	t := reflect.TypeFor[T]()
	return func(v reflect.Value, argument string) error {
		if !v.Type().ConvertibleTo(t) { // only its pointer has the interface
			v = v.Addr()
		}
		value, _ := reflect.TypeAssert[T](v.Convert(t)) // a nil interface is the zero T
		return f(value, argument)
	}
}

// Messages has word choose the message of each fault and warning, so that a program can word or
// translate them in one place. It gets the fault without any secrets, and its result becomes the
// fault's Wording. An empty result keeps that of an earlier Messages, or else the library's own.
func Messages(word func(*DecodingError) string) Option {
	return option(func(c *model.Config) {
		if earlier := c.Word; earlier != nil && word != nil {
			c.Word = func(e *DecodingError) string { return cmp.Or(word(e), earlier(e)) }
		} else {
			c.Word = word
		}
	})
}

// ValidatorTags heeds the validate and binding tags of go-playground/validator, with their meaning
// there under WithRequiredStructEnabled. The rules are checked along with all others, in decoding,
// in [Validate] and in a schema. One that this library does not know must be given by [Rule].
//
// In a struct with such tags, and in the structs inside it, a key may be absent unless the rules
// refuse the field's zero value. A field with a codable tag and no rules is required as usual.
func ValidatorTags() Option {
	return namedOption("ValidatorTags", model.HeedValidatorTags)
}
