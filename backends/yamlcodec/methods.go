package yamlcodec

import (
	"reflect"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

var methods = &dialect.Format{
	Bind: bindMethods,
	Decoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalYAML") },
	},
	Encoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalYAML") },
	},
}

type (
	callbackUnmarshaler interface{ UnmarshalYAML(func(any) error) error }
	textUnmarshaler     interface{ UnmarshalYAML([]byte) error }
	marshaler           interface{ MarshalYAML() (any, error) }
	textMarshaler       interface{ MarshalYAML() ([]byte, error) }
)

func bindMethods(t reflect.Type) (c model.ForeignCoding) {
	if isNode(t) {
		return nodeCoding(t)
	}
	dialect.DecodeBy(&c, t, func(f *decode.Frame, u callbackUnmarshaler) error {
		return dialect.CallWithCallback(f, t, u.UnmarshalYAML, decodeForMethod)
	})
	dialect.DecodeBy(&c, t, callWithText)
	if method, ok := reflect.PointerTo(t).MethodByName("UnmarshalYAML"); ok && takesNode(method) {
		c.Decode, c.ServesInline = nodeMethodDecoder(t, method), true
	}
	dialect.EncodeBy(&c, t, marshaler.MarshalYAML)
	dialect.EncodeBy(&c, t, func(m textMarshaler) (any, error) { return valueOfText(m.MarshalYAML()) })
	return c
}

func valueOfText(text []byte, err error) (codable.Value, error) {
	if err != nil {
		return codable.Value{}, err
	}
	return Decode[codable.Value](text, OctalLeadingZero())
}

func decodeForMethod(f *decode.Frame, dst any) error {
	if v := reflect.ValueOf(dst); v.Kind() == reflect.Pointer && !v.IsNil() && isNode(v.Type().Elem()) {
		f.TakeWhole()
		return newNodeFiller(f).fill(v.Elem()) // not as a document, even at the top
	}
	err := f.CallBack(dst)
	// The method will ask for the types that go-yaml gives, whatever the call's other rules.
	library := f.Scope().Rules.Library
	if target, ok := dst.(*any); ok && err == nil && (library == nil || library.Retype == nil) {
		if doc, n := f.Place(); reflect.ValueOf(*target).Kind() != reflect.Pointer {
			*target = retypeAsGoYAML(*target, doc, n)
		}
	}
	return err
}

func callWithText(f *decode.Frame, u textUnmarshaler) error {
	f.TakeWhole()
	doc, n := f.Place()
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
