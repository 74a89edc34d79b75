package yamlcodec

import (
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// textOfNode writes a yaml.Node as YAML, with its aliases expanded. Reading that
// text then gives its tags, merges and keys the same meaning as in any document.
func textOfNode(node reflect.Value) ([]byte, error) {
	w := writer{step: 2}
	err := w.node(node, storage.DefaultSettings().MaxDepth)
	return append(w.out, '\n'), err
}

// nodeParts are the fields of a yaml.Node that its value depends on.
type nodeParts struct {
	kind, style    uint64
	tag, value     string
	content, alias reflect.Value
}

func partsOf(node reflect.Value) nodeParts {
	if node = reflect.Indirect(node); !node.IsValid() {
		return nodeParts{}
	}
	parts := nodeParts{
		kind: node.FieldByName("Kind").Uint(), style: node.FieldByName("Style").Uint(),
		tag: node.FieldByName("Tag").String(), value: node.FieldByName("Value").String(),
		content: node.FieldByName("Content"), alias: node.FieldByName("Alias"),
	}
	if name, isStandard := strings.CutPrefix(parts.tag, "tag:yaml.org,2002:"); isStandard {
		parts.tag = "!!" + name
	}
	return parts
}

// isPlain reports whether a scalar can go without quotes, and is meant to.
func (p nodeParts) isPlain() bool {
	isString := p.tag == "!!str" || p.style&stringStyles != 0
	return !isString && fitsWithoutQuotes(p.value) && !strings.ContainsFunc(p.value, needsEscape)
}

// needsTag reports whether the value would mean something else without its tag.
func (p nodeParts) needsTag() bool {
	switch {
	case p.tag == "" || p.tag == "!" || p.tag == "!!merge":
		return false
	case p.style&taggedStyle != 0 || !isKnownTag(p.tag) || p.tag == "!!binary":
		return true
	}
	return p.kind == scalarNode && p.tag != "!!str" && p.value != "" && !p.isPlain()
}

func (w *writer) node(node reflect.Value, levelsLeft int) error {
	if levelsLeft == 0 || len(w.out) > maxDocumentSize {
		return &codable.EncodingError{Err: codable.ErrLimit, Detail: "a yaml.Node holds itself, or its aliases expand too far"}
	}
	p := partsOf(node)
	if p.needsTag() {
		w.tag = p.tag
	}
	switch {
	case p.kind == aliasNode:
		return w.node(p.alias, levelsLeft-1)
	case p.kind == documentNode && p.content.Len() > 0:
		return w.node(p.content.Index(0), levelsLeft-1)
	case p.kind == sequenceNode || p.kind == mappingNode:
		return w.collectionNode(p, levelsLeft-1)
	case p.kind != scalarNode || p.value == "" && (p.tag == "!!null" || p.tag == "" && p.style&stringStyles == 0):
		return w.Null()
	case p.isPlain():
		return w.word(p.value)
	}
	return w.String(p.value)
}

func (w *writer) collectionNode(p nodeParts, levelsLeft int) (err error) {
	isSequence := p.kind == sequenceNode
	if !isSequence && p.content.Len()%2 != 0 {
		return storage.Unsupported("a key of a yaml.Node has no value")
	}
	err = w.begin(isSequence)
	for i := 0; i < p.content.Len() && err == nil; i++ {
		if isSequence || i%2 == 1 {
			err = w.node(p.content.Index(i), levelsLeft)
		} else {
			err = w.keyNode(partsOf(p.content.Index(i)))
		}
	}
	switch {
	case err != nil:
		return err
	case isSequence:
		return w.EndArray()
	}
	return w.EndObject()
}

func (w *writer) keyNode(p nodeParts) error {
	if p.kind == aliasNode {
		p = partsOf(p.alias)
	}
	switch {
	case p.kind != scalarNode:
		return storage.Unsupported("a key of a yaml.Node is not a scalar")
	case p.isPlain():
		return w.key(p.value, appendBare)
	}
	return w.Key(p.value)
}
