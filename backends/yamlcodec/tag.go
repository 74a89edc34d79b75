package yamlcodec

import (
	"encoding/base64"
	"net/url"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// tagKinds are the tags that have a meaning here, and the nodes that they fit.
var tagKinds = map[string]yaml.Kind{
	"!!str": yaml.ScalarNode, "!!null": yaml.ScalarNode, "!!bool": yaml.ScalarNode,
	"!!int": yaml.ScalarNode, "!!float": yaml.ScalarNode,
	"!!binary": yaml.ScalarNode, "!!timestamp": yaml.ScalarNode,
	"!!seq": yaml.SequenceNode, "!!map": yaml.MappingNode,
}

func (w walker) misfit(at int, tag string) error {
	return w.b.Fault(at, codable.ErrInvalidValue, "the value does not fit its tag "+tag)
}

// scalar writes n as its tag says, or else as its text and style do.
func (w walker) scalar(n *yaml.Node, tag string, at int) error {
	b, text := w.b.At(at), n.Value
	switch tag {
	case "!", "!!str":
		return b.String(text)
	case "!!null":
		if isNull(text) {
			return b.Null()
		}
	case "!!bool":
		if v, ok := boolWords[text]; ok {
			return b.Bool(v.value)
		}
	case "!!int", "!!float":
		return w.taggedNumber(text, tag, at)
	case "!!binary":
		if v, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), "")); err == nil {
			return b.Bytes(v)
		}
	case "!!timestamp":
		if v, ok := parseTimestamp(text); ok {
			return b.Time(v)
		}
	default:
		switch {
		case !isPlain(n):
			return b.String(text)
		case text == "" && strings.HasPrefix(tag, "!") && !strings.HasPrefix(tag, "!!"):
			_, err := b.Box(loneTag(tag))
			return err
		}
		return w.plain(text, at)
	}
	return w.misfit(at, tag)
}

// A loneTag is a local tag without a value, as in "password: !abc". Ignoring the
// tag would leave a null. It is a Box so that an ignored member may have one.
type loneTag string

// spelled returns the tag with the escapes that the parser has undone.
func (t loneTag) spelled() string {
	name := strings.NewReplacer("+", "%20", "%3A%3A", "::").Replace(url.QueryEscape(string(t[1:])))
	if strings.HasSuffix(name, ":") { // would end a key
		name = name[:len(name)-1] + "%3A"
	}
	return "!" + name
}

func (loneTag) Kind() storage.Kind { return storage.KindString }

func (loneTag) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.Scalar{}, &codable.DecodingError{
		Kind: codable.ErrDataCorrupted, Err: codable.ErrInvalidValue,
		Detail: "a tag has no value; quote a string that starts with !",
	}
}

func (w walker) taggedNumber(text, tag string, at int) error {
	if len(text) > w.b.Settings().MaxDigits {
		return w.b.TooLong(at)
	}
	v, ambiguous := parseNumber(text, w.octal())
	switch {
	case ambiguous:
		return w.b.Fault(at, codable.ErrInvalidValue, leadingZero)
	case v.Kind() != codable.KindNumber || tag == "!!int" && !v.IsInteger():
		return w.misfit(at, tag)
	case tag == "!!float" && v.IsInteger():
		return w.b.Number(v.Literal() + ".0")
	}
	return v.Emit(w.b)
}
