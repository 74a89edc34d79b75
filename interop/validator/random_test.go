package validator_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
)

// A generator makes random struct types with validate tags, and random data for them.
type generator struct {
	*rand.Rand
	// checksZeroStructs leaves out omitempty on a struct, which a schema cannot say.
	checksZeroStructs bool
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// A scalar is a type with the rules that validator has for it, and values on both sides of those.
type scalar struct {
	goType reflect.Type
	rules  []string
	values []any
}

var scalars = []scalar{
	{
		reflect.TypeFor[string](),
		[]string{"min=2", "max=3", "len=2", "gt=1", "gte=1", "lt=3", "lte=0", "eq=ab", "ne=ab", "ne=", "oneof=a ab 'a b'", "alpha", "lowercase|len=2"},
		[]any{"", "a", "ab", "ab", "AB", "a b", "æø", "abcd"},
	},
	{
		reflect.TypeFor[int](),
		[]string{"min=1", "max=2", "len=2", "gt=-1", "gte=0", "lt=2", "lte=0x2", "eq=2", "ne=0", "oneof=0 2", "numeric", "port", "eq=1|gt=2"},
		[]any{0, 1, 2, 2, 3, -1},
	},
	{reflect.TypeFor[uint8](), []string{"min=1", "max=2", "oneof=1 2", "ne=2"}, []any{0, 1, 2, 3}},
	{reflect.TypeFor[float32](), []string{"min=0.1", "max=0.1", "gt=0", "lt=1.5", "eq=0.1", "ne=1.5", "latitude", "longitude"}, []any{0, 0.1, 0.1, 1.5, -91}},
	{reflect.TypeFor[bool](), []string{"eq=true", "ne=true", "boolean"}, []any{true, false}},
	{reflect.TypeFor[time.Duration](), []string{"min=1s", "max=2000000000", "gt=0", "eq=1s", "ne=0"}, []any{0, 1e9, 1e9, 3e9}},
	{reflect.TypeFor[time.Time](), []string{"gt", "lte"}, []any{"0001-01-01T00:00:00Z", "2001-01-01T00:00:00Z", "2999-01-01T00:00:00Z"}},
}

func scalarOf(t reflect.Type) *scalar {
	for i := range scalars {
		if scalars[i].goType == t {
			return &scalars[i]
		}
	}
	return nil
}

func (g generator) goType(depth int) reflect.Type {
	switch n := g.IntN(12); {
	case n < 6 || depth == 0:
		return scalars[g.IntN(len(scalars)+2)%len(scalars)].goType
	case n < 8:
		if t := g.goType(depth - 1); t.Kind() != reflect.Pointer {
			return reflect.PointerTo(t)
		}
	case n == 8:
		if t := g.goType(depth - 1); t.Kind() != reflect.Uint8 {
			return reflect.SliceOf(t)
		}
	case n == 9:
		return reflect.MapOf(reflect.TypeFor[string](), g.goType(depth-1))
	}
	return g.structType(depth-1, false)
}

// structType needs a tag in the outermost struct, which would otherwise not be one for validator.
func (g generator) structType(depth int, needsTag bool) reflect.Type {
	fields := make([]reflect.StructField, 1+g.IntN(3))
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: g.goType(depth)}
		if i > 0 && g.IntN(3) == 0 {
			fields[i].Type = fields[0].Type
		}
	}
	for i := range fields {
		rules := g.rules(fields[i].Type, g.relation(fields, i))
		if len(rules) == 0 && (needsTag && i == 0 || g.IntN(8) == 0) {
			rules = []string{"-"}
		}
		fields[i].Tag = reflect.StructTag(fmt.Sprintf(`json:"f%d" validate:"%s"`, i, strings.Join(rules, ",")))
	}
	return reflect.StructOf(fields)
}

func (g generator) rules(t reflect.Type, relation string) (rules []string) {
	content := t
	if t.Kind() == reflect.Pointer {
		content = t.Elem()
	}
	isStruct := content.Kind() == reflect.Struct && scalarOf(content) == nil
	if relation != "" && g.IntN(2) == 0 {
		rules, relation = append(rules, relation), ""
	}
	first := pick(g, "", "", "required", "omitempty", "omitempty", "omitnil", "omitzero")
	if isStruct && g.checksZeroStructs && (first == "omitzero" || first == "omitempty" && t == content) {
		first = ""
	}
	for _, rule := range []string{first, relation} {
		if rule != "" {
			rules = append(rules, rule)
		}
	}
	switch {
	case isStruct:
	case scalarOf(content) != nil:
		for range g.IntN(3) {
			rules = append(rules, pick(g, scalarOf(content).rules...))
		}
	default:
		if g.IntN(2) == 0 {
			rules = append(rules, pick(g, "min=1", "max=1", "len=2", "gt=0", "lt=2", "eq=1", "ne=1"))
		}
		if kind := content.Elem().Kind(); (kind == reflect.String || kind == reflect.Int) && g.IntN(3) == 0 {
			rules = append(rules, "unique")
		}
		if g.IntN(4) == 0 {
			break
		}
		rules = append(rules, "dive")
		inner := g.rules(content.Elem(), "")
		if content.Kind() == reflect.Map && len(inner) > 0 && g.IntN(3) == 0 {
			rules = append(rules, "keys", "max=1", "endkeys")
		}
		rules = append(rules, inner...)
	}
	return rules
}

// relation returns a rule for field i that names others, or often none.
func (g generator) relation(fields []reflect.StructField, i int) string {
	other, third := fields[g.IntN(len(fields))], fields[g.IntN(len(fields))]
	content := other.Type
	if content.Kind() == reflect.Pointer {
		content = content.Elem()
	}
	s, demand := scalarOf(content), pick(g, "required", "required", "excluded")
	switch n := g.IntN(8); {
	case other.Name == fields[i].Name || n > 3:
		return ""
	case s != nil && other.Type == fields[i].Type && content.Kind() != reflect.Bool && n < 3:
		return pick(g, "eqfield", "nefield", "gtfield", "gtefield", "ltfield", "ltefield") + "=" + other.Name
	case s != nil && content.Kind() != reflect.Struct && content != reflect.TypeFor[time.Duration]() && n < 2:
		return fmt.Sprintf("%s_%s=%s '%v'", demand, pick(g, "if", "unless"), other.Name, pick(g, s.values...))
	}
	return fmt.Sprintf("%s_%s=%s %s", demand, pick(g, "with", "with_all", "without", "without_all"), other.Name, third.Name)
}

// data returns a value for encoding/json. A null stands only where the type has one, as this library
// refuses it elsewhere whatever the rules.
func (g generator) data(t reflect.Type) any {
	if s := scalarOf(t); s != nil {
		return pick(g, s.values...)
	}
	if t.Kind() != reflect.Struct && g.IntN(6) == 0 {
		return nil
	}
	members := map[string]any{}
	switch t.Kind() {
	case reflect.Pointer:
		return g.data(t.Elem())
	case reflect.Slice:
		elements := make([]any, g.IntN(3))
		for i := range elements {
			elements[i] = g.data(t.Elem())
		}
		return elements
	case reflect.Map:
		for range g.IntN(3) {
			members[pick(g, "a", "b", "c", "long")] = g.data(t.Elem())
		}
	default:
		for field := range t.Fields() {
			if g.IntN(4) > 0 {
				members[field.Tag.Get("json")] = g.data(field.Type)
			}
		}
	}
	return members
}
