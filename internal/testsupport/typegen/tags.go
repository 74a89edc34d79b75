package typegen

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// A tagOption is an option of the codable tag that does not concern a field's key.
type tagOption struct {
	Features
	text string
	// group names the options of which a field has at most one. Commas separate several groups.
	group string
	// fits reports whether a field of the type may have the option.
	fits func(reflect.Type) bool
	// values replaces the field's own values, if the option takes only some of
	// them or gives a meaning to others.
	values []any
	// onSection is set if an embedded or inline struct may have the option.
	onSection bool
}

var tagOptions = []tagOption{
	{Features: Presence, text: "optional", group: "presence", fits: always, onSection: true},
	{Features: Presence, text: "required", group: "presence", fits: always},
	{Features: Presence, text: "omitempty", group: "presence", fits: always},
	{Features: Presence, text: "omitzero", group: "presence", fits: always},
	{Features: Presence | Optionals, text: "optional", group: "presence", fits: is[codable.Optional[int]], values: []any{codable.Optional[int]{}, codable.Null[int]()}},

	{Features: Defaults, text: "default=7", group: "presence", fits: either(is[int], is[*int], is[float64], is[uint16])},
	// An absent Optional is left out, which is how it asks for its default.
	{Features: Defaults, text: "default=7", group: "presence", fits: is[codable.Optional[int]], values: []any{codable.Some(0), codable.Null[int]()}},
	{Features: Defaults, text: "default=true", group: "presence", fits: is[bool]},
	{Features: Defaults, text: "default=a", group: "presence", fits: either(is[string], is[*string], is[[]string])},
	{Features: Defaults, text: "default=1|2", group: "presence", fits: either(is[[]int], is[[2]int], is[[]float64])},
	{Features: Defaults, text: "default='{\"k\":1,\"j\":2}'", group: "presence", fits: either(is[map[string]int], is[map[string]float64])},
	{Features: Defaults, text: "default=1m30s", group: "presence", fits: is[time.Duration]},
	{Features: Defaults, text: "default=low", group: "presence", fits: is[Level]},

	{Features: Enums, text: "enum=a|b", group: "form", fits: is[string], values: []any{"a", "b"}},
	{Features: Enums, text: "enum=7|80", group: "form", fits: is[int], values: []any{7, 80}},

	{Features: Formats, text: "string", group: "form", fits: either(is[int], is[*int], is[uint64], is[float64], is[bool], is[string])},
	{Features: Formats, text: "format=unix", group: "form", fits: holds[time.Time]},
	{Features: Formats, text: "format=date", group: "form", fits: holds[time.Time]},
	{Features: Formats, text: "format='Mon, 02 Jan 2006'", group: "form", fits: holds[time.Time]},
	{Features: Formats, text: "format=ms", group: "form", fits: holds[time.Duration]},
	{Features: Formats, text: "format=s", group: "form", fits: holds[time.Duration]},
	{Features: Formats, text: "format=hex", group: "form", fits: either(holds[[]byte], holds[[2]byte])},
	{Features: Formats, text: "format=base64url", group: "form", fits: holds[[]byte]},
	{Features: Formats, text: "format=nonfinite", group: "form", fits: is[float64], values: []any{1.5, math.Inf(-1), math.NaN()}},

	{Features: Constraints, text: "min=0,max=80", group: "form", fits: is[int], values: []any{0, 7, 80}},
	{Features: Constraints, text: "gt=-8,lt=300", group: "form", fits: holds[int]},
	{Features: Constraints, text: "min=-2", group: "form", fits: holds[float64]},
	{Features: Constraints, text: "max=2m", group: "form", fits: holds[time.Duration]},
	{Features: Constraints, text: "max=2024-02-29", group: "form", fits: holds[time.Time]},
	{Features: Constraints, text: "maxlen=6", group: "form", fits: either(holds[string], holds[[]byte])},
	{Features: Constraints, text: "minlen=1,pattern=^a", group: "form", fits: is[string], values: []any{"a", "abc"}},
	{Features: Constraints, text: "maxitems=3", group: "items", fits: isList},
	{Features: Constraints, text: "required,format=email", group: "form,presence", fits: is[string], values: []any{"ada@example.com"}},
	{Features: Constraints, text: "nonnull,minitems=1,unique", group: "items", fits: is[[]int], values: []any{[]int{1}, []int{2, 1}}},
	{Features: Constraints, text: "nonnull", group: "items", fits: either(is[string], is[Span])},
	{Features: Constraints | Awkward, text: "optional,format=email", group: "form,presence", fits: is[string], values: []any{"", "ada@example.com"}},
	{Features: Constraints | Awkward, text: "optional,min=1", group: "form,presence", fits: is[int], values: []any{0, 1}},
	{Features: Constraints | Awkward, text: "min=1,default=4", group: "form,presence", fits: is[int], values: []any{0, 1}},
	{Features: Constraints | Awkward, text: "optional,minitems=1", group: "items,presence", fits: isList},
	{Features: JSONText, text: "format=json", group: "form,presence", fits: either(is[[]int], is[map[string]int], is[Span], is[Interval])},

	{Features: Lenient, text: "coerce", group: "coerce", fits: always, onSection: true},
	{Features: Lenient, text: "oneormany", group: "oneormany", fits: isList},
	{Features: Lossy, text: "lossy", group: "lossy", fits: always, onSection: true},
	{Features: Lossy, text: "lossy", group: "lossy", fits: isList}, // for which it is most used
	{Features: Secrets, text: "secret", group: "secret", fits: always},
}

// taggedField returns a field of type t with random tag options.
func (s *Scenario) taggedField(t randomType, features Features) field {
	f := field{randomType: t, name: s.newName()}
	var groups []string
	options := allowed(tagOptions, features)
	for _, i := range s.random.Perm(len(options)) {
		option := options[i]
		odds := 3
		if option.fits(reflect.TypeFor[struct{}]()) {
			odds = 9 // or the options that fit every type would crowd out the rest
		}
		own := strings.Split(option.group, ",")
		isTaken := slices.ContainsFunc(own, func(group string) bool { return slices.Contains(groups, group) })
		if option.fits(t.goType) && !isTaken && s.oneIn(odds) {
			groups = append(groups, own...)
			s.addOption(&f, option)
		}
	}
	return f
}

func (s *Scenario) addOption(f *field, option tagOption) {
	if option.Features&s.untagged == 0 {
		f.options = append(f.options, option.text)
	}
	if option.values != nil {
		f.fill = func(v reflect.Value, _ nullability) { v.Set(reflect.ValueOf(oneOf(s, option.values...))) }
	}
}

func always(reflect.Type) bool { return true }

func is[T any](t reflect.Type) bool { return t == reflect.TypeFor[T]() }

func isList(t reflect.Type) bool { return t.Kind() == reflect.Slice && !is[[]byte](t) }

// holds reports whether t is T, or pointers and collections that lead to it.
func holds[T any](t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return is[T](t) || holds[T](t.Elem())
	}
	return is[T](t)
}

func either(tests ...func(reflect.Type) bool) func(reflect.Type) bool {
	return func(t reflect.Type) bool {
		return slices.ContainsFunc(tests, func(test func(reflect.Type) bool) bool { return test(t) })
	}
}
