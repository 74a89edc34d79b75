package csvcodec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/storage/target"
)

// This file says which part of a row's type a column's name stands for.

// A step leads from a value to one of its members or elements.
type step struct {
	// CodingKey is the key as the engine is to see it, or the index.
	errors.CodingKey
	field target.Field
}

// identity is the same for all spellings of one key.
func (s *step) identity() errors.CodingKey {
	if s.field.Declared && !s.IsIndex {
		return errors.CodingKey{Name: s.field.Key}
	}
	return s.CodingKey
}

// resolve returns the steps to what reads a column, or nil if nothing does. A name is
// first taken whole, so that a field can have a dot in its key.
func resolve(row target.Shape, name string) []step {
	if name == "" {
		return nil
	}
	whole, isRead := member(row, name)
	if !whole.field.Declared && strings.ContainsAny(name, ".[") {
		if steps := resolvePath(row, name); steps != nil {
			return steps
		}
	}
	if !isRead {
		return nil
	}
	return []step{whole}
}

// punctuation finds the marks that are no steps of a path, as in "No. of items", "Weight [1]",
// "Mass (lb.oz)" and "Dose 0.5 mg".
var punctuation = regexp.MustCompile(`\. | \[|\([^()]*[.[][^()]*\)| \S*\d\.\d|\d\.\d\S* `)

func resolvePath(s target.Shape, name string) (steps []step) {
	path, err := errors.ParsePath(name)
	isProse := !strings.Contains(name, `["`) && punctuation.MatchString(name)
	if err != nil || isProse || path[0].IsIndex {
		return nil
	}
	for _, key := range path {
		next, ok := stepInto(s, key)
		if !ok {
			return nil
		}
		steps, s = append(steps, next), next.field.Shape
	}
	return steps
}

func stepInto(s target.Shape, key errors.CodingKey) (next step, ok bool) {
	if kind := s.UnderlyingKind(); !key.IsIndex && (kind == target.List || kind == target.Tuple) {
		if index, err := strconv.ParseUint(key.Name, 10, 31); err == nil { // tags.0
			return element(s, int(index))
		}
	}
	if key.IsIndex {
		return element(s, key.Index)
	}
	return member(s, key.Name)
}

func element(s target.Shape, index int) (next step, ok bool) {
	next.CodingKey = errors.CodingKey{Index: index, IsIndex: true}
	if s.UnderlyingKind() != target.Tuple {
		next.field = target.Field{Shape: s.Elem(), Optional: true}
		return next, s.UnderlyingKind() == target.List || s.IsByteArray() || !isKnown(s)
	}
	fields := s.Fields()
	if s.Type() == nil { // a path leads through the list, and only its elements are known
		index = slices.IndexFunc(fields, func(f target.Field) bool { return f.Key == strconv.Itoa(index) })
	}
	if index >= 0 && index < len(fields) {
		next.field = fields[index]
	}
	return next, true
}

func member(s target.Shape, name string) (next step, ok bool) {
	next.Name = name
	if keyed, isSQLNull := s.AsFields(); isSQLNull { // stored data has name.String and name.Valid
		if own, _ := s.Member(name); !own.Declared {
			if next.field, ok = keyed.Member(name); ok {
				return next, true
			}
		}
	}
	if s.Kind().IsScalar() {
		return next, false
	}
	if next.field, ok = s.Member(name); !next.field.Declared {
		if f, found := looseMember(s, name); found {
			next.Name, next.field, ok = f.Key, f, true
		}
	}
	if s.UnderlyingKind() == target.Tuple && ok {
		return element(s, slices.IndexFunc(s.Fields(), func(f target.Field) bool { return f.Key == next.field.Key }))
	}
	if !ok {
		next.field = target.Field{Optional: true}
	}
	return next, ok || !isKnown(s) || s.SharesKeysWithMethods()
}

// looseMember finds the field whose key differs from name only as headers that people
// type do: in case, spaces, underscores, hyphens and the encoding of accents.
func looseMember(s target.Shape, name string) (f target.Field, ok bool) {
	if !s.MatchesLoosely() {
		return f, false
	}
	name = squeeze(name)
	isSame := func(key string) bool { return keys.EqualFold(squeeze(key), name) }
	for _, f := range s.Fields() {
		if name != "" && (isSame(f.Key) || slices.ContainsFunc(f.Aliases, isSame)) {
			return f, true
		}
	}
	return f, false
}

// kelvinSign is the one letter that normalizing would turn into an ASCII letter.
const kelvinSign = '\u212a'

func squeeze(name string) string {
	if !strings.ContainsRune(name, kelvinSign) {
		name = norm.NFC.String(name)
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
}

// isKnown reports whether the type says what its data is. If not, any part may be read.
func isKnown(s target.Shape) bool {
	kind := s.Kind()
	return kind != target.Unknown && kind != target.Any && kind != target.Union
}

// isScalar reports whether a value is one cell's text.
func isScalar(s target.Shape) bool { return s.Kind().IsScalar() || s.UnderlyingKind().IsScalar() }

// isPositional reports whether a row goes by position, so that it needs no header.
func isPositional(row target.Shape) bool {
	return isScalar(row) || row.UnderlyingKind() == target.List || row.UnderlyingKind() == target.Tuple
}

// nameOf returns the name from which resolve finds the column at path again.
func nameOf(row target.Shape, path errors.Path) string {
	name := typedName(path)
	if slices.EqualFunc(resolve(row, name), path, func(s step, key errors.CodingKey) bool { return s.CodingKey == key }) {
		return name
	}
	return path.String()
}

// typedName returns a path as people type it into a header: Product name, and not ["Product name"].
func typedName(path errors.Path) string {
	var name strings.Builder
	for _, key := range path {
		if key.IsIndex {
			name.WriteString("[" + key.String() + "]")
		} else {
			name.WriteString("." + key.Name)
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}
