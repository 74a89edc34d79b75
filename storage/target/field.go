package target

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Field is one member of an object, or one element of a tuple.
type Field struct {
	// Key is the member's name under the call's key strategy. For an element that a
	// path leads to, it is the index.
	Key string
	// Aliases are further keys that are read, but not written. They must not be changed.
	Aliases []string
	Shape   Shape

	// Declared means that the type names the key. A map takes keys that it does not name.
	Declared bool
	// Optional means that the key may be absent.
	Optional bool
	// Secret means that the value must not be shown.
	Secret bool
	// Shorthand means that a scalar in place of the whole object is for this field.
	Shorthand bool

	owner    *shape.Struct
	declared *shape.Field
	// sharer is the value that the field belongs to, if that shares the object of an outer struct.
	sharer *sharer
}

// A sharer is an embedded or inline value that is handed its struct's object.
type sharer struct {
	field *shape.Field
	outer *sharer
}

// GoName returns the name of the Go field, or "" if there is none, as for a union's tag.
func (f Field) GoName() string {
	if f.declared == nil {
		return ""
	}
	return f.declared.GoName
}

// IsTaggedRequired reports whether a tag says that the key is required.
func (f Field) IsTaggedRequired() bool { return f.declared != nil && f.declared.Required }

// HasKeyFromTag reports whether a struct tag gave the Key, rather than the Go name.
func (f Field) HasKeyFromTag() bool { return f.declared == nil || !f.declared.Untagged() }

// NullDiffersFromAbsent reports whether leaving out a null would change the value that
// is read back, as it would for a codable.Optional and for a field with a default.
func (f Field) NullDiffersFromAbsent() bool {
	d := f.declared
	return d != nil && (d.HasDefault || d.Shape.Kind == shape.Optional || d.Required && (d.Shape.Kind == shape.Pointer || d.Shape.Kind == shape.Interface))
}

// EmptyDiffersFromAbsent reports whether empty text would be read back as another value,
// where an empty value is absent. It would for a pointer to no bytes, and for a URL with a default.
func (f Field) EmptyDiffersFromAbsent() bool {
	return !f.Shape.TakesEmptyText() && (f.Shape.IsBehindPointer() || f.declared != nil && f.declared.HasDefault)
}

// StructTag returns the struct tag of the Go field, in which a backend finds its own words.
func (f Field) StructTag() reflect.StructTag {
	if f.declared == nil {
		return ""
	}
	return f.owner.Type.FieldByIndex(f.declared.Index).Tag
}

// Fields returns the members of a struct, or the elements of a tuple, in declared order
// and as they lie in the data. So it includes the fields of embedded and inline values,
// and a field with the path a.b is a struct "a" that has the field "b".
//
// For a union it returns the tag, and then as optional fields the members of all cases.
// A key for which two cases have different kinds is of an unknown kind.
func (s Shape) Fields() []Field {
	var c collector
	c.add(s, false)
	return c.fields
}

// Member returns the field that reads a key, by the engine's rules for aliases, letter
// case and separators. For a key of a map, or one that a rest field takes, it returns an
// optional Field with that key.
func (s Shape) Member(key string) (f Field, ok bool) {
	switch s.UnderlyingKind() {
	case Map, Any:
		if s.union() == nil {
			return Field{Key: key, Shape: s.Elem(), Optional: true}, true
		}
	case Struct:
		if f, ok = s.ownMember(key); ok || s.hasOnlyOwnKeys() {
			return f, ok
		}
	}
	var c collector
	c.add(s, false)
	return c.find(key)
}

// HasKeysLikePaths reports whether a key or alias of a struct's fields has a dot or a bracket.
// A backend that splits keys there must then ask [Shape.Member] about the whole key first.
func (s Shape) HasKeysLikePaths() bool {
	return s.structure() != nil && s.structure().Keys(s.config.Naming).HasPunctuation
}

// SharesKeysWithMethods reports whether a struct has an embedded or inline value whose own
// code decides which keys it has. The [Shape.Fields] are then only a guess.
func (s Shape) SharesKeysWithMethods() bool {
	if s.structure() == nil || s.hasOnlyOwnKeys() {
		return false
	}
	var c collector
	c.add(s, false)
	return slices.ContainsFunc(c.structs, func(shared Shape) bool { return shared.Kind() == Unknown })
}

// MatchesLoosely reports whether the call lets keys differ in their separators, so that
// a backend may allow further spellings.
func (s Shape) MatchesLoosely() bool {
	return s.config != nil && s.config.Tolerance == keys.AnySpelling
}

// Rest returns the shape of the values whose keys are not among the [Shape.Fields], if
// a map takes such keys.
func (s Shape) Rest() (values Shape, ok bool) {
	var c collector
	if c.add(s, false); c.rests == nil {
		return Shape{}, false
	}
	return c.rests[0].values, true
}

func (s Shape) structure() *shape.Struct {
	if s.content == nil {
		return nil
	}
	return s.content.Struct
}

// ownMember finds a field that lies directly under a key of its own. It allocates nothing.
func (s Shape) ownMember(key string) (f Field, ok bool) {
	structure := s.structure()
	if structure == nil {
		return Field{}, false
	}
	set := structure.Keys(s.config.Naming)
	match := set.Lookup(key)
	if match.Field < 0 || match.Tolerance > s.config.Tolerance {
		return Field{}, false
	}
	return s.field(set, int(match.Field)), true
}

func (s Shape) hasOnlyOwnKeys() bool {
	structure := s.structure()
	for i := 0; structure != nil && i < len(structure.Fields); i++ {
		if !structure.Fields[i].HasOwnKey() {
			return false
		}
	}
	return structure != nil
}

func (s Shape) field(set *keys.Set, i int) Field {
	declared := &s.content.Struct.Fields[i]
	return Field{
		Key: set.Text[i], Declared: true, Aliases: declared.Aliases, Shape: s.part(declared.Shape),
		Optional: s.config.IsOptional(declared) || declared.Section != nil,
		Secret:   declared.Secret, Shorthand: declared.Shorthand,
		owner: s.content.Struct, declared: declared,
	}
}

// A collector gathers the fields of all the types that share one object.
type collector struct {
	fields []Field
	// structs lists the shapes that can match a key loosely.
	structs []Shape
	rests   []rest
	// seen stops a type that is inline in itself.
	seen []reflect.Type
	// inSecret is set while the fields of an inline value that is tagged secret are added.
	inSecret bool
	// sharer is that of the fields that are being added.
	sharer *sharer
}

// A rest is a map that takes the keys with a prefix.
type rest struct {
	prefix string
	values Shape
	secret bool
}

func (c *collector) add(s Shape, optional bool) {
	if t := s.Type(); t != nil && slices.Contains(c.seen, t) {
		return
	}
	c.seen = append(c.seen, s.Type())
	for _, p := range s.paths {
		c.addPath(s, p)
	}
	if u := s.union(); u != nil {
		c.addUnion(s, u, optional)
	} else if s.structure() != nil {
		c.addStruct(s, optional)
	} else if s.UnderlyingKind() == Map {
		c.rests = append(c.rests, rest{values: s.Elem(), secret: c.inSecret})
	}
}

func (c *collector) addStruct(s Shape, optional bool) {
	c.structs = append(c.structs, s)
	set := s.structure().Keys(s.config.Naming)
	for i := range s.structure().Fields {
		f := s.field(set, i)
		f.sharer = c.sharer
		switch f.Optional = f.Optional || optional; {
		case s.structure().Tuple:
			c.fields = append(c.fields, f)
		case f.declared.Role == shape.Shared:
			outer := c.inSecret
			c.inSecret, c.sharer = outer || f.Secret, &sharer{f.declared, f.sharer}
			c.add(f.Shape, f.Optional)
			c.inSecret, c.sharer = outer, f.sharer
		case f.declared.Role == shape.Rest:
			c.rests = append(c.rests, rest{f.declared.RestPrefix, f.Shape.Elem(), c.inSecret || f.Secret})
		case f.declared.Path != nil:
			c.addPath(s, pathTo{f.declared.Path, f})
		default:
			c.addField(f)
		}
	}
}

func (c *collector) addUnion(s Shape, u *shape.Union, optional bool) {
	if u.Style == shape.InternalTag || u.Style == shape.AdjacentTag {
		c.addField(Field{Key: u.TagKey, Shape: s.For(reflect.TypeFor[string]()), Optional: optional || u.ForMissingTag != nil})
	}
	for _, each := range u.Cases {
		switch content := s.For(each.Type); {
		case u.Style == shape.Untagged || u.Style == shape.InternalTag || each.Role == shape.FallbackCase:
			if content.UnderlyingKind() != Tuple {
				c.add(content, true)
			}
		case u.Style == shape.AdjacentTag:
			c.addField(Field{Key: u.ContentKey, Shape: content, Optional: true})
		default:
			c.addField(Field{Key: each.Tag, Shape: content, Optional: true})
		}
	}
}

// addPath adds the first step of a path, as a field that holds the other steps.
func (c *collector) addPath(s Shape, p pathTo) {
	f := p.field
	if len(p.steps) > 1 {
		inner := Shape{config: s.config, direction: s.direction, paths: []pathTo{{p.steps[1:], f}}}
		f = Field{Shape: inner, Optional: f.Optional}
	}
	if f.Key = p.steps[0].Name; p.steps[0].IsIndex {
		f.Key = strconv.Itoa(p.steps[0].Index)
	}
	c.addField(f)
}

// addField adds f, or merges it with the field that has its key.
func (c *collector) addField(f Field) {
	f.Declared, f.Secret = true, f.Secret || c.inSecret
	i := c.index(f.Key)
	if i < 0 {
		c.fields = append(c.fields, f)
		return
	}
	known := &c.fields[i]
	known.Optional, known.Secret = known.Optional && f.Optional, known.Secret || f.Secret
	switch a, b := known.Shape, f.Shape; {
	case a.Kind() == Number && b.Kind() == Number && a.isInteger() && !b.isInteger():
		known.Shape = b // so that a backend takes the field for an integer only if every case does
	case a.Kind() == Text && b.Kind() == Text && b.UnderlyingKind() == Text:
		known.Shape = b // so that a backend leaves the text as it is if any case is a string
	case a.Type() == b.Type() && a.Type() != nil, a.Kind() == b.Kind() && a.Kind().IsScalar():
	case a.UnderlyingKind() == Struct && b.UnderlyingKind() == Struct || a.paths != nil && b.paths != nil:
		known.Shape = Shape{config: a.config, direction: a.direction, paths: slices.Concat(a.asPaths(), b.asPaths())}
	default:
		known.Shape = Shape{}
	}
}

func (s Shape) isInteger() bool {
	t := s.Type()
	return t != nil && reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr
}

// asPaths returns the fields of s as paths, which can be joined with those of another Shape.
func (s Shape) asPaths() (paths []pathTo) {
	if s.paths != nil {
		return s.paths
	}
	for _, f := range s.Fields() {
		f.Optional = true
		paths = append(paths, pathTo{errors.Path{{Name: f.Key}}, f})
	}
	return paths
}

func (c *collector) index(key string) int {
	return slices.IndexFunc(c.fields, func(f Field) bool { return f.Key == key })
}

func (c *collector) find(key string) (f Field, ok bool) {
	if i := c.index(key); i >= 0 {
		return c.fields[i], true
	}
	for _, s := range c.structs {
		if own, found := s.ownMember(key); found && c.index(own.Key) >= 0 {
			return c.fields[c.index(own.Key)], true
		}
	}
	longest := -1
	for _, r := range c.rests {
		if strings.HasPrefix(key, r.prefix) && len(r.prefix) > longest {
			f, longest = Field{Key: key, Shape: r.values, Optional: true, Secret: r.secret}, len(r.prefix)
		}
	}
	return f, longest >= 0
}
