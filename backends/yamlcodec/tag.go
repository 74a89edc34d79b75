package yamlcodec

import (
	"encoding/base64"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
)

// isScalarTag reports whether a tag fixes the type of a scalar.
func isScalarTag(tag string) bool {
	switch tag {
	case "!!str", "!!null", "!!bool", "!!int", "!!float", "!!binary", "!!timestamp":
		return true
	}
	return false
}

// isKnownTag reports whether a tag has a meaning here.
func isKnownTag(tag string) bool {
	return isScalarTag(tag) || tag == "!!seq" || tag == "!!map" || tag == "!!merge" || tag == "!"
}

// tagged writes node n, which has a tag.
func (w *walker) tagged(n int, tag string, at int) error {
	if f, ok := w.tags.funcs[tag]; ok {
		return w.replace(n, f, at)
	}
	content := w.doc.Content(n)
	e := w.doc.Events[content]
	isScalar := e.Kind < syntax.Sequence
	if isScalarTag(tag) && !isScalar || tag == "!!seq" && e.Kind != syntax.Sequence || tag == "!!map" && e.Kind != syntax.Mapping {
		return w.misfit(at, tag)
	}
	if tag != "!" { // which only says that a scalar is a string
		_ = w.b.Tag(tag) // the error sticks
	}
	switch {
	case isScalar && (tag == "!" || isScalarTag(tag)):
		return w.typedScalar(w.doc.Text(e), tag, at)
	case w.doc.IsEmpty(content) && strings.HasPrefix(tag, "!") && !strings.HasPrefix(tag, "!!"):
		_, err := w.b.At(at).Box(loneTag{})
		return err
	}
	return w.content(content, at)
}

func (w *walker) misfit(at int, tag string) error {
	return w.b.Fault(at, codable.ErrInvalidValue, "the value does not fit its tag "+tag)
}

// typedScalar writes text as the type that its tag names.
func (w *walker) typedScalar(text, tag string, at int) error {
	b := w.b.At(at)
	switch tag {
	case "!!null":
		if isNull(text) {
			return b.Null()
		}
	case "!!bool":
		if v, kind := parseBool(text); kind != storage.KindInvalid {
			return b.Bool(v)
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
		return b.String(text)
	}
	return w.misfit(at, tag)
}

func (w *walker) taggedNumber(text, tag string, at int) error {
	if len(text) > w.b.Settings().MaxDigits {
		return w.b.TooLong(at)
	}
	v, ambiguous := parseNumber(text, w.resolver.octal)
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

// A loneTag is the value of a local tag that has none. To an any it is the empty
// string, as in "zones: !GetAZs". A typed target refuses it, or "password: !abc"
// would give an empty password in silence.
type loneTag struct{}

func (loneTag) Kind() storage.Kind  { return storage.KindString }
func (loneTag) Any() storage.Scalar { return storage.StringScalar("") }

func (loneTag) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.Scalar{}, invalidValue("a tag has no value; quote a string that starts with !")
}
