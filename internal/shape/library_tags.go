package shape

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"
)

// readLibraryTags reads the words that a format's usual library has in that format's tag, where
// their meaning depends on the field's type. A format's own default wins over the codable tag's.
func (t *Tag) readLibraryTags(field GoField, rules Rules) error {
	goType, isReflected := field.Type.(reflected)
	switch {
	case t.Skip || !isReflected:
		return nil
	case rules.Tag == "env" || rules.ReadsEnvTags:
		if err := t.readEnvTags(field.Tag, goType.t, rules.Tag == "env"); err != nil {
			return err
		}
	case rules.Tag == "form":
		t.readGinDefault(field.Tag, goType.t)
	}
	return t.checkCombination()
}

// ginSeparators has the text between the elements of a default, by the collection_format tag.
var ginSeparators = map[string]string{"ssv": " ", "tsv": "\t", "pipes": "|"}

// readGinDefault reads form:"page,default=1".
func (t *Tag) readGinDefault(tags reflect.StructTag, goType reflect.Type) {
	_, words, _ := strings.Cut(tags.Get("form"), ",")
	for word := range strings.SplitSeq(words, ",") {
		if text, ok := strings.CutPrefix(word, "default="); ok {
			t.setForeignDefault(text, goType, cmp.Or(ginSeparators[tags.Get("collection_format")], ";"), ":")
		}
	}
}

// setForeignDefault takes a default as another library spells it, and keeps it as the codable
// tag would. To those libraries an empty default leaves the zero value.
func (t *Tag) setForeignDefault(text string, goType reflect.Type, separator, keySeparator string) {
	if text == "" {
		t.Optional = true
		return
	}
	goType = pointee(goType)
	isJSON := strings.IndexAny(text, "[{") == 0 && jsontext.Value(text).IsValid()
	if hasTypedElements(goType) && !isJSON {
		text = collectionAsJSON(strings.Split(text, separator), goType, keySeparator)
	} else if goType.Kind() == reflect.Bool {
		text = strings.Trim(scalarAsJSON(text, goType), `"`)
	}
	t.HasDefault, t.Default = true, text
}

// hasTypedElements reports whether text for t is a list of elements or entries, and not one value.
func hasTypedElements(t reflect.Type) bool {
	isList := (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Kind() != reflect.Uint8
	return (isList || t.Kind() == reflect.Map) && !declaredMethods(t).Has(UnmarshalText)
}

func collectionAsJSON(elements []string, t reflect.Type, keySeparator string) string {
	for i, element := range elements {
		if t.Kind() != reflect.Map {
			elements[i] = scalarAsJSON(strings.TrimSpace(element), t.Elem())
		} else if key, value, ok := strings.Cut(element, keySeparator); ok {
			elements[i] = jsonString(strings.TrimSpace(key)) + ":" + scalarAsJSON(strings.TrimSpace(value), t.Elem())
		} // the check of the default refuses an entry without a key
	}
	if t.Kind() == reflect.Map {
		return "{" + strings.Join(elements, ",") + "}"
	}
	return "[" + strings.Join(elements, ",") + "]"
}

// scalarAsJSON returns text as a bool or a number if t is one and the text spells one, or else as a string.
func scalarAsJSON(text string, t reflect.Type) string {
	t = pointee(t)
	truth, err := strconv.ParseBool(text)
	switch {
	case declaredMethods(t).Has(UnmarshalText):
	case t.Kind() == reflect.Bool && err == nil:
		return strconv.FormatBool(truth)
	case reflect.Int <= t.Kind() && t.Kind() <= reflect.Float64 && jsontext.Value(text).IsValid():
		return text
	}
	return jsonString(text)
}

func jsonString(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // it replaces invalid UTF-8
	return string(quoted)
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
