package schema_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

func TestEveryPortableAnswerDecodes(t *testing.T) {
	var described, refused int
	// The features that are left out would only make more of the types errors.
	forEachTrial(t, typegen.All&^(typegen.Rest|typegen.Dynamic|typegen.Hooks), func(t *trial) {
		t.options = append(t.options, schema.Portable(schema.Gemini),
			schema.Custom[typegen.Version](`{"const": "v1.2"}`),
			schema.Custom[typegen.Celsius](`{"type": "array", "items": {"enum": [1, 2]}, "minItems": 1, "maxItems": 1}`))
		var err error
		if t.schema, err = schema.ForType(t.Type, t.options...); err != nil {
			require.Regexp(t, `field \w+: a portable schema cannot describe|one object at its root|two fields read the same value`, err.Error())
			refused++
			return
		}
		described++
		requirePortable(t.T, t.schema)
		judge, m := newJudge(t.T, t.schema), answerer{t.T, rand.New(rand.NewPCG(t.seed, 1))}
		for range 12 {
			answer := m.answer(t.schema, "")
			require.NoError(t, judge.check(answer), answer)
			err := t.decode(answer)
			if faults := codable.Errors(err); faults == nil || slices.ContainsFunc(faults, func(f *codable.DecodingError) bool { return !isHook(f) }) {
				require.NoError(t, err, answer)
			}
		}
	})
	t.Logf("%d types have a portable schema, and %d have none", described, refused)
	if described+refused > 100 {
		require.Greater(t, described, refused/2)
	}
}

// isHook reports whether the fault is that of typegen.Interval, whose rule no description tells.
func isHook(fault *codable.DecodingError) bool {
	// Under a secret, only the wrapped error has the hook's words.
	for err := error(fault); err != nil; err = errors.Unwrap(err) {
		if strings.Contains(err.Error(), "it lies before the start") {
			return true
		}
	}
	return false
}

// requirePortable checks a schema against the rules of all the providers at once.
func requirePortable(t *testing.T, s codable.Value) {
	t.Helper()
	allowed := []string{"description", "type", "enum", "format", "items", "minItems", "properties", "required", "additionalProperties", "anyOf"}
	for keyword := range s.Members() {
		require.Contains(t, allowed, keyword)
	}
	require.LessOrEqual(t, s.Get("minItems").IntOr(0), int64(1))
	require.Equal(t, "date-time", s.Get("format").StringOr("date-time"))
	for _, choice := range s.Get("anyOf").Elements() {
		requirePortable(t, choice)
	}
	if s.Get("anyOf").Len() > 0 {
		require.Equal(t, 1, s.Len(), "nothing stands beside anyOf")
		return
	}
	switch name, err := s.Get("type").AsString(); name {
	case "array":
		requirePortable(t, s.Get("items"))
	case "object":
		names := []string{}
		for name, property := range s.Get("properties").Members() {
			names = append(names, name)
			requirePortable(t, property)
		}
		require.Equal(t, codable.ValueOf(names).String(), s.Get("required").String())
		require.Equal(t, "false", s.Get("additionalProperties").String())
	default:
		require.NoError(t, err)
	}
}

// An answerer gives random answers that fit a portable schema. It knows of constraints only
// what the descriptions say, and goes right up to the limits that they name.
type answerer struct {
	*testing.T
	random *rand.Rand
}

func pick[T any](m answerer, choices []T, description string) T {
	require.NotEmpty(m, choices, "nothing fits: %s", description)
	return choices[m.random.IntN(len(choices))]
}

// answer is given the descriptions of the schemas that s is a choice of.
func (m answerer) answer(s codable.Value, description string) string {
	description += " " + s.Get("description").StringOr("")
	for _, keyword := range []string{"anyOf", "enum"} {
		if choices := s.Get(keyword); choices.Len() > 0 && keyword == "enum" {
			return choices.Get(m.random.IntN(choices.Len())).String()
		} else if choices.Len() > 0 {
			return m.answer(choices.Get(m.random.IntN(choices.Len())), description)
		}
	}
	switch name := s.Get("type").StringOr(""); name {
	case "object":
		var members []string
		for key, property := range s.Get("properties").Members() {
			members = append(members, strconv.Quote(key)+":"+m.answer(property, ""))
		}
		return "{" + strings.Join(members, ",") + "}"
	case "array":
		return m.array(s.Get("items"), description)
	case "string":
		return codable.ValueOf(m.text(s.Get("format").StringOr(""), description)).String()
	case "integer", "number":
		return m.number(name == "integer", description)
	case "boolean":
		return pick(m, []string{"true", "false"}, description)
	}
	return "null"
}

// counts returns the least and the most of a noun that the description allows, up to a small number.
func counts(description, noun string) (least, most int) {
	most = 8
	for _, match := range regexp.MustCompile(`Must have (at least|at most|exactly|from) (\d+)(?: to (\d+))? `+noun).FindAllStringSubmatch(description, -1) {
		n, _ := strconv.Atoi(match[2])
		switch match[1] {
		case "at least":
			least = n
		case "at most":
			most = n
		case "exactly":
			least, most = n, n
		default:
			least = n
			most, _ = strconv.Atoi(match[3])
		}
	}
	return least, most
}

func (m answerer) array(items codable.Value, description string) string {
	least, most := counts(description, "element")
	var elements []string
	for i := range pick(m, []int{least, min(most, least+3)}, description) {
		var fitting []codable.Value
		for _, choice := range items.Get("anyOf").Elements() {
			if strings.HasPrefix(choice.Get("description").StringOr(""), fmt.Sprintf("Only at index %d.", i)) {
				fitting = append(fitting, choice)
			}
		}
		item := items
		if fitting != nil {
			item = pick(m, fitting, description)
		}
		if element := m.answer(item, ""); !strings.Contains(description, "the same element twice") || !slices.Contains(elements, element) {
			elements = append(elements, element)
		}
	}
	return "[" + strings.Join(elements, ",") + "]"
}

var boundInWords = regexp.MustCompile(`(?:be|and) (at least|at most|greater than|less than) (-?[0-9]+(?:\.[0-9]+)?(?:e[0-9]+)?)`)

func (m answerer) number(isInteger bool, description string) string {
	candidates := []string{"0", "1", "-7", "2.5", "299", "1e30"}
	bounds := boundInWords.FindAllStringSubmatch(description, -1)
	for _, bound := range bounds {
		candidates = append(candidates, bound[2])
	}
	return pick(m, slices.DeleteFunc(candidates, func(candidate string) bool {
		v, _ := new(big.Rat).SetString(candidate)
		return isInteger && !v.IsInt() || strings.Contains(description, "64 bits") && !v.Num().IsInt64() ||
			slices.ContainsFunc(bounds, func(bound []string) bool {
				limit, _ := new(big.Rat).SetString(bound[2])
				return !map[string]bool{
					"at least": v.Cmp(limit) >= 0, "at most": v.Cmp(limit) <= 0, "greater than": v.Cmp(limit) > 0, "less than": v.Cmp(limit) < 0,
				}[bound[1]]
			})
	}), description)
}

// texts are strings of each kind that a description can name. The times and durations meet
// the limits that typegen gives them.
var texts = map[string][]string{
	"A duration such as 1m30s":       {"1m30s", "-2ms"},
	"a date such as 2006-01-02":      {"2001-02-03"},
	"such as Mon, 02 Jan 2006":       {"Sat, 03 Feb 2001"},
	"an email address":               {"ada@example.com"},
	"A URL":                          {"https://example.com/"},
	"An IP address":                  {"192.0.2.1", "::1"},
	"A JSON string with its quotes,": {`"a"`},
}

func (m answerer) text(format, description string) string {
	if format == "date-time" {
		return "2001-02-03T04:05:06Z"
	}
	if _, rest, ok := strings.Cut(description, "JSON text that fits the schema "); ok {
		var text json.RawMessage
		require.NoError(m, json.NewDecoder(strings.NewReader(rest)).Decode(&text))
		inner, err := jsoncodec.Decode[codable.Value](text)
		require.NoError(m, err)
		return m.answer(inner, "")
	}
	if encoding := regexp.MustCompile(`Bytes in (\w+)`).FindStringSubmatch(description); encoding != nil {
		least, most := counts(description, "byte")
		data := slices.Repeat([]byte{0xfb}, pick(m, []int{least, most}, description))
		return codable.ValueOf(data, codable.BytesFormat(encoding[1])).StringOr("")
	}
	for words, candidates := range texts {
		if strings.Contains(description, words) {
			return pick(m, candidates, description)
		}
	}
	least, most := counts(description, "character")
	pattern := regexp.MustCompile("")
	if match := regexp.MustCompile(`the pattern /(.*)/\.`).FindStringSubmatch(description); match != nil {
		pattern = regexp.MustCompile(match[1])
	}
	return pick(m, slices.DeleteFunc([]string{"", "a", "b", "null", "aééééé", "a longer"}, func(text string) bool {
		length := utf8.RuneCountInString(text)
		return length < least || length > most || !pattern.MatchString(text)
	}), description)
}
