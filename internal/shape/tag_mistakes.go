package shape

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// This file finds what a field's tags say in a way that would have no effect.

var (
	quotedText = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	tagStart   = regexp.MustCompile(`([\w-]+)\s*[:=]`)
)

// checkTagSyntax refuses a tag of the given name that package reflect would pass over.
func checkTagSyntax(tags reflect.StructTag, tagName string) error {
	if tagName == "" || !strings.Contains(string(tags), tagName) {
		return nil
	}
	count := 0
	for _, start := range tagStart.FindAllStringSubmatch(quotedText.ReplaceAllString(string(tags), " "), -1) {
		if start[1] == tagName {
			count++
		}
	}
	switch _, isFound := tags.Lookup(tagName); {
	case count > 0 && !isFound:
		return fmt.Errorf(`malformed tag: write it as %s:"name,option", with a space between tags, and double each backslash`, tagName)
	case count > 1:
		return fmt.Errorf("the field has two %s tags: join them into one", tagName)
	}
	return nil
}

// checkForeignTags looks at the tags of other libraries that the rules read.
func (r Rules) checkForeignTags(tags reflect.StructTag) (err error) {
	if r.OverlooksForeignMistakes {
		return nil
	}
	for _, tagName := range r.foreignTags() {
		err = cmp.Or(err, checkTagSyntax(tags, tagName))
		for _, option := range strings.Split(tags.Get(tagName), ",")[1:] {
			err = cmp.Or(err, checkForeignOption(tags, tagName, option))
		}
	}
	return err
}

// sharedOptions are the options of the codable tag that may also stand in another. Under ""
// are those for any tag, and under a tag's name those that its own library has too.
var sharedOptions = map[string][]string{
	"":        {"omitempty", "omitzero", "string", "secret", "inline"},
	"csv":     {"default"},
	"env":     {"default", "required"},
	"form":    {"default", "required"},
	"msgpack": {"alias"},
}

// checkForeignOption refuses an option that counts only in the codable tag. It may stand
// in both, since a further library may read it in the other.
func checkForeignOption(tags reflect.StructTag, tagName, text string) error {
	word, value, hasValue := strings.Cut(strings.TrimSpace(text), "=")
	if before, after, hasColon := strings.Cut(strings.TrimSpace(text), ":"); hasColon && len(before) < len(word) {
		word, value, hasValue = before, after, true
	}
	option := optionNamed(word)
	isShared := slices.Contains(sharedOptions[""], word) || slices.Contains(sharedOptions[tagName], word)
	switch {
	case word == "readonly" || word == "deprecated": // other libraries have these words too
		return nil
	case option == nil, !hasValue && (option.argument == textArgument || option.argument == emptyOrTextArgument):
		return nil
	case isShared && text == strings.TrimSpace(text), hasCodableOption(tags, word):
		return nil
	case isShared:
		return fmt.Errorf("%s in the %s tag has a space beside it, and so would be ignored", word, tagName)
	case hasValue:
		word += "=" + value
	}
	return fmt.Errorf(`%s does not count in the %s tag; put it in the codable tag: codable:",%s"`, option.name, tagName, word)
}

func hasCodableOption(tags reflect.StructTag, word string) bool {
	return slices.ContainsFunc(strings.Split(tags.Get("codable"), ",")[1:], func(option string) bool {
		return option == word || strings.HasPrefix(option, word+"=")
	})
}

// checkJSONInline refuses inline in the json tag of a field that is not flattened. On an
// embedded struct, where Kubernetes has it, the word only says what happens anyway.
func (r Rules) checkJSONInline(p *Placement, tags reflect.StructTag) error {
	saysInline := slices.Contains(strings.Split(tags.Get("json"), ",")[1:], "inline")
	if !saysInline || r.OverlooksForeignMistakes || p.embedded || p.Inline || p.Rest || p.Embed || !p.Untagged() {
		return nil
	}
	return errors.New(`inline does not count in the json tag; put it in the codable tag: codable:",inline"`)
}

// HasCodableTag reports whether the field has a codable tag that asks for it to be coded.
func (f GoField) HasCodableTag() bool {
	text, ok := f.Tag.Lookup("codable")
	return ok && text != "-"
}
