package schema

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/model"
)

// structValue returns the schema of a struct that is coded by its fields.
func (s scope) structValue(t *model.Type) node {
	fields := t.Struct()
	if fields.Tuple {
		return anyOf(s.tuple(fields), s.shorthand(fields))
	}
	return anyOf(s.renderAll(s.structObjects(fields)), s.shorthand(fields))
}

// wrapper returns the schema of a struct that is coded as the field which it embeds.
func (s scope) wrapper(t *model.Type) node {
	keyed := nothing
	if t.Keyed() != nil && s.isLenient() {
		keyed = s.renderAll(s.structObjects(t.Keyed()))
	}
	s.coercing = s.coercing || t.Coerce && s.isLenient()
	return anyOf(s.content(t.Elem()), keyed)
}

// isRequired reports whether the field must be there, or for Output is always written.
// Either holds only as long as the embedded pointer that the field lies behind is not nil.
func (s scope) isRequired(owner *model.Struct, f *model.Field) bool {
	if s.output {
		isNeverEmpty := f.Omit == model.OmitIfEmpty && f.Type.GoType.Kind() == reflect.Struct && s.Rules.Library == nil
		return f.Omit == 0 || isNeverEmpty
	}
	return f.NeedsKey(&s.Options) && (!s.patching || owner.Tuple)
}

// isRedacted reports whether the encoder writes a mask in place of the field's value.
func (s scope) isRedacted(f *model.Field) bool { return s.output && s.Rules.RedactsSecrets && f.Secret }

// field returns the schema of the value of a field that has a key, a path or a position.
func (s scope) field(owner *model.Struct, f *model.Field) (n node) {
	s.inField(owner, f, func(s scope) {
		n = s.fieldValue(f)
		if f.FallsBack && s.isLenient() {
			n = orAnything(n)
		}
		if n.isFalse {
			return
		}
		n.Description = joinSentences(f.Description(), n.Description)
		for _, r := range owner.Relations {
			if &owner.Fields[r.Field] == f {
				n.describe(capitalized(r.Message) + ".")
			}
		}
		n.ReadOnly, n.Deprecated = n.ReadOnly || f.ReadOnly, n.Deprecated || f.Deprecated
		n.WriteOnly = n.WriteOnly || f.Secret && !s.output && !f.ReadOnly
		if f.HasDefault || s.secret {
			n.Default = s.defaultOf(f)
		}
	})
	return n
}

func (s scope) fieldValue(f *model.Field) node {
	switch t := f.Type; {
	case s.isRedacted(f) && s.allowsNull(t):
		return ofType(typeString, typeNull)
	case s.isRedacted(f):
		return ofType(typeString)
	// A nil is left out, so only what lies behind it can be null. An interface may still hold a nil pointer.
	case s.output && t.CanBeNil() && f.Omit != 0 && t.Kind != model.Interface:
		if t.Kind == model.Pointer && !hasOwnCoding(t) {
			return s.value(t.Elem())
		}
		return s.content(t)
	case s.output || t.Set.HasOnlyText:
		return s.value(t)
	}
	ifNull := f.IfNull
	if s.patching {
		ifNull = f.IfNullInPatch
	}
	switch ifNull {
	case model.Refused:
		return s.nonNull(f.Type)
	case model.Decoded:
		return s.value(f.Type)
	}
	return orNull(s.content(f.Type))
}

// structObjects returns the forms that a struct's object can have. There are several if
// a union lies inline in it.
func (s scope) structObjects(fields *model.Struct) []object {
	if fields.Keys.Err != nil {
		s.fail(fields.Keys.Err)
	}
	objects, sections := []object{{rejectsUnknownKeys: s.UnknownKeys == model.RejectUnknown}}, map[*model.Section]*group{}
	for i := range fields.Fields {
		f := &fields.Fields[i]
		if s.isRedacted(f) && f.Role != model.MemberRole { // it has no key to put a mask under, and is left out
			continue
		}
		if f.IsParameter || f.IsWithheld {
			continue
		}
		section := groupOf(f.Section, sections)
		var parts []object
		switch f.Role {
		case model.MemberRole:
			m := member{path: f.Steps, schema: s.field(fields, f), required: s.isRequired(fields, f), group: section}
			if s.isLenient() {
				m.aliases, m.isLossy = f.Aliases, f.Lossy()
			}
			parts = []object{{members: []member{m}}}
		case model.RestRole:
			s.inField(fields, f, func(s scope) { parts = []object{{rests: []rest{s.restField(f)}}} })
		default:
			s.inField(fields, f, func(s scope) { parts = s.shared(fields, f, section) })
		}
		objects = product(objects, parts)
	}
	return product(objects, []object{readOnlyPart(fields)})
}

// readOnlyPart returns the keys that a request may have, although nothing reads them.
func readOnlyPart(fields *model.Struct) (o object) {
	anything := node{ReadOnly: true}
	passOver := func(path errors.Path, aliases []string) {
		o.members = append(o.members, member{path: path, schema: anything, isLossy: true, isPassedOver: true})
		for _, alias := range aliases {
			o.members = append(o.members, member{path: keyPath(alias), schema: anything, isPassedOver: true})
		}
	}
	for _, f := range fields.ReadOnly {
		switch f.Role {
		case model.MemberRole:
			passOver(f.Steps, f.Aliases)
		case model.RestRole:
			o.rests = append(o.rests, rest{prefix: f.RestPrefix})
		default:
			for _, m := range f.Type.Place().Members() {
				passOver(keyPath(m.Key), nil)
			}
			_, takesAnyKey := f.Type.Place().Rest()
			o.isOpen = o.isOpen || takesAnyKey
		}
	}
	return o
}

func groupOf(section *model.Section, known map[*model.Section]*group) *group {
	if section != nil && known[section] == nil {
		known[section] = &group{parent: groupOf(section.Parent, known)}
	}
	return known[section]
}

func (s scope) restField(f *model.Field) rest {
	if f.Type.OptionErr != nil {
		s.fail(f.Type.OptionErr)
	}
	var r rest
	if f.TakesRawRest() {
		r.values = s.unknown(f.Type)
	} else {
		r = s.entries(f.Type)
	}
	r.prefix, r.values.WriteOnly = f.RestPrefix, f.Secret && !s.output
	for i := 0; i < len(f.Type.Constraints) && !s.output; i++ {
		r.note = joinSentences(r.note, "The other keys "+check.Message(f.Type, &f.Type.Constraints[i])+".")
	}
	return r
}

// shared returns the forms of an embedded or inline value that is handed its struct's object.
func (s scope) shared(owner *model.Struct, f *model.Field, section *group) []object {
	objects := s.objects(f.Type)
	isOptional := !s.isRequired(owner, f) || s.output && f.Type.CanBeNil()
	switch u := f.Type.Bare().Union; {
	case s.portable: // the value is always there
	case u != nil && u.Style != model.Untagged && u.ForMissingTag == nil:
		// Whether a union is there depends on its tag alone, and not on the keys of its cases.
		if section = nil; isOptional || f.Section != nil && s.output {
			objects = append(objects, object{conditions: []node{lacks(tagKeys(u)...)}})
		}
	case isOptional:
		section = &group{parent: section, isShared: !s.output}
	}
	for i := range objects {
		objects[i] = objects[i].inGroup(section, f.Secret && !s.output)
	}
	if f.FallsBack && s.isLenient() {
		objects = append(objects, object{hasUnknownKeys: true})
	}
	return objects
}

// objects returns the forms of a value whose members lie in an object among others.
func (s scope) objects(t *model.Type) []object {
	s = s.in(t)
	if slices.Contains(s.merging, t.GoType) { // it lies inline in itself
		s.unknown(t)
		return []object{{hasUnknownKeys: true}}
	}
	s.merging = append(s.merging, t.GoType)
	defer func() { s.merging = s.merging[:len(s.merging)-1] }()

	switch stated := s.stated(t); {
	case stated == nil && t.Union != nil:
		return s.unionObjects(t.Union)
	case stated != nil && stated.Like != nil && !s.isByStructure(t):
		return s.objects(t.For(stated.Like))
	case !s.isByStructure(t):
		return []object{objectOf(s.coded(t))}
	case t.Kind == model.Object && t.StructureErr == nil:
		return s.structObjects(t.Struct())
	case t.Kind == model.Value && s.isLenient(): // it leaves the keys for a rest field to take too
		return []object{{isOpen: true}}
	case t.Kind == model.Map:
		return []object{{rests: []rest{s.entries(t)}}}
	case t.Kind == model.Pointer || t.Kind == model.Optional || t.Kind == model.Wrapper:
		return s.objects(t.Elem())
	default:
		return []object{objectOf(s.structure(t))}
	}
}

func (s scope) tuple(fields *model.Struct) node {
	n := node{Types: types{typeArray}, MaxItems: new(len(fields.Fields))}
	for i := range fields.Fields {
		f := &fields.Fields[i]
		element, isRequired := s.field(fields, f), s.isRequired(fields, f)
		// A null holds the place of a field that is left out.
		if s.output && !isRequired || f.Section != nil && !s.portable {
			element = orNull(element)
		}
		if isRequired && f.Section == nil || s.portable {
			n.MinItems = i + 1
		}
		n.PrefixItems = append(n.PrefixItems, element)
	}
	return n
}

// shorthand returns the schema of a value that stands in place of the whole struct.
func (s scope) shorthand(fields *model.Struct) node {
	f := fields.Shorthand
	if f == nil || !s.isLenient() {
		return nothing
	}
	for i := range fields.Fields {
		other := &fields.Fields[i]
		if other != f && other.Role == model.MemberRole && s.isRequired(fields, other) && (other.Section == nil || other.Section == f.Section) {
			return nothing
		}
	}
	n := s.field(fields, f)
	n.Default = ""
	if kind := f.Type.Bare().Kind; !fields.Tuple && (kind == model.Slice || kind == model.Array) {
		return without(n, typeObject, typeNull)
	}
	return without(n, typeObject, typeArray, typeNull)
}
