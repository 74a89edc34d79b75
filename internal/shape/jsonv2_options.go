package shape

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/keys"
)

// readJSONv2Options reads the options that a json tag has from Go 1.27. They hold
// under any Go version, so that the data does not change with the compiler.
func (t *Tag) readJSONv2Options(options string) {
	for word := range strings.SplitSeq(options, ",") {
		switch word {
		case "embed":
			// As in encoding/json, a key overrules the option.
			t.Embed = t.Name == "" && t.Path == nil && !t.Inline && !t.Rest
		case "case:strict":
			t.Tolerance = keys.Exact
		case "case:ignore":
			t.Tolerance = max(t.Tolerance, keys.AnyCase)
		}
	}
}

// applyEmbed settles what the embed option means for the field's type. A struct is
// embedded. A map with string keys or a json.RawMessage takes the rest, also through a
// pointer. For any other type encoding/json ignores the option.
func (p *Placement) applyEmbed() {
	switch inner := indirect(p.GoType); {
	case !p.Embed || inner.Kind() == reflect.Struct:
	case inner.Kind() == reflect.Map && hasPlainStringKeys(inner), isRawJSON(inner):
		if p.Rest = true; inner != p.GoType {
			p.Section, p.Offset, p.GoType = &Section{Parent: p.Section, Offset: p.Offset, GoType: inner}, 0, inner
		}
	default:
		p.Embed = false
	}
}

// hasPlainStringKeys takes the generator's word for a map, as a GoType shows no key.
func hasPlainStringKeys(m GoType) bool {
	r, isReflected := m.(reflected)
	return !isReflected || r.t.Key().Kind() == reflect.String && !declaredMethods(r.t.Key()).Has(JSONDecoding|JSONEncoding|UnmarshalText|TextEncoding)
}

// isRawJSON goes by name, because json.RawMessage is jsontext.Value from Go 1.27.
func isRawJSON(t GoType) bool {
	name := t.String()[strings.LastIndex(t.String(), "/")+1:]
	return t.Kind() == reflect.Slice && (name == "json.RawMessage" || name == "jsontext.Value")
}

// TakesRawRest reports whether a Rest field holds its members as JSON text, not in a map.
func (p *Placement) TakesRawRest() bool { return p.Role == Rest && p.GoType.Kind() != reflect.Map }

// withoutHiddenEmbeds lets the shallowest field take the rest, if the others are
// tagged embed. As with keys, a tie among promoted ones hides them all.
func withoutHiddenEmbeds(all []Placement) (kept []Placement) {
	takesAll := func(p Placement) bool { return p.Role == Rest && p.RestPrefix == "" }
	for _, p := range all {
		hides := func(rival Placement) bool {
			isTie := len(rival.Index) == len(p.Index) && len(p.Index) > 1 && !slices.Equal(rival.Index, p.Index)
			return takesAll(rival) && (len(rival.Index) < len(p.Index) || isTie)
		}
		if !p.Embed || !takesAll(p) || !slices.ContainsFunc(all, hides) {
			kept = append(kept, p)
		}
	}
	return kept
}
