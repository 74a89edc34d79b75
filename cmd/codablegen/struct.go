package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"iter"
	"reflect"
	"slices"
	"unicode"

	"github.com/gocodable/gocodable/internal/fields"
)

// A line is one of a struct's own fields, and one call on its container. The
// engine applies the tags, so only the key is settled here.
type line struct {
	Field, Key string
	Constant   string // that holds Key
	turn       int    // the higher, the later it is decoded
}

// DecodingLines puts a field that takes the rest after those that it leaves
// keys to.
func (s *subject) DecodingLines() []line {
	return slices.SortedStableFunc(slices.Values(s.Lines), func(a, b line) int { return a.turn - b.turn })
}

func (f *file) describeStruct(s *subject, st *types.Struct, unexported bool) error {
	if s.foreign = f.isForeign(st); s.foreign {
		return nil
	}
	var goNames, keys []string
	for field, tag := range tagged(st) {
		goNames, keys = append(goNames, field.Name()), append(keys, fields.LineKey(field.Name(), tag))
	}
	keys = fields.Distinct(goNames, keys)

	var failures []error
	for i, key := range keys {
		field, tag := st.Field(i), reflect.StructTag(st.Tag(i))
		if field.Name() == "_" || isNeverCoded(tag) || !isVisible(field) && !unexported {
			continue
		}
		if !isVisible(field) {
			s.Unexported = append(s.Unexported, field.Name())
		}
		if other := slices.IndexFunc(s.Lines, func(l line) bool { return l.Key == key }); other >= 0 {
			failures = append(failures, f.blame(s, field, fmt.Errorf("field %s has the key %q too", s.Lines[other].Field, key)))
		}
		name := []rune(field.Name())
		name[0] = unicode.ToUpper(name[0])
		s.Lines = append(s.Lines, line{field.Name(), key, f.declare(s, "Key"+string(name)), turnOf(st, i)})
	}
	if s.Unexported != nil {
		s.List = f.declare(s, "Unexported")
	} else if mayBeSole(st) {
		s.Lines = nil
	}
	return cmp.Or(errors.Join(failures...), f.checkTags(s, st))
}

func (f *file) blame(s *subject, field *types.Var, err error) error {
	return f.at(field, "%s.%s: %w", s.Name, field.Name(), err)
}

// isForeign reports whether st is another package's, as that of a type defined
// as time.Time is. Not all of its fields can be reached from here.
func (f *file) isForeign(st *types.Struct) bool {
	return st.NumFields() > 0 && st.Field(0).Pkg() != f.Types
}

// mayBeSole reports whether st only embeds a type, which may then stand for it.
func mayBeSole(st *types.Struct) bool {
	return st.NumFields() == 1 && st.Field(0).Embedded() &&
		fields.LineKey("", reflect.StructTag(st.Tag(0))) == ""
}

// isNeverCoded is false for json:"-" beside other tags, as one of those may be
// a backend's.
func isNeverCoded(tag reflect.StructTag) bool { return tag.Get("codable") == "-" || tag == `json:"-"` }

// isVisible reports whether the engine codes a field without being asked to.
func isVisible(field *types.Var) bool {
	return field.Exported() || field.Embedded() && structOf(field.Type()) != nil
}

// turnOf is 2 if field i, or one flattened from it, is a rest map in any format,
// and 1 if it is a struct with one that decodes itself from the same object.
func turnOf(st *types.Struct, i int) (turn int) {
	for _, backend := range backendTags {
		for _, m := range flatten(st, backend, true) {
			switch {
			case m.top().Var != st.Field(i):
			case m.isRest():
				return 2
			case m.spread && slices.ContainsFunc(flatten(structOf(m.Type()), backend, false), (*member).isRest):
				turn = 1
			}
		}
	}
	return turn
}

func tagged(st *types.Struct) iter.Seq2[*types.Var, reflect.StructTag] {
	return func(yield func(*types.Var, reflect.StructTag) bool) {
		for i := 0; i < st.NumFields() && yield(st.Field(i), reflect.StructTag(st.Tag(i))); i++ {
		}
	}
}
