package tomlcodec

import (
	"bytes"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalTOML") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalTOML") },
	},
}

type (
	valueUnmarshaler interface{ UnmarshalTOML(any) error }
	textUnmarshaler  interface{ UnmarshalTOML([]byte) error }
	marshaler        interface{ MarshalTOML() ([]byte, error) }
)

func bindMethods(t reflect.Type) (c foreign.Coding) {
	foreign.DecodeBy(&c, t, callWithValue)
	foreign.DecodeBy(&c, t, callWithText)
	foreign.EncodeBy(&c, t, func(m marshaler) (any, error) {
		text, err := m.MarshalTOML()
		if err != nil {
			return nil, err
		}
		return valueOfText(text)
	})
	return c
}

// valueOfText reads what a MarshalTOML returns: one value, the body of a table, or nothing.
func valueOfText(text []byte) (any, error) {
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return nil, nil
	}
	if line, err := Decode[map[string]codable.Value](append([]byte("value = "), text...)); err == nil && len(line) == 1 {
		return line["value"], nil
	}
	return Decode[codable.Value](text)
}

func callWithText(f *foreign.Input, u textUnmarshaler) error {
	doc, n := f.Take()
	w := writer{doc: doc, indent: "  "}
	if doc.Is(n, storage.KindObject) && !isInlineTable(doc, n) {
		w.table(n, nil)
	} else {
		w.inline(n)
	}
	if w.err != nil {
		return w.err
	}
	return f.Relocate(u.UnmarshalTOML(w.buf))
}

func isInlineTable(doc *storage.Document, n int) bool {
	source, offset := doc.Source(n)
	return offset < len(source) && source[offset] == '{'
}

func callWithValue(f *foreign.Input, u valueUnmarshaler) error {
	var v any
	if err := f.Decode(&v); err != nil {
		return err
	}
	doc, n := f.Place()
	return f.Relocate(u.UnmarshalTOML(asBurntSushi(v, doc, n)))
}

// asBurntSushi gives v, which was read from node n, the Go types that the methods for that
// library ask for: a []map[string]any for an array of tables, and a time.Time for any time.
func asBurntSushi(v any, doc *storage.Document, n int) any {
	switch v := v.(type) {
	case map[string]any:
		for key, value := range doc.Members(n) {
			name := string(doc.Text(key))
			v[name] = asBurntSushi(v[name], doc, value)
		}
	case []any:
		var tables []map[string]any
		for i, element := range doc.Elements(n) {
			v[i] = asBurntSushi(v[i], doc, element)
			if table, ok := v[i].(map[string]any); ok && !isInlineTable(doc, element) {
				tables = append(tables, table)
			}
		}
		if len(tables) == len(v) && tables != nil {
			return tables
		}
	case storage.Box:
		if t, err := v.Unbox(storage.KindTime); err == nil && t.Kind() == storage.KindTime {
			return t.Time()
		}
	}
	return v
}
