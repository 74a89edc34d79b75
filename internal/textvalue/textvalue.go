// Package textvalue says which value a piece of typed text stands for, such as
// the default in a tag or the argument of a flag. The text has no type, so the
// shape of its target decides.
package textvalue

import (
	"reflect"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

var settings = storage.DefaultSettings()

// Document returns what [Write] writes.
func Document(target *shape.Shape, text string) (*storage.Document, error) {
	return storage.Build(&settings, func(w storage.Writer) error { return Write(w, target, text) })
}

// Scalar returns text as one value that is a number or a bool if the target wants one.
func Scalar(text string) (*storage.Document, error) {
	return storage.Build(&settings, func(w storage.Writer) error { return storage.EmitBox(storage.Untyped(text), w) })
}

// Write sends w the value that text stands for. Text that starts with a bracket
// is JSON, unless the target is read from text. For a list, a|b is two elements.
// Anything else is one scalar, which is a number or a bool if the target wants one.
func Write(w storage.Writer, target *shape.Shape, text string) error {
	s := target.Bare()
	switch {
	case s.JSONText:
		return w.String(text)
	case IsJSON(s, text):
		return jsonevents.Replay([]byte(text), w)
	case isList(s):
		return writeList(w, text)
	case s.Quoted && s.Kind == shape.String:
		quoted, _ := jsontext.AppendQuote(nil, text)
		return w.String(string(quoted))
	case goesByKind(s):
		return storage.EmitBox(formats.Word(text), w)
	}
	return storage.EmitBox(storage.Untyped(text), w)
}

// IsJSON reports whether text is to be read as JSON for the target.
func IsJSON(target *shape.Shape, text string) bool {
	s := target.Bare()
	readsText := s.Type.Kind() == reflect.String || s.Kind == shape.URL || s.Methods.Has(shape.UnmarshalText)
	return !readsText && (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["))
}

func isList(s *shape.Shape) bool {
	return (s.Kind == shape.Slice || s.Kind == shape.Array) &&
		s.Elem.Type.Kind() != reflect.Uint8 && !s.Methods.Has(shape.UnmarshalText)
}

// goesByKind reports whether the target asks what kind a value is, rather than
// for one kind. It must then be told that 12 is a number.
func goesByKind(s *shape.Shape) bool {
	return s.Kind == shape.Interface || s.Kind == shape.Value || s.Methods.Has(shape.DecodeFrom|shape.JSONDecoding)
}

func writeList(w storage.Writer, text string) error {
	if err := w.BeginArray(); err != nil {
		return err
	}
	if text != "" {
		for element := range strings.SplitSeq(text, "|") {
			if err := storage.EmitBox(storage.Untyped(element), w); err != nil {
				return err
			}
		}
	}
	return w.EndArray()
}
