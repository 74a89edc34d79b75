package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonv2"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
)

// A Struct describes the fields of a struct type.
type Struct struct {
	Type reflect.Type
	// Fields has the coded fields in declared order, with those of embedded and
	// inline structs flattened in.
	Fields []Field
	// Flattened lists the embedded and inline structs whose fields stand for them.
	// Their shapes tell their types and methods.
	Flattened []Field
	// Tuple means that the struct is an array, with its fields by position.
	Tuple bool
	// Shorthand is the field that a scalar in place of the struct is for, or nil.
	Shorthand *Field
	// Lines has the struct's own fields as a KeyedBy container sees them.
	Lines []Line
	// Mistakes is filled only under [Variant.SkipsMistakes].
	Mistakes []error
	Unexported

	keys       *keys.Set // without a key strategy
	hasXMLKeys bool
}

// A Field is one field of a [Struct].
type Field struct {
	Placement
	Shape *Shape

	// MayBeAbsent means that the field's tag or type makes its key optional.
	MayBeAbsent bool
	// FallsBack means that the field is lossy as a whole: in place of a bad value it
	// takes its default, or stays as it is. A slice or map drops single elements instead,
	// and falls back only if it has constraints of its own.
	FallsBack bool
	// HoldsDefaults is the result of [Shape.HoldsDefaults].
	HoldsDefaults bool
	// Omit says which values are left out when the field is written.
	Omit Omission
	// Stage says when the field is read. Fields that take the remaining keys wait
	// for those that might take some of them.
	Stage Stage
}

// An Omission is a set of conditions, any of which leaves a field out.
type Omission uint8

// The conditions.
const (
	OmitIfAbsent    Omission = 1 << iota // an Optional that is absent
	OmitIfEmpty                          // the test of omitempty
	OmitIfZero                           // the test of omitzero, which asks an IsZero method
	OmitIfZeroValue                      // the zero value of the type, whatever its methods say
	OmitAlways
)

// A Stage is one of the rounds in which the fields of a struct are read.
type Stage uint8

// The stages, in order.
const (
	FirstStage      Stage = iota
	SharedRestStage       // a Shared struct that has a Rest field of its own
	PrefixRestStage       // a Rest field for the keys with a prefix
	RestStage             // a Rest field for all keys
)

// A Line is what one call on a KeyedBy container stands for: one of the struct's
// own fields. It covers any number of the [Struct.Fields], because the backend's
// tag may skip the field, or the field may be flattened.
type Line struct {
	// Key is the field's name in the container. See [ContainerKeys].
	Key string
	// The line covers Fields[First:End].
	First, End int

	offset    uintptr
	pointerID mem.TypeID // of a pointer to the field
}

// IsAddress reports whether v is the address of the line's field in the struct at base.
func (l *Line) IsAddress(v any, base mem.Ptr) bool {
	id, p := mem.Unpack(v)
	return id == l.pointerID && p == mem.Add(base, l.offset)
}

// FindLine returns the line with the given key, or nil. Most methods go through
// the fields in order, so the search starts at next, and moves it on.
func (s *Struct) FindLine(key string, next *int) *Line {
	for range s.Lines {
		if *next >= len(s.Lines) {
			*next = 0
		}
		line := &s.Lines[*next]
		if *next++; line.Key == key {
			return line
		}
	}
	return nil
}

// IsMember reports whether the line is just one field with a key or a path.
func (s *Struct) IsMember(l *Line) bool {
	return l.End == l.First+1 && s.Fields[l.First].Role == Member && len(s.Fields[l.First].Index) == 1
}

// OnlyEmbedded returns the flattened struct that is this struct's only field, or nil.
func (s *Struct) OnlyEmbedded() *Shape {
	if s.Tuple || len(s.Flattened) == 0 || s.Type.NumField() != 1 || !s.Type.Field(0).Anonymous {
		return nil
	}
	return s.Flattened[0].Shape
}

// Keys returns the keys of the fields under a key strategy, which may be nil.
func (s *Struct) Keys(naming *keys.Naming) *keys.Set {
	if naming == nil {
		return s.keys
	}
	return s.renamedKeys(naming)
}

// PathTo returns the steps from the struct's data to the value of field i. There are
// none for a field that lies in the struct's own object.
func (s *Struct) PathTo(i int, naming *keys.Naming) errors.Path {
	switch f := &s.Fields[i]; {
	case s.Tuple:
		return errors.Path{}.Index(i)
	case f.HasOwnKey():
		return errors.Path{{Name: s.Keys(naming).Text[i]}}
	default:
		return f.Path
	}
}

func (s *Struct) renamedKeys(naming *keys.Naming) *keys.Set {
	return naming.Remember(mem.Of(s), func() *keys.Set { return s.newKeys(naming.KeyOf) })
}

func (s *Struct) newKeys(keyOf func(goName string) string) *keys.Set {
	fields := make([]keys.Field, len(s.Fields))
	owners := map[string]string{} // the Go name of the field that has each key
	clash := s.tagErr
	for i := range s.Fields {
		f := &s.Fields[i]
		fields[i] = keys.Field{Key: f.Key(), Aliases: f.Aliases, Tolerance: f.Tolerance, Matched: f.HasOwnKey()}
		if keyOf != nil && f.Untagged() {
			fields[i].Key = f.xml.key(keyOf(f.GoName))
		}
	}
	if s.hasXMLKeys {
		s.withXMLAliases(fields)
	}
	for i := range s.Fields {
		f := &s.Fields[i]
		if !f.HasOwnKey() || s.Tuple {
			continue
		}
		for _, key := range append([]string{fields[i].Key}, fields[i].Aliases...) {
			if owner, taken := owners[key]; taken && clash == nil {
				clash = InField(s.Type, f.GoName, fmt.Errorf("field %s has the key %q too", owner, key))
			}
			owners[key] = f.GoName
		}
	}
	set := keys.NewSet(fields)
	set.Err = clash
	return set
}

// Find returns the field's address in the struct at base, or nil if it lies
// behind a nil pointer.
func (f *Field) Find(base mem.Ptr) mem.Ptr {
	if f.Section != nil {
		if base = f.Section.address(base, false); base == nil {
			return nil
		}
	}
	return mem.Add(base, f.Offset)
}

// Reach is [Field.Find] that fills in the nil pointers on the way.
func (f *Field) Reach(base mem.Ptr) mem.Ptr {
	if f.Section != nil {
		base = f.Section.address(base, true)
	}
	return mem.Add(base, f.Offset)
}

// NilPointerOnWay returns the address of the first pointer that [Field.Reach] would fill in, or nil.
func (f *Field) NilPointerOnWay(base mem.Ptr) *mem.Ptr {
	for section := f.Section; section != nil; section = section.Parent {
		holder := base
		if section.Parent != nil {
			holder = section.Parent.address(base, false)
		}
		if holder != nil && mem.IsNil(mem.Add(holder, section.Offset)) {
			return mem.At[mem.Ptr](mem.Add(holder, section.Offset))
		}
	}
	return nil
}

func (s *Section) address(base mem.Ptr, create bool) mem.Ptr {
	if s.Parent != nil {
		if base = s.Parent.address(base, create); base == nil {
			return nil
		}
	}
	pointer := mem.At[mem.Ptr](mem.Add(base, s.Offset))
	if *pointer == nil && create {
		*pointer = reflect.New(reflectType(s.GoType)).UnsafePointer()
	}
	return *pointer
}

type structKey struct {
	t       reflect.Type
	variant Variant
}

func (set *Set) describeStruct(t reflect.Type, variant Variant) (*Struct, error) {
	key := structKey{t, variant}
	if s := set.structs[key]; s != nil {
		return s, nil
	}
	layout, err := LayOut(reflected{t}, set.Rules, variant)
	if err != nil {
		return nil, err
	}
	for _, p := range layout.Flattened {
		if err := set.Rules.methodMistake(reflectType(indirect(p.GoType))); err != nil {
			return nil, InField(t, p.GoName, err)
		}
	}
	s := &Struct{Type: t, Tuple: layout.Tuple, Mistakes: layout.Mistakes, Unexported: layout.Unexported, hasXMLKeys: set.Rules.XMLTags && !layout.Tuple}
	set.structs[key], set.unfinished = s, append(set.unfinished, s)
	for _, p := range layout.Fields {
		fieldType, options := reflectType(p.GoType), p.Value
		if set.Rules.QuotesOnlyNearScalars && isFarPointer(fieldType) {
			options[optionString] = ""
		}
		s.Fields = append(s.Fields, Field{Placement: p, Shape: set.describe(fieldType, options)})
	}
	for _, p := range layout.Flattened {
		s.Flattened = append(s.Flattened, Field{Placement: p, Shape: set.describe(reflectType(p.GoType), ValueOptions{})})
	}
	s.keys, s.Lines = s.newKeys(nil), s.findLines(variant)
	return s, nil
}

// isFarPointer reports whether t points to a pointer, or before Go 1.27 is a named pointer type.
func isFarPointer(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && (t.Name() != "" && !jsonv2.Available || t.Elem().Kind() == reflect.Pointer)
}

func (s *Struct) findLines(variant Variant) (lines []Line) {
	declared, next := reflected{s.Type}.Fields(), 0
	for i, key := range ContainerKeys(declared) {
		field := declared[i]
		line := Line{Key: key, First: next, offset: field.Offset, pointerID: mem.IDOf(reflect.PointerTo(reflectType(field.Type)))}
		for next < len(s.Fields) && s.Fields[next].Index[0] == i {
			next++
		}
		if line.End = next; field.Exported || field.Embedded || variant.asksFor(field) {
			lines = append(lines, line)
		}
	}
	return lines
}

// finishStructs works out what depends on the complete shapes of the fields.
func (set *Set) finishStructs() {
	for _, s := range set.unfinished {
		for i := range s.Fields {
			f := &s.Fields[i]
			f.MayBeAbsent = !f.Required && f.isOptional()
			f.FallsBack = f.Lossy() && (!f.Shape.Bare().Lossy || f.Shape.Bare().Constraints != nil || f.NonNull)
			f.HoldsDefaults = f.Shape.HoldsDefaults()
			f.Omit, f.Stage = f.omission(), f.stage()
			if s.Tuple && set.Rules.WritesWholeTuples {
				f.Omit = 0
			}
			if s.hasXMLKeys {
				f.Omit |= f.omissionInXML()
			}
			// Such a struct is read from its field's value even where it cannot be a wrapper. See Set.wrapped.
			if len(s.Fields) == 1 && !s.Tuple && len(f.Index) == 1 && f.HasOwnKey() && f.standsForStruct(set.Rules) {
				f.Shorthand = true
			}
			if f.Shorthand {
				s.Shorthand = f
			}
		}
	}
	set.unfinished = nil
}

func (f *Field) isOptional() bool {
	byTag := f.Optional || f.OmitEmpty || f.OmitZero || f.HasDefault
	kind := f.Shape.Type.Kind()
	return byTag || kind == reflect.Pointer || kind == reflect.Interface || f.Shape.Kind == Optional
}

// omission leaves a value out only where its absence reads back as that value.
func (f *Field) omission() (omit Omission) {
	switch {
	case f.NeverWritten:
		return OmitAlways
	case f.Shape.Kind == Optional && !f.Required:
		return OmitIfAbsent
	case !f.MayBeAbsent || f.HasDefault || f.HoldsDefaults:
		return 0
	case !f.OmitZero && (f.Shape.Type == public.Value || f.refusesZero()):
		omit = OmitIfZeroValue
	}
	if f.OmitEmpty {
		omit |= OmitIfEmpty
	}
	if f.OmitZero {
		omit |= OmitIfZero
	}
	return omit
}

func (f *Field) stage() Stage {
	inner := f.Shape.Bare().Struct
	return f.stageGiven(inner != nil && slices.ContainsFunc(inner.Fields, func(f Field) bool { return f.Role == Rest }))
}

// stageGiven takes whether the field is a struct that has a Rest field.
func (p *Placement) stageGiven(holdsRest bool) Stage {
	switch {
	case p.Role == Rest && p.RestPrefix != "":
		return PrefixRestStage
	case p.Role == Rest:
		return RestStage
	case p.Role == Shared && holdsRest:
		return SharedRestStage
	}
	return FirstStage
}

// RestFor returns the Rest field that takes a key which no other field reads, or
// nil. Of several, it is the one with the longest prefix that fits.
func (s *Struct) RestFor(key string) (rest *Field) {
	for i := range s.Fields {
		f := &s.Fields[i]
		if f.Role == Rest && strings.HasPrefix(key, f.RestPrefix) && (rest == nil || len(f.RestPrefix) > len(rest.RestPrefix)) {
			rest = f
		}
	}
	return rest
}
