package typegen

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A field is a field of a random struct.
type field struct {
	randomType
	name     string
	embedded bool
	key      string   // in the codable tag
	options  []string // in the codable tag
	foreign  string   // the other tags
}

// tupleMarker makes a tuple of the struct that has it.
var tupleMarker = field{randomType: randomType{goType: reflect.TypeFor[struct{}]()}, name: "_", options: []string{"tuple"}}

// newName returns a Go name that no other field in the scenario has, so that the
// keys of flattened structs never collide.
func (s *Scenario) newName() string {
	s.names++
	return oneOf(s, "A", "Name", "UserID", "MaxWait") + strconv.Itoa(s.names)
}

// structType returns a struct in which other structs nest at most depth levels.
func (s *Scenario) structType(features Features, depth int) randomType {
	if features.Has(Tuples) && s.oneIn(7) {
		fields := []field{tupleMarker}
		for range 1 + s.random.IntN(3) {
			// An absent Optional would be written as null, and so not read back.
			fields = append(fields, s.taggedField(s.anyType(features, depth), features&^Optionals))
		}
		return structOf(fields)
	}
	fields := s.members(features, depth)
	if features.Has(Embedding|Methods) && s.oneIn(6) {
		fields = append(fields, s.inlineWithMethods(features))
	}
	if features.Has(Embedding|Unions) && s.oneIn(12) {
		fields = append(fields, field{randomType: s.leafType(leafOf(0, drawInternalCase)), name: s.newName(), options: []string{"inline"}})
	}
	s.random.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	if features.Has(Rest) && s.oneIn(7) {
		rest := s.mapOf(s.anyType(features, 0), [2]any{"more", "yet more"})
		fields = append(fields, field{randomType: rest, name: s.newName(), options: []string{"rest"}})
	}
	return structOf(fields)
}

// members returns the fields of an object.
func (s *Scenario) members(features Features, depth int) (fields []field) {
	parent := "in" + s.newName() // the first step of the fields that have a path
	for range 1 + s.random.IntN(3) {
		if features.Has(Embedding) && depth > 0 && s.oneIn(4) {
			fields = append(fields, s.section(features, depth-1))
			continue
		}
		f := s.taggedField(s.anyType(features, depth), features)
		s.drawKey(&f, features, parent)
		fields = append(fields, f)
	}
	return fields
}

// drawKey gives f its key in one of the ways that there are.
func (s *Scenario) drawKey(f *field, features Features, parent string) {
	lower := strings.ToLower(f.name)
	switch choice := s.random.IntN(10); {
	case choice < 3:
		f.key = lower
	case choice < 4 && features.Has(Paths):
		f.options = append(f.options, "path="+parent+"."+lower+oneOf(s, "", "", "[0]", ".deep"))
		return
	case choice < 6 && features.Has(ForeignTags):
		f.foreign = fmt.Sprintf(oneOf(s, `json:"%[1]s"`, `json:"%[1]s,omitempty"`, `json:"%[1]s" yaml:"y_%[1]s"`, `cbor:"%[2]d,keyasint"`), lower, s.names)
	}
	if features.Has(Aliases) && s.oneIn(6) {
		f.options = append(f.options, "alias="+aliasPrefix+lower)
	}
}

// aliasPrefix turns a field's name in lower case into its alias.
const aliasPrefix = "old_"

// witness returns a field that is always written. Without one, a struct that lies
// in the outer object could not be told from an absent one.
func (s *Scenario) witness(options ...string) field {
	return field{randomType: s.leafType(constants(0, 1, 2)), name: s.newName(), options: options}
}

// section returns an embedded or inline struct without methods.
func (s *Scenario) section(features Features, depth int) field {
	fields := append(s.members(features, depth), s.witness())
	if s.oneIn(4) { // a lone coded field, which does not lie at the struct's own address
		skipped := field{randomType: randomType{goType: reflect.TypeFor[int]()}, name: s.newName(), key: "-"}
		fields = []field{skipped, s.witness()}
	}
	f := s.flattened(structOf(fields), features)
	if f.embedded = s.oneIn(2); !f.embedded {
		f.options = append(f.options, "inline")
	}
	return f
}

// inlineWithMethods returns a field whose methods share the outer object. It is
// inline, since package reflect cannot embed a type with methods.
func (s *Scenario) inlineWithMethods(features Features) field {
	f := s.flattened(s.leafType(oneOf(s,
		constants(0, Login{"ada", "x"}),
		leafOf(0, func(s *Scenario) ViaFields { return ViaFields{s.behind(viaFields)} }),
	)), features)
	f.options = append(f.options, "inline")
	return f
}

// flattened returns a field for t or a pointer to it, with options that hold for all the fields of t.
func (s *Scenario) flattened(t randomType, features Features) field {
	if s.oneIn(2) {
		t = s.pointerTo(t)
	}
	f := field{randomType: t, name: s.newName()}
	for _, option := range allowed(tagOptions, features) {
		if option.onSection && s.oneIn(5) {
			s.addOption(&f, option)
		}
	}
	return f
}

func structOf(fields []field) randomType {
	declared := make([]reflect.StructField, len(fields))
	for i, f := range fields {
		tag := f.foreign
		if words := strings.Join(append([]string{f.key}, f.options...), ","); words != "" {
			tag = strings.TrimSpace("codable:" + strconv.Quote(words) + " " + tag)
		}
		declared[i] = reflect.StructField{Name: f.name, Type: f.goType, Tag: reflect.StructTag(tag), Anonymous: f.embedded}
		if f.name == "_" {
			declared[i].PkgPath = reflect.TypeFor[field]().PkgPath()
		}
	}
	return randomType{reflect.StructOf(declared), func(v reflect.Value, _ nullability) {
		for i, f := range fields {
			if f.fill != nil {
				f.fill(v.Field(i), mayBeNull)
			}
		}
	}}
}
