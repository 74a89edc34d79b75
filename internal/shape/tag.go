package shape

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/wording"
)

// A Tag is what the struct tags of one field say, taken together.
type Tag struct {
	Skip bool
	// Name is the key, or empty if no tag gives one.
	Name string
	// HasBorrowedName means that the Name is from the tag of another format, which only
	// the FallbackTags of the Rules have brought in.
	HasBorrowedName bool
	// Tolerance is how far a key in the data may be from the name.
	Tolerance keys.Tolerance
	Aliases   []string
	// Path is where the value lies, if not directly in the object.
	Path errors.Path
	// IntKey means that the key is written as an integer where the format can.
	IntKey bool
	// Doc is the text of the doc tag.
	Doc string

	Optional, Required, NonNull bool
	OmitEmpty, OmitZero         bool
	// NeverWritten marks a field that is only read. Only a dialect sets it.
	NeverWritten bool
	HasDefault   bool
	Default      string
	// DefaultSeparator stands between the elements of a Default from another library's tag. It
	// is empty for the codable tag's.
	DefaultSeparator string

	Inline, Tuple, Shorthand bool
	// Rest marks a map that takes the keys of no other field, if they start with
	// RestPrefix.
	Rest       bool
	RestPrefix string

	// Embed is the option of encoding/json/v2: Go's embedding, for a field with a name.
	Embed bool

	Coerce, Secret bool

	// In and ReadOnly change only how an HTTP request is read. Deprecated only describes the field.
	In                   Source
	ReadOnly, Deprecated bool
	// IsHandedOut stands in for Secret in a response, if the field is readonly too, as a new token is.
	IsHandedOut bool

	// Value has the options that go on into the field's [Shape].
	Value ValueOptions

	Env EnvTag
	xml xmlTag
}

// secretInAnyTag finds the option wherever it was put, because to overlook it
// would show the secret.
var secretInAnyTag = regexp.MustCompile(`,secret[,"]`)

// ParseTag reads the codable tag, and the first that the field has of the chosen tag,
// the backend's own and the json tag. The key comes from the first that gives one. With
// an error, the Tag has what was read up to that point.
func ParseTag(tags reflect.StructTag, rules Rules) (Tag, error) {
	t := Tag{Tolerance: keys.AnySpelling, Doc: tags.Get("doc")}
	if err := cmp.Or(checkTagSyntax(tags, "codable"), t.readCodableTag(tags.Get("codable"))); err != nil {
		if t.HasDefault && secretInAnyTag.MatchString(string(tags)) && strings.HasPrefix(err.Error(), "unknown tag option") {
			// The word may be the end of the default, which is a secret.
			err = stderrors.New("unknown tag option after the default (a value with a comma goes in single quotes)")
		}
		return t, err
	}
	t.Secret = t.Secret || secretInAnyTag.MatchString(string(tags))
	optionsRead := false
	for _, tagName := range rules.foreignTags() {
		text, ok := tags.Lookup(tagName)
		isFallback := tagName != rules.Tag && tagName != rules.ChosenTag
		if !ok || isFallback && (rules.IgnoresJSONTag && tagName == "json" || text == "-" && rules.keepsField(tags)) {
			continue
		}
		if rules.XML != nil && tagName == "xml" { // beside which the json tag has no say
			if err := rules.XML.readTag(&t, text, rules.ExactXMLTags); err != nil {
				return t, err
			}
			break
		}
		key, options, _ := strings.Cut(text, ",")
		gaveName := t.setName(key, text == "-", keys.AnyCase)
		t.HasBorrowedName = t.HasBorrowedName || gaveName && isFallback && tagName != "json"
		if !optionsRead {
			if rules.JSONTagStandsIn {
				tagName = rules.Tag
			}
			t.readForeignOptions(options, tagName, gaveName, rules)
			if tagName == "json" && !rules.IgnoresJSONv2Options {
				t.readJSONv2Options(options)
			}
		}
		if optionsRead = true; rules.JSONTagStandsIn {
			break
		}
	}
	if t.Skip = t.Skip || rules.leavesOut(tags, &t); t.Skip {
		return t, t.checkCombination()
	}
	if !rules.OverlooksForeignMistakes { // as no dialect's library reads that tag
		t.readProtobufName(tags.Get("protobuf"))
	}
	return t, cmp.Or(t.checkCombination(), rules.checkForeignTags(tags))
}

// readProtobufName takes the key that protobuf's own JSON has for a field as an alias.
func (t *Tag) readProtobufName(text string) {
	for word := range strings.SplitSeq(text, ",") {
		name, ok := strings.CutPrefix(word, "json=")
		if ok && t.Name != "" && name != t.Name && !slices.Contains(t.Aliases, name) {
			t.Aliases = append(t.Aliases, name)
		}
	}
}

// foreignTags returns the names of the tags that are read after the codable tag, in order.
func (r Rules) foreignTags() []string {
	if r.EnvDialect != nil && r.Tag == "env" {
		return nil // the dialect names the variables, and the keys are the Go names
	}
	return append([]string{r.ChosenTag, r.Tag}, strings.Fields(cmp.Or(r.FallbackTags, "json"))...)
}

// leavesOut reports whether the format's own tag, or the chosen one, is "-". That wins over
// any key. But json:"-" on a rest or inline field only hides it from encoding/json, which
// would give it a key.
func (r Rules) leavesOut(tags reflect.StructTag, t *Tag) bool {
	return slices.ContainsFunc([]string{r.ChosenTag, r.Tag}, func(tagName string) bool {
		return tags.Get(tagName) == "-" && (tagName != "json" || !t.Rest && !t.Inline)
	})
}

// keepsField reports whether a field is coded although a fallback tag leaves it out.
func (r Rules) keepsField(tags reflect.StructTag) bool {
	if r.EnvDialect != nil && r.KeepingTag == "env" {
		return true // it may have a variable without any tag
	}
	return slices.ContainsFunc(strings.Fields(r.FallbackTags+" "+r.KeepingTag), func(tagName string) bool {
		text := tags.Get(tagName)
		return text != "" && text != "-" && text[0] != ','
	})
}

// setName reports whether it took the name, which it does unless an earlier tag
// has said where the field's value lies.
func (t *Tag) setName(name string, skip bool, tolerance keys.Tolerance) bool {
	isPlaced := t.Name != "" || t.Skip || t.Path != nil
	needsNoKey := t.Rest || t.Inline // see Rules.leavesOut
	if name == "" || isPlaced || skip && needsNoKey {
		return false
	}
	t.Name, t.Skip, t.Tolerance = name, skip, tolerance
	return true
}

// readForeignOptions takes what it knows of the options in another library's tag.
func (t *Tag) readForeignOptions(options, tagName string, gaveName bool, rules Rules) {
	for word := range strings.SplitSeq(options, ",") {
		switch {
		case word == "omitempty":
			t.OmitEmpty = true
		case word == "omitzero":
			t.OmitZero = true
		case word == "string" && !rules.IgnoresStringOption:
			t.Value[optionString] = given
		case tagName == "json": // encoding/json ignores the rest
		case word == "inline" && tagName == "toml": // there it is only the layout of a table
		case word == "inline" || word == "squash":
			t.Inline = true
		case tagName == "csv" && strings.HasPrefix(word, "default=") && !t.HasDefault && !t.Required: // as in gocsv
			t.HasDefault, t.Default = true, strings.TrimPrefix(word, "default=")
		case word == "remain":
			t.Rest = true
		case word == "toarray", tagName == "msgpack" && (word == "as_array" || word == "asArray"):
			t.Tuple = true
		case word == "keyasint":
			_, err := strconv.ParseInt(t.Name, 10, 64)
			t.IntKey = gaveName && err == nil
		}
	}
}

func (t *Tag) readCodableTag(text string) error {
	name, rest, err := cutValue(text)
	if err != nil {
		return err
	}
	if strings.Contains(name, "=") && text[0] != '\'' {
		return fmt.Errorf("the key %q looks like an option: put a comma before it, or quote it with '", name)
	}
	t.setName(name, text == "-", keys.Exact)
	for seen := map[string]bool{}; rest != ""; {
		end := strings.IndexAny(rest+",", ",=")
		word, hasValue := rest[:end], strings.HasPrefix(rest[end:], "=")
		rest = rest[min(end+1, len(rest)):]
		if seen[word] && word != "rule" {
			return fmt.Errorf("option %q is given twice", word)
		}
		seen[word] = true
		value := ""
		if hasValue {
			if value, rest, err = cutValue(rest); err != nil {
				return err
			}
		}
		if err := t.readOption(word, value, hasValue); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tag) readOption(word, value string, hasValue bool) error {
	option := optionNamed(word)
	switch {
	case option == nil:
		return unknownOption(word)
	case option.argument == noArgument && hasValue:
		return fmt.Errorf("option %q takes no value", word)
	case option.argument == textArgument && value == "", option.argument == emptyOrTextArgument && !hasValue:
		return fmt.Errorf("option %q needs a value after =", word)
	case option.parse != nil:
		return option.parse(t, value)
	case hasValue:
		t.Value[option.slot] = value
	default:
		t.Value[option.slot] = given
	}
	return nil
}

// optionNamed returns the first row of tagOptions with the given name, or nil.
func optionNamed(word string) *tagOption {
	if i := slices.IndexFunc(tagOptions, func(o tagOption) bool { return o.name == word }); i >= 0 {
		return &tagOptions[i]
	}
	return nil
}

func unknownOption(word string) error {
	var known []string
	for _, option := range tagOptions {
		known = append(known, option.name)
	}
	slices.Sort(known)
	if near := wording.Closest(word, slices.Values(known)); near != "" {
		return fmt.Errorf("unknown tag option %q; did you mean %q?", word, near)
	}
	return fmt.Errorf("unknown tag option %q (a value with a comma goes in single quotes)", word)
}

// cutValue cuts text at the next comma. In single quotes a value may hold
// commas, and a doubled quote stands for one.
func cutValue(text string) (value, rest string, err error) {
	if !strings.HasPrefix(text, "'") {
		value, rest, _ = strings.Cut(text, ",")
		return value, rest, nil
	}
	for rest = text; strings.HasPrefix(rest, "'"); {
		part, after, closed := strings.Cut(rest[1:], "'")
		if !closed {
			return "", "", stderrors.New("a quote in the tag is not closed")
		}
		value, rest = value+"'"+part, after
	}
	if rest != "" && rest[0] != ',' {
		return "", "", stderrors.New("a comma must follow a quoted value in the tag")
	}
	return value[1:], strings.TrimPrefix(rest, ","), nil
}

// checkCombination refuses options that contradict each other.
func (t *Tag) checkCombination() error {
	hasNoKey := t.Inline || t.Rest
	switch {
	case t.Required && (t.Optional || t.HasDefault):
		return stderrors.New("a required field cannot be optional or have a default")
	case t.Path != nil && (t.Name != "" || t.Aliases != nil):
		return stderrors.New("a field with a path cannot have a key or an alias too")
	case t.Inline && t.Rest:
		return stderrors.New("a field cannot be both inline and rest")
	case hasNoKey && (t.Path != nil || t.Aliases != nil || t.HasDefault):
		return stderrors.New("an inline or rest field cannot have a path, an alias or a default")
	case hasNoKey && (t.Shorthand || t.NonNull || t.Value[optionJSONText] != ""):
		return stderrors.New("an inline or rest field has no value of its own for shorthand, nonnull or format=json")
	}
	return nil
}

// Untagged reports whether the field's key comes from its Go name.
func (t *Tag) Untagged() bool { return t.Name == "" && t.Path == nil }

// Lossy reports whether the field has the lossy option.
func (t *Tag) Lossy() bool { return t.Value[optionLossy] != "" }

// Quoted reports whether the field has the string option, which its type may ignore.
func (t *Tag) Quoted() bool { return t.Value[optionString] != "" }

// inherit gives a flattened field the options that the tag of its embedded or
// inline struct holds for all of that struct's fields.
func (t *Tag) inherit(outer *Tag) {
	t.Optional = t.Optional || outer.Optional && !t.Required
	t.Secret = t.Secret || outer.Secret
	t.ReadOnly, t.Deprecated = t.ReadOnly || outer.ReadOnly, t.Deprecated || outer.Deprecated
	t.IsHandedOut = t.IsHandedOut || outer.IsHandedOut
	t.Coerce = t.Coerce || outer.Coerce
	if outer.Lossy() {
		t.Value[optionLossy] = given
	}
}
