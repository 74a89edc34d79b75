package schema

import "github.com/gocodable/gocodable/internal/shape"

// withTextForm returns the schema of a type such as net.IPNet, which is read from its
// usual text as well as by its structure.
func (s scope) withTextForm(sh *shape.Shape, c coding) node {
	text := ofType(typeString)
	text.describe(capitalized(sh.TextForm.Expected) + ".")
	plain := *sh
	plain.TextForm = nil
	switch isWrittenAsText := sh.TextForm.Format != nil; {
	case s.portable, s.output && isWrittenAsText:
		return text
	case s.output:
		return s.structure(&plain, c)
	case isWrittenAsText: // it has no fields, and so only the empty object
		return anyOf(text, node{Const: "{}"})
	case sh.IsBytes: // its text is one more string beside base64
		return anyOf(text, node{Types: types{typeArray}, Items: s.element(sh).orNil()})
	default:
		return anyOf(text, s.structure(&plain, c))
	}
}
