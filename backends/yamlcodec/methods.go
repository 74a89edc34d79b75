package yamlcodec

import (
	"reflect"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalYAML") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalYAML") },
	},
}

type (
	callbackUnmarshaler interface{ UnmarshalYAML(func(any) error) error }
	textUnmarshaler     interface{ UnmarshalYAML([]byte) error }
	marshaler           interface{ MarshalYAML() (any, error) }
	textMarshaler       interface{ MarshalYAML() ([]byte, error) }
)

func bindMethods(t reflect.Type) (c foreign.Coding) {
	if isNode(t) {
		return nodeCoding()
	}
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u callbackUnmarshaler) error {
		return dialect.CallWithCallback(f, t, u.UnmarshalYAML, decodeForMethod)
	})
	foreign.DecodeBy(&c, t, callWithText)
	if method, ok := reflect.PointerTo(t).MethodByName("UnmarshalYAML"); ok && takesNode(method) {
		c.Decode, c.ServesInline = nodeMethodDecoder(method), true
	}
	foreign.EncodeBy(&c, t, marshaler.MarshalYAML)
	foreign.EncodeBy(&c, t, func(m textMarshaler) (any, error) { return valueOfText(m.MarshalYAML()) })
	return c
}

func valueOfText(text []byte, err error) (codable.Value, error) {
	if err != nil {
		return codable.Value{}, err
	}
	return Decode[codable.Value](text, OctalLeadingZero())
}

func decodeForMethod(f *foreign.Input, dst any) error {
	if v := reflect.ValueOf(dst); v.Kind() == reflect.Pointer && !v.IsNil() && isNode(v.Type().Elem()) {
		return newNodeFiller(f).fill(v.Elem()) // not as a document, even at the top
	}
	return f.CallBack(dst, goYAMLTypes)
}

func callWithText(f *foreign.Input, u textUnmarshaler) error {
	doc, n := f.Take()
	w := writer{step: 2}
	if at, err := doc.Emit(n, textForMethod{&w}); err != nil {
		return f.FaultAt(at, &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: err})
	}
	if doc.Kind(n) >= storage.KindArray || len(w.out) > 0 && w.out[0] == '|' {
		w.out = append(w.out, '\n')
	}
	return f.Relocate(u.UnmarshalYAML(w.out))
}

// textForMethod leaves the text of a source without types, such as a variable of the
// environment, without quotes. So it can still be read as a number or a bool.
type textForMethod struct{ *writer }

func (w textForMethod) Box(b storage.Box) (written bool, err error) {
	if text, ok := b.(storage.Untyped); ok && fitsWithoutQuotes(string(text)) && !isNull(string(text)) {
		return true, w.word(string(text))
	}
	return w.writer.Box(b)
}
