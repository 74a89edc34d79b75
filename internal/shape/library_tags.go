package shape

import (
	"cmp"
	"reflect"
	"strings"
)

// readLibraryTags reads the words that a format's usual library has in that format's tag, where
// their meaning depends on the field's type. A format's own default wins over the codable tag's.
func (t *Tag) readLibraryTags(field GoField, rules Rules) error {
	goType, isReflected := field.Type.(reflected)
	switch {
	case t.Skip || !isReflected:
		return nil
	case rules.Tag == "env" || rules.ReadsEnvTags:
		t.Env.Dialect = rules.EnvDialect
		if err := t.readEnvTags(field.Tag, goType.t, rules.Tag == "env"); err != nil {
			return err
		}
		own := reflect.StructField{Name: field.Name, Type: goType.t, Tag: field.Tag, Anonymous: field.Embedded}
		if dialect := rules.EnvDialect; dialect != nil && dialect.ReadTags != nil {
			dialect.ReadTags(t, own)
		}
		if rules.EnvDialect != nil && rules.Tag == "env" {
			rules.EnvDialect.NameVariable(t, own)
		}
	case rules.Tag == "form":
		t.readGinDefault(field.Tag)
	}
	return t.checkCombination()
}

// ginSeparators has the text between the elements of a default, by the collection_format tag.
var ginSeparators = map[string]string{"ssv": " ", "tsv": "\t", "pipes": "|"}

// readGinDefault reads form:"page,default=1".
func (t *Tag) readGinDefault(tags reflect.StructTag) {
	_, words, _ := strings.Cut(tags.Get("form"), ",")
	for word := range strings.SplitSeq(words, ",") {
		if text, ok := strings.CutPrefix(word, "default="); ok {
			t.SetForeignDefault(text, cmp.Or(ginSeparators[tags.Get("collection_format")], ";"))
		}
	}
}

// SetForeignDefault takes a default as another library spells it. To those libraries an empty
// default leaves the zero value.
func (t *Tag) SetForeignDefault(text, separator string) {
	if text == "" {
		t.Optional = true
		return
	}
	t.HasDefault, t.Default, t.DefaultSeparator = true, text, separator
}

// hasTypedElements reports whether text for t is a list of elements or entries, and not one value.
func hasTypedElements(t reflect.Type) bool {
	isList := (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Kind() != reflect.Uint8
	return (isList || t.Kind() == reflect.Map) && !declaredMethods(t).Has(UnmarshalText)
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
