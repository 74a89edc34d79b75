package textvalue

import (
	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// neutral has no options of a call, so that a tag means one thing in all calls.
var neutral = options.Default(shape.JSONRules)

// Document returns what [WriteDefault] writes for a field of the given shape.
func Document(field *shape.Shape, text string) (*storage.Document, error) {
	s := target.Of(storage.Target{Options: &neutral, Shape: field})
	if bare := field.Bare(); bare.Quoted && bare.Kind == shape.String && !bare.JSONText {
		quoted, _ := jsontext.AppendQuote(nil, text) // the option string wants it in quotes once more
		text = string(quoted)
	}
	return storage.Build(&neutral.Settings, func(w storage.Writer) error { return WriteDefault(w.(*storage.Builder), s, text) })
}

// Scalar returns a value of an enum, which is a number or a bool if the target wants one.
func Scalar(text string) (*storage.Document, error) {
	return storage.Build(&neutral.Settings, func(w storage.Writer) error { return storage.EmitBox(storage.Untyped(text), w) })
}
