package envvars

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage/target"
)

// A Name is a variable that a type reads.
type Name struct {
	// Variable is the whole name, with the prefix.
	Variable string
	// Path leads to the field in the data.
	Path  errors.Path
	Field target.Field
	// HasParts means that the fields inside this one have variables of their own. This
	// variable may then hold all of them as JSON.
	HasParts bool
}

// Names returns the variables of all the fields of a type, in declared order, and without
// aliases. It does not go into a type again that holds itself, nor into any struct once it has
// [shape.MaxSpreadFields] names. The error says that two fields have the same name, which is
// a programmer's mistake.
func Names(root target.Shape, prefix string) ([]Name, error) {
	l := lister{owners: map[string]owner{}}
	l.list(root, prefix, nil, nil)
	return l.names, l.err
}

type lister struct {
	names  []Name
	owners map[string]owner // by the variable's name in upper case
	err    error
}

// An owner is the field that has a variable.
type owner struct {
	path errors.Path
	// inUnion means that the field is of one case, so another case may use its name.
	inUnion bool
}

func (l *lister) list(s target.Shape, prefix string, path errors.Path, enclosing []target.Shape) {
	enclosing = append(enclosing, s)
	inUnion := slices.ContainsFunc(enclosing, func(outer target.Shape) bool { return outer.Kind() == target.Union })
	for _, f := range s.Fields() {
		name := Name{prefix + NameOf(f), append(slices.Clip(path), errors.CodingKey{Name: f.Key}), f, HasParts(f.Shape)}
		l.names = append(l.names, name)
		l.claim(name.Variable, owner{name.Path, inUnion}, f, enclosing)
		for _, alias := range f.Aliases {
			l.claim(prefix+nameOfKey(alias), owner{name.Path, inUnion}, f, enclosing)
		}
		t := f.Shape.Type()
		holdsItself := t != nil && slices.ContainsFunc(enclosing, func(outer target.Shape) bool { return outer.Type() == t })
		if name.HasParts && !holdsItself && len(l.names) < shape.MaxSpreadFields {
			l.list(f.Shape, name.Variable+separator, name.Path, enclosing)
		}
	}
}

func (l *lister) claim(variable string, claimant owner, f target.Field, enclosing []target.Shape) {
	rival, taken := l.owners[strings.ToUpper(variable)]
	l.owners[strings.ToUpper(variable)] = claimant
	if taken && l.err == nil && !slices.Equal(rival.path, claimant.path) && (!rival.inUnion || !claimant.inUnion) {
		declarer := reflect.TypeFor[any]()
		for _, outer := range enclosing {
			if outer.Type() != nil {
				declarer = outer.Type()
			}
		}
		l.err = shape.InField(declarer, cmp.Or(f.GoName(), f.Key), fmt.Errorf("the variable %s is also that of %v", variable, rival.path))
	}
}

const separator = "_"

// NameOf returns a field's part of a variable's name.
func NameOf(f target.Field) string {
	if own, _, _ := strings.Cut(f.StructTag().Get("env"), ","); own != "" && own == f.Key {
		return own
	}
	if f.HasKeyFromTag() {
		return nameOfKey(f.Key)
	}
	return strings.ToUpper(keys.Snake(f.GoName()))
}

// NamesOf returns a field's part of a variable's name, and then that of each alias.
func NamesOf(f target.Field) []string {
	names := []string{NameOf(f)}
	for _, alias := range f.Aliases {
		names = append(names, nameOfKey(alias))
	}
	return names
}

// nameOfKey turns maxIdle, max-idle and max.idle into MAX_IDLE.
func nameOfKey(key string) string {
	key = strings.Map(func(r rune) rune {
		if isInName(r) && r != '-' && r != '.' {
			return r
		}
		return '_'
	}, key)
	if strings.ContainsFunc(key, unicode.IsLower) && strings.ContainsFunc(key, unicode.IsUpper) {
		key = keys.Snake(key)
	}
	return strings.ToUpper(key)
}

// HasParts reports whether the members of a value can be variables of their own.
func HasParts(s target.Shape) bool {
	kind := s.Kind()
	if kind == target.Unknown {
		kind = s.UnderlyingKind()
	}
	return kind == target.Struct || kind == target.Union || kind == target.Map
}
