package schema

import (
	"errors"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// spell returns the value that a tag's default stands for, as it is written under the scope's
// options: default=1m is 60000 under DurationFormat("ms"). It returns "" if it cannot.
func (s scope) spell(t *model.Type, tag model.Tag) literal {
	field := model.Field{Type: t}
	field.Tag = tag
	doc, err := decode.DefaultDocument(&field)
	if err != nil {
		return ""
	}
	if readsWhatItWrites(t.Bare()) {
		if p := reflect.New(t.GoType).UnsafePointer(); decode.Document(s.call.ForTags(), doc, t.InTags(), p) == nil {
			if written, err := encode.Document(s.call, t.In(model.Encoding), p); err == nil {
				doc = written
			}
		}
	}
	var w jsonevents.Writer
	if _, err := doc.Emit(0, &w); err != nil {
		return ""
	}
	return literal(w.Text())
}

// readsWhatItWrites is false for a type that has a method or function for only one direction.
func readsWhatItWrites(t *model.Type) bool {
	read, written := t.In(model.Decoding), t.In(model.Encoding)
	return hasOwnCoding(read) == hasOwnCoding(written) && (read.Coder == model.ByFunc) == (written.Coder == model.ByFunc)
}

// The values of the default and enum options are text. The functions here turn them into JSON.

// defaultOf returns "" for a default that is secret, or has a secret in it.
func (s scope) defaultOf(f *model.Field) literal {
	if !f.HasDefault || s.output || s.patching || s.secret || !secret.ShowsDefault(f.Type, f.Default) {
		return ""
	}
	return s.spell(f.Type, f.Tag)
}

// errSecretChoices is for a model, which cannot choose among values that it is not shown.
var errSecretChoices = errors.New("a portable schema cannot describe a secret whose values are listed")

// withEnum adds the enum option of a tag, unless its values are those of a secret.
func (s scope) withEnum(n node, t *model.Type) node {
	switch {
	case s.secret && s.portable:
		return s.fail(errSecretChoices)
	case s.secret:
		return n
	case t.Kind != model.Duration:
		return among(n, t.Enum)
	}
	// A duration has many spellings. Those of the tag and of the encoder are listed.
	var values []literal
	for _, text := range t.Enum {
		values = append(values, s.spell(t, model.Tag{Default: text}))
		if s.isLenient() {
			values = append(values, spellings(text)...)
		}
	}
	return listing(n, values)
}

// among returns n for only the values that the texts spell.
func among(n node, texts []string) node {
	var values []literal
	for _, text := range texts {
		values = append(values, spellings(text)...)
	}
	return listing(n, values)
}

// spellings returns text as a string, and before that as the number or bool that it spells.
func spellings(text string) []literal {
	if _, isNumber := storage.NumberScalar(text); isNumber || text == "true" || text == "false" {
		return []literal{literal(text), stringLiteral(text)}
	}
	return []literal{stringLiteral(text)}
}

// listing returns n for only those of the values that are of its types.
func listing(n node, values []literal) node {
	var allowed []literal
	isListed := map[literal]bool{}
	for _, v := range values {
		if v != "" && n.mayTake(v.jsonType(), 0) && !isListed[v] {
			allowed, isListed[v] = append(allowed, v), true
		}
	}
	switch {
	case allowed == nil:
		return nothing
	case n.goesByType(): // a range or a pattern says nothing beside the list
		isUnused := func(name string) bool {
			return !slices.ContainsFunc(allowed, func(v literal) bool { return types{name}.overlap(v.jsonType()) })
		}
		return node{Description: n.Description, Types: slices.DeleteFunc(slices.Clone(n.Types), isUnused), Enum: allowed}
	case n.Enum != nil:
		n.Enum = slices.DeleteFunc(allowed, func(v literal) bool { return !slices.Contains(n.Enum, v) })
		return n
	}
	return both(n, node{Enum: allowed})
}
