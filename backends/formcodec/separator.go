package formcodec

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/storage/target"
)

// This file says where one value is cut into the elements of a list.

// maySplit reports whether a value of n could be a list. Most cannot, and need no look at their field's tags.
func (t *tree) maySplit(n *node) bool {
	if n.Data.more != nil {
		for value := range t.Children(n.Data.more) {
			if hasSeparator(value.Data.text) {
				return true
			}
		}
	}
	return hasSeparator(n.Data.text)
}

// hasSeparator reports whether text has any separator that a list can have. On short texts,
// strings.ContainsAny takes several times as long.
func hasSeparator(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == ',' || c == ' ' || c == '\t' || c == '|' {
			return true
		}
	}
	return false
}

var collectionFormats = map[string]string{"csv": ",", "ssv": " ", "tsv": "\t", "pipes": "|"}

// taggedSeparator returns the separator that the field's tags ask for, or "".
func taggedSeparator(field target.Field) string {
	tags := field.StructTag()
	if _, options, ok := strings.Cut(tags.Get("form"), ","); ok && slices.Contains(strings.Split(options, ","), "comma") {
		return ","
	}
	return collectionFormats[tags.Get("collection_format")]
}

// separatorOf returns the separator with which a field is read, or "". A comma needs no tag
// where it cannot be a part of an element.
func separatorOf(field target.Field) string {
	if field.Shape.Kind() != target.List {
		return ""
	}
	tagged, kind := taggedSeparator(field), field.Shape.Elem().Kind()
	if tagged == "" && (kind == target.Number || kind == target.Bool || kind == target.Duration) {
		return ","
	}
	return tagged
}
