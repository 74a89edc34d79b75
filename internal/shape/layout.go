package shape

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A Layout is the coded fields of a struct in declared order, with those of
// embedded and inline structs flattened in.
type Layout struct {
	Fields []Placement
	// Flattened lists the embedded and inline structs whose fields stand for them.
	Flattened []Placement
	// ReadOnly has the members that a request's body may have, but cannot set. They are not among the Fields.
	ReadOnly []Placement
	// Tuple means that the struct is an array, with its fields by position.
	Tuple bool
	// XML is set if the keys are those of package xmlkey.
	XML XMLReader
	// Mistakes has a [FieldError] for each field that is declared wrongly. Those fields are left out.
	Mistakes []error
	Unexported

	owner GoType
}

// Unexported is what a [Layout] knows of the unexported fields that it leaves out.
type Unexported struct {
	// TaggedUnexported names the struct's own that have a codable tag.
	TaggedUnexported []string
	// IsOpaque means that the struct has no others, so its fields would show nothing of it.
	IsOpaque bool

	// tagErr is the mistake of the first with a codable tag, at any depth. It is the Err of
	// the struct's keys and not that of its layout, as KeyedBy may yet ask for the field.
	tagErr error
}

// A Placement is one field of a [Layout]: where it lies in the Go struct, and
// where its value lies in the data.
type Placement struct {
	Tag
	GoName string
	GoType GoType
	Role   Role
	// Index leads to the field, as for reflect.Value.FieldByIndex.
	Index []int
	// Section is the last embedded or inline pointer on the way to the field.
	Section *Section
	// Offset is from the start of the Section, or without one of the struct.
	Offset uintptr

	embedded bool // Go embeds it
	inlined  bool // it lies in a struct that a tag made inline
	isOurs   bool // it has a codable tag
}

// A Role is the way in which a field's value lies in its struct's object.
type Role uint8

const (
	// Member is a value under a key or a path.
	Member Role = iota
	// Shared is an embedded or inline value that is handed the struct's own object,
	// because its methods, its options or a union decide which keys it has.
	Shared
	// Rest is a map of the keys that no other field takes.
	Rest
)

// A Section is an embedded or inline pointer to a struct that is flattened.
type Section struct {
	Parent *Section
	// Offset is the pointer's, from the start of Parent or of the outer struct.
	Offset uintptr
	// GoType is the struct that it points to.
	GoType GoType
}

// Key returns the field's key, unless a key strategy renames it. For a field
// with a path, that is the first step.
func (p *Placement) Key() string {
	if p.Path != nil {
		return p.Path[0].Name
	}
	return p.xml.key(cmp.Or(p.Name, p.GoName))
}

// HasOwnKey reports whether the value lies directly under a key of the object.
func (p *Placement) HasOwnKey() bool { return p.Role == Member && p.Path == nil }

// ID names the field among all that are in its outermost struct.
func (p *Placement) ID() string { return fmt.Sprint(p.Index) }

// ReflectType returns the field's type. It is not for the generator, which has none.
func (p *Placement) ReflectType() reflect.Type { return reflectType(p.GoType) }

// A Variant asks for another layout of a struct than its usual one.
type Variant struct {
	// Unexported names those of the struct's own unexported fields that are coded too.
	Unexported []string
	// Shared has the [Placement.ID] of each embedded or inline struct that is to be [Shared]
	// rather than flattened.
	Shared []string
}

// LayOut returns the layout of a struct type, and the first of its mistakes.
func LayOut(t GoType, rules Rules, variant Variant) (*Layout, error) {
	c := collector{Layout: Layout{owner: t}, rules: rules, variant: variant}
	if rules.Request != nil {
		rules.Request.collect(&c)
	} else {
		c.collect(t, &Placement{}, nil)
	}
	c.IsOpaque = c.hasUnexported && !c.hasSkipped && c.Fields == nil
	if !c.Tuple { // whose fields have no keys to clash
		c.Fields = withoutHiddenEmbeds(withoutHidden(c.Fields))
	}
	if rules.XML != nil {
		if rules.XML.settle(&c.Layout); !c.Tuple {
			c.XML = rules.XML
		}
	}
	if rules.Request != nil {
		c.setReadOnlyAside()
	}
	if err := c.check(t); err != nil {
		c.Mistakes = append(c.Mistakes, err)
	}
	return &c.Layout, cmp.Or(c.Mistakes...)
}

type collector struct {
	Layout
	rules   Rules
	variant Variant
	request requestLayout

	hasUnexported, hasSkipped bool
}

var errTaggedUnexported = errors.New("it is unexported, so its codable tag would be ignored: " +
	"export it, or name it to KeyedBy, as codablegen -unexported does")

// leaveOut notes an unexported field of t that nobody has asked for.
func (c *collector) leaveOut(field GoField, t GoType, isOutermost bool) {
	if field.Tag.Get("codable") == "-" {
		return
	}
	if c.hasUnexported = true; field.HasCodableTag() {
		c.tagErr = cmp.Or(c.tagErr, InField(t, field.Name, errTaggedUnexported))
		if isOutermost {
			c.TaggedUnexported = append(c.TaggedUnexported, field.Name)
		}
	}
}

// IsVisible reports whether a field is coded without being asked for by name.
func (f GoField) IsVisible() bool {
	return f.Exported || f.Embedded && indirect(f.Type).Kind() == reflect.Struct
}

// collect adds the fields of t, which lies at outer inside the enclosing structs.
func (c *collector) collect(t GoType, outer *Placement, enclosing []GoType) {
	isOutermost, generated := enclosing == nil, generatedFields(t)
	for i, field := range t.Fields() {
		isMarker := field.Name == "_" || field.Name == "_msgpack" && c.rules.Tag == "msgpack"
		isAskedFor := isOutermost && slices.Contains(c.variant.Unexported, field.Name) || slices.Contains(generated, field.Name)
		if !field.IsVisible() && !isAskedFor && !isMarker {
			c.leaveOut(field, t, isOutermost)
			continue
		}
		tag, err := c.readTag(field, t, &outer.Tag)
		if library := c.rules.Library; library != nil && library.AdjustTag != nil && !tag.In.IsParameter() {
			library.AdjustTag(&tag, reflectType(t).Field(i), reflectType(t))
		}
		if err == nil && tag.Tuple && !isMarker {
			err = errors.New("tuple goes on a blank field: _ struct{} `codable:\",tuple\"`")
		}
		if err != nil {
			c.Mistakes = append(c.Mistakes, InField(t, field.Name, err))
			continue
		}
		if tag.Skip || isMarker {
			c.Tuple = c.Tuple || tag.Tuple && isOutermost
			c.hasSkipped = c.hasSkipped || !isMarker
			continue
		}
		if tag.inherit(&outer.Tag); c.rules.IsResponse && tag.ReadOnly && tag.Secret {
			tag.Secret, tag.IsHandedOut = false, true
		}
		p := Placement{
			Tag: tag, GoName: field.Name, GoType: field.Type, Index: append(slices.Clone(outer.Index), i),
			Section: outer.Section, Offset: outer.Offset + field.Offset, inlined: outer.inlined || outer.Inline,
			embedded: field.Embedded, isOurs: field.HasCodableTag(),
		}
		if err := cmp.Or(c.rules.checkJSONInline(&p, field.Tag), c.place(p, append(enclosing, t))); err != nil {
			c.Mistakes = append(c.Mistakes, InField(t, field.Name, err))
		}
	}
}

// readTag returns what all the tags of a field of t say. The struct lies in a field with the outer tag.
func (c *collector) readTag(field GoField, t GoType, outer *Tag) (Tag, error) {
	if c.rules.Request != nil {
		return c.rules.Request.readTag(c, field, t, outer)
	}
	return readTag(field, c.rules)
}

func readTag(field GoField, rules Rules) (tag Tag, err error) {
	if rules.XML != nil {
		tag, err = rules.XML.parseFieldTag(field, rules)
	} else {
		tag, err = ParseTag(field.Tag, rules)
	}
	if err != nil {
		return tag, err
	}
	if rules.Request != nil || rules.IsResponse {
		tag.readHTTPMarks(field.Tag)
	}
	err = tag.readLibraryTags(field, rules)
	return tag, err
}

// place adds one field, or the fields inside it.
func (c *collector) place(p Placement, enclosing []GoType) error {
	p.applyEmbed()
	inner, how := indirect(p.GoType), asMember
	if p.Inline || p.Embed || p.embedded && p.Untagged() && !c.rules.NestsEmbedded && p.Env.Prefix == "" {
		how = embeddingOf(inner, c.rules)
	}
	isMap := p.GoType.Kind() == reflect.Map
	switch {
	case p.Rest && !isMap && !p.Embed:
		return fmt.Errorf("rest needs a map, not %v", p.GoType)
	case p.Rest || p.Inline && isMap && how == asMember:
		p.Role = Rest
	case how != asMember && slices.Contains(enclosing, inner):
		return nil // a struct that embeds itself hides all the fields of the inner one
	case how == asFields && p.hasOptionsForOneValue():
		return errors.New("format, enum, oneormany and constraints go on the fields of an embedded or inline struct")
	case how == asFields && (p.HasDefault || p.Aliases != nil || p.NonNull || p.Shorthand):
		return errors.New("an embedded struct has no value of its own for default, alias, nonnull or shorthand: give it a key")
	case how == asShared, p.Inline && p.GoType.Kind() == reflect.Interface:
		p.Role = Shared
	case how == asFields && slices.Contains(c.variant.Shared, p.ID()):
		p.Role = Shared
	case how == asFields:
		c.Flattened = append(c.Flattened, p)
		if p.GoType.Kind() == reflect.Pointer {
			p.Section, p.Offset = &Section{Parent: p.Section, Offset: p.Offset, GoType: inner}, 0
		}
		c.collect(inner, &p, enclosing)
		return nil
	case p.Inline:
		return fmt.Errorf("inline needs a struct, a map or a union, not %v", p.GoType)
	}
	c.Fields = append(c.Fields, p)
	return nil
}

func (p *Placement) hasOptionsForOneValue() bool {
	return p.Value.WithoutLeniency() != ValueOptions{}
}

// withoutHidden applies encoding/json's rule to fields with the same key.
func withoutHidden(all []Placement) (kept []Placement) {
	byKey := map[string][]*Placement{}
	for i := range all {
		if p := &all[i]; p.HasOwnKey() {
			byKey[p.Key()] = append(byKey[p.Key()], p)
		}
	}
	for i := range all {
		if p := &all[i]; !p.HasOwnKey() || !slices.ContainsFunc(byKey[p.Key()], p.isHiddenBy) {
			kept = append(kept, *p)
		}
	}
	return kept
}

// isHiddenBy compares two fields with the same key. The shallower one wins, and
// then the tagged one. A tie among embedded fields hides them both. But only a shallower
// field hides one that is the struct's own, is inline or has a codable tag, and the clash
// is reported later.
func (p *Placement) isHiddenBy(rival *Placement) bool {
	isPromoted := len(p.Index) > 1
	switch {
	case len(rival.Index) != len(p.Index):
		return len(rival.Index) < len(p.Index)
	case rival.Untagged() != p.Untagged():
		return isPromoted && p.Untagged() && !p.isOurs
	}
	return rival != p && isPromoted && !p.inlined && !rival.inlined && !p.isOurs && !rival.isOurs
}

func (l *Layout) check(t GoType) error {
	restPrefixes, hasShorthand := map[string]bool{}, false
	for _, p := range l.Fields {
		switch {
		case l.Tuple && (!p.HasOwnKey() || p.Aliases != nil):
			return InField(t, p.GoName, errors.New("a tuple's fields have no keys to share, alias or follow"))
		case p.Role == Rest && restPrefixes[p.RestPrefix]:
			return InField(t, p.GoName, errors.New("another field already takes the rest"))
		case p.Shorthand && p.Role != Member:
			return InField(t, p.GoName, errors.New("shorthand goes on a field with a value of its own"))
		case p.Shorthand && hasShorthand:
			return InField(t, p.GoName, errors.New("another field is already the shorthand"))
		}
		if p.Role == Rest {
			restPrefixes[p.RestPrefix] = true
		}
		hasShorthand = hasShorthand || p.Shorthand
	}
	return nil
}

// MaxSpreadFields is the number of fields after which code that lists all the paths through a
// type, as columns, variables or flags, stops going into further structs. A few types that
// hold each other can have billions of paths.
const MaxSpreadFields = 10_000
