// Package edit_test makes random changes with package edit, and has each format's usual
// library read the results.
package edit_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
)

// A change is one call of package edit, with the value that its result must have.
type change struct {
	name  string
	apply func(data []byte, b codable.Backend, opts ...codable.Option) ([]byte, error)
	want  codable.Value
	// replaced is the scalar that gives way to another of one line, if the change is no more than that.
	replaced codable.Value
	// onlyAdds means that no text of the file needs to go.
	onlyAdds bool
	// onlyRearranges means that elements are inserted or moved, so that no comment needs to go.
	onlyRearranges bool
}

// A changer draws changes that its format can hold.
type changer struct {
	*rand.Rand
	format *format
}

func pick[T any](c changer, choices []T) T { return choices[c.IntN(len(choices))] }

var (
	texts = []string{
		"web", "no", "1.10", "", "two words", " padded ", "a: b", "a #b", "#c", "it's", `"quoted"`, `C:\dir`, "a,b", "[x", "{y}}",
		"- z", "null", "é☃", "2001-12-14", "*star", "http://host:80/?q=1", "//", "'''", "---", "tab\there",
		"two\nlines", "ends\nwith a break\n", "\n  indented\n\n",
	}
	newKeys = []string{"added", "new_key", "OtherKey", "with space", "a.b", "12", "true", "é", "#", "a: b", "it's"}
)

func (c changer) scalar() any {
	switch kind := c.IntN(10); {
	case c.format.isFlat || kind < 5:
		return pick(c, texts)
	case kind < 7:
		return c.IntN(2000) - 1000
	case kind == 7:
		return float64(c.IntN(100)) + 0.25
	case kind == 8 && c.format.hasNull:
		return nil
	}
	return c.IntN(2) == 0
}

func (c changer) value(depth int) any {
	switch kind := c.IntN(4); {
	case c.format.isFlat || depth == 0 || kind < 2:
		return c.scalar()
	case kind == 2:
		list := []any{}
		for range c.IntN(4) {
			list = append(list, c.value(depth-1))
		}
		return list
	}
	object := map[string]any{}
	for range c.IntN(4) {
		object[c.key()] = c.value(depth - 1)
	}
	return object
}

func (c changer) key() string {
	if c.format.isFlat {
		return pick(c, newKeys[:3])
	}
	return pick(c, newKeys)
}

// places returns the paths of all values in v, by whether they are scalars, lists or objects.
func places(v codable.Value, path codable.Path, found map[codable.Kind][]codable.Path) map[codable.Kind][]codable.Path {
	kind := max(v.Kind(), codable.KindTime) // which stands for all scalars
	found[kind] = append(found[kind], path)
	for i, element := range v.Elements() {
		places(element, path.Index(i), found)
	}
	for key, member := range v.Members() {
		places(member, path.Key(key), found)
	}
	return found
}

// draw returns a change to a file whose value is v.
func (c changer) draw(v codable.Value) change {
	if c.IntN(4) > 0 {
		return c.single(v)
	}
	// Several changes in one Update.
	want, names := v, []string{}
	for range 1 + c.IntN(4) {
		next := c.single(want)
		want, names = next.want, append(names, next.name)
	}
	return updateTo(strings.Join(names, ", "), want)
}

func (c changer) single(v codable.Value) change {
	found := places(v, nil, map[codable.Kind][]codable.Path{})
	for {
		kind := pick(c, slices.Sorted(maps.Keys(found)))
		path := pick(c, found[kind])
		old := v.Get(path)
		switch action := c.IntN(6); {
		case c.format.isFlat && (len(path) > 1 || len(path) == 1 && kind != codable.KindTime):
		case action == 0 && len(path) > 0:
			return change{name: "delete " + path.String(), want: v.Delete(path), apply: func(data []byte, b codable.Backend, opts ...codable.Option) ([]byte, error) {
				return edit.Delete(data, b, path.String(), opts...)
			}}
		case action == 1 && (len(path) > 0 || kind == codable.KindTime):
			return set(v, path, c.value(2))
		case action == 1 || action == 0:
		case kind == codable.KindTime:
			value := c.scalar()
			result := set(v, path, value)
			if text, _ := value.(string); !strings.Contains(text, "\n") {
				result.replaced = old
			}
			return result
		case kind == codable.KindArray && action > 2 && old.Len() > 0:
			result := updateTo("rearrange "+path.String(), v.Set(c.rearranged(old), path))
			result.onlyRearranges = true
			return result
		default:
			step := path.Index(old.Len())
			if kind == codable.KindObject {
				step = path.Key(c.key())
			}
			result := set(v, step, c.value(2))
			// In TOML, the headers of a list of tables cannot stay once it has another element.
			mixesList := c.format == tomlFormat && step[len(path)].IsIndex && result.want.Get(step).Kind() != codable.KindObject
			result.onlyAdds = v.Get(step).Err() != nil && old.Len() > 0 && !mixesList
			return result
		}
	}
}

// rearranged returns a list with an element inserted or moved.
func (c changer) rearranged(list codable.Value) (elements []any) {
	for _, element := range list.Elements() {
		elements = append(elements, element)
	}
	element := c.value(2)
	if from := c.IntN(len(elements)); c.IntN(2) == 0 {
		element = elements[from]
		elements = slices.Delete(elements, from, from+1)
	}
	return slices.Insert(elements, c.IntN(len(elements)+1), element)
}

func set(v codable.Value, path codable.Path, value any) change {
	return change{name: "set " + path.String(), want: v.Set(value, path), apply: func(data []byte, b codable.Backend, opts ...codable.Option) ([]byte, error) {
		return edit.Set(data, b, path.String(), value, opts...)
	}}
}

func updateTo(name string, want codable.Value) change {
	return change{name: "update: " + name, want: want, apply: func(data []byte, b codable.Backend, opts ...codable.Option) ([]byte, error) {
		return edit.Update(data, b, func(v *codable.Value) error { *v = want; return nil }, opts...)
	}}
}
