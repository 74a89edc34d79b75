package schema

import (
	"regexp"
	"slices"
	"strings"
)

// A rest takes the keys of an object that no member has, if they start with its prefix.
// A map is an object with one rest and no members.
type rest struct {
	prefix       string
	keys, values node
	// note is for the description of the object.
	note string
}

// withRests adds the rests to the schema of an object's members.
func withRests(n node, rests []rest) node {
	var prefixes []string
	for _, r := range rests {
		if slices.Contains(prefixes, r.prefix) { // the first one has taken all those keys
			continue
		}
		prefixes = append(prefixes, r.prefix)
		if n.describe(r.note); r.prefix != "" {
			n.PatternProperties = append(n.PatternProperties, property{restPattern(r.prefix, n.Properties.names(), rests), r.values})
			continue
		}
		n.AdditionalProperties = r.values.orNil()
		switch {
		case len(rests) > 1 || r.keys.takesAnything():
		case n.Properties == nil:
			n.PropertyNames = &r.keys
		default:
			n.PropertyNames = new(anyOf(node{Enum: stringLiterals(n.Properties.names())}, r.keys))
		}
	}
	return n
}

// restPattern matches the keys that start with a prefix. Unlike additionalProperties, a pattern
// also applies to the keys of members and of other rests, so it has to leave those out.
func restPattern(prefix string, keys []string, rests []rest) string {
	var exclusions []exclusion
	for _, key := range keys {
		if after, ok := strings.CutPrefix(key, prefix); ok {
			exclusions = append(exclusions, exclusion{text: []rune(after)})
		}
	}
	for _, r := range rests {
		if after, ok := strings.CutPrefix(r.prefix, prefix); ok && after != "" {
			exclusions = append(exclusions, exclusion{text: []rune(after), isPrefix: true})
		}
	}
	return "^" + regexp.QuoteMeta(prefix) + excluding(exclusions)
}

// An exclusion is a text that is not to match, or a prefix of such texts.
type exclusion struct {
	text     []rune
	isPrefix bool
}

// excluding returns a pattern for the start of any text but the given ones. Go has no lookahead,
// so it goes letter by letter: for "id" that is ($|[^i]|i($|[^d]|d[\s\S])).
func excluding(exclusions []exclusion) string {
	if len(exclusions) == 0 {
		return ""
	}
	var letters []rune
	mayEnd, after := true, map[rune][]exclusion{}
	for _, e := range exclusions {
		if len(e.text) == 0 {
			mayEnd = false
			continue
		}
		if after[e.text[0]] == nil {
			letters = append(letters, e.text[0])
		}
		after[e.text[0]] = append(after[e.text[0]], exclusion{e.text[1:], e.isPrefix})
	}
	if letters == nil {
		return `[\s\S]`
	}
	choices := []string{"[^" + strings.ReplaceAll(regexp.QuoteMeta(string(letters)), "-", `\-`) + "]"}
	if mayEnd {
		choices = slices.Insert(choices, 0, "$")
	}
	for _, letter := range letters {
		if !slices.ContainsFunc(after[letter], func(e exclusion) bool { return e.isPrefix && len(e.text) == 0 }) {
			choices = append(choices, regexp.QuoteMeta(string(letter))+excluding(after[letter]))
		}
	}
	return "(" + strings.Join(choices, "|") + ")"
}
