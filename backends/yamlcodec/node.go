package yamlcodec

import (
	"bytes"
	"encoding/base64"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// There are three types yaml.Node, of gopkg.in/yaml.v3 and of go.yaml.in/yaml v3
// and v4. They agree in these constants and in the names of their fields, so
// reflection serves them all, and this package imports none.

// The values of Node.Kind.
const (
	documentNode = 1 << iota
	sequenceNode
	mappingNode
	scalarNode
	aliasNode
)

// The bits of Node.Style.
const (
	taggedStyle = 1 << iota
	doubleQuotedStyle
	singleQuotedStyle
	literalStyle
	foldedStyle
	flowStyle

	stringStyles = doubleQuotedStyle | singleQuotedStyle | literalStyle | foldedStyle
)

// A shortTagger is a *yaml.Node, which knows what its library takes a scalar for.
type shortTagger interface{ ShortTag() string }

// isNode reports whether t is one of the types yaml.Node.
func isNode(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.Name() != "Node" || !reflect.PointerTo(t).Implements(reflect.TypeFor[shortTagger]()) {
		return false
	}
	content, ok := t.FieldByName("Content")
	return ok && content.Type == reflect.SliceOf(reflect.PointerTo(t))
}

// nodeCoding is the coding of a yaml.Node itself.
func nodeCoding() foreign.Coding {
	return foreign.Coding{
		TakesNull: true,
		Decode: func(f *foreign.Input, node any) error {
			if doc, n := f.Place(); doc.Depth(n) == 0 {
				return newNodeFiller(f).fillDocument(reflect.ValueOf(node).Elem())
			}
			return newNodeFiller(f).fill(reflect.ValueOf(node).Elem())
		},
		Encode: func(node any) (any, error) { return valueOfText(textOfNode(reflect.ValueOf(node).Elem())) },
	}
}

// A nodeFiller makes the yaml.Node of the value of a frame.
type nodeFiller struct {
	frame *foreign.Input
	doc   *storage.Document
	// made lists all Nodes in document order, for finding the one that an error is about.
	made []madeNode
}

// A madeNode is what go-yaml's errors say of a Node, and where in the document it is from.
type madeNode struct {
	n, line    int
	tag, value string
	isKey      bool
}

func newNodeFiller(f *foreign.Input) *nodeFiller {
	doc, _ := f.Take()
	return &nodeFiller{frame: f, doc: doc}
}

func (nf *nodeFiller) fill(node reflect.Value) error {
	_, n := nf.frame.Place()
	return nf.fillFrom(node, n, false)
}

// fillDocument gives the top value a document around it, as go-yaml does.
func (nf *nodeFiller) fillDocument(node reflect.Value) error {
	if _, n := nf.frame.Place(); nf.doc.IsBlank(n) {
		return nil
	}
	node.SetZero()
	content := appendChild(node)
	err := nf.fill(content)
	node.FieldByName("Kind").SetUint(documentNode)
	node.FieldByName("Line").Set(content.FieldByName("Line"))
	node.FieldByName("Column").Set(content.FieldByName("Column"))
	return err
}

func appendChild(node reflect.Value) reflect.Value {
	child, content := reflect.New(node.Type()), node.FieldByName("Content")
	content.Set(reflect.Append(content, child))
	return child.Elem()
}

func (nf *nodeFiller) fillFrom(node reflect.Value, n int, isKey bool) (err error) {
	doc, position := nf.doc, nf.doc.Position(n)
	made := madeNode{n: n, line: position.Line, isKey: isKey}
	kind, style := scalarNode, nf.styleOf(n)
	switch {
	case doc.Is(n, storage.KindArray):
		kind, made.tag = sequenceNode, "!!seq"
	case doc.Is(n, storage.KindObject):
		kind, made.tag = mappingNode, "!!map"
	default:
		if made.value, made.tag, err = nf.scalar(n); err != nil {
			return nf.frame.FaultAt(n, &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: err})
		}
	}
	node.SetZero()
	node.FieldByName("Kind").SetUint(uint64(kind))
	node.FieldByName("Value").SetString(made.value)
	node.FieldByName("Line").SetInt(int64(position.Line))
	node.FieldByName("Column").SetInt(int64(position.Column))
	if tag := doc.Tag(n); tag != "" {
		made.tag, style = tag, style|taggedStyle
	} else if made.tag == "" {
		made.tag = implicitTag(node, made.value)
	}
	node.FieldByName("Tag").SetString(made.tag)
	node.FieldByName("Style").SetUint(uint64(style))
	nf.made = append(nf.made, made)

	for i, child := 0, n+1; child < doc.Next(n) && err == nil; i, child = i+1, doc.Next(child) {
		err = nf.fillFrom(appendChild(node), child, kind == mappingNode && i%2 == 0)
	}
	return err
}

// implicitTag returns the tag of an unquoted scalar. Node.Decode refuses a tag that it
// would not have chosen, so the library is asked. But v4 answers !!str to everything.
func implicitTag(node reflect.Value, text string) string {
	probe := reflect.New(node.Type())
	tagOf := func(text string) string {
		probe.Elem().FieldByName("Kind").SetUint(scalarNode)
		probe.Elem().FieldByName("Value").SetString(text)
		return probe.Interface().(shortTagger).ShortTag()
	}
	if tagOf("0") == "!!int" {
		return tagOf(text)
	}
	if _, kind := parseBool(text); kind == storage.KindBool {
		return "!!bool"
	}
	switch legacyScalar(text).(type) {
	case int, int64, uint64:
		return "!!int"
	case float64:
		return "!!float"
	case time.Time:
		return "!!timestamp"
	}
	return "!!str"
}

// scalar returns the text of n and its tag. The tag is empty where it follows from the text.
func (nf *nodeFiller) scalar(n int) (text, tag string, err error) {
	switch box := nf.doc.Box(n).(type) {
	case storage.Unquoted:
		return box.Text, "", nil
	case storage.Untyped:
		if !isNull(string(box)) {
			return string(box), "", nil
		}
	}
	v, err := nf.doc.Scalar(n, storage.KindInvalid)
	switch v.Kind() {
	case storage.KindNull:
		return nf.spellingOfNull(n), "!!null", err
	case storage.KindString:
		if nf.doc.IsIntKey(n) {
			return string(v.Text()), "!!int", err
		}
		return string(v.Text()), "!!str", err
	case storage.KindBytes:
		return base64.StdEncoding.EncodeToString(v.Text()), "!!binary", err
	case storage.KindTime:
		return v.Time().Format(time.RFC3339Nano), "!!timestamp", err
	}
	var w writer
	if err == nil {
		err = v.Emit(&w)
	}
	return string(w.out), "", err
}

// input returns the input from where n starts, if the document still has it.
func (nf *nodeFiller) input(n int) []byte {
	source, offset := nf.doc.Source(n)
	return source[min(offset, len(source)):]
}

func (nf *nodeFiller) spellingOfNull(n int) string {
	for _, spelling := range []string{"null", "Null", "NULL", "~"} {
		if bytes.HasPrefix(nf.input(n), []byte(spelling)) {
			return spelling
		}
	}
	return ""
}

// styleOf tells the style of n by its first character.
func (nf *nodeFiller) styleOf(n int) int {
	input, isString := nf.input(n), nf.doc.Is(n, storage.KindString)
	switch {
	case len(input) == 0:
	case isString && input[0] == '"':
		return doubleQuotedStyle
	case isString && input[0] == '\'':
		return singleQuotedStyle
	case isString && input[0] == '|':
		return literalStyle
	case isString && input[0] == '>':
		return foldedStyle
	case nf.doc.Is(n, storage.KindArray) && input[0] == '[', nf.doc.Is(n, storage.KindObject) && input[0] == '{':
		return flowStyle
	}
	return 0
}
