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
	const foreign = ForeignDecode | ForeignEncode
	methods, coding := rules.methodsThroughEmbedding(t), rules.foreignCoding(t)
	switch {
	case t.Kind() == reflect.Struct && rules.PromotesFormatMethods && coding.ServesInline:
		return asShared
	case t.Kind() == reflect.Map && methods.Has(DecodeFrom|EncodeTo|foreign):
		return asShared
	case t.Kind() != reflect.Struct || t.IsOpaque():
		return asMember
	case methods.Has(DecodeFrom | EncodeTo):
		return asShared
	case methods.Has(UnmarshalText) || coding.IsText:
		return asMember
	// The remaining methods do not say whether the type is an object or a scalar.
	// Exported fields are the sign of an object.
	case methods.Has(JSONDecoding|JSONEncoding|TextEncoding|Binary|foreign) && !hasExportedField(t):
		return asMember
	case methods.Has(JSONDecoding | JSONEncoding | foreign | CodingOptions):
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
		if !r.PromotesFormatMethods {
			methods |= r.foreignCoding(t).Methods()
		}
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
	hasKey := tag.Name != "" || tag.Path != nil || tag.Skip || tag.ReadOnly && rules.Request != nil
	return field, tag, err == nil && !hasKey && inner != t && rules.codesItself(inner)
}

// wrapped is [Wrapped], and also takes a struct whose other fields are not coded, such
// as struct{ time.Time; valid bool }. The embedded field must come first, because a
// wrapper and what it holds share their address. A struct with coding methods keeps
// its fields, as those methods may name the unexported ones.
func (r Rules) wrapped(s *Shape) (field GoField, tag Tag, ok bool) {
	t := reflected{s.GoType}
	if field, tag, ok = Wrapped(t, r); ok || s.HasCodingMethods() || s.GoType.NumField() < 2 || !s.GoType.Field(0).Anonymous {
		return field, tag, ok
	}
	layout, err := LayOut(t, r, Variant{})
	if err != nil || layout.tagErr != nil || layout.Tuple || len(layout.Fields) != 1 {
		return field, tag, false
	}
	only := &layout.Fields[0]
	return t.Fields()[0], only.Tag, slices.Equal(only.Index, []int{0}) && only.standsForStruct(r)
}

// standsForStruct reports whether p, if it is the only coded field, is one value
// that lends the struct its methods.
func (p *Placement) standsForStruct(rules Rules) bool {
	// A shared pointer is nil if the object has none of its keys, which a wrapper's is not.
	isValue := p.HasOwnKey() || p.Role == Shared && p.GoType.Kind() != reflect.Pointer && !p.Optional && !p.Lossy()
	return p.embedded && isValue && p.Untagged() && rules.codesItself(indirect(p.GoType))
}

// codesItself reports whether t is coded by methods, or as one value.
func (r Rules) codesItself(t GoType) bool {
	return r.methodsThroughEmbedding(t).Has(Decoding|Encoding) || t.IsOpaque()
}
