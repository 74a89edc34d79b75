package yamlcodec

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A walker writes surveyed nodes to a Builder, with aliases and merge keys expanded.
type walker struct{ b *storage.Builder }

// target returns the node that n stands for.
func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// isPlain reports whether n is a scalar without quotes or a block indicator.
func isPlain(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style&^yaml.TaggedStyle == 0 }

// writtenTag returns the tag that the input gives n, if any, rather than the one
// that the parser guessed.
func writtenTag(n *yaml.Node) string {
	if n.Style&yaml.TaggedStyle != 0 || n.Tag == "!" {
		return n.Tag
	}
	return ""
}

func (w walker) value(n *yaml.Node) error {
	at := offsetOf(n)
	n = target(n)
	tag := writtenTag(n)
	if kind, known := tagKinds[tag]; known && kind != n.Kind {
		return w.misfit(at, tag)
	}
	switch n.Kind {
	case yaml.SequenceNode:
		if err := w.b.At(at).BeginArray(); err != nil {
			return err
		}
		for _, element := range n.Content {
			if err := w.value(element); err != nil {
				return err
			}
		}
		return w.b.EndArray()
	case yaml.MappingNode:
		if err := w.b.At(at).BeginObject(); err != nil {
			return err
		}
		if err := w.members(n, nil); err != nil {
			return err
		}
		return w.b.EndObject()
	}
	return w.scalar(n, tag, at)
}

// members writes those of mapping n whose keys are not taken, and takes them. A
// mapping's own keys win over merged ones wherever they stand, and an earlier
// merge wins over a later. taken is nil until there is a merge.
func (w walker) members(n *yaml.Node, taken map[string]bool) error {
	merge, err := w.mergeKey(n)
	if err != nil {
		return err
	}
	if merge != nil && taken == nil {
		taken = map[string]bool{}
	}
	pairs := n.Content
	if taken != nil {
		pairs = take(pairs, merge, taken)
	}
	for i := 0; i < len(pairs) && err == nil; i += 2 {
		if key, value := pairs[i], pairs[i+1]; key == merge {
			err = w.merge(value, taken)
		} else if err = w.key(key); err == nil {
			err = w.value(value)
		}
	}
	return err
}

// take returns the pairs whose keys were not taken before. A key that repeats
// among them is kept, for the engine to judge.
func take(pairs []*yaml.Node, merge *yaml.Node, taken map[string]bool) (free []*yaml.Node) {
	for pair := range slices.Chunk(pairs, 2) {
		if pair[0] == merge || !taken[keyText(pair[0])] {
			free = append(free, pair...)
		}
	}
	for pair := range slices.Chunk(free, 2) {
		if pair[0] != merge {
			taken[keyText(pair[0])] = true
		}
	}
	return free
}

// mergeKey returns the << of mapping n, or nil.
func (w walker) mergeKey(n *yaml.Node) (merge *yaml.Node, err error) {
	for i := 0; i < len(n.Content); i += 2 {
		key := n.Content[i]
		if key.Tag != "!!merge" {
			continue
		}
		if merge != nil { // readers disagree on which would win
			fault := w.b.Fault(offsetOf(key), codable.ErrDuplicateKey, "one << takes a sequence of all the mappings to merge")
			fault.Path, fault.Previous = fault.Path.Key(key.Value), positionOf(w.b, offsetOf(merge))
			return nil, fault
		}
		merge = key
	}
	return merge, nil
}

// merge writes the members that the value of a << adds.
func (w walker) merge(value *yaml.Node, taken map[string]bool) error {
	mappings := []*yaml.Node{value}
	if list := target(value); list.Kind == yaml.SequenceNode {
		mappings = list.Content
	}
	for _, n := range mappings {
		if target(n).Kind != yaml.MappingNode {
			return w.b.Fault(offsetOf(n), codable.ErrSyntax, "<< merges a mapping or a sequence of mappings")
		}
		if err := w.members(target(n), taken); err != nil {
			return err
		}
	}
	return nil
}

func (w walker) key(n *yaml.Node) error {
	b, text := w.b.At(offsetOf(n)), keyText(n)
	if n = target(n); n.Tag == "!!int" && intKey.MatchString(text) {
		return b.IntKey(text)
	}
	return b.Key(text)
}

// intKey matches an integer as Go prints it, and one that has a leadingZero,
// which the engine then refuses to a map with integer keys.
var intKey = regexp.MustCompile(`^(?:0|-?[1-9]\d*|[-+]?0+[1-7][0-7]+)$`)

// keyText returns a scalar as it was typed, and a collection in flow style.
func keyText(n *yaml.Node) string {
	if n = target(n); n.Kind == yaml.ScalarNode {
		return n.Value
	}
	return string(appendFlow(nil, n))
}

func appendFlow(dst []byte, n *yaml.Node) []byte {
	n = target(n)
	if isPlain(n) && !strings.ContainsAny(n.Value, ",[]{}") {
		return append(dst, n.Value...)
	}
	if n.Kind == yaml.ScalarNode {
		return appendQuoted(dst, n.Value)
	}
	brackets, separators := "[]", [2]string{", ", ", "}
	if n.Kind == yaml.MappingNode {
		brackets, separators = "{}", [2]string{", ", ": "}
	}
	dst = append(dst, brackets[0])
	for i, child := range n.Content {
		if i > 0 {
			dst = append(dst, separators[i%2]...)
		}
		dst = appendFlow(dst, child)
	}
	return append(dst, brackets[1])
}
