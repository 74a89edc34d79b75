package schema

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

func variantOf(unexported []string, shared string) shape.Variant {
	return shape.Variant{Unexported: strings.Join(unexported, " "), Shared: shared}
}

// fieldsOf returns the fields as the engine lays them out under the scope's options.
func (s scope) fieldsOf(sh *shape.Shape, c coding) *shape.Struct {
	fields, err := s.Shapes.Variant(sh.Type, variantOf(c.unexported, s.SharedWithFuncs(sh.Struct, s.direction)))
	if err != nil {
		s.fail(err)
		return sh.Struct
	}
	if err := fields.Keys(s.Naming).Err; err != nil {
		s.fail(err)
	}
	return fields
}

// structValue returns the schema of a struct that is coded by its fields.
func (s scope) structValue(sh *shape.Shape, c coding) node {
	if embedded := sh.Struct.OnlyEmbedded(); embedded != nil && s.HasFuncFor(embedded, s.direction) {
		return s.value(embedded)
	}
	fields := s.fieldsOf(sh, c)
	if fields.Tuple {
		return anyOf(s.tuple(fields), s.shorthand(fields))
	}
	return anyOf(s.renderAll(s.structObjects(fields)), s.shorthand(fields))
}

// wrapper returns the schema of a struct that is coded as the field which it embeds.
func (s scope) wrapper(sh *shape.Shape) node {
	keyed := nothing
	if sh.Keyed != nil && s.isLenient() {
		keyed = s.renderAll(s.structObjects(sh.Keyed))
	}
	s.coercing = s.coercing || sh.Coerce && s.isLenient()
	return anyOf(s.content(sh.Elem), keyed)
}

// isRequired reports whether the field must be there, or for Output is always written.
// Either holds only as long as the embedded pointer that the field lies behind is not nil.
func (s scope) isRequired(owner *shape.Struct, f *shape.Field) bool {
	if s.output {
		isNeverEmpty := f.Omit == shape.OmitIfEmpty && f.Shape.Type.Kind() == reflect.Struct && s.Rules.Library == nil
		return f.Omit == 0 || isNeverEmpty
	}
	return !s.IsOptional(f) && (!s.patching || owner.Tuple)
}

// isRedacted reports whether the encoder writes a mask in place of the field's value.
func (s scope) isRedacted(f *shape.Field) bool { return s.output && s.Rules.RedactsSecrets && f.Secret }

// field returns the schema of the value of a field that has a key, a path or a position.
func (s scope) field(owner *shape.Struct, f *shape.Field) (n node) {
	s.inField(owner, f, func(s scope) {
		n = s.fieldValue(f)
		if f.FallsBack && s.isLenient() {
			n = orAnything(n)
		}
		if n.isFalse {
			return
		}
		n.Description = joinSentences(owner.DocOf(f), n.Description)
		n.WriteOnly = n.WriteOnly || f.Secret && !s.output
		if f.HasDefault || s.secret {
			n.Default = s.defaultOf(f)
		}
	})
	return n
}

func (s scope) fieldValue(f *shape.Field) node {
	switch sh := f.Shape; {
	case s.isRedacted(f) && s.allowsNull(sh):
		return ofType(typeString, typeNull)
	case s.isRedacted(f):
		return ofType(typeString)
	case s.output && sh.CanBeNil() && f.Omit != 0: // a nil is left out, so only what lies behind it can be null
		if sh.Kind == shape.Pointer && !s.hasOwnCoding(sh) {
			return s.value(sh.Elem)
		}
		return s.contentOrNilCase(sh)
	case s.output:
		return s.value(sh)
	case f.NonNull:
		return s.nonNull(sh)
	case s.IsOptional(f) || s.portable && s.patching:
		return orNull(s.content(sh))
	default:
		return s.value(sh)
	}
}

// contentOrNilCase returns the schema of a slice, map or interface that is not nil. An
// interface may still hold a nil pointer, and that is written as null.
func (s scope) contentOrNilCase(sh *shape.Shape) node {
	if sh.Kind == shape.Interface {
		return s.value(sh)
	}
	return s.content(sh)
}

// structObjects returns the forms that a struct's object can have. There are several if
// a union lies inline in it.
func (s scope) structObjects(fields *shape.Struct) []object {
	objects, sections := []object{{rejectsUnknownKeys: s.UnknownKeys == options.RejectUnknown}}, map[*shape.Section]*group{}
	for i := range fields.Fields {
		f := &fields.Fields[i]
		if s.isRedacted(f) && f.Role != shape.Member { // it has no key to put a mask under, and is left out
			continue
		}
		section := groupOf(f.Section, sections)
		var parts []object
		switch f.Role {
		case shape.Member:
			m := member{path: fields.PathTo(i, s.Naming), schema: s.field(fields, f), required: s.isRequired(fields, f), group: section}
			if s.isLenient() {
				m.aliases, m.isLossy = f.Aliases, f.Lossy()
			}
			parts = []object{{members: []member{m}}}
		case shape.Rest:
			s.inField(fields, f, func(s scope) { parts = []object{{rests: []rest{s.restField(f)}}} })
		default:
			s.inField(fields, f, func(s scope) { parts = s.shared(fields, f, section) })
		}
		objects = product(objects, parts)
	}
	return objects
}

func groupOf(section *shape.Section, known map[*shape.Section]*group) *group {
	if section != nil && known[section] == nil {
		known[section] = &group{parent: groupOf(section.Parent, known)}
	}
	return known[section]
}

func (s scope) restField(f *shape.Field) rest {
	if f.Shape.OptionErr != nil {
		s.fail(f.Shape.OptionErr)
	}
	var r rest
	if f.TakesRawRest() {
		r.values = s.unknown(f.Shape)
	} else {
		r = s.entries(f.Shape)
	}
	r.prefix, r.values.WriteOnly = f.RestPrefix, f.Secret && !s.output
	for i := 0; i < len(f.Shape.Constraints) && !s.output; i++ {
		r.note = joinSentences(r.note, "The other keys "+check.Message(f.Shape, &f.Shape.Constraints[i])+".")
	}
	return r
}

// shared returns the forms of an embedded or inline value that is handed its struct's object.
func (s scope) shared(owner *shape.Struct, f *shape.Field, section *group) []object {
	objects := s.objects(f.Shape)
	isOptional := !s.isRequired(owner, f) || s.output && f.Shape.CanBeNil()
	switch u := s.codingOf(f.Shape.Bare()).union; {
	case s.portable: // the value is always there
	case u != nil && u.Style != shape.Untagged && u.ForMissingTag == nil:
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
func (s scope) objects(sh *shape.Shape) []object {
	s, sh = s.within(sh)
	if slices.Contains(s.merging, sh.Type) { // it lies inline in itself
		s.unknown(sh)
		return []object{{hasUnknownKeys: true}}
	}
	s.merging = append(s.merging, sh.Type)
	defer func() { s.merging = s.merging[:len(s.merging)-1] }()

	switch c := s.codingOf(sh); {
	case c.union != nil:
		return s.unionObjects(c.union)
	case c.stated != nil && c.stated.Like != nil:
		return s.objects(s.Shapes.Of(c.stated.Like))
	case !c.isByStructure():
		return []object{objectOf(s.coded(sh, c))}
	case sh.Kind == shape.Object && sh.StructureErr == nil:
		return s.structObjects(s.fieldsOf(sh, c))
	case sh.Kind == shape.Value && s.isLenient(): // it leaves the keys for a rest field to take too
		return []object{{isOpen: true}}
	case sh.Kind == shape.Map:
		return []object{{rests: []rest{s.entries(sh)}}}
	case sh.Kind == shape.Pointer || sh.Kind == shape.Optional || sh.Kind == shape.Wrapper:
		return s.objects(sh.Elem)
	default:
		return []object{objectOf(s.structure(sh, c))}
	}
}

func (s scope) tuple(fields *shape.Struct) node {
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
func (s scope) shorthand(fields *shape.Struct) node {
	f := fields.Shorthand
	if f == nil || !s.isLenient() {
		return nothing
	}
	for i := range fields.Fields {
		other := &fields.Fields[i]
		if other != f && other.Role == shape.Member && s.isRequired(fields, other) && (other.Section == nil || other.Section == f.Section) {
			return nothing
		}
	}
	n := s.field(fields, f)
	n.Default = ""
	if kind := f.Shape.Bare().Kind; !fields.Tuple && (kind == shape.Slice || kind == shape.Array) {
		return without(n, typeObject, typeNull)
	}
	return without(n, typeObject, typeArray, typeNull)
}
