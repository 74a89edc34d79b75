package envvars

import (
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// WriteValue writes the text of a variable as the value that it is to the target. The
// caller has told b where the text stands.
func WriteValue(b *storage.Builder, s target.Shape, text string) error {
	switch kind := s.Kind(); {
	case IsJSON(s, text):
		return jsonevents.Parse([]byte(strings.TrimSpace(text)), b)
	case (kind == target.List || kind == target.Tuple) && canBeSplit(text):
		return commaList{}.Split(text, b)
	case kind == target.Struct || kind == target.Map:
		_ = b.Hint("the variable must hold a valid JSON object") // a Builder's first error sticks
	}
	return b.Unquoted(storage.Unquoted{Text: text, Default: storage.KindString, Resolver: commaList{}})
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

// A commaList is plain text that a target may also want as a list.
type commaList struct{ storage.PlainTextResolver }

// Split implements [storage.Splitter].
func (commaList) Split(text string, b *storage.Builder) error {
	if !canBeSplit(text) {
		return b.Fault(0, errors.ErrInvalidValue, "a list is values without quotes between commas, or a valid JSON array")
	}
	return textvalue.WriteCommaList(b, text, b.PlainText)
}

// canBeSplit reports whether text is a list with commas. Quotes around an element may be
// meant to protect a comma or be a part of the value, so they are refused.
func canBeSplit(text string) bool {
	for element := range strings.SplitSeq(text, ",") {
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

// CanBeListed reports whether text comes back unchanged from a list with commas.
func CanBeListed(text string) bool {
	return text != "" && text == strings.TrimSpace(text) && !strings.Contains(text, ",") && strings.IndexAny(text, `[{"'`) != 0
}
