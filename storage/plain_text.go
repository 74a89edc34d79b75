package storage

import (
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage/internal/decimal"
)

// PlainTextResolver is the [Resolver] for formats in which every value is text that a
// person may have typed, such as CSV, XML, forms and environment variables. A
// target that wants a string, or takes anything, gets the text as it is. Other
// targets ignore the spaces around it, and read it so:
//
//   - A number is decimal, so 010 is ten. It may have a plus sign, and may lack the
//     digits on one side of its point. Only for an [io/fs.FileMode] is 0644 octal.
//   - A bool is true, t, yes, y, on or 1, or else false, f, no, n, off or 0, in any
//     letter case.
//   - A time is in RFC 3339. It may lack its seconds or all of its time of day, and without an
//     offset it is in UTC.
//
// A format with further spellings has a Resolver of its own that falls back on
// this one, and writes its values with [Builder.Unquoted].
type PlainTextResolver struct{}

// PlainText writes text that the target gives its type, by the rules of [PlainTextResolver].
// It takes more spellings than an [Untyped] does, and costs no allocation.
func (b *Builder) PlainText(text string) error {
	if err := b.String(text); err != nil {
		return err
	}
	return b.markUnquoted(PlainTextResolver{})
}

// IsEmptyUnquoted reports whether n is an [Unquoted] without any text.
// Only the engine uses it.
func (d *Document) IsEmptyUnquoted(n int) bool {
	node := d.nodes[n]
	return node.form() == formString && node.high() == 0 && d.isUnquoted(n)
}

// PlainTextInt is a shortcut past [Document.Scalar]. It fails unless n comes from
// [Builder.PlainText], and spells an int64 in the usual way.
// Only the engine uses it.
func (d *Document) PlainTextInt(n int) (v int64, ok bool) { return parseShortInt(d.plainText(n)) }

// PlainTextBool is a shortcut past [Document.Scalar]. It fails unless n comes from
// [Builder.PlainText], and spells a bool in lower case.
// Only the engine uses it.
func (d *Document) PlainTextBool(n int) (v, ok bool) {
	text := d.plainText(n)
	for i := range boolWords {
		if words := &boolWords[i]; text == words[0] || text == words[1] {
			return text == words[0], true
		}
	}
	return false, false
}

// plainText lends the text of n if that comes from Builder.PlainText, and otherwise returns "".
func (d *Document) plainText(n int) string {
	if _, isPlain := d.note(n).resolver.(PlainTextResolver); isPlain && d.nodes[n].form() == formString {
		return mem.View(d.Text(n))
	}
	return ""
}

// Resolve implements [Resolver].
func (PlainTextResolver) Resolve(text string, want Kind) (Scalar, error) {
	switch text = strings.TrimSpace(text); want {
	case KindNumber:
		return plainNumber(text), nil
	case KindBool:
		return plainBool(text), nil
	case KindTime:
		return plainTime(text), nil
	}
	return Scalar{}, nil
}

func plainNumber(text string) Scalar {
	if v, ok := parseShortInt(text); ok {
		return IntScalar(v)
	}
	if d, ok := decimal.ParseShort(text); ok {
		return Scalar{node: DecimalNode(0, d.Negative, d.Digits, int(d.Scale))}
	}
	if number, ok := NumberScalar(inJSONSyntax(text)); ok {
		return number
	}
	return Scalar{}
}

// inJSONSyntax respells a decimal number as JSON requires. If text is not a number,
// neither is the result.
func inJSONSyntax(text string) string {
	const digits = "0123456789"
	sign := ""
	if strings.HasPrefix(text, "-") {
		sign, text = "-", text[1:]
	} else {
		text = strings.TrimPrefix(text, "+")
	}
	rest := strings.TrimLeft(text, digits)
	whole, fraction := text[:len(text)-len(rest)], ""
	if afterPoint, ok := strings.CutPrefix(rest, "."); ok {
		rest = strings.TrimLeft(afterPoint, digits)
		fraction = afterPoint[:len(afterPoint)-len(rest)]
	}
	if whole == "" && fraction == "" || strings.HasPrefix(rest, ".") {
		return ""
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		whole = "0"
	}
	if fraction != "" {
		fraction = "." + fraction
	}
	return sign + whole + fraction + rest
}

var boolWords = [...][2]string{{"true", "false"}, {"1", "0"}, {"yes", "no"}, {"on", "off"}, {"t", "f"}, {"y", "n"}}

func plainBool(text string) Scalar {
	// Comparing the lengths keeps a letter such as U+017F from passing for an ASCII one.
	is := func(word string) bool { return len(text) == len(word) && strings.EqualFold(text, word) }
	for _, words := range boolWords {
		if isTrue := is(words[0]); isTrue || is(words[1]) {
			return BoolScalar(isTrue)
		}
	}
	return Scalar{}
}

var plainTimeLayouts = []string{time.DateOnly, "2006-01-02T15:04:05", time.DateTime, "2006-01-02T15:04", "2006-01-02 15:04"}

func plainTime(text string) Scalar {
	for _, layout := range plainTimeLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return TimeScalar(t)
		}
		// Package time lets an offset have 24 hours or 60 minutes.
		if t, err := time.Parse(layout+"Z07:00", text); err == nil && !strings.HasSuffix(text, ":60") && !strings.HasPrefix(text[len(text)-len("24:00"):], "24:") {
			return TimeScalar(t)
		}
	}
	return Scalar{}
}
