package envvars

import (
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// WriteValue writes the text of a variable as the value that it is to the target. The
// caller has told b where the text stands.
func WriteValue(b *storage.Builder, s target.Shape, text string) error {
	return writeValue(b, s, shape.EnvTag{}, text)
}

func writeValue(b *storage.Builder, s target.Shape, tag shape.EnvTag, text string) error {
	separator, keySeparator := tag.Separators()
	list := separatedList{separator: separator}
	switch kind := s.Kind(); {
	case IsJSON(s, text):
		return jsonevents.Parse([]byte(strings.TrimSpace(text)), b)
	case (kind == target.List || kind == target.Tuple) && list.canSplit(text):
		return list.Split(text, b)
	case kind == target.Map && (tag.Separator != "" || tag.KeySeparator != "") && text != "":
		if list.canSplit(text) && list.hasOnlyEntries(text, keySeparator) {
			return list.writeEntries(b, text, keySeparator)
		}
		_ = b.Hint(fmt.Sprintf("the variable must hold entries such as a%[1]s1%[2]sb%[1]s2, or a valid JSON object", keySeparator, separator))
	case kind == target.Struct || kind == target.Map:
		_ = b.Hint("the variable must hold a valid JSON object") // a Builder's first error sticks
	}
	return b.Unquoted(storage.Unquoted{Text: text, Default: storage.KindString, Resolver: list})
}

// IsJSON reports whether the target takes the text for a JSON array or object.
func IsJSON(s target.Shape, text string) bool {
	kind := s.Kind()
	if kind == target.Unknown {
		kind = s.UnderlyingKind()
	}
	// Bytes may be an array of numbers, or a json.RawMessage.
	if kind.IsScalar() && kind != target.Bytes {
		return false
	}
	return textvalue.IsJSONContainer(strings.TrimSpace(text))
}

// A separatedList is plain text that a target may also want as a list.
type separatedList struct {
	storage.PlainTextResolver
	separator string
}

// Split implements [storage.Splitter].
func (l separatedList) Split(text string, b *storage.Builder) error {
	if !l.canSplit(text) {
		between := "commas"
		if l.separator != "," {
			between = fmt.Sprintf("%q", l.separator)
		}
		return b.Fault(0, errors.ErrInvalidValue, "a list is values without quotes between "+between+", or a valid JSON array")
	}
	return textvalue.WriteList(b, text, l.separator, b.PlainText)
}

func (l separatedList) hasOnlyEntries(text, keySeparator string) bool {
	for entry := range strings.SplitSeq(text, l.separator) {
		if !strings.Contains(entry, keySeparator) || strings.HasPrefix(strings.TrimSpace(entry), "{") {
			return false
		}
	}
	return true
}

// writeEntries writes text such as a:1,b:2 as an object.
func (l separatedList) writeEntries(b *storage.Builder, text, keySeparator string) error {
	_ = b.BeginObject() // a Builder's first error sticks
	for entry := range strings.SplitSeq(text, l.separator) {
		key, value, _ := strings.Cut(entry, keySeparator)
		_ = b.Key(strings.TrimSpace(key))
		_ = b.PlainText(strings.TrimSpace(value))
	}
	return b.EndObject()
}

// canSplit reports whether text is such a list. Quotes around an element may be meant to
// protect a separator or be a part of the value, so they are refused.
func (l separatedList) canSplit(text string) bool {
	for element := range strings.SplitSeq(text, l.separator) {
		if startsWithQuote(strings.TrimSpace(element)) {
			return false
		}
	}
	return !isBrokenJSON(text)
}

func startsWithQuote(text string) bool { return strings.IndexAny(text, `"'`) == 0 }

// isBrokenJSON reports whether text, which is not valid JSON, was meant to be. Cut at
// its commas, it would give elements with stray brackets and quotes. A list of addresses
// such as [::1]:80,[::2]:80 is not.
func isBrokenJSON(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), ",")
	return strings.HasPrefix(first, "[") && (!strings.Contains(first, "]") || strings.ContainsAny(first, "\"'{"))
}

// CanBeListed reports whether text comes back unchanged from a list with the separator.
func CanBeListed(text, separator string) bool {
	return text != "" && text == strings.TrimSpace(text) && !strings.ContainsAny(text, separator+"\r") && strings.IndexAny(text, `[{"'`) != 0
}
