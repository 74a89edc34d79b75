package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/storage"
)

// The builder has already closed the objects and left out the lenient forms. The functions
// here rewrite its schema in the few keywords that every provider of models takes, and say
// the rest in words.

func (b *builder) portableRoot(t reflect.Type, root node) (node, error) {
	root, err := portable(root)
	if err != nil {
		return node{}, err
	}
	if !slices.Equal(root.Types, types{typeObject}) {
		return node{}, fmt.Errorf("a portable schema has one object at its root, which %v is not; put it in a field of a struct", t)
	}
	setting, _ := storage.Setting[portableSetting](&b.call.Settings)
	return root, checkLimits(root, setting.providers)
}

// portable returns n with no other keywords than description, type, enum, format, items,
// minItems, properties, required, additionalProperties and anyOf.
func portable(n node) (result node, err error) {
	if err := checkPortable(n); err != nil {
		return node{}, err
	}
	if n.Const != "" {
		n.Enum = []literal{n.Const}
	}
	var choices []node
	for _, choice := range slices.Concat(n.AnyOf, n.OneOf) {
		if choice, err = portable(choice); err != nil {
			return node{}, err
		}
		if choice.AnyOf != nil {
			choices = append(choices, choice.AnyOf...)
		} else {
			choices = append(choices, choice)
		}
	}
	for _, name := range typesOf(n) {
		choice, err := portableOfType(n, name)
		if err != nil {
			return node{}, err
		}
		choices = append(choices, choice)
	}
	// Gemini's SDK drops what stands beside anyOf, so the description goes into the choices.
	inWords, err := sentences(n)
	for i := range choices {
		if choice := &choices[i]; choice.Types[0] != typeNull || len(choices) == 1 {
			choice.Description = joinSentences(joinSentences(n.Description, choice.Description), inWords)
		}
	}
	if len(choices) == 1 {
		return choices[0], err
	}
	return node{AnyOf: choices}, err
}

// annotations are the other keywords of a stated schema that take no part in its verdict.
var annotations = []string{"title", "examples", "deprecated", "readOnly", "$comment", "$id"}

func checkPortable(n node) error {
	hasChoices := n.AnyOf != nil || n.OneOf != nil
	switch {
	case n.isFalse:
		return errors.New("a portable schema cannot describe a value that nothing fits")
	case n.Ref != nil || n.AllOf != nil || n.Not != nil || n.If != nil || hasChoices && n.Types != nil:
		return errors.New("a portable schema cannot have $ref, allOf, not, if, or choices beside a type")
	case n.PatternProperties != nil || n.AdditionalProperties != nil && !n.AdditionalProperties.isFalse:
		return errors.New("a portable schema cannot describe a map, as its objects have fixed keys")
	case len(n.AnyOf)+len(n.OneOf)+len(typesOf(n)) == 0 && n.Const == "",
		slices.Contains(n.Types, typeObject) && n.Properties == nil && n.AdditionalProperties == nil:
		return errors.New("a portable schema cannot describe a value of unknown shape")
	}
	return nil
}

// typesOf returns the types that n takes by itself, and not by its choices.
func typesOf(n node) types {
	names := n.Types
	for i := 0; n.Types == nil && i < len(n.Enum); i++ {
		if name := n.Enum[i].jsonType(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// portableOfType returns what n says of one type, since not every provider takes a list of types.
func portableOfType(n node, name string) (result node, err error) {
	result = ofType(name)
	for _, v := range n.Enum {
		if name != typeNull && result.Types.overlap(v.jsonType()) {
			result.Enum = append(result.Enum, v)
		}
	}
	switch {
	case name == typeString && n.Format == "date-time":
		result.Format = n.Format
	case name == typeArray:
		result.Items, err = portableItems(n)
		if n.MinItems == 1 {
			result.MinItems = 1
		}
	case name == typeObject:
		// An optional key of a stated schema becomes required, as nothing says that it takes null.
		result.Properties, result.Required, result.AdditionalProperties = properties{}, n.Properties.names(), &nothing
		for i := 0; i < len(n.Properties) && err == nil; i++ {
			p := n.Properties[i]
			p.schema, err = portable(p.schema)
			result.Properties = append(result.Properties, p)
		}
	}
	return result, err
}

// portableItems describes a tuple as a list of choices, each of which names its position.
func portableItems(n node) (*node, error) {
	var items node
	for i, element := range n.PrefixItems {
		element.Description = joinSentences(fmt.Sprintf("Only at index %d.", i), element.Description)
		items.AnyOf = append(items.AnyOf, element)
	}
	if n.Items != nil && !n.Items.isFalse {
		items.AnyOf = append(items.AnyOf, *n.Items)
	}
	items, err := portable(items)
	return &items, err
}

var formatNames = map[string]string{
	"date": "a date such as 2006-01-02", "email": "an email address", "uuid": "a UUID", "hostname": "a host name",
	"uri": "a URI with a scheme", "ipv4": "an IPv4 address", "ipv6": "an IPv6 address",
}

// sentences says in words what the keywords do that a portable schema cannot have.
func sentences(n node) (string, error) {
	var words node
	words.describe(rangeSentence(n))
	if name, ok := formatNames[n.Format]; ok {
		words.describe("Must be " + name + ".")
	} else if n.Format != "" && n.Format != "date-time" {
		words.describe("Must be in the format " + n.Format + ".")
	}
	if n.ContentEncoding != "" {
		words.describe("Bytes in " + n.ContentEncoding + ".")
	}
	words.describe(countSentence(n.MinLength, n.MaxLength, "character"))
	if n.Pattern != "" {
		words.describe("Must match the pattern /" + n.Pattern + "/.")
	}
	words.describe(countSentence(n.MinItems, n.MaxItems, "element"))
	if n.UniqueItems {
		words.describe("Must not have the same element twice.")
	}
	for _, keyword := range slices.Sorted(maps.Keys(n.Other)) {
		if !slices.Contains(annotations, keyword) {
			words.describe(fmt.Sprintf("Must meet %s: %s.", keyword, n.Other[keyword]))
		}
	}
	if n.ContentSchema != nil {
		content, err := portable(*n.ContentSchema)
		if err != nil {
			return "", err
		}
		words.describe("JSON text that fits the schema " + codable.ValueOf(&content).String() + ".")
	}
	if n.Default != "" {
		words.describe("The default is " + string(n.Default) + ".")
	}
	return words.Description, nil
}

// rangeSentence names the range of an int64 rather than spell it out, as it seldom matters.
func rangeSentence(n node) string {
	var parts []string
	is64Bits := false
	for _, bound := range []struct {
		words string
		limit json.Number
	}{{"at least", n.Minimum}, {"greater than", n.ExclusiveMinimum}, {"at most", n.Maximum}, {"less than", n.ExclusiveMaximum}} {
		switch bound.limit {
		case "":
		case number(int64(math.MinInt64)), number(int64(math.MaxInt64)), number(uint64(math.MaxUint64)):
			is64Bits = true
		default:
			parts = append(parts, "be "+bound.words+" "+string(bound.limit))
		}
	}
	if is64Bits {
		parts = append(parts, "fit in 64 bits")
	}
	if parts == nil {
		return ""
	}
	return "Must " + strings.Replace(strings.Join(parts, " and "), " and be ", " and ", 1) + "."
}

func countSentence(least int, most *int, noun string) string {
	switch {
	case most == nil && least == 0:
		return ""
	case most == nil:
		return "Must have at least " + wording.Count(least, noun) + "."
	case least == 0:
		return "Must have at most " + wording.Count(*most, noun) + "."
	case least == *most:
		return "Must have exactly " + wording.Count(least, noun) + "."
	}
	return fmt.Sprintf("Must have from %d to %s.", least, wording.Count(*most, noun))
}
