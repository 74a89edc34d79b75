package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"unicode"

	"github.com/gocodable/gocodable/internal/shape"
)

// backendTags are the struct tags under which a struct's layout is examined.
var backendTags = []string{"json", "yaml", "toml", "cbor", "msgpack", "plist", "mapstructure", "csv", "xml", "form", "env"}

// A line is one of a struct's own fields, and one call on its container. The
// engine applies the tags, so only the key is settled here.
type line struct {
	Field, Key string
	Constant   string // that holds Key

	index int         // of the field in its struct
	stage shape.Stage // the latest in which any backend reads a part of the field
}

// DecodingLines puts a field that takes the remaining keys after the other fields.
func (s *subject) DecodingLines() []line {
	return slices.SortedStableFunc(slices.Values(s.Lines), func(a, b line) int { return cmp.Compare(a.stage, b.stage) })
}

func (f *file) describeStruct(s *subject, st *types.Struct) error {
	// Not all fields of another package's struct, as in "type Day time.Time", can be reached.
	if st.NumFields() > 0 && st.Field(0).Pkg() != f.Types {
		return nil
	}
	var failures []error
	fields := s.typ.Fields()
	for i, key := range shape.ContainerKeys(fields) {
		field := fields[i]
		if field.Name == "_" || isNeverCoded(field.Tag) || !field.IsVisible() && !f.request.unexported {
			continue
		}
		if !field.IsVisible() {
			s.Unexported = append(s.Unexported, field.Name)
		}
		if other := slices.IndexFunc(s.Lines, func(l line) bool { return l.Key == key }); other >= 0 {
			failures = append(failures, f.inField(s, st.Field(i), fmt.Errorf("field %s has the key %q too", s.Lines[other].Field, key)))
		}
		name := []rune(field.Name)
		name[0] = unicode.ToUpper(name[0])
		s.Lines = append(s.Lines, line{Field: field.Name, Key: key, Constant: f.declare(s, "Key"+string(name)), index: i})
	}
	s.findStages()
	if s.Unexported != nil {
		s.List = f.declare(s, "Unexported")
	} else if onlyEmbeds(s.typ) {
		s.Lines = nil
	}
	return cmp.Or(errors.Join(failures...), f.checkTags(s))
}

func (s *subject) findStages() {
	for _, backend := range backendTags {
		rules := shape.Rules{Tag: backend}
		layout, err := s.layOut(rules)
		if err != nil { // the struct cannot be used with this backend
			continue
		}
		for _, p := range layout.Fields {
			if i := slices.IndexFunc(s.Lines, func(l line) bool { return l.index == p.Index[0] }); i >= 0 {
				s.Lines[i].stage = max(s.Lines[i].stage, p.StageUnder(rules))
			}
		}
	}
}

// onlyEmbeds reports whether a struct's only field is embedded and has no key, so
// that it may stand for the whole struct.
func onlyEmbeds(t *goType) bool {
	fields := t.Fields()
	if len(fields) != 1 || !fields[0].Embedded {
		return false
	}
	tag, _ := shape.ParseTag(fields[0].Tag, shape.AnyFormatRules)
	return tag.Name == "" || tag.Skip
}

// isNeverCoded is false for json:"-" beside other tags, as one of those may be
// a backend's.
func isNeverCoded(tag reflect.StructTag) bool { return tag.Get("codable") == "-" || tag == `json:"-"` }
