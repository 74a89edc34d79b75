package textvalue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Separators say where a text is cut into a list or a map. They are also the [storage.Splitter]
// of text that is cut only if a type's own code asks for a list.
type Separators struct {
	storage.PlainTextResolver
	// Elements stands between the elements or entries, and Key between a key and its value.
	Elements, Key string
	// Dialect is the library whose spellings are read in place of this one's, or nil.
	Dialect *model.EnvDialect
}

// SeparatorsOf returns those that a field's tags give to its variable.
func SeparatorsOf(tag model.EnvTag) Separators {
	return Separators{Elements: cmp.Or(tag.Separator, Usual.Elements), Key: cmp.Or(tag.KeySeparator, Usual.Key), Dialect: tag.Dialect}
}

// Usual are the separators of a,b and a:1,b:2.
var Usual = Separators{Elements: ",", Key: ":"}

// Split implements [storage.Splitter].
func (s Separators) Split(text string, b *storage.Builder) error {
	if s.canSplit(text) {
		return s.WriteList(b, text, b.PlainText)
	}
	between := "commas"
	if s.Elements != "," {
		between = fmt.Sprintf("%q", s.Elements)
	}
	return b.Fault(0, errors.ErrInvalidValue, "a list is values without quotes between "+between+", or a valid JSON array")
}

// WriteList writes an array. It calls writeElement for each element of text, without the spaces
// around it. A blank text has no elements.
func (s Separators) WriteList(b *storage.Builder, text string, writeElement func(string) error) error {
	_ = b.BeginArray() // a Builder's first error sticks
	if strings.TrimSpace(text) != "" {
		for element := range strings.SplitSeq(text, s.Elements) {
			if err := writeElement(strings.TrimSpace(element)); err != nil {
				return err
			}
		}
	}
	return b.EndArray()
}

// writeBarList writes a|b as an array. Spaces and quotes are a part of the elements.
func writeBarList(b *storage.Builder, text string) error {
	_ = b.BeginArray() // a Builder's first error sticks
	if text != "" {
		for element := range strings.SplitSeq(text, "|") {
			_ = b.PlainText(element)
		}
	}
	return b.EndArray()
}

// HasOnlyEntries reports whether text is a map such as a:1,b:2. A URL is not one.
func (s Separators) HasOnlyEntries(text string) bool {
	for entry := range strings.SplitSeq(text, s.Elements) {
		_, value, ok := strings.Cut(entry, s.Key)
		if !ok || strings.HasPrefix(strings.TrimSpace(entry), "{") || s.Key == ":" && strings.HasPrefix(value, "//") {
			return false
		}
	}
	return s.canSplit(text)
}

// hasKeys reports whether each part of text has a key.
func (s Separators) hasKeys(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, s.Elements), func(entry string) bool { return !strings.Contains(entry, s.Key) })
}

func (s Separators) writeEntries(b *storage.Builder, text string) error {
	_ = b.BeginObject() // a Builder's first error sticks
	for entry := range strings.SplitSeq(text, s.Elements) {
		key, value, _ := strings.Cut(entry, s.Key)
		_ = b.Key(strings.TrimSpace(key))
		_ = b.PlainText(strings.TrimSpace(value))
	}
	return b.EndObject()
}

// canSplit reports whether text is a list. Quotes around an element may be meant to
// protect a separator or be a part of the value, so they are refused.
func (s Separators) canSplit(text string) bool {
	for element := range strings.SplitSeq(text, s.Elements) {
		if strings.IndexAny(strings.TrimSpace(element), `"'`) == 0 {
			return false
		}
	}
	return !isBrokenJSON(text)
}

// isBrokenJSON reports whether text, which is not valid JSON, was meant to be. Cut at
// its commas, it would give elements with stray brackets and quotes. A list of addresses
// such as [::1]:80,[::2]:80 is not.
func isBrokenJSON(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), ",")
	return strings.HasPrefix(first, "[") && (!strings.Contains(first, "]") || strings.ContainsAny(first, "\"'{"))
}

// CanList reports whether text comes back unchanged as an element of a list.
func (s Separators) CanList(text string) bool {
	return text != "" && text == strings.TrimSpace(text) && !strings.ContainsAny(text, s.Elements+"\r") && strings.IndexAny(text, `[{"'`) != 0
}
