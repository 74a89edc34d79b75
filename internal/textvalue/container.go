package textvalue

import (
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/storage"
)

// The functions here are for a text that holds a list or an object, as a cell of a
// table or an environment variable can.

// IsJSONContainer reports whether text starts with a bracket or a brace and is valid JSON.
// A repeated key is left for the engine to judge.
func IsJSONContainer(text string) bool {
	return text != "" && (text[0] == '[' || text[0] == '{') && jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true))
}

// WriteCommaList writes the array whose elements stand between the commas of text. It
// calls writeElement for each, without the spaces around it. A blank text has no elements.
func WriteCommaList(b *storage.Builder, text string, writeElement func(string) error) error {
	return WriteList(b, text, ",", writeElement)
}

// WriteList is [WriteCommaList] for any separator.
func WriteList(b *storage.Builder, text, separator string, writeElement func(string) error) error {
	_ = b.BeginArray() // a Builder's first error sticks
	if strings.TrimSpace(text) != "" {
		for element := range strings.SplitSeq(text, separator) {
			if err := writeElement(strings.TrimSpace(element)); err != nil {
				return err
			}
		}
	}
	return b.EndArray()
}
