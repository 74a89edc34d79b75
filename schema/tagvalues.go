package schema

import (
	"errors"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
)

// The values of the default and enum options are text. The functions here turn them into JSON.

// spell returns the value that a tag's text stands for, as it is written under the scope's
// options: default=1m is 60000 under DurationFormat("ms"). It returns "" if it cannot.
func (s scope) spell(sh *shape.Shape, text string) literal {
	doc, err := textvalue.Document(sh, text)
	if err != nil {
		return ""
	}
	if s.readsWhatItWrites(sh.Bare()) {
		// A tag is read without the call's formats, so that it means one thing.
		neutral := options.Default(s.Rules)
		neutral.Overrides, neutral.Context = s.Overrides, s.Context
		if p := reflect.New(sh.Type).UnsafePointer(); decode.Document(&neutral, doc, sh, p) == nil {
			if written, err := encode.Document(s.Config, sh, p); err == nil {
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
func (s scope) readsWhatItWrites(sh *shape.Shape) bool {
	return sh.Methods.Has(shape.Decoding) == sh.Methods.Has(shape.Encoding) &&
		s.HasFuncFor(sh, options.Decoding) == s.HasFuncFor(sh, options.Encoding)
}

// defaultOf returns "" for a default that is secret, or has a secret in it.
func (s scope) defaultOf(f *shape.Field) literal {
	if !f.HasDefault || s.output || s.patching || s.secret || !secret.ShowsDefault(s.Config, f.Shape, f.Default) {
		return ""
	}
	return s.spell(f.Shape, f.Default)
}

// errSecretChoices is for a model, which cannot choose among values that it is not shown.
var errSecretChoices = errors.New("a portable schema cannot describe a secret whose values are listed")

// withEnum adds the enum option of a tag, unless its values are those of a secret.
func (s scope) withEnum(n node, sh *shape.Shape) node {
	switch {
	case s.secret && s.portable:
		return s.fail(errSecretChoices)
	case s.secret:
		return n
	}
	if sh.Kind != shape.Duration {
		return among(n, sh.Enum)
	}
	// A duration has many spellings. Those of the tag and of the encoder are listed.
	var values []literal
	for _, text := range sh.Enum {
		values = append(values, s.spell(sh, text))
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
