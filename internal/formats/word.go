package formats

import "github.com/gocodable/gocodable/storage"

// Word returns text as storage.Untyped does, but of the kind that it looks like,
// for a target that goes by the kind.
func Word(text string) storage.Box {
	kind := storage.KindString
	if _, isNumber := storage.NumberScalar(text); isNumber {
		kind = storage.KindNumber
	} else if text == "true" || text == "false" {
		kind = storage.KindBool
	}
	return word{storage.Untyped(text), kind}
}

type word struct {
	storage.Untyped
	kind storage.Kind
}

func (w word) Kind() storage.Kind { return w.kind }
