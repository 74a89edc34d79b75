package mirror

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/textvalue"
)

func (w *walker) inStruct(v reflect.Value, at place) error {
	st, rest := at.Struct(), w.path[at.steps:]
	switch step := rest[0]; {
	case st == nil:
		return model.Mistake(at.StructureErr)
	case step.IsIndex && !st.Tuple:
		return w.mismatch(at, "object")
	case step.IsIndex && step.Index >= len(st.Fields):
		return w.pastEnd(at, len(st.Fields))
	case step.IsIndex:
		return w.inField(v, at, &st.Fields[step.Index], 1)
	}
	for i := range st.Fields {
		if f := &st.Fields[i]; f.Path != nil && slices.Equal(f.Path, rest[:min(len(rest), len(f.Path))]) {
			return w.inField(v, at, f, len(f.Path))
		}
	}
	// A type's own key strategy applies to paths, and the call's does not. A Go name always serves.
	inPaths := st
	if at.Set.Naming == w.config.Naming {
		inPaths = w.with(at.Type, func(c *model.Config) { c.Naming = nil }).Struct()
	}
	i := int(inPaths.Keys.Lookup(rest[0].Name).Field)
	if i < 0 {
		i = slices.IndexFunc(st.Fields, func(f model.Field) bool {
			return f.HasOwnKey() && f.Untagged() && keys.Same([]byte(f.GoName), []byte(rest[0].Name), keys.AnySpelling)
		})
	}
	if i >= 0 {
		return w.inField(v, at, &st.Fields[i], 1)
	}
	var known []string
	for i := range inPaths.Fields {
		known = append(known, keyOf(&inPaths.Fields[i]))
	}
	return w.inKeylessFields(v, at, known)
}

// inKeylessFields offers a key that no field has to the fields that read the struct's
// own object, in the order in which decoding would.
func (w *walker) inKeylessFields(v reflect.Value, at place, known []string) error {
	st := at.Struct()
	for stage := range model.RestStage {
		for i := range st.Fields {
			if f := &st.Fields[i]; f.Role == model.SharedRole && f.Stage == stage {
				before := w.changes.Mark()
				err := w.inField(v, at, f, 0)
				faults := codable.Errors(err)
				if len(faults) == 0 || !lacksNextKey(faults[0], at) {
					return err
				}
				w.changes.Restore(before)
				known = append(known, faults[0].Suggestion)
			}
		}
	}
	if rest := st.RestFor(w.path[at.steps].Name); rest != nil {
		return w.inField(v, at, rest, 0)
	}
	return w.fault(at.steps+1, codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrUnknownKey, Suggestion: w.closest(at, known)})
}

// lacksNextKey reports whether f says that the value at the place does not have the
// path's next key, rather than that something is wrong with the key's value.
func lacksNextKey(f *codable.DecodingError, at place) bool {
	if len(f.Path) <= at.steps {
		return f.Rule == ""
	}
	return len(f.Path) == at.steps+1 && (f.Err == codable.ErrUnknownKey || f.Kind == codable.ErrKeyNotFound) //nolint:errorlint // a wrapped one is the user's
}

// inField walks into a field of the struct v. Its key or path takes up so many steps.
func (w *walker) inField(v reflect.Value, at place, f *model.Field, steps int) error {
	for depth, i := range f.Index {
		v = fieldOf(v, i)
		// Any pointer but the field's own value is an embedded or inline one, or leads to the map that takes the rest.
		if isOwn := depth == len(f.Index)-1 && v.Type() == f.Type.GoType; v.Kind() == reflect.Pointer && !isOwn {
			var ok bool
			if v, ok = w.open(v, at.down(at.For(v.Type()), 0)); !ok {
				return w.fault(at.steps+1, codable.DecodingError{Kind: codable.ErrKeyNotFound})
			}
		}
	}
	inside := at.down(f.Type, steps)
	inside.coerces, inside.oneOrMany = at.coerces || f.Coerce, f.Value.HasOneOrMany()
	if w.writes && inside.steps == len(w.path) && f.NonNull && textvalue.IsNull(inside.target(), w.text) {
		return w.fault(inside.steps, *check.NullBreach())
	}
	return w.walk(v, inside)
}
