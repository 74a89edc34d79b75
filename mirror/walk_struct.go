package mirror

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/storage"
)

func (w *walker) inStruct(v reflect.Value, at int) error {
	table, err := w.tag.table(v.Type())
	if err != nil {
		return err
	}
	if _, isSole := fields.Sole(v.Type(), string(w.tag)); isSole && len(table.Fields) == 1 {
		return w.inField(v, &table.Fields[0], at, 0)
	}
	if step := w.path[at]; step.IsIndex {
		switch {
		case !table.Tuple:
			return w.mismatch(at, "object")
		case step.Index >= len(table.Fields):
			return w.pastEnd(at, len(table.Fields))
		}
		return w.inField(v, &table.Fields[step.Index], at, 1)
	}
	if f, steps := member(table, w.path[at:]); f != nil {
		return w.inField(v, f, at, steps)
	}
	return w.amongOthers(v, table, at)
}

// member returns the field that path starts with, and the steps that lead to it.
func member(table *fields.Table, path codable.Path) (f *fields.Field, steps int) {
	var entries []keys.Entry
	for i := range table.Fields {
		switch f := &table.Fields[i]; {
		case f.Role != fields.Member:
		case f.Path == nil:
			entries = append(entries, keys.Entry{Name: f.Key(), Field: i, Tolerance: f.Tolerance})
			for _, alias := range f.Aliases {
				entries = append(entries, keys.Entry{Name: alias, Field: i})
			}
		case slices.Equal(f.Path, path[:min(len(path), len(f.Path))]):
			return f, len(f.Path)
		}
	}
	if match := keys.NewTable(entries).Find(slices.Grow([]byte(path[0].Name), storage.Padding)); match.Field >= 0 {
		return &table.Fields[match.Field], 1
	}
	return nil, 0
}

// amongOthers offers a key that no member has to the fields that lie in the
// struct's own object, and last to the one that takes the rest.
func (w *walker) amongOthers(v reflect.Value, table *fields.Table, at int) error {
	var known []string
	for _, role := range []fields.Role{fields.Member, fields.Shared, fields.Rest} {
		for i := range table.Fields {
			switch f := &table.Fields[i]; {
			case f.Role != role:
			case role == fields.Member:
				known = append(known, keyOf(f))
			default:
				err := w.inField(v, f, at, 0)
				faults := codable.Errors(err)
				if role == fields.Rest || len(faults) == 0 || !isStranger(faults[0], at) {
					return err
				}
				known = append(known, faults[0].Suggestion)
			}
		}
	}
	return w.fault(at+1, codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrUnknownKey, Suggestion: w.closest(at, known)})
}

// isStranger reports whether f says that the step at is no key of a value.
func isStranger(f *codable.DecodingError, at int) bool {
	return len(f.Path) <= at || len(f.Path) == at+1 && (f.Err == codable.ErrUnknownKey || f.Kind == codable.ErrKeyNotFound) //nolint:errorlint // the bare cause
}

// inField walks into a field of v, which takes up so many steps.
func (w *walker) inField(v reflect.Value, f *fields.Field, at, steps int) error {
	var descend func(v reflect.Value, index []int) error
	descend = func(v reflect.Value, index []int) error {
		switch {
		case len(index) == 0:
			return w.walk(v, at+steps, f.Style)
		case v.Kind() == reflect.Pointer:
			absent := w.fault(at+1, codable.DecodingError{Kind: codable.ErrKeyNotFound})
			return w.through(v, func(held reflect.Value) error { return descend(held, index) }, absent)
		}
		return descend(fieldOf(v, index[0]), index[1:])
	}
	return descend(v, f.Index)
}
