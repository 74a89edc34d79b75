package yamlcodec

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/access"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// UseYAMLMethods calls the methods that a type has for other YAML libraries, and
// fills fields of type yaml.Node. Unlike [LikeGoYAML] it changes no other rule, and
// it serves a Codec of any format. These are the methods:
//
//	UnmarshalYAML(unmarshal func(any) error) error  // go-yaml v2 and later
//	UnmarshalYAML(node *yaml.Node) error            // go-yaml v3 and v4
//	UnmarshalYAML(text []byte) error                // goccy/go-yaml
//	MarshalYAML() (any, error)
//	MarshalYAML() ([]byte, error)                   // goccy/go-yaml
//
// They rank after DecodeFrom and EncodeTo, and before all others. As in go-yaml, a
// method that is promoted from an embedded field codes the whole struct, and only
// the form with a Node is called for an inline field.
//
// The function unmarshal decodes with the options of the call, and returns a
// [codable.ErrorList]. A Node has its aliases and merges expanded, and no comments.
// Its Decode method is go-yaml's. The mismatches which that finds become faults at
// their own paths, and the constraints in codable tags are checked afterwards.
func UseYAMLMethods() codable.Option {
	return access.Option(func(c *options.Config) {
		if c.Rules.Library != goYAML {
			c.Rules.Library = onlyYAMLMethods
		}
	})
}

var onlyYAMLMethods = &shape.Library{Option: shape.GoYAMLOption, Methods: yamlMethods}

type (
	callbackUnmarshaler interface{ UnmarshalYAML(func(any) error) error }
	textUnmarshaler     interface{ UnmarshalYAML([]byte) error }
	marshaler           interface{ MarshalYAML() (any, error) }
	textMarshaler       interface{ MarshalYAML() ([]byte, error) }
)

func yamlMethods(t reflect.Type) (c shape.ForeignCoding) {
	if isNode(t) {
		return nodeCoding(t)
	}
	keepsCallback := hasFuncField(t)
	dialect.DecodeBy(&c, t, func(f *decode.Frame, u callbackUnmarshaler) error { return callWithCallback(f, u, keepsCallback) })
	dialect.DecodeBy(&c, t, callWithText)
	// The name is spelt out. If it were a variable, the linker would keep every method of every type.
	if method, ok := reflect.PointerTo(t).MethodByName("UnmarshalYAML"); ok && c.Decode == nil {
		c.Decode, c.ServesInline = nodeMethodDecoder(t, method), true
	}
	dialect.EncodeBy(&c, t, marshaler.MarshalYAML)
	dialect.EncodeBy(&c, t, func(m textMarshaler) (any, error) { return valueOfText(m.MarshalYAML()) })
	if method, ok := reflect.PointerTo(t).MethodByName("MarshalYAML"); ok && c.Encode == nil {
		c.Encode = encode.Func(func(*encode.Output, mem.Ptr) error { return unknownForm(method) })
	}
	return c
}

// unknownForm refuses a method that cannot be called, since to pass over it might
// skip a check or show a secret.
func unknownForm(method reflect.Method) error {
	return fmt.Errorf("yamlcodec: cannot call %s of the form %v", method.Name, method.Type)
}

func valueOfText(text []byte, err error) (codable.Value, error) {
	if err != nil {
		return codable.Value{}, err
	}
	return Decode[codable.Value](text, OctalLeadingZero())
}

func hasFuncField(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Type.Kind() == reflect.Func {
				return true
			}
		}
	}
	return false
}

// A callback is the function that an UnmarshalYAML is given. Some types keep it, to
// decode their value later, when they know into what. It then works on a copy.
type callback struct {
	frame     *decode.Frame // nil once the method has returned
	wasCalled bool
	copied    *codable.Value
}

func callWithCallback(f *decode.Frame, u callbackUnmarshaler, keepsCallback bool) error {
	c := &callback{frame: f}
	defer func() { c.frame = nil }()
	if err := u.UnmarshalYAML(c.unmarshal); err != nil || c.wasCalled && !keepsCallback {
		return err
	}
	c.copied = new(codable.Value)
	if !c.wasCalled {
		return f.Decode(c.copied)
	}
	doc, n := f.Place()
	*mem.At[options.Value](mem.Of(c.copied)) = options.Value{Doc: doc.Extract(n), Config: f.Config()}
	return nil
}

func (c *callback) unmarshal(dst any) error {
	if v := reflect.ValueOf(dst); v.Kind() == reflect.Map && !v.IsNil() { // go-yaml fills a map in place
		dst = mem.AddressableCopy(v).Addr().Interface()
	}
	switch {
	case c.frame != nil:
		c.wasCalled = true
		return decodeForMethod(c.frame, dst)
	case c.copied != nil:
		return c.copied.Decode(dst)
	}
	return options.ErrExpired
}

func decodeForMethod(f *decode.Frame, dst any) error {
	if v := reflect.ValueOf(dst); v.Kind() == reflect.Pointer && !v.IsNil() && isNode(v.Type().Elem()) {
		f.TakeWhole()
		return newNodeFiller(f).fill(v.Elem()) // not as a document, even at the top
	}
	err := f.CallBack(dst)
	// The method will ask for the types that go-yaml gives, whatever the call's other rules.
	if target, ok := dst.(*any); ok && err == nil && f.Config().Rules.Library.Retype == nil {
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
