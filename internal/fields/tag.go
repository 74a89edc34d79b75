package fields

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/suggest"
)

// A Tag is what a field's struct tags say, taken together.
type Tag struct {
	Skip bool
	// Name is the key, or empty if no tag gives one.
	Name      string
	Tolerance keys.Tolerance
	Aliases   []string
	// Path is where the value lies, if not directly in the object.
	Path   errors.Path
	IntKey bool

	Optional, Required  bool
	OmitEmpty, OmitZero bool
	HasDefault          bool
	Default             string

	Inline, Rest, Tuple, Secret bool

	Style
}

// A Style is the options that change how a value itself is read and written.
// It is comparable, since each style of a type has its own plan.
type Style struct {
	Format string
	// Enum is the allowed values, with '|' between them.
	Enum                             string
	Quoted, Coerce, Lossy, OneOrMany bool
}

// straySecret finds the option in any tag: to overlook it would show the secret.
var straySecret = regexp.MustCompile(`,secret[,"]`)

// ParseTag reads the codable tag, and the backend's own or else the json tag.
// The key comes from the first of the three that gives one.
func ParseTag(tag reflect.StructTag, backend string) (Tag, error) {
	t := Tag{Tolerance: keys.AnySpelling}
	if text, ok := tag.Lookup("codable"); ok {
		if err := t.readOwn(text); err != nil {
			return t, err
		}
	} else if strings.Contains(" "+string(tag), " codable:") {
		return t, fmt.Errorf(`malformed tag: write it as codable:"name,option"`)
	}
	t.Secret = t.Secret || straySecret.MatchString(string(tag))
	optionsRead := false
	for _, name := range []string{backend, "json"} {
		text, ok := tag.Lookup(name)
		if !ok {
			continue
		}
		key, options, _ := strings.Cut(text, ",")
		named := t.setName(key, text == "-", keys.AnyCase)
		if !optionsRead {
			t.readForeign(options, name, named)
		}
		optionsRead = true
	}
	return t, t.check()
}

func (t *Tag) setName(name string, skip bool, tolerance keys.Tolerance) bool {
	if name == "" || t.Name != "" || t.Skip || t.Path != nil || skip && (t.Rest || t.Inline) {
		return false
	}
	t.Name, t.Skip, t.Tolerance = name, skip, tolerance
	return true
}

// readForeign takes what it knows of another library's options.
func (t *Tag) readForeign(options, tag string, named bool) {
	for option := range strings.SplitSeq(options, ",") {
		switch {
		case option == "omitempty":
			t.OmitEmpty = true
		case option == "omitzero":
			t.OmitZero = true
		case option == "string":
			t.Quoted = true
		case tag == "json": // encoding/json ignores the rest
		case option == "inline" && tag == "toml": // there it is only the layout of a table
		case option == "inline" || option == "squash":
			t.Inline = true
		case option == "remain":
			t.Rest = true
		case option == "toarray":
			t.Tuple = true
		case option == "keyasint":
			_, err := strconv.ParseInt(t.Name, 10, 64)
			t.IntKey = named && err == nil
		}
	}
}

func (t *Tag) readOwn(text string) error {
	flags := map[string]*bool{
		"optional": &t.Optional, "required": &t.Required, "omitempty": &t.OmitEmpty, "omitzero": &t.OmitZero,
		"inline": &t.Inline, "rest": &t.Rest, "tuple": &t.Tuple, "secret": &t.Secret,
		"string": &t.Quoted, "coerce": &t.Coerce, "lossy": &t.Lossy, "oneormany": &t.OneOrMany,
	}
	var aliases, path string
	values := map[string]*string{"default": &t.Default, "alias": &aliases, "path": &path, "format": &t.Format, "enum": &t.Enum}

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
		option, hasValue := rest[:end], strings.HasPrefix(rest[end:], "=")
		rest = rest[min(end+1, len(rest)):]
		switch {
		case seen[option]:
			return fmt.Errorf("option %q is given twice", option)
		case flags[option] != nil && !hasValue:
			*flags[option] = true
		case flags[option] != nil:
			return fmt.Errorf("option %q takes no value", option)
		case values[option] == nil:
			return unknownOption(option, slices.AppendSeq(slices.Collect(maps.Keys(flags)), maps.Keys(values)))
		case hasValue:
			if *values[option], rest, err = cutValue(rest); err != nil {
				return err
			}
		}
		if value := values[option]; value != nil && *value == "" && (option != "default" || !hasValue) {
			return fmt.Errorf("option %q needs a value after =", option)
		}
		seen[option] = true
		t.HasDefault = seen["default"]
	}
	if aliases != "" {
		t.Aliases = strings.Split(aliases, "|")
	}
	t.Path, err = errors.ParsePath(path)
	return err
}

func unknownOption(option string, known []string) error {
	slices.Sort(known)
	if near := suggest.Closest(option, slices.Values(known)); near != "" {
		return fmt.Errorf("unknown tag option %q; did you mean %q?", option, near)
	}
	return fmt.Errorf("unknown tag option %q (a value with a comma goes in single quotes)", option)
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
			return "", "", fmt.Errorf("a quote in the tag is not closed")
		}
		value, rest = value+"'"+part, after
	}
	if rest != "" && rest[0] != ',' {
		return "", "", fmt.Errorf("a comma must follow a quoted value in the tag")
	}
	return value[1:], strings.TrimPrefix(rest, ","), nil
}

func (t *Tag) check() error {
	spread := t.Inline || t.Rest
	switch {
	case t.Required && (t.Optional || t.HasDefault):
		return fmt.Errorf("a required field cannot be optional or have a default")
	case t.Path != nil && (t.Name != "" || t.Aliases != nil):
		return fmt.Errorf("a field with a path cannot have a key or an alias too")
	case t.Path != nil && t.Path[0].IsIndex:
		return fmt.Errorf("a path must start with a key")
	case slices.Contains(t.Aliases, ""):
		return fmt.Errorf("an alias is empty")
	case t.Inline && t.Rest:
		return fmt.Errorf("a field cannot be both inline and rest")
	case spread && (t.Path != nil || t.Aliases != nil || t.HasDefault):
		return fmt.Errorf("an inline or rest field cannot have a path, an alias or a default")
	}
	return nil
}
