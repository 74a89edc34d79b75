package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Set is assignments such as "server.port=80", as from a --set flag. A later one wins.
//
//	hosts=a,b               a list; a|b and JSON serve too
//	hosts[1]=c              one element of a list that an earlier layer gave, or the next one
//	labels["app.io/id"]=7   a key with dots
//	server={"port": 80}     JSON for a struct or map, which merges as a file would
//	server.port=null        back to the default; only a string takes null for text
//
// The keys are those of the first file's format. A fault has a Source such as "set server.port".
// If the type has a secret, an unknown key that resembles no field is hidden, as it may be a
// part of that secret. The Source then counts the assignments, as in "set #2".
func Set(assignments ...string) Source {
	assignments = slices.Clone(assignments)
	return Source{read: func(l *loader) {
		for i, assignment := range assignments {
			y := l.add(&layer{kind: assignmentLayer, view: l.view})
			y.name = fmt.Sprintf("set #%d", i+1) // the text may be a secret that lacks its key
			path, text, ok := cutAssignment(assignment)
			if !ok {
				y.fail(errBadAssignment)
				continue
			}
			top := secret.Top(placeOf(y.shape))
			if y.hidesUnknownKey = top.Holds && hasStrangeKey(path, y.shape); !y.hidesUnknownKey {
				_, shown := top.Follow(path)
				y.name = "set " + shown.String()
			}
			y.assign(path, text)
		}
	}}
}

// hasStrangeKey reports whether a path has a key that resembles no field of its struct. In
// "password:c2VjcmV0==", all up to the padding is such a key.
func hasStrangeKey(path errors.Path, s target.Shape) bool {
	for _, step := range path {
		f, isKnown := elementOf(s, step.Index), true
		if !step.IsIndex {
			f, isKnown = fieldFor(s, step.Name)
		}
		if !isKnown {
			return (s.Kind() == target.Struct || s.Kind() == target.Union) && closestKey(step.Name, s) == ""
		}
		s = f.Shape
	}
	return false
}

var errBadAssignment = fmt.Errorf("%w: expected path=value, with a path such as a.b[0] or a[\"b.c\"]", errors.ErrSyntax)

// cutAssignment cuts at the first = that is not in a quoted key.
func cutAssignment(assignment string) (path errors.Path, text string, ok bool) {
	for i := 0; i < len(assignment); i++ {
		switch assignment[i] {
		case '"':
			quoted, err := strconv.QuotedPrefix(assignment[i:])
			if err != nil {
				return nil, "", false
			}
			i += len(quoted) - 1
		case '=':
			path, err := errors.ParsePath(strings.TrimSpace(assignment[:i]))
			return path, assignment[i+1:], err == nil && len(path) > 0
		}
	}
	return nil, "", false
}

// assign gives the layer a document that has only the text, at the path. An index is an
// object with one integer key, which merger.mergeElements knows.
func (y *layer) assign(path errors.Path, text string) {
	y.assignBy(path, len(text), func(b *storage.Builder, s target.Shape) error { return textvalue.WriteAssigned(b, s, text) })
}

// assignBy is assign for a value of size bytes that write gives.
func (y *layer) assignBy(path errors.Path, size int, write func(*storage.Builder, target.Shape) error) {
	y.build(size, func(b *storage.Builder) error {
		s := y.shape
		for _, step := range path {
			if err := b.BeginObject(); err != nil {
				return err
			}
			var f target.Field
			if step.IsIndex {
				f = elementOf(s, step.Index)
				_ = b.IntKey(strconv.Itoa(step.Index)) // a Builder's first error sticks
			} else {
				f, _ = fieldFor(s, step.Name)
				_ = b.Key(step.Name)
			}
			s = f.Shape
		}
		if err := write(b, s); err != nil {
			return err
		}
		for range path {
			_ = b.EndObject()
		}
		return nil
	})
}
