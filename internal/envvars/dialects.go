package envvars

import (
	"cmp"
	"encoding"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// The dialects of github.com/caarlos0/env and github.com/kelseyhightower/envconfig.
var (
	Caarlos0  = &model.EnvDialect{NameVariable: nameLikeCaarlos0, EmptyIsUnset: true}
	Envconfig = &model.EnvDialect{
		ReadTags: readEnvconfigTags, NameVariable: nameLikeEnvconfig, Methods: envconfigMethods,
		HasBareNames: true, HasUpperCasePrefix: true, HasGoIntegers: true, HasRawBytes: true,
	}
)

// Like returns the option that follows a dialect. In a configuration, the other formats keep
// their keys and methods.
func Like(dialect *model.EnvDialect) model.Option {
	return model.NewOption(func(c *model.Config) {
		c.Rules.EnvDialect, c.AllowMissing = dialect, true
		c.Rules.MakesInlinePointers = c.Rules.MakesInlinePointers || dialect == Envconfig
		if c.Rules.Tag == "env" {
			c.Tolerance, c.Rules.OverlooksForeignMistakes = keys.Exact, true
			c.Rules.IgnoredMethods |= model.JSONDecoding
		}
	})
}

// DialectOf returns the dialect that is in force at s, or nil.
func DialectOf(s target.Shape) *model.EnvDialect {
	if near := model.PlaceOf(s.Target()).Nearest(); near != nil {
		return near.Set.Rules.EnvDialect
	}
	return nil
}

func nameLikeCaarlos0(tag *model.Tag, field reflect.StructField) {
	tag.Env.Name, _, _ = strings.Cut(field.Tag.Get("env"), ",")
	if hasTags := hasEnvTags(field.Type, map[reflect.Type]bool{}); hasTags && !hasMethod[encoding.TextUnmarshaler](field.Type) {
		tag.Env.Name = "" // the fields inside it have the variables
	} else if tag.Env.Name == "" && tag.Env.Prefix == "" && !tag.HasDefault && !tag.Env.Init {
		tag.Skip = true
	}
	if indirect(field.Type).Kind() == reflect.Slice && tag.Env.Prefix != "" {
		tag.Env.Prefix = strings.TrimSuffix(tag.Env.Prefix, separator) + separator
	}
}

// hasEnvTags reports whether t is a struct or a list of structs, and has a tag of caarlos0/env inside it.
func hasEnvTags(t reflect.Type, seen map[reflect.Type]bool) bool {
	if t = indirect(t); t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || seen[t] {
		return false
	}
	seen[t] = true
	for field := range t.Fields() {
		if field.Tag.Get("env") != "" || field.Tag.Get("envDefault") != "" || hasEnvTags(field.Type, seen) {
			return true
		}
	}
	return false
}

func readEnvconfigTags(tag *model.Tag, field reflect.StructField) {
	switch text := field.Tag.Get("default"); {
	case isTrue(field, "ignored"):
	case isNestedToEnvconfig(field.Type):
		tag.Env.Init = field.Type.Kind() == reflect.Pointer
	case text != "":
		tag.SetForeignDefault(text, ",")
	case isTrue(field, "required") && !tag.HasDefault:
		tag.Required, tag.Optional = true, false
	}
}

func nameLikeEnvconfig(tag *model.Tag, field reflect.StructField) {
	name, bare := field.Name, strings.ToUpper(field.Tag.Get("envconfig"))
	if isTrue(field, "split_words") {
		name = afterAcronym.ReplaceAllString(afterWord.ReplaceAllString(name, "${1}_${2}"), "${1}_${2}")
	}
	name = cmp.Or(bare, strings.ToUpper(name))
	switch kind := field.Type.Kind(); {
	case isTrue(field, "ignored") || kind == reflect.Func || kind == reflect.Chan || kind == reflect.Interface:
		tag.Skip = true
	case !isNestedToEnvconfig(field.Type):
		tag.Env.Name, tag.Env.BareName = name, bare
	case !field.Anonymous:
		tag.Env.Prefix = name + separator
	}
}

// These find where split_words puts an underscore, as in API_Key_V2.
var afterWord, afterAcronym = regexp.MustCompile(`([^A-Z])([A-Z])`), regexp.MustCompile(`([A-Z])([A-Z][^A-Z_])`)

func isTrue(field reflect.StructField, tagName string) bool {
	truth, _ := strconv.ParseBool(field.Tag.Get(tagName))
	return truth
}

// isNestedToEnvconfig reports whether t is a struct whose fields have the variables.
func isNestedToEnvconfig(t reflect.Type) bool {
	return indirect(t).Kind() == reflect.Struct && !hasMethod[encoding.TextUnmarshaler](t) &&
		!hasMethod[encoding.BinaryUnmarshaler](t) && !hasMethod[decoder](t) && !hasMethod[setter](t)
}

type (
	decoder interface{ Decode(text string) error }
	setter  interface{ Set(text string) error }
)

func envconfigMethods(t reflect.Type) model.ForeignCoding {
	var call func(dst any, text string) error
	switch {
	case hasMethod[decoder](t):
		call = func(dst any, text string) error { return dst.(decoder).Decode(text) }
	case hasMethod[setter](t):
		call = func(dst any, text string) error { return dst.(setter).Set(text) }
	case hasMethod[encoding.BinaryUnmarshaler](t) && !hasMethod[encoding.TextUnmarshaler](t) && !model.IsBuiltin(t):
		call = func(dst any, text string) error {
			return dst.(encoding.BinaryUnmarshaler).UnmarshalBinary([]byte(text))
		}
	default:
		return model.ForeignCoding{}
	}
	return model.ForeignCoding{IsText: true, Decode: decode.Func(func(f *decode.Frame, p mem.Ptr) error {
		dst := reflect.NewAt(t, p).Interface()
		if doc, n := f.Place(); doc.Kind(n) >= storage.KindArray { // as a file of a configuration may have
			return f.DecodeByStandardMethods(dst)
		}
		text, err := f.Text()
		if err != nil {
			return err
		}
		return call(dst, text)
	})}
}

func hasMethod[I any](t reflect.Type) bool {
	return reflect.PointerTo(indirect(t)).Implements(reflect.TypeFor[I]())
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
