package shape

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// An EnvTag is what the tags of caarlos0/env say about a field's variable. What they say about
// the field itself, such as its default, goes into the [Tag].
type EnvTag struct {
	// Dialect is that of the Rules. Under one, Name is the field's part of its variable's name, or
	// empty if it has no variable of its own, and BareName is a whole name that serves if that is not set.
	Dialect        *EnvDialect
	Name, BareName string
	// Prefix is what the variables of a struct's fields start with, in place of the struct's name.
	// Only under a Dialect does an empty one count.
	Prefix string
	// Separator stands between the elements of a list or map, and KeySeparator between a key and
	// its value. Each is empty if no tag gives it.
	Separator, KeySeparator string
	// File means that the variable has the path of a file, and the file has the value.
	File bool
	// Expand means that $NAME and ${NAME} in the variable stand for other variables.
	Expand bool
	// Init means that a pointer to a struct gets a value even if none of its variables is set.
	Init bool
	// NotEmpty means that an empty variable gives the field no value.
	NotEmpty bool
}

// An EnvDialect is the table of rules by which another library reads variables. Unlike a [Library],
// it leaves the keys of other formats alone, so it can serve one layer of a configuration.
type EnvDialect struct {
	// ReadTags reads what the library's tags say of the field itself, such as its default, and
	// NameVariable what they say of its variables. The first may be nil.
	ReadTags, NameVariable func(tag *Tag, field reflect.StructField)
	// Methods returns the coding by the methods that the library calls. It may be nil.
	Methods func(t reflect.Type) ForeignCoding

	// EmptyIsUnset passes over an empty variable, even for a string or a list.
	EmptyIsUnset bool
	// HasBareNames means that a field's variable may lack every prefix.
	HasBareNames bool
	// HasUpperCasePrefix puts the caller's prefix in upper case.
	HasUpperCasePrefix bool
	// HasGoIntegers reads an integer as Go source has it, so that 010 is eight.
	HasGoIntegers bool
	// HasRawBytes gives a []byte the bytes of the text. Otherwise it is a list of numbers.
	HasRawBytes bool
}

// sharedTagWords mean the same in the tags of all formats. [ParseTag] has read them.
var sharedTagWords = []string{"", "omitempty", "omitzero", "string", "inline", "squash", "remain", "toarray", "secret"}

// readEnvTags reads the words of the env tag, and the tags beside it. With forVariables it also
// reads how the variables are named, and refuses what cannot be done for them.
func (t *Tag) readEnvTags(tags reflect.StructTag, goType reflect.Type, forVariables bool) error {
	t.Env.Separator, t.Env.KeySeparator = tags.Get("envSeparator"), tags.Get("envKeyValSeparator")
	defaultText, hasDefault := tags.Lookup("envDefault")
	isRequired := false
	_, words, _ := strings.Cut(tags.Get("env"), ",")
	for word := range strings.SplitSeq(words, ",") {
		switch word = strings.TrimSpace(word); {
		case word == "required":
			isRequired = true
		case word == "notEmpty":
			isRequired, t.Env.NotEmpty = true, true
			t.refuseEmpty(goType)
		case word == "file":
			t.Env.File = true
		case word == "expand":
			t.Env.Expand = true
		case word == "init":
			t.Env.Init = goType.Kind() == reflect.Pointer
		case !forVariables || slices.Contains(sharedTagWords, word):
		case word == "-":
			t.Skip = true
		case word == "unset":
			return errors.New(`the env tag's "unset" is not supported, as decoding never changes the environment: remove it, and call os.Unsetenv afterwards`)
		default:
			return fmt.Errorf("unknown option %q in the env tag, which takes required, notEmpty, file, expand and init", word)
		}
	}
	if t.Env.File && defaultText != "" || t.Env.Expand && strings.Contains(defaultText, "$") {
		return errors.New("envDefault must be the value itself, and cannot name a file or another variable")
	}
	if hasDefault {
		t.SetForeignDefault(defaultText, cmp.Or(t.Env.Separator, ","))
	}
	// A default satisfies "required". An empty one does not satisfy "notEmpty".
	if isRequired && !t.HasDefault && (!hasDefault || t.Env.NotEmpty) {
		t.Required, t.Optional = true, false
	}
	if prefix, ok := tags.Lookup("envPrefix"); ok && forVariables {
		// A struct with a prefix stays one value even if it is embedded, as two of them may have the same fields.
		t.Env.Prefix, t.Embed = prefix, false
		t.Inline = prefix == "" && pointee(goType).Kind() == reflect.Struct && t.Env.Dialect == nil
	}
	return nil
}

// refuseEmpty adds the constraint that notEmpty stands for, unless the codable tag has its own.
func (t *Tag) refuseEmpty(goType reflect.Type) {
	if goType = pointee(goType); goType.Kind() == reflect.String {
		t.Value[optionMinLength] = cmp.Or(t.Value[optionMinLength], "1")
	} else if hasTypedElements(goType) {
		t.Value[optionMinItems] = cmp.Or(t.Value[optionMinItems], "1")
	}
}
