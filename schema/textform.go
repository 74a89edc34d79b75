package schema

import "github.com/gocodable/gocodable/internal/model"

// withTextForm returns the schema of a type such as net.IPNet, which is read from its
// usual text as well as by its structure.
func (s scope) withTextForm(t *model.Type) node {
	text := ofType(typeString)
	text.describe(capitalized(t.TextForm.Expected) + ".")
	switch isWrittenAsText := t.TextForm.Format != nil; {
	case s.portable, s.output && isWrittenAsText:
		return text
	case s.output:
		return s.ofKind(t)
	case isWrittenAsText: // it has no fields, and so only the empty object
		return anyOf(text, node{Const: "{}"})
	case t.IsBytes: // its text is one more string beside base64
		return anyOf(text, node{Types: types{typeArray}, Items: s.element(t).orNil()})
	default:
		return anyOf(text, s.ofKind(t))
	}
}
