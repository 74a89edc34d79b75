package shape

import (
	"reflect"
	"slices"
)

// An embedding is the part that an embedded or inline field plays in its struct.
type embedding uint8

const (
	asMember embedding = iota // it is an ordinary field, named after its type
	asFields                  // its fields are flattened into the outer struct
	asShared                  // it is handed the outer struct's object
)

func embeddingOf(t GoType, rules Rules) embedding {
	methods := rules.methodsThroughEmbedding(t)
	switch {
	case t.Kind() == reflect.Map && methods.Has(DecodeFrom|EncodeTo):
		return asShared
	case t.Kind() != reflect.Struct || t.IsOpaque():
		return asMember
	case methods.Has(DecodeFrom | EncodeTo):
		return asShared
	case methods.Has(UnmarshalText):
		return asMember
	// The remaining methods do not say whether the type is an object or a scalar.
	// Exported fields are the sign of an object.
	case methods.Has(JSONDecoding|JSONEncoding|TextEncoding|Binary) && !hasExportedField(t):
		return asMember
	case methods.Has(JSONDecoding | JSONEncoding | CodingOptions):
		return asShared
	}
	return asFields
}

func hasExportedField(t GoType) bool {
	return slices.ContainsFunc(t.Fields(), func(f GoField) bool { return f.Exported })
}

// methodsThroughEmbedding returns the methods that stand for all of t: its own,
// and those of an embedded field that is its only field.
func (r Rules) methodsThroughEmbedding(t GoType) (methods Methods) {
	for seen := map[GoType]bool{}; !seen[t]; {
		seen[t] = true
		methods |= r.MethodsOf(t)
		if field, ok := onlyEmbedded(t); ok {
			t = indirect(field.Type)
		}
	}
	return methods
}

// onlyEmbedded returns the field of a struct that has only one, and embeds it.
func onlyEmbedded(t GoType) (field GoField, ok bool) {
	if t.Kind() != reflect.Struct {
		return GoField{}, false
	}
	fields := t.Fields()
	if len(fields) != 1 || !fields[0].Embedded {
		return GoField{}, false
	}
	return fields[0], true
}

// Wrapped returns the embedded field that stands for all of struct t, with its
// tag. That is its only field, if it has no key of its own and is coded by
// methods or as one value.
func Wrapped(t GoType, rules Rules) (field GoField, tag Tag, ok bool) {
	if field, ok = onlyEmbedded(t); !ok {
		return field, tag, false
	}
	tag, err := ParseTag(field.Tag, rules)
	inner := indirect(field.Type)
	hasKey := tag.Name != "" || tag.Path != nil
	codesItself := rules.methodsThroughEmbedding(inner).Has(Decoding|Encoding) || inner.IsOpaque()
	return field, tag, err == nil && !hasKey && inner != t && codesItself
}
