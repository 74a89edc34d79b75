// Package textvalue is the one grammar for a value that a person has typed as text: a default in
// a tag, an environment variable, a flag or an assignment. The text has no type, so its target decides:
//
//   - A scalar is spelled as [storage.PlainTextResolver] describes, so yes is a bool.
//   - A list is a,b and a map is a:1,b:2.
//   - Whatever is not a scalar may be JSON.
//
// The place of the text adds a little to that. See [WriteVariable], [WriteAssigned] and [WriteDefault].
package textvalue

import (
	"cmp"
	stderrors "errors"
	"reflect"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// WriteVariable writes the value of an environment variable. Programs write these too, so any
// string must come back as it is: a bar is text, and to an any so is 12.
func WriteVariable(b *storage.Builder, s target.Shape, text string, between Separators) error {
	switch kind := s.Kind(); {
	case between.Dialect != nil:
		return between.writeInDialect(b, s, text)
	case IsJSON(s, text):
		return writeJSON(b, text)
	case isList(kind) && between.canSplit(text):
		return between.Split(text, b)
	case kind == target.Map && between.HasOnlyEntries(text):
		return between.writeEntries(b, text)
	case kind == target.Map:
		_ = b.Hint("the text must hold entries such as a" + between.Key + "1" + between.Elements + "b" + between.Key + "2, or a valid JSON object") // a Builder's first error sticks
	case kind == target.Struct:
		_ = b.Hint("the text must hold a valid JSON object")
	}
	return b.Unquoted(storage.Unquoted{Text: text, Default: storage.KindString, Resolver: between})
}

// WriteAssigned writes text that replaces a value, as in --set port=80. It may be null, and
// for an any a JSON string. A list without commas may have bars, as in a default.
func WriteAssigned(b *storage.Builder, s target.Shape, text string) error {
	// Where one string may stand for the list, a bar is more likely a part of it, as in a pattern.
	takesBars := !s.TakesOneElement() || spellsNoSeparator(s.Elem())
	switch {
	case IsNull(s, text):
		return b.Null()
	case s.Kind() == target.Any && strings.HasPrefix(text, `"`):
		return writeJSON(b, text)
	}
	return writeTyped(b, s, text, s.Kind() == target.List && takesBars && !strings.Contains(text, ","))
}

// IsNull reports whether assigned text stands for null. It does not where it could be the value.
func IsNull(s target.Shape, text string) bool {
	isString := s.Type() != nil && s.Type().Kind() == reflect.String
	return text == "null" && !isString && (s.Nullable() || s.Kind() != target.Text)
}

// WriteDefault writes the default in a tag. A comma there takes quotes, which say that it is a
// part of the value. So a list has bars, unless its elements cannot hold a comma.
func WriteDefault(b *storage.Builder, s target.Shape, text string) error {
	hasCommas := s.Kind() == target.List && spellsNoSeparator(s.Elem()) && strings.Contains(text, ",")
	return writeTyped(b, s, text, s.UnderlyingKind() == target.List && s.Kind() != target.Text && !hasCommas)
}

// WriteForeignDefault writes the default in another library's tag, which has its own separators.
func WriteForeignDefault(b *storage.Builder, s target.Shape, text string, between Separators) error {
	switch kind := s.UnderlyingKind(); {
	case between.Dialect != nil:
		return between.writeInDialect(b, s, text)
	case s.Kind() == target.Text || IsJSON(s, text):
	case kind == target.List:
		return between.WriteList(b, text, b.PlainText)
	case kind == target.Map && between.hasKeys(text):
		return between.writeEntries(b, text)
	}
	return writeTyped(b, s, text, false)
}

// writeTyped writes text that only people write. Unlike in a variable, what starts like JSON must
// be JSON, and what looks like a number or a bool is one to a target that takes anything.
func writeTyped(b *storage.Builder, s target.Shape, text string, hasBars bool) error {
	kind := s.Kind()
	switch goesByKind := kind == target.Any || kind == target.Unknown || kind == target.Union; {
	case IsMeantAsJSON(s, text):
		return writeJSON(b, text)
	case hasBars:
		return writeBarList(b, text)
	case kind == target.Tuple, kind == target.List && strings.Contains(text, ","), kind == target.Map && text != "":
		return WriteVariable(b, s, text, Usual)
	case text == "": // as plain text it could count as no value at all
		return b.String(text)
	case goesByKind:
		return b.Unquoted(storage.Unquoted{Text: text, Default: apparentKind(text), Resolver: Usual})
	}
	return b.PlainText(text)
}

func apparentKind(text string) storage.Kind {
	if _, isNumber := storage.NumberScalar(text); isNumber {
		return storage.KindNumber
	}
	if text == "true" || text == "false" {
		return storage.KindBool
	}
	return storage.KindString
}

func isList(kind target.Kind) bool { return kind == target.List || kind == target.Tuple }

func spellsNoSeparator(s target.Shape) bool {
	return s.Kind() == target.Bool || s.Kind() == target.Number || s.Kind() == target.Duration
}

// IsJSON reports whether the target takes the text for a JSON array or object.
func IsJSON(s target.Shape, text string) bool {
	return takesJSON(s) && IsJSONContainer(strings.TrimSpace(text))
}

// IsMeantAsJSON is [IsJSON] for a default or an assignment, where malformed JSON counts too.
func IsMeantAsJSON(s target.Shape, text string) bool {
	isAddressList := isList(s.Kind()) && strings.HasPrefix(text, "[") && strings.Contains(text, ":") && !isBrokenJSON(text)
	return takesJSON(s) && strings.IndexAny(text, "[{") == 0 && (!isAddressList || IsJSONContainer(text))
}

func takesJSON(s target.Shape) bool {
	kind := cmp.Or(s.Kind(), s.UnderlyingKind())    // the latter is the best guess for a type with its own code
	return !kind.IsScalar() || kind == target.Bytes // those may be an array of numbers, or a json.RawMessage
}

// IsJSONContainer reports whether text starts with a bracket or a brace and is valid JSON.
// A repeated key is left for the engine to judge.
func IsJSONContainer(text string) bool {
	return text != "" && (text[0] == '[' || text[0] == '{') && jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true))
}

// writeJSON quotes nothing of malformed text, which may be a secret.
func writeJSON(b *storage.Builder, text string) error {
	err := jsonevents.Parse([]byte(strings.TrimSpace(text)), b)
	if err == nil || stderrors.Is(err, errors.ErrLimit) {
		return err
	}
	return b.Fault(0, errors.ErrSyntax, "the value starts like JSON, but is not valid JSON")
}
