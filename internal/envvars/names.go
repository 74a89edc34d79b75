package envvars

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage/target"
)

// Names returns the variables of all the fields of a type, in declared order, and without
// aliases. It does not go into a type again that holds itself, nor into any struct once it has
// [model.MaxSpreadFields] names. The error says that two fields have the same name, or that
// a tag does not fit its field, which are a programmer's mistakes.
func Names(root target.Shape, prefix string) ([]string, error) {
	l := lister{owners: map[string]owner{}}
	l.list(root, prefix, nil, nil)
	return l.names, l.err
}

// InUpperCase returns the set of some names in upper case, in which they are compared.
func InUpperCase(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[strings.ToUpper(name)] = true
	}
	return set
}

type lister struct {
	names  []string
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
		variable, fieldPath := prefix+NameOf(f), append(slices.Clip(path), errors.CodingKey{Name: f.Key})
		if hasOwnVariable(f) {
			l.names = append(l.names, variable)
		}
		if TagOf(f).Dialect == nil { // other libraries let fields share a variable
			l.claim(variable, owner{fieldPath, inUnion}, f, enclosing)
		}
		for _, alias := range f.Aliases {
			l.claim(prefix+nameOfKey(alias), owner{fieldPath, inUnion}, f, enclosing)
		}
		t := f.Shape.Type()
		holdsItself := t != nil && slices.ContainsFunc(enclosing, func(outer target.Shape) bool { return outer.Type() == t })
		l.refuse(f, enclosing, checkTag(f, holdsItself))
		if HasParts(f.Shape) && !holdsItself && len(l.names) < model.MaxSpreadFields {
			l.list(f.Shape, prefix+PrefixOf(f, NameOf(f)), fieldPath, enclosing)
		}
	}
}

func (l *lister) claim(variable string, claimant owner, f target.Field, enclosing []target.Shape) {
	rival, taken := l.owners[strings.ToUpper(variable)]
	l.owners[strings.ToUpper(variable)] = claimant
	if taken && !slices.Equal(rival.path, claimant.path) && (!rival.inUnion || !claimant.inUnion) {
		l.refuse(f, enclosing, fmt.Errorf("the variable %s is also that of %v", variable, rival.path))
	}
}

// refuse keeps the first mistake, with the name of its field.
func (l *lister) refuse(f target.Field, enclosing []target.Shape, mistake error) {
	if mistake == nil || l.err != nil {
		return
	}
	declarer := reflect.TypeFor[any]()
	for _, outer := range enclosing {
		if outer.Type() != nil {
			declarer = outer.Type()
		}
	}
	l.err = model.InField(declarer, cmp.Or(f.GoName(), f.Key), mistake)
}

const separator = "_"

// PrefixOf returns what the variables inside a field start with, given its name or that of an alias.
func PrefixOf(f target.Field, name string) string {
	if tag := TagOf(f); tag.Prefix != "" || tag.Dialect != nil {
		return tag.Prefix
	}
	return name + separator
}

// FullPrefix turns the prefix APP into APP_. It leaves the prefix as it is where the underscore
// may be the start of a key.
func FullPrefix(root target.Shape, prefix string) string {
	prefix = prefixInCase(root, prefix)
	last, _ := utf8.DecodeLastRuneInString(prefix)
	startsWithSeparator := func(f target.Field) bool { return strings.HasPrefix(NameOf(f), separator) }
	if !unicode.In(last, unicode.Letter, unicode.Digit) || root.Kind() == target.Map || slices.ContainsFunc(root.Fields(), startsWithSeparator) {
		return prefix
	}
	return prefix + separator
}

// prefixInCase returns the caller's prefix in the letter case that the dialect gives it.
func prefixInCase(root target.Shape, prefix string) string {
	if dialect := DialectOf(root); dialect != nil && dialect.HasUpperCasePrefix {
		return strings.ToUpper(prefix)
	}
	return prefix
}

// NameOf returns a field's part of a variable's name.
func NameOf(f target.Field) string {
	if name := TagOf(f).Name; name != "" {
		return name
	}
	if own, _, _ := strings.Cut(f.StructTag().Get("env"), ","); own != "" && own == f.Key {
		return own
	}
	if f.HasKeyFromTag() {
		return nameOfKey(f.Key)
	}
	return strings.ToUpper(keys.Snake(f.GoName()))
}

// NameUnder is [NameOf] for a field that is given under a key, which may be an alias.
func NameUnder(f target.Field, key string) string {
	if slices.Contains(f.Aliases, key) {
		return nameOfKey(key)
	}
	return NameOf(f)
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
	kind := cmp.Or(s.Kind(), s.UnderlyingKind()) // the latter is the best guess for a type with its own code
	return kind == target.Struct || kind == target.Union || kind == target.Map
}
