package textvalue

import (
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// WriteAssigned is [Write] for text that replaces a value, as in --set port=80.
// It differs from a default in three ways:
//
//   - The text null clears the target, unless that holds a string.
//   - For an any or a Value, text in double quotes is a JSON string.
//   - A list that can be read from one string gets the text whole, with any | in it.
//
// JSON goes to parseJSON, so that its faults have a line and column.
func WriteAssigned(b *storage.Builder, c *options.Config, target *shape.Shape, text string, parseJSON func([]byte, *storage.Builder) error) error {
	s := target.Bare()
	isDynamic := s.Kind == shape.Interface || s.Kind == shape.Value
	switch {
	case Clears(target, text):
		return b.Null()
	case s.JSONText || !utf8.ValidString(text): // the Builder refuses the latter
		return b.String(text)
	case IsJSON(s, text), isDynamic && strings.HasPrefix(text, `"`):
		return parseJSON([]byte(text), b)
	case isList(s) && !readsOneString(c, target):
		return Write(b, target, text)
	}
	// A function of the call may go by the kind of the value, whatever the target is.
	return storage.EmitBox(formats.Word(text), b)
}

// Clears reports whether assigned text stands for null.
func Clears(target *shape.Shape, text string) bool {
	return text == "null" && target.TakesNull() && target.Bare().Kind != shape.String
}

// readsOneString reports whether a list may make something of a single string.
func readsOneString(c *options.Config, list *shape.Shape) bool {
	s := list.Bare()
	element := s.Elem.Bare().ScalarKind()
	return s.DecodesItself() || c.HasFuncFor(list, options.Decoding) ||
		s.OneOrMany && element != storage.KindNumber && element != storage.KindBool
}
